"""Lays a site out. Each file under files/ is named by its contents, so that versions cannot mix."""

import html
import io
import json
import re
import string
from importlib.resources import files as package_files
from pathlib import Path
from typing import Any

from PIL import Image, ImageOps

from pvz.core import load_image
from pvz.core.art.rasteriser import FONT
from pvz.game.web import packages, packs
from pvz.game.web.apps import DATA_HOME, App
from pvz.game.web.packages import SITE_PACKAGES
from pvz.game.web.parts import PYODIDE, RESVG, Files, Say, digest, files_of, unzipped

CACHE_HOME, ART_CACHE_BYTES = "/cache", 64 * 2**20
LATER_FONT_BYTES = 100_000  # a larger font is fetched when it is first read
ICON_SIDES = (192, 512)
# Modules that play does not import. They too are fetched only if they are read.
_RARE = re.compile(
    r"(multiprocessing|_pyrepl|unittest|http|html|pdb|pydoc|mailbox|_pyio|doctest|_pydatetime|xmlrpc|wsgiref"
    r"|imaplib|smtplib|ftplib|poplib|pickletools|optparse|bdb|pstats|trace|tracemalloc|profile|modulefinder"
    r"|socketserver|compileall|sqlite3|tarfile|configparser|symtable|argparse|plistlib|cmd|fileinput|mimetypes"
    r"|numpy/(ma|fft|polynomial|testing|ctypeslib|linalg/lapack_lite|lib/recfunctions)"
    r"|pydantic/(networks|color|experimental|deprecated)|platformdirs/(windows|macos|android)"
    r"|click/(testing|shell_completion|_termui_impl|_winconsole)"
    r"|packaging/(metadata|pylock|tags|licenses|markers|direct_url|dependency_groups|requirements|_parser)"
    r"|pvz/backends/(desktop/(?!__init__)\w+|gl/(pyopengl|moderngl)_device)|pvz/core/conformance"
    r"|pvz/game/(web|authoring|preview|testing)|pytiled_parser|attrs?)[/.]"
    r"|[^/]+\.dist-info/(licenses/|LICEN|sboms/)"
)
_INLINE = ("index.html", "page.css", "cover.js", "worker.js")


class _Site:
    def __init__(self) -> None:
        self.files: Files = {}

    def add(self, name: str, data: bytes) -> str:
        path = f"files/{digest(data)}-{name}"
        self.files[path] = data
        return path

    def add_folder(self, name: str, contents: Files) -> str:
        """For files that name each other."""
        folder = f"files/{digest(*contents.values())}-{name}"
        self.files |= {f"{folder}/{path}": data for path, data in contents.items()}
        return folder


def make_site(app: App, say: Say) -> Files:
    """Every file by its path, with the page and its worker last."""
    site, folder = _Site(), package_files("pvz.backends") / "browser" / "page"
    page = {file.name: file.read_bytes() for file in sorted(folder.iterdir(), key=str)}
    template, style, cover, worker = (page.pop(name).decode() for name in _INLINE)
    resvg = files_of(RESVG, say)
    facts: dict[str, Any] = {
        "page": site.add_folder("page", page),
        "resvg": {
            "script": site.add("resvg.js", resvg["index.mjs"]),
            "wasm": site.add("resvg.wasm", resvg["index_bg.wasm"]),
        },
        **_python(site, app, say),
        "font": f"{SITE_PACKAGES}pvz/core/art/fonts/{Path(FONT).name}",
        "sounds": {name: {"file": site.add("sound.ogg", ogg), **facts} for name, ogg, facts in app.sounds},
        "sound_files": app.sound_files,
        "environment": {"XDG_DATA_HOME": DATA_HOME, "XDG_CACHE_HOME": CACHE_HOME},
        "kept": {f"{CACHE_HOME}/pvz/art": ART_CACHE_BYTES, **dict.fromkeys(app.kept)},
        "landscape": app.landscape,
        "start": app.start,
        "words": app.words,
    }
    first = (*facts["runtime"]["parts"], facts["resvg"]["wasm"], *facts["packs"])
    facts["sizes"] = {name: len(site.files[name]) for name in first}
    icons = {side: site.add("icon.png", _icon(app.icon, side)) for side in ICON_SIDES}
    facts["version"] = digest(json.dumps([facts, icons, app.title, template, style, cover, worker]).encode())
    stored = json.dumps({"version": facts["version"], "files": list(site.files)})
    index = string.Template(template).substitute(
        title=html.escape(app.title),
        icon=icons[ICON_SIDES[0]],
        no_script="<br>".join(
            map(html.escape, dict.fromkeys(each["no_script"] for each in app.words.values()))
        ),
        style=style,
        cover=cover,
        site=json.dumps(facts, separators=(",", ":")).replace("<", r"\u003c"),
    )
    return site.files | {
        "manifest.webmanifest": json.dumps(_manifest(app, icons), indent=2).encode(),
        "index.html": index.encode(),
        "worker.js": f"const SITE = {stored};\n{worker}".encode(),
    }


def _python(site: _Site, app: App, say: Say) -> dict[str, Any]:
    """In several packs, so that a change to one leaves the others in the player's browser."""
    given = files_of(PYODIDE, say)
    standard = packs.compiled("standard library", unzipped(given["python_stdlib.zip"]), say, bare=True)
    libraries = packs.compiled("libraries", packages.pinned_files(app.distributions, say), say, bare=True)
    installed = packages.installed_files(app.distributions, app.layers, app.plugins)
    code = packs.compiled("game" if "game" in app.layers else "engine", installed, say)
    later = [{path: code.pop(path)} for path in list(code) if _is_large_font(path, code[path])]
    for language in sorted({Path(path).name for path in code if path.endswith(".po")}):
        later.append({path: code.pop(path) for path in list(code) if path.endswith(f"/{language}")})
    later += map(_take_rare, (standard, libraries, code))
    if "game" not in app.layers and not any(re.search(rb"\bText\b", data) for data in app.files.values()):
        later.append({path: libraries.pop(path) for path in list(libraries) if "/uharfbuzz/" in path})
    parts = {"pyodide.asm.wasm": given["pyodide.asm.wasm"], "python_stdlib.zip": packs.zipped(standard)}
    # As .js, since some hosts do not know that .mjs is JavaScript.
    scripts = {"pyodide.js": given["pyodide.mjs"], "module.js": given["pyodide.asm.mjs"]}
    folder = site.add_folder("python", scripts | parts)
    return {
        "runtime": {
            "folder": f"{folder}/",
            "parts": [f"{folder}/{name}" for name in parts],
            "lock": {"info": json.loads(given["pyodide-lock.json"])["info"], "packages": {}},
        },
        "packs": [site.add("files.pack", packs.pack(each)) for each in (libraries, code, app.files)],
        "later": {
            site.add("later.bin", b"".join(group.values())): {path: len(data) for path, data in group.items()}
            for group in later
        },
    }


def _is_large_font(path: str, data: bytes) -> bool:
    return path.endswith((".ttf", ".otf")) and len(data) > LATER_FONT_BYTES


def _take_rare(contents: Files) -> Files:
    """The standard library's come out of its zip, and so go beside the other packages."""
    names = {path: path.removeprefix(SITE_PACKAGES) for path in contents}
    return {SITE_PACKAGES + name: contents.pop(path) for path, name in names.items() if _RARE.match(name)}


def _icon(path: Path, side: int) -> bytes:
    png = io.BytesIO()
    ImageOps.pad(Image.fromarray(load_image(path)), (side, side)).save(png, "PNG")
    return png.getvalue()


def _manifest(app: App, icons: dict[int, str]) -> dict[str, Any]:
    return {
        "name": app.title,
        "start_url": "./",
        "display": "fullscreen",
        "orientation": "landscape" if app.landscape else "any",
        "background_color": "#16281a",
        "theme_color": "#16281a",
        "icons": [
            {"src": path, "sizes": f"{side}x{side}", "type": "image/png", "purpose": purpose}
            for side, path in icons.items()
            for purpose in ("any", "maskable")
        ],
    }
