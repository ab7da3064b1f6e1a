"""The table in which sprites are stored: a column for each sprite, a row for each 8-byte cell.

    pose    0 POSITION   1 AXIS_X   2 AXIS_Y                     float32 pairs, in units
    look    3 IMAGE      4 ANCHOR                                always present
            5 RED_GREEN  6 BLUE_ALPHA                            from depth TINTED
            7 EFFECTS (grey, flash)  8 STYLE (blend, material)   from depth STYLED
            9 CLIP_LOW  10 CLIP_HIGH                             from depth CLIPPED
    order  11 Z         12 LAYER                                 float64, in a queue's table only

Cells of one size let a single numpy call copy, sort or compare every field, and a pair read as a
complex number makes 2D arithmetic one call too. Rows past a table's *depth* hold defaults and are
never touched, so plain sprites cost five rows. loops/loops.h has the same numbers.

The point (u, v) of an image of size (w, h), both as fractions, lands at
POSITION + AXIS_X * (u - anchor.x) * w + AXIS_Y * (v - anchor.y) * h.
"""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
Pixels: TypeAlias = NDArray[np.uint8]
Size: TypeAlias = tuple[int, int]
MAX_SIDE = 16384  # of an image or a window, in pixels

CELL = np.dtype(np.uint64)
POINT = np.dtype(np.complex64)
FLOAT = np.dtype(np.float32)
ID, INDEX = np.dtype(np.int64), np.dtype(np.intp)

POSITION, AXIS_X, AXIS_Y = range(3)
IMAGE, ANCHOR, RED_GREEN, BLUE_ALPHA, EFFECTS, STYLE, CLIP_LOW, CLIP_HIGH = range(3, 11)
PLAIN, TINTED, STYLED, CLIPPED = 5, 7, 9, 11
Z, LAYER, QUEUED = range(CLIPPED, CLIPPED + 3)

FAR = 1e9  # the edges of a clip rectangle that clips nothing

DEFAULTS = np.zeros((CLIPPED, 1), POINT)
DEFAULTS[[RED_GREEN, BLUE_ALPHA, CLIP_LOW, CLIP_HIGH], 0] = 1 + 1j, 1 + 1j, -FAR - FAR * 1j, FAR + FAR * 1j
DEFAULTS = DEFAULTS.view(CELL)


def deepened(table: Array, depth: int) -> Array:
    """`table`, which starts at row 0, with default rows added up to `depth`."""
    if len(table) >= depth:
        return table
    deeper = np.empty((depth, table.shape[1]), CELL)
    deeper[: len(table)] = table
    deeper[len(table) :] = DEFAULTS[len(table) : depth]
    return deeper


def pairs(row: Array) -> Array:
    """A contiguous row of cells as `(n, 2)` floats."""
    return row.view(FLOAT).reshape(-1, 2)


def quadruples(rows: Array) -> Array:
    """Two rows of cells as `(n, 4)` floats."""
    return np.ascontiguousarray(rows.T).view(FLOAT)


def mapped(points: Array, axis_x: Any, axis_y: Any) -> Array:
    """Complex `points` taken through the linear map with these axes."""
    result: Array = points.real * axis_x + points.imag * axis_y
    return result
