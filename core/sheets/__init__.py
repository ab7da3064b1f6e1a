"""Sprite sheets from other tools. Each format's module turns its descriptor into a `Sheet`."""

from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from pvz.core import arguments
from pvz.core.cells import Pixels
from pvz.core.errors import PvzError

if TYPE_CHECKING:
    from pvz.core.sheets.sheet import Sheet

SUFFIXES = (".json", ".plist", ".xml", ".atlas")


def load_sheet(path: str | PathLike[str]) -> Mapping[str, Pixels]:
    """Each frame of a sprite sheet under its name in the descriptor, upright and at its untrimmed size."""
    sheet = read_sheet(arguments.path("path", path))
    sheet.name_unused()
    return sheet.cut()


def read_sheet(path: Path) -> "Sheet":
    """The descriptor alone: no image is read."""
    from pvz.core.sheets import cocos, libgdx, packer, starling
    from pvz.core.sheets.sheet import Sheet, reading

    readers = dict(zip(SUFFIXES, (packer.read, cocos.read, starling.read, libgdx.read), strict=True))
    if path.suffix.lower() not in readers:
        raise PvzError(
            f"{path} is not a sprite sheet's descriptor; give its .json, .plist, .xml or .atlas file,"
            " or cut a picture with load_grid"
        )
    sheet = Sheet(path)
    with reading(path):
        readers[path.suffix.lower()](sheet)
    if not sheet.frames:
        raise PvzError(f"{path} has no frames")
    sheet.check_animations()
    return sheet
