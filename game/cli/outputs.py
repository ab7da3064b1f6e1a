"""Files that commands write."""

import os
from pathlib import Path

from pvz.core import PvzError
from pvz.core.cells import Pixels


def check_writable(path: Path) -> None:
    """Refuse a path before the work that would fill it starts."""
    if path.is_dir():
        raise PvzError(f"cannot write {path}: it is a folder; give a file's name")
    if not path.parent.is_dir():
        raise PvzError(f"cannot write {path}: there is no folder {path.parent}")
    if not os.access(path if path.exists() else path.parent, os.W_OK):
        raise PvzError(f"cannot write {path}: permission denied")


def save_picture(pixels: Pixels, path: Path) -> None:
    """In the format that the suffix names, or else as PNG."""
    from PIL import Image  # play imports this module, and a platform may lack Pillow

    format = Image.registered_extensions().get(path.suffix.lower(), "PNG")
    try:
        Image.fromarray(pixels).convert("RGBA" if format == "PNG" else "RGB").save(path, format)
    except (OSError, KeyError) as error:
        raise PvzError(f"cannot write {path}: {getattr(error, 'strerror', None) or error}") from None
