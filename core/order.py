"""The drawing order of a queue's sprites: by layer, then by z, then as submitted."""

from math import inf
from typing import Any

import numpy as np

from pvz.core.cells import Array


class Order:
    """Keeps a layer and a z for each stretch of sprites, so that a queue filled in order is never sorted."""

    def __init__(self) -> None:
        self.sorted = True
        self._last: tuple[int, float] | None = (-1, -inf)
        self._starts: list[int] = []
        self._places: list[tuple[int, float]] = []
        self._arrays: list[tuple[slice, Any, Any]] = []

    def add(self, start: int, layer: int, z: float) -> None:
        """The sprites from `start` on have this layer and z."""
        place = layer, z
        if place != self._last:
            self.sorted = self.sorted and self._last is not None and place > self._last
            self._starts.append(start)
            self._places.append(place)
            self._last = place

    def add_each(self, span: slice, layers: Any, z: Any) -> None:
        """Like `add`, where either may be an array."""
        self.add(span.start, 0, 0)
        self._arrays.append((span, np.array(layers), np.array(z)))
        self.sorted, self._last = False, None

    def keys(self, count: int) -> Array:
        """`(2, count)`: each sprite's z and layer."""
        places = np.array(self._places, float).reshape(-1, 2).T[::-1]
        keys = places.repeat(np.diff([*self._starts, count]), axis=1)
        for span, layers, z in self._arrays:
            keys[0, span], keys[1, span] = z, layers
        return keys

    def arrange(self, table: Array, layer: int) -> tuple[Array, int]:
        """`table`'s columns in drawing order, and how many of them come before `layer`."""
        count = table.shape[1]
        if self.sorted:
            for start, (own, _) in zip(self._starts, self._places, strict=True):
                if own >= layer:
                    return table, start
            return table, count
        keys = self.keys(count)
        return table.take(np.lexsort(keys), axis=1), int(np.count_nonzero(keys[1] < layer))
