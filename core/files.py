"""Reads the files that people write: art, rigs, sheets and shaders, within limits and within a mod."""

import os
import stat
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from pvz.core.errors import PvzError

MAX_TEXT_BYTES = 16 * 2**20
MAX_NESTING = 100
INSTALLED = "pvz:"

_confined: set[Path] = set()
_touched: ContextVar[set[Path] | None] = ContextVar("touched", default=None)


def confine(folder: Path) -> None:
    """From now on, a file in `folder` may neither name nor link to a file outside it."""
    _confined.update((folder.absolute(), Path(os.path.realpath(folder))))


def named_by(file: Path, name: str) -> Path:
    """The path that `file` means by `name`. It need not exist.

    A name that starts with `pvz:plugins/` is one of the game's own files, which even a mod may name.
    """
    if "\0" in name:
        raise PvzError(f"{file}: {name!r} is not a file's name")
    path = file.parent / name.replace("\\", "/")
    if name.startswith(INSTALLED):
        package = Path(__file__).resolve().parents[1]
        path = Path(os.path.normpath(package / name.removeprefix(INSTALLED)))
        if not path.is_relative_to(package / "plugins"):
            raise PvzError(f"{file}: {name} is not under {INSTALLED}plugins/, where the game's art is")
    elif folder := _folder_left(file, path):
        raise PvzError(f"{file}: {name} leads outside the mod's folder {folder}; copy it into the mod")
    if (touched := _touched.get()) is not None:
        touched.add(path)
    return path


@contextmanager
def noting_files() -> Iterator[set[Path]]:
    """Gather every file that is read or looked for."""
    touched: set[Path] = set()
    token = _touched.set(touched)
    try:
        yield touched
    finally:
        _touched.reset(token)


def read_bytes(path: Path, limit: int = MAX_TEXT_BYTES) -> bytes:
    named_by(path, f"./{path.name}")
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise PvzError(f"cannot read {path}: it is not a file")
        if status.st_size > limit:
            raise PvzError(f"{path} is larger than the limit of {limit // 2**20} MiB")
        return path.read_bytes()
    except OSError as error:
        raise PvzError(f"cannot read {path}: {error.strerror}") from None


def read_text(path: Path) -> str:
    try:
        return read_bytes(path).decode("utf-8-sig").replace("\r\n", "\n")
    except UnicodeDecodeError:
        raise PvzError(f"{path} is not UTF-8 text; save it as UTF-8") from None


def parse_xml(path: Path, data: bytes) -> ElementTree.Element:
    try:
        root = ElementTree.fromstring(data)
    except (ElementTree.ParseError, ValueError, LookupError) as error:
        raise PvzError(f"{path} is not valid XML: {error}") from None
    check_nesting(path, root, iter)
    return root


def check_nesting(path: Path, root: Any, children: Callable[[Any], Iterable[Any]]) -> None:
    level = {id(root): root}
    for _ in range(MAX_NESTING):
        level = {id(child): child for node in level.values() for child in children(node)}
    if level:
        raise too_deep(path)


def too_deep(path: Path) -> PvzError:
    return PvzError(f"{path} is nested too deeply; the limit is {MAX_NESTING} levels")


def _folder_left(file: Path, path: Path) -> Path | None:
    """A confined folder that holds `file`, as it is spelt, but not what `path` leads to."""
    for folder in _confined.intersection(file.absolute().parents) if _confined else ():
        if not Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder)):
            return folder
    return None
