"""The parts of a site that others make, fetched by the user's own pip and npm and checked by their hashes."""

import hashlib
import io
import shutil
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from collections.abc import Callable, Iterable
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple, TypeAlias

import platformdirs

from pvz.core.errors import PvzError
from pvz.core.folder import write_file

Files: TypeAlias = dict[str, bytes]  # by path
Say: TypeAlias = Callable[[str], None]

# Pyodide's version fixes both of these, and so the compiled wheels. They change together.
PYTHON, WHEEL_PLATFORM = "3.14", "pyemscripten_2026_0_wasm32"
_ERROR_LINES = 8


class Part(NamedTuple):
    name: str
    version: str
    sha256: str
    tool: str = "pip"


PYODIDE = Part(
    "pyodide", "314.0.8", "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb", "npm"
)
RESVG = Part(
    "@resvg/resvg-wasm", "2.6.2", "ff51acbb5ee0074601b75c3bea9226a18d346752af787f6d2d3adcdd98493d71", "npm"
)
# What is compiled, and what must match that. Any other library is copied from the user's own installation.
WHEELS = (
    Part("numpy", "2.6.0rc1", "e716de8a724cf127b8a0accf200d13cc1f985021dfa99894085ea60c16755da8"),
    Part("pydantic", "2.14.4", "653a2ad9f6d8858529c77c72717d0ea991d6c6837fe683246b2f4b2bbfc3fadc"),
    Part("pydantic-core", "2.50.5", "b2910ec0fa5aeb9bef70156f2b79f4783978fdcfaa7b2f1b5d1814458d2e79a1"),
    Part("annotated-types", "0.8.0", "f072f4d804ea359e4eaf198b1af7a8b0943881a87f31bb764f8bf219bb9419e0"),
    Part("typing-extensions", "4.16.0", "481caa481374e813c1b176ada14e97f1f67a4539ce9cfeb3f350d78d6370c2e8"),
    Part("typing-inspection", "0.4.5", "bc210535442b39e1bf2805e0c7a17dfd6a4ace760c84c7f7d16245d23a6b1c39"),
    Part("uharfbuzz", "0.57.0", "430b78efc0cff3365461ff79e0d0a944cda17253171d5a4f8cf4615ebde08541"),
)


def digest(*contents: bytes) -> str:
    """Short enough for a file's name."""
    return hashlib.sha256(b"".join(hashlib.sha256(each).digest() for each in contents)).hexdigest()[:16]


def cached(label: str, key: str, make: Callable[[], bytes]) -> bytes:
    """Only the last of each label is kept. The file starts with a digest, so a damaged one is made again."""
    file = platformdirs.user_cache_path("pvz") / "web" / label
    try:
        check, _, data = file.read_bytes().partition(b"\n")
        if check.decode("latin-1") == digest(key.encode(), data):
            return data
    except OSError:
        pass
    data = make()
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        write_file(file, f"{digest(key.encode(), data)}\n".encode() + data)
    except (OSError, PvzError):
        pass  # the cache only saves time
    return data


def files_of(part: Part, say: Say) -> Files:
    data = cached(part.name.rpartition("/")[2], part.sha256, lambda: _fetch(part, say))
    if part.tool == "pip":
        return unzipped(data)
    with tarfile.open(fileobj=io.BytesIO(data)) as tar:
        streams = ((each.name.removeprefix("package/"), tar.extractfile(each)) for each in tar)
        return {name: stream.read() for name, stream in streams if stream}


def unzipped(data: bytes) -> Files:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}


def node_tool(name: str) -> str:
    if not (path := shutil.which(name)):
        raise PvzError(
            f"`pvz web` needs {name}, which is not on the PATH; install Node.js 18 or later, with npm"
        )
    return path


def run_tool(task: str, command: Iterable[str]) -> None:
    done = subprocess.run(list(command), capture_output=True, text=True, errors="replace", check=False)
    if done.returncode:
        said = (done.stderr or done.stdout).strip().splitlines()[-_ERROR_LINES:]
        raise PvzError("\n".join([f"cannot {task}:", *(f"  {line:.300}" for line in said)]))


def _fetch(part: Part, say: Say) -> bytes:
    say(f"Fetching {part.name} {part.version} with {part.tool}")
    with tempfile.TemporaryDirectory() as folder:
        if part.tool == "npm":
            command = [node_tool("npm"), "pack", f"{part.name}@{part.version}", "--pack-destination", folder]
        else:
            command = [*_pip(), "download", f"{part.name}=={part.version}", "--dest", folder, "--no-deps"]
            command += ["--only-binary=:all:", f"--python-version={PYTHON}", f"--platform={WHEEL_PLATFORM}"]
            command += ["--implementation=cp", f"--abi=cp{PYTHON.replace('.', '')}"]
        run_tool(f"fetch {part.name}; check the network, and {part.tool}'s own settings", command)
        data = b"".join(file.read_bytes() for file in Path(folder).iterdir())
    if hashlib.sha256(data).hexdigest() != part.sha256:
        raise PvzError(
            f"what {part.tool} fetched is not {part.name} {part.version} as its makers published it,"
            f" since its SHA-256 differs; check {part.tool}'s registry and cache"
        )
    return data


def _pip() -> list[str]:
    if find_spec("pip"):
        return [sys.executable, "-m", "pip"]
    if not (path := shutil.which("pip") or shutil.which("pip3")):  # as in an environment of pipx or uv
        raise PvzError(f"`pvz web` needs pip; install it with: {sys.executable} -m ensurepip")
    return [path]
