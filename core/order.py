"""The drawing order of a queue's sprites: by layer, then by z, then as submitted."""

import numpy as np

from pvz.core import compiled
from pvz.core.cells import Array


def arrangement(keys: Array) -> Array | None:
    """From each sprite's z and layer, `(2, n)`, the indices in drawing order; None if as submitted."""
    if compiled.loops:
        indices = compiled.loops.sort(keys)
        return None if indices is None else np.frombuffer(indices, np.intp)
    before, after = keys[:, :-1], keys[:, 1:]
    falls = after < before
    if 1 not in falls.tobytes() or not (falls[1] | (falls[0] & (after[1] == before[1]))).any():
        return None
    z, layers = keys
    return np.lexsort((_narrowed(z), layers.astype(np.uint8)))


def _narrowed(z: Array) -> Array:
    """As 16-bit integers if they are such: numpy sorts those in linear time."""
    narrow = z.clip(-(2**15), 2**15 - 1).astype(np.int16)
    return narrow if (narrow == z).all() else z
