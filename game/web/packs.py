"""Packs of files for the page, with their Python compiled by the very Pyodide that will run it."""

import gzip
import io
import json
import pickle
import tempfile
import zipfile
from importlib.resources import files
from pathlib import Path

from pvz.game.web.parts import PYODIDE, Files, Say, cached, digest, files_of, node_tool, run_tool

_SCRIPT = files("pvz.game.web") / "compile.mjs"
# A file that does not compile stays as it is, to fail only if it is imported.
_COMPILE = """
import importlib.util, marshal, pickle
with open("/job/sources", "rb") as file:
    sources, bare = pickle.load(file)
made = {}
for path, source in sources.items():
    try:
        optimize = 2 if bare and "pyodide/" not in path else 0  # which reads its own docstrings
        code = compile(source, path, "exec", dont_inherit=True, optimize=optimize)
        made[path + "c"] = importlib.util.MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
    except (SyntaxError, ValueError):
        made[path] = source
with open("/job/made", "wb") as file:
    pickle.dump(made, file, 4)
"""


def pack(contents: Files) -> bytes:
    """As `readPack` in the page's files.js reads it."""
    index = json.dumps({path: len(data) for path, data in contents.items()})
    return gzip.compress(b"".join([index.encode(), b"\n", *contents.values()]), 6, mtime=0)


def compiled(label: str, contents: Files, say: Say, bare: bool = False) -> Files:
    """With bytecode in place of source. `bare` leaves out docstrings and assertions."""

    def make() -> bytes:
        say(f"Compiling the {label}")
        return pickle.dumps(_compiled(contents, bare, say))

    key = digest(f"{PYODIDE}{_COMPILE}{list(contents)}".encode(), _SCRIPT.read_bytes(), *contents.values())
    made: Files = pickle.loads(cached(label.replace(" ", "-"), key, make))
    return made


def zipped(contents: Files) -> bytes:
    made = io.BytesIO()
    with zipfile.ZipFile(made, "w") as archive:
        for name, data in contents.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return made.getvalue()


def _compiled(contents: Files, bare: bool, say: Say) -> Files:
    sources = {path: data for path, data in contents.items() if path.endswith(".py")}
    job = {"compile.py": _COMPILE.encode(), "sources": pickle.dumps((sources, bare), 4)}
    job["compile.mjs"] = _SCRIPT.read_bytes()
    with tempfile.TemporaryDirectory() as folder:
        for name, data in (files_of(PYODIDE, say) | job).items():
            Path(folder, name).write_bytes(data)
        command = [node_tool("node"), str(Path(folder, "compile.mjs")), folder]
        run_tool("compile for the browser, which needs Node.js 18 or later", command)
        made: Files = pickle.loads(Path(folder, "made").read_bytes())
    return made | {path: data for path, data in contents.items() if path not in sources}
