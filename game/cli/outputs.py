"""Files that commands write. None replaces a file of another kind, or one that the command has read."""

import io
import os
from collections.abc import Callable, Iterable
from pathlib import Path

import click

from pvz.core import PvzError
from pvz.core.cells import Pixels
from pvz.core.folder import write_file

# The key in `click.Context.meta` of the set of art files that the command has read.
ART_READ = "pvz.art_read"


def check_place(path: Path, inputs: Iterable[str | Path] = ()) -> None:
    """Refuse a path that cannot be written or is one of the inputs, before the work that would fill it."""
    try:
        if path.is_dir():
            raise PvzError(f"cannot write {path}: it is a folder; give a file's name")
        if not path.parent.is_dir():
            raise PvzError(f"cannot write {path}: there is no folder {path.parent}")
        if not os.access(path if path.exists() else path.parent, os.W_OK):
            raise PvzError(f"cannot write {path}: permission denied")
    except OSError as error:
        raise PvzError(f"cannot write {path}: {error.strerror}") from None
    if any(is_same_file(path, each) for each in inputs):
        raise PvzError(f"cannot write {path}: that would overwrite an input; give another name")


def is_same_file(path: str | Path, other: str | Path) -> bool:
    """Whatever the links and the case that lead to it, and whether or not it exists yet."""
    try:
        return Path(path).samefile(other)
    except (OSError, ValueError):
        return os.path.normcase(os.path.realpath(path)) == os.path.normcase(os.path.realpath(other))


def check_kind(path: Path, kind: str, read: Callable[[Path], object], suffixes: Iterable[str]) -> None:
    """Refuse to replace a file that is neither named as one of this kind, nor can be read as one."""
    if path.is_file() and path.stat().st_size and path.suffix.lower() not in suffixes:
        try:
            read(path)
        except (OSError, PvzError):
            raise PvzError(f"cannot write {path}: that would overwrite what is not a {kind}") from None


def check_writable(picture: Path) -> None:
    """All the checks of where a picture is to go."""
    from PIL import Image  # play imports this module, and a platform may lack Pillow

    context = click.get_current_context(silent=True)
    check_place(picture, context.meta.get(ART_READ, ()) if context else ())
    check_kind(picture, "picture", lambda path: Image.open(path).close(), Image.registered_extensions())


def save_picture(pixels: Pixels, path: Path) -> None:
    """In the format that the suffix names, or else as PNG."""
    from PIL import Image

    check_writable(path)  # again, now that all the art has been read
    format, data = Image.registered_extensions().get(path.suffix.lower(), "PNG"), io.BytesIO()
    try:
        Image.fromarray(pixels).convert("RGBA" if format == "PNG" else "RGB").save(data, format)
    except (OSError, KeyError, ValueError) as error:
        raise PvzError(f"cannot write {path}: {error}") from None
    write_file(path, data.getvalue())
