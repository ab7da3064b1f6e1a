"""Reads picture files."""

from os import PathLike

from pvz.core import arguments
from pvz.core.art import rasteriser
from pvz.core.cells import MAX_SIDE, Pixels
from pvz.core.errors import PvzError
from pvz.core.files import read_bytes

MAX_PIXELS = 2**26
MAX_BYTES = 256 * 2**20


def load_image(path: str | PathLike[str]) -> Pixels:
    """Read a PNG, JPEG, WebP, GIF, BMP or SVG file as pixels for `images.add`."""
    file = arguments.path("path", path)
    if file.suffix.lower() == ".svg":
        from pvz.core.art.svg import Drawing  # which decodes the pictures inside an SVG here

        return Drawing(file).at_own_size()
    return rasteriser.current().decode(str(file), read_bytes(file, MAX_BYTES))


def check_size(name: str, width: int, height: int) -> None:
    if max(width, height) > MAX_SIDE or width * height > MAX_PIXELS:
        raise PvzError(
            f"{name} is {width}x{height}; the limit is {MAX_SIDE} a side and {MAX_PIXELS:,} pixels in all"
        )
