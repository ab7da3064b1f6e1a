"""Mods and plugins written on the spot."""

import io
import os
import subprocess
import sys
from pathlib import Path
from textwrap import dedent

from PIL import Image

EXAMPLES = Path(__file__).parents[2] / "examples"


def png(width=40, height=40, color=(255, 0, 255)):
    stream = io.BytesIO()
    Image.new("RGB", (width, height), color).save(stream, "PNG")
    return stream.getvalue()


def file_of(thing):
    """Where a mod changes it."""
    return f"{thing.folder or thing.sort + 's'}/{thing.id}.toml"


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text if isinstance(text, bytes) else dedent(text).encode())
    return folder


def install(folder, name, module):
    """Make `module` an installed plugin for whatever has `folder` on its path."""
    record = f"pvz_{name}-1.0.dist-info"
    metadata = f"Name: pvz-{name}\nVersion: 1.0\n"
    entries = f"[pvz]\n{name} = {module}\n"
    return write(folder, {f"{record}/METADATA": metadata, f"{record}/entry_points.txt": entries})


def pvz_apart(*arguments, path=(), **options):
    """In a process of its own, so that what it imports stays there."""
    env = {**os.environ, "PYTHONPATH": os.pathsep.join(map(str, path)), "PYTHONDONTWRITEBYTECODE": "1"}
    command = [sys.executable, "-m", "pvz", *map(str, arguments)]
    return subprocess.run(command, env=env, capture_output=True, text=True, **options)
