"""Puts a site in a folder, or serves it from memory."""

import http.server
import mimetypes
import os
import re
import shutil
import tempfile
from collections.abc import Mapping
from pathlib import Path
from urllib.parse import urlsplit

from pvz.core.errors import PvzError
from pvz.game.web.parts import Files

_TOP = ("files", "manifest.webmanifest", "index.html", "worker.js")
_HASHED = re.compile(r"[0-9a-f]{16}-[a-z.]+")
_MARK = b'<script id="site" type="application/json">'
# A system's own table may be wrong about these.
_TYPES = {".js": "text/javascript", ".wasm": "application/wasm", ".webmanifest": "application/manifest+json"}


def check_folder(out: Path) -> None:
    """Refuse one in which the site would replace anything but an earlier site."""
    try:
        if out.exists() and not out.is_dir():
            raise PvzError(f"cannot write the site to {out}: it is a file; name a folder")
        page = out / "index.html"
        clashes = [name for name in _TOP if os.path.lexists(out / name)]
        if clashes and not (page.is_file() and _MARK in page.read_bytes()):
            raise PvzError(
                f"{out / clashes[-1]} is not from `pvz web`, and would be replaced; name another folder"
            )
    except OSError as error:
        raise PvzError(f"cannot write the site to {out}: {error.strerror}") from None


def write_site(site: Files, out: Path) -> None:
    """All is written aside first. The page then changes in one step, and the user's own files stay."""
    check_folder(out)
    is_new = not out.exists()
    try:
        out.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".pvz-", dir=out.parent if is_new else out) as aside:
            draft = Path(aside, "site")
            for name, data in site.items():
                (draft / name).parent.mkdir(parents=True, exist_ok=True)
                (draft / name).write_bytes(data)
            if is_new:
                draft.rename(out)
                return
            for name in site:
                (out / name).parent.mkdir(parents=True, exist_ok=True)
                (draft / name).replace(out / name)
            current = {name.split("/")[1] for name in site if "/" in name}
            for old in list((out / "files").iterdir()):
                if old.name not in current and _HASHED.fullmatch(old.name):
                    shutil.move(old, aside)
    except OSError as error:
        raise PvzError(f"cannot write the site to {out}: {error.strerror}") from None


def open_server(site: Mapping[str, bytes], port: int) -> http.server.ThreadingHTTPServer:
    """For this machine alone."""

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            name = urlsplit(self.path).path.removeprefix("/")
            name += "index.html" * (not name.rpartition("/")[2])
            if name not in site:
                self.send_error(404)
                return
            kind = _TYPES.get(Path(name).suffix) or mimetypes.guess_type(name)[0]
            self.send_response(200)
            self.send_header("Content-Type", kind or "application/octet-stream")
            self.send_header("Content-Length", str(len(site[name])))
            self.send_header("Cache-Control", "max-age=31536000" if "files/" in name else "no-cache")
            self.end_headers()
            self.wfile.write(site[name])

        def log_message(self, *_: object) -> None:
            pass

    try:
        return http.server.ThreadingHTTPServer(("127.0.0.1", port), Handler)
    except OSError as error:
        raise PvzError(f"cannot serve on port {port}: {error.strerror}; name another with --port") from None
