"""Reads the text files that people write: art, rigs and shaders."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from pvz.core.errors import PvzError

MAX_TEXT_BYTES = 16 * 2**20
# A name with this prefix is a file that is installed with pvz, such as "pvz:plugins/zombies/art/basic.toml".
INSTALLED = "pvz:"

_boundary: ContextVar[Path | None] = ContextVar("boundary", default=None)


@contextmanager
def confined_to(folder: Path) -> Iterator[None]:
    """Meanwhile, a file in `folder` may name no file outside it, except those installed with pvz."""
    token = _boundary.set(folder.resolve())
    try:
        yield
    finally:
        _boundary.reset(token)


def named_in(file: Path, name: str) -> Path:
    """The path of a file that another names, as a rig names its base and a sheet its image."""
    name = name.replace("\\", "/")
    if "\0" in name:
        raise PvzError(f"{file}: {name!r} is not a file's name")
    start, boundary = file.parent, _boundary.get()
    if name.startswith(INSTALLED):
        start = Path(__file__).resolve().parents[1]
        name, boundary = name.removeprefix(INSTALLED), start / "plugins"
    elif boundary and not start.resolve().is_relative_to(boundary):
        boundary = None
    path = Path(os.path.realpath(start / name))
    if boundary and not path.is_relative_to(boundary):
        raise PvzError(f"{file}: {name!r} is outside {boundary}; copy it in and name the copy")
    return path


def read_text(path: Path) -> str:
    try:
        if path.stat().st_size > MAX_TEXT_BYTES:
            raise PvzError(f"{path} is larger than the limit of {MAX_TEXT_BYTES // 2**20} MiB")
        return path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise PvzError(f"cannot read {path}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise PvzError(f"{path} is not UTF-8 text; save it as UTF-8") from None
