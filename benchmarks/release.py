"""Runs a script on the last release, taken from git, so that a benchmark can compare with it in one run."""

import io
import os
import subprocess
import sys
import tarfile
import tempfile
import tomllib
from pathlib import Path

COMMIT = "6b8206d"
ROOT = Path(__file__).resolve().parents[1]
PARTS = ("core", "backends", "game", "plugins", "shaders")


def environment():
    """Variables under which a child process imports the release as `pvz`, with the release's plugins."""
    folder = ROOT / "build" / f"release-{COMMIT}"
    if not folder.exists():
        folder.parent.mkdir(exist_ok=True)
        _unpack(Path(tempfile.mkdtemp(dir=folder.parent))).rename(folder)
    return os.environ | {"PYTHONPATH": str(folder)}


def run(script, *arguments, old, env=None):
    """What `script` prints on the release, if `old`, or else on this tree."""
    variables = (environment() if old else os.environ) | (env or {})
    command = [sys.executable, script, *map(str, arguments)]
    return subprocess.run(command, env=variables, check=True, stdout=subprocess.PIPE, text=True).stdout


def _unpack(folder):
    package = folder / "pvz"
    with tarfile.open(fileobj=io.BytesIO(_git("archive", COMMIT, *PARTS))) as archive:
        archive.extractall(package, filter="data")
    for name in ("__init__.py", "__main__.py"):
        (package / name).write_bytes(_git("show", f"{COMMIT}:pvz/{name}"))
    # Of two distributions with one name, only the first on the path gives entry points.
    project = tomllib.loads(_git("show", f"{COMMIT}:pyproject.toml").decode())["project"]
    about = folder / f"pvz_engine-{project['version']}.dist-info"
    about.mkdir()
    (about / "METADATA").write_text(f"Name: {project['name']}\nVersion: {project['version']}\n")
    entries = (f"{name} = {module}\n" for name, module in project["entry-points"]["pvz"].items())
    (about / "entry_points.txt").write_text("[pvz]\n" + "".join(entries))
    return folder


def _git(*arguments):
    done = subprocess.run(["git", *arguments], cwd=ROOT, stdout=subprocess.PIPE)
    if done.returncode:
        sys.exit(f"comparing with the release needs a git clone that holds commit {COMMIT}")
    return done.stdout
