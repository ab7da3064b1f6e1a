"""Sheets with no descriptor: one picture of equal frames."""

from collections.abc import Sequence
from os import PathLike

import numpy as np

from pvz.core import arguments
from pvz.core.cells import Pixels, Size
from pvz.core.errors import PvzError, warn
from pvz.core.image_files import load_image

MAX_CELLS = 2**16


def load_grid(
    path: str | PathLike[str], size: Sequence[int], *, margin: int = 0, spacing: int = 0
) -> list[Pixels]:
    """A picture cut into frames of `size`, row by row. `margin` lies round them all, `spacing` between."""
    width, height = (_pixels("size", side, 1) for side in arguments.pair("size", size))
    margin, spacing = _pixels("margin", margin, 0), _pixels("spacing", spacing, 0)
    picture = load_image(path)
    cells = grid_of(str(path), picture, (width, height), margin, spacing)
    rows, columns = cells.shape[:2]
    right, bottom = columns * (width + spacing) - spacing, rows * (height + spacing) - spacing
    if picture[:, right + 2 * margin :, 3].any() or picture[bottom + 2 * margin :, :, 3].any():
        warn(
            f"{path} is {picture.shape[1]}x{len(picture)}, so frames of {width}x{height} leave out some"
            " of it; are the size, margin and spacing right?"
        )
    return [cell.copy() for row in cells for cell in row]


def grid_of(name: str, picture: Pixels, size: Size, margin: int, spacing: int) -> Pixels:
    """A view of shape `(rows, columns, height, width, 4)`. As in Tiled, the far margin may be missing."""
    (width, height), inner = size, picture[margin:, margin:]
    if width > inner.shape[1] or height > len(inner):
        raise PvzError(
            f"{name} is {picture.shape[1]}x{len(picture)}, too small for a frame of {width}x{height}"
            + (f" and a margin of {margin}" if margin else "")
        )
    windows = np.lib.stride_tricks.sliding_window_view(inner, (height, width, 4))
    cells = windows[:: height + spacing, :: width + spacing, 0]
    if cells.shape[0] * cells.shape[1] > MAX_CELLS:
        raise PvzError(f"{name} makes more than the limit of {MAX_CELLS:,} frames of {width}x{height}")
    return cells


def _pixels(name: str, value: float, least: int) -> int:
    if (number := arguments.number(name, value)) < least or number % 1:
        raise PvzError(f"{name} must be whole pixels, {least} or more, not {value!r}")
    return int(number)
