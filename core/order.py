"""The drawing order of a queue's sprites: by layer, then by z, then as submitted."""

from itertools import pairwise

import numpy as np

from pvz.core import cells, compiled
from pvz.core.cells import Array
from pvz.core.viewing import VIEW_SHIFT

INTERFACE = 2  # Layer.UI


def snapshot(
    table: Array, count: int, depth: int, cuts: list[tuple[int, int]], last_pose: bytes, last_looks: bytes
) -> tuple[bytes, bytes, int]:
    """A queue's rows of pose and of looks in drawing order, and how many sprites precede the interface.

    Each cut is a sprite, and the number of the view from there on. What equals the last need not be copied.
    """
    if compiled.loops:
        return compiled.loops.snapshot(table, count, depth, cuts, last_pose, last_looks)
    ids = table[cells.IMAGE, :count].view(np.int64)
    _number_views(ids, cuts, 1)
    try:
        rows, layers = _sorted(table, count, depth), table[cells.LAYER, :count].view(float)
        pose, looks = b"".join(rows[: cells.IMAGE]), b"".join(rows[cells.IMAGE :])
        return pose, looks, int(np.count_nonzero(layers < INTERFACE))
    finally:
        _number_views(ids, cuts, -1)


def ordered(table: Array, count: int, depth: int) -> bytes:
    """All the rows together, and with no views."""
    if compiled.loops:
        return compiled.loops.ordered(table, count, depth)
    return b"".join(_sorted(table, count, depth))


def _number_views(ids: Array, cuts: list[tuple[int, int]], sign: int) -> None:
    for (start, number), (stop, _) in pairwise([*cuts, (len(ids), 0)]):
        if number:
            ids[start:stop] += sign * number << VIEW_SHIFT


def _sorted(table: Array, count: int, depth: int) -> Array:
    keys = table[cells.Z :, :count].view(float)
    before, after = keys[:, :-1], keys[:, 1:]
    falls = after < before
    if 1 in falls.tobytes() and (falls[1] | (falls[0] & (after[1] == before[1]))).any():
        order = np.lexsort((_narrowed(keys[0]), keys[1].astype(np.uint8)))
        return table[:depth].take(order, axis=1)
    return table[:depth, :count]


def _narrowed(z: Array) -> Array:
    """As 16-bit integers if they are such: numpy sorts those in linear time."""
    narrow = z.clip(-(2**15), 2**15 - 1).astype(np.int16)
    return narrow if (narrow == z).all() else z
