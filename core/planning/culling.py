"""Finds the sprites that cannot show, and what drawing the others costs."""

from functools import cached_property

import numpy as np

from pvz.core.cells import Array
from pvz.core.images import frozen
from pvz.core.planning.costs import Costs, Effort
from pvz.core.planning.layout import Ground, Layout, upright

MAX_COVERS = 8  # only the largest are tried, which keeps the work linear
NONE = frozen(np.zeros(0, np.intp))


class Sight:
    """A layout, less the sprites at the sorted indices `culled`."""

    def __init__(self, layout: Layout, culled: Array, costs: Costs, grounded: bool) -> None:
        self.layout, self.frame, self.culled = layout, layout.frame, culled
        self._costs = costs
        self.ground: Ground | None = None
        if grounded:
            self.ground = layout.ground(int(np.count_nonzero(culled == np.arange(len(culled)))))

    @cached_property
    def areas(self) -> Array:
        """The pixels that each sprite takes."""
        if not len(self.culled):
            return self.layout.areas
        areas = self.layout.areas.copy()
        areas[self.culled] = 0
        return areas

    @cached_property
    def cost(self) -> float:
        """Of drawing the whole frame, sprite by sprite."""
        cleared = 0 if self.ground and self.ground.covers_screen else self.frame.size[0] * self.frame.size[1]
        return self.cost_between(0, len(self.frame)) + self._costs.clear * cleared + self._costs.draw

    def cost_between(self, start: int, stop: int) -> float:
        costs, areas, ground = self._costs, self.areas[start:stop], self.ground
        cost = costs.pixel * float(areas.sum()) + costs.sprite * int(np.count_nonzero(areas))
        if ground and ground.aligned and start <= ground.sprite < stop:
            cost -= (costs.pixel - costs.copy) * ground.area
        return cost


class Culling:
    def __init__(self, costs: Costs, looking: bool, grounded: bool) -> None:
        self._costs, self._grounded = costs, grounded and not costs.free
        self._looking = looking and not costs.free
        self._effort = Effort(40_000, 8, patience=16)

    def sight(self, layout: Layout) -> Sight:
        count, costs = len(layout.frame), self._costs
        if not (self._looking and self._effort.due(count)):
            return Sight(layout, NONE, costs, self._grounded)
        hidden, spent = layout.areas == 0, self._effort.cost(count)
        if len(covers := _covers(layout)):
            hidden |= _covered(layout.bounds, covers)
            spent *= 2
        if layout.shapes.custom is not None:
            hidden &= ~layout.shapes.custom
        sight = Sight(layout, frozen(hidden.nonzero()[0]), costs, self._grounded)
        saved = costs.sprite * len(sight.culled) + costs.pixel * float(layout.areas.take(sight.culled).sum())
        self._effort.record(saved, spent, sight.cost)
        return sight


def _covers(layout: Layout) -> Array:
    """The indices of the largest upright opaque sprites that have others before them."""
    covers: Array = layout.shapes.opaque[1:].nonzero()[0] + 1
    if len(covers):
        quads = layout.quads.take(covers, 1)
        covers = covers[upright(quads) & np.isfinite(quads).all(axis=0)]
        covers = covers[np.argsort(layout.areas.take(covers), kind="stable")[-MAX_COVERS:]]
    return covers


def _covered(bounds: Array, covers: Array) -> Array:
    """Which sprites lie wholly behind a later one of `covers`."""
    left, top, right, bottom = bounds.take(covers, 1)[..., None]
    behind = (bounds[0] >= left) & (bounds[1] >= top) & (bounds[2] <= right) & (bounds[3] <= bottom)
    for row, cover in zip(behind, covers.tolist(), strict=True):
        row[cover:] = False
    covered: Array = np.logical_or.reduce(behind)
    return covered
