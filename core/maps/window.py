"""The part of a layer that is in view, kept ready for the queue."""

import numpy as np

from pvz.core.cells import Array
from pvz.core.fit import Edges
from pvz.core.maps.layers import FEW, MapLayer
from pvz.core.queue import WHITE, RenderQueue

MARGIN = 1 / 8  # of the view, on each side


class Window:
    """It reaches past the view, so its sprites stay the same while the camera moves a little."""

    def __init__(self, layer: MapLayer, view: Edges | None) -> None:
        self._layer, self._version, self._box = layer, layer._version, None
        if view and layer._count > FEW:
            left, top, right, bottom = view
            x, y = MARGIN * (right - left), MARGIN * (bottom - top)
            self._box = left - x, top - y, right + x, bottom + y
        self._placed = layer._placed(self._box)
        used, self._which = np.unique(self._placed.gids, return_inverse=True)
        self._used: list[int] = used.tolist()
        self._animated = [gid for gid in self._used if layer._tiles[gid]._frames]
        self._look: object = None

    def serves(self, view: Edges | None) -> bool:
        if self._version != self._layer._version:
            return False
        if self._box is None or view is None:
            return self._box is None
        left, top, right, bottom = self._box
        holds = left <= view[0] and top <= view[1] and view[2] <= right and view[3] <= bottom
        return holds and right - left < 1.5 * (view[2] - view[0])  # or it has been zoomed into

    def cells(self, seconds: float) -> Array:
        layer, tiles = self._layer, self._layer._tiles
        look = tuple(layer.color), [tiles.frame(gid, seconds) for gid in self._animated]
        if look != self._look:
            gids = [tiles.frame(gid, seconds) for gid in self._used]
            own = np.array([tiles.size(gid) for gid in gids], complex).take(self._which)
            _, centres, sizes, rotations = self._placed
            queue = RenderQueue()
            queue.sprites(
                np.array([tiles.image(gid) for gid in gids], np.int64).take(self._which),
                _pairs(centres),
                rotation=rotations if rotations.any() else 0,
                scale=1 if np.array_equal(sizes, own) else _pairs(sizes) / _pairs(own),
                color=WHITE if look[0] == WHITE else layer.color,
                blend=layer._blend,
            )
            self._look, self._cells = look, queue._ordered()
        return self._cells


def _pairs(points: Array) -> Array:
    return np.ascontiguousarray(points).view(float).reshape(-1, 2)
