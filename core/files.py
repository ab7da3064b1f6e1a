"""Reads the files that people write: art, rigs, sheets and shaders, within limits and within a mod."""

import os
import re
import stat
import tomllib
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import lru_cache
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from pvz.core.errors import PvzError

MAX_TEXT_BYTES = 16 * 2**20
MAX_NESTING = 100
MAX_KEY_PARTS = 16
MAX_KEY_DOTS = 50_000  # in a whole file, not counting the first of each key
MAX_WORD = 1000
INSTALLED = "pvz:"
# A text in quotes, or a comment. One that is never closed matches too, so nothing is scanned twice.
TOML_QUOTED = re.compile(
    r"""(?s)"{3}(?:\\.?|[^\\])*?(?:"{3,5}|\Z)|'{3}.*?(?:'{3,5}|\Z)|"(?:\\.|[^"\\\n])*+"?|'[^'\n]*+'?|#[^\n]*"""
)

_PACKAGE = Path(__file__).resolve().parents[1]
_confined: set[Path] = set()
_touched: ContextVar[set[Path] | None] = ContextVar("touched", default=None)


def confine(folder: Path) -> None:
    """From now on, a file in `folder` may neither name nor link to a file outside it."""
    _confined.update((folder.absolute(), Path(os.path.realpath(folder))))


def named_by(file: Path, name: str) -> Path:
    """The path that `file` means by `name`. It need not exist.

    Case and Unicode form do not matter, as they do not on the Windows or Mac where it may have been written.
    A name that starts with `pvz:plugins/` is one of the game's own files, which even a mod may name.
    """
    if "\0" in name:
        raise PvzError(f"{file}: {name!r} is not a file's name")
    path = _as_on_disk(file.parent, name.replace("\\", "/"))
    if name.startswith(INSTALLED):
        path = Path(os.path.normpath(_as_on_disk(_PACKAGE, name.removeprefix(INSTALLED).replace("\\", "/"))))
        if not path.is_relative_to(_PACKAGE / "plugins"):
            raise PvzError(f"{file}: {name} is not under {INSTALLED}plugins/, where the game's art is")
    elif folder := _folder_left(file, path):
        raise PvzError(f"{file}: {name} leads outside the mod's folder {folder}; copy it into the mod")
    if (touched := _touched.get()) is not None:
        touched.add(path)
    return path


def is_installed(path: Path) -> bool:
    """Whether a file is one of the game's own."""
    return not {_PACKAGE / "plugins", _PACKAGE / "game"}.isdisjoint(path.resolve().parents)


def folded(name: str) -> str:
    """Equal for two names that Windows or macOS takes for the same."""
    return unicodedata.normalize("NFD", unicodedata.normalize("NFD", name).casefold())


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


def parse_toml(text: str, parse_float: Callable[[str], Any] = float) -> dict[str, Any]:
    """`tomllib.loads`, which by itself takes time and memory by the square of a key's length."""
    bare, dots = TOML_QUOTED.sub(lambda quoted: "_" + "\n" * quoted[0].count("\n"), text), 0
    for words in re.finditer(r"[\w-]++(?:[ \t]*+\.[ \t]*+[\w-]++)*+", bare):
        parts = words[0].count(".") + 1
        dots += max(parts - 2, 0)
        if parts > MAX_KEY_PARTS or dots > MAX_KEY_DOTS:
            problem = (
                f"too many dots; a key may have {MAX_KEY_PARTS} parts, and all keys {MAX_KEY_DOTS:,} dots"
            )
        elif len(words[0]) > MAX_WORD:
            problem = f"a key or number is longer than the limit of {MAX_WORD:,} characters"
        else:
            continue
        line = bare.count("\n", 0, words.start()) + 1
        raise ValueError(f"{problem} (at line {line})")
    return tomllib.loads(text, parse_float=parse_float)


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


def _as_on_disk(folder: Path, name: str) -> Path:
    path = folder / name
    if os.path.lexists(path):
        return path
    for part in Path(name).parts:
        if not os.path.lexists(folder / part):
            alike: list[str] = []
            with suppress(OSError):
                alike = _listing(folder.absolute(), folder.stat().st_mtime_ns).get(folded(part), [])
            if len(alike) > 1:
                raise PvzError(f"{path} could be {' or '.join(alike)}; spell it as the one that is meant")
            if not alike:
                return path
            part = alike[0]
        folder /= part
    return folder


@lru_cache(16)
def _listing(folder: Path, _changed_at: int) -> dict[str, list[str]]:
    names: dict[str, list[str]] = {}
    for entry in sorted(folder.iterdir()):
        names.setdefault(folded(entry.name), []).append(entry.name)
    return names


def _folder_left(file: Path, path: Path) -> Path | None:
    """A confined folder that holds `file`, as it is spelt, but not what `path` leads to."""
    for folder in _confined.intersection(file.absolute().parents) if _confined else ():
        if not Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder)):
            return folder
    return None
