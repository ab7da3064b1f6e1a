"""Finds what has stopped changing and is worth keeping as a picture: the start of a frame, and of its UI."""

from dataclasses import dataclass

import numpy as np

from pvz.core.cells import Array, Size
from pvz.core.images import Box
from pvz.core.planning.changes import Changes, leading_false
from pvz.core.planning.costs import Costs, Effort
from pvz.core.planning.culling import Sight
from pvz.core.planning.layout import Layout
from pvz.core.queue import Blend

MARGIN = 1.25  # a layer must cost this much more than its composite
LEAST_SHARE = 0.04  # of the frame that it must save
SHORTEST_WAIT, LONGEST_WAIT = 2, 64  # frames that sprites must hold still before they are cached
MAX_FAINT_DEPTH = 4  # in 8 bits, deeper stacks of faint sprites round differently on a clear ground
MAX_SOFT_DEPTH = 12  # and so do these of any that is not opaque, since its rim may be faint
TILE = 8


@dataclass(frozen=True, eq=False)
class CachedLayer:
    """The sprites from `start` to `stop`, culled ones included, as a picture of the frame's size."""

    start: int  # the index of its first sprite
    stop: int  # one past its last
    boxes: tuple[Box, ...] | None  # the parts to blend, which do not overlap; None to copy it all
    picture: object  # while this is the same object, the picture stays right

    @property
    def opaque(self) -> bool:
        """Whether it is drawn on the black ground, and not on a clear one."""
        return self.boxes is None


class Stretch:
    """Watches the sprites from some index on, and caches those that hold still."""

    def __init__(self, costs: Costs, opaque: bool) -> None:
        self._costs, self._opaque = costs, opaque
        self.layer: CachedLayer | None = None
        self.saved = 0.0
        self._start = self._still = self._considered = 0  # sprites
        self._wait = SHORTEST_WAIT
        self._watched = self._served = 0  # frames

    def notice(self, start: int, unchanged: int) -> None:
        """Learn that the first `unchanged` sprites from `start` are as they were in the last frame."""
        layer = self.layer
        if layer and unchanged < layer.stop - layer.start:
            # A layer that keeps being spoilt soon after it is made is made less and less often.
            self._wait = SHORTEST_WAIT if self._served > LONGEST_WAIT else min(LONGEST_WAIT, 2 * self._wait)
            self.layer, self.saved, self._watched = None, 0, 0
        elif layer and start != layer.start:
            self.layer = CachedLayer(start, start + layer.stop - layer.start, layer.boxes, layer.picture)
        if unchanged < self._considered:
            self._considered = 0
        self._start, self._still = start, min(self._still, unchanged) if self._watched else unchanged
        self._watched += 1
        self._served += 1

    def refresh(self, sight: Sight, least: float) -> None:
        """Cache the sprites that have held still for long enough, if that saves more than `least`."""
        if self._watched < self._wait:
            return
        self._watched = 0
        least = max(least, LEAST_SHARE * sight.cost)
        if self.layer:  # much of it may have been covered since
            self.saved = self._saving(sight, self.layer)
            if self.saved <= 0:
                self.layer, self.saved, self._considered = None, 0, 0
        start, stop = self._start, self._start + self._still
        if self._still <= self._considered * 9 // 8 or sight.cost_between(start, stop) <= least:
            return
        self._considered, boxes = self._still, None
        if not self._opaque:
            stop = _exact_stop(sight.layout, start, stop)
            boxes = _bands(sight.layout.boxes(start + sight.layout.areas[start:stop].nonzero()[0]))
        layer = CachedLayer(start, stop, boxes, object())
        if boxes != () and (saved := self._saving(sight, layer)) > max(least, self.saved):
            self.layer, self.saved, self._served = layer, saved, 0

    def _saving(self, sight: Sight, layer: CachedLayer) -> float:
        costs, (width, height) = self._costs, sight.frame.size
        if layer.boxes is None:
            composite = costs.copy * width * height
        else:  # blended, but not filtered
            area = sum((right - left) * (bottom - top) for left, top, right, bottom in layer.boxes)
            composite = (costs.copy + costs.pixel) / 2 * area
        return sight.cost_between(layer.start, layer.stop) - MARGIN * composite - costs.draw


class Layers:
    def __init__(self, costs: Costs) -> None:
        self._backdrop, self._interface = Stretch(costs, opaque=True), Stretch(costs, opaque=False)
        self._effort = Effort(80_000, 8, patience=4)
        self.ready: list[CachedLayer] = []
        self.saved = 0.0

    def update(self, sight: Sight, changes: Changes | None) -> None:
        frame, effort = sight.frame, self._effort
        if not (effort.due(len(frame)) or self.ready):
            return
        start, spent = frame.interface_start, effort.cost(len(frame))
        backdrop, interface = _unchanged(sight, changes) if changes else (0, 0)
        if (custom := sight.layout.shapes.custom) is not None:  # their uniforms change unseen
            backdrop, interface = (
                min(backdrop, leading_false(custom)),
                min(interface, leading_false(custom[start:])),
            )
        self._backdrop.notice(0, backdrop)
        self._interface.notice(start, interface)
        self._backdrop.refresh(sight, spent)
        self._interface.refresh(sight, spent)
        self.ready = [stretch.layer for stretch in (self._backdrop, self._interface) if stretch.layer]
        self.saved = self._backdrop.saved + self._interface.saved
        effort.record(self.saved, spent, sight.cost)


def _unchanged(sight: Sight, changes: Changes) -> tuple[int, int]:
    """How many sprites are as they were, from the frame's start and from its interface's."""
    frame, old = sight.frame, changes.old.frame
    start = frame.interface_start
    if changes.old is sight:
        return start, len(frame) - start
    count = min(len(frame) - start, len(old) - old.interface_start)
    interface = leading_false(changes.between(start, old.interface_start, count)) if count else 0
    return leading_false(changes.from_front[:start]), interface


def _exact_stop(layout: Layout, start: int, stop: int) -> int:
    """How far these sprites can go on a clear ground and still composite to the same picture."""
    frame, shapes = layout.frame, layout.shapes
    # A sprite that multiplies needs what is beneath it, and a canvas may hold added light.
    mixes = np.isin(frame.images[start:stop], [id for id, _ in frame.canvases])
    stop = start + leading_false(mixes | (frame.blends[start:stop] == Blend.MULTIPLY.value))
    if frame.looks.tints is not None:
        # Added light clamps at white before a later sprite dims it; on a clear ground it would not.
        shows, adds = layout.areas[start:stop] > 0, frame.blends[start:stop] == Blend.ADD.value
        after_light = leading_false(shows & (adds | (frame.colors[start:stop, :3].max(axis=1) > 1))) + 1
        stop = min(stop, start + after_light + leading_false((shows & ~adds)[after_light:]))
    soft = (layout.areas[start:stop] > 0) & ~shapes.opaque[start:stop]
    faint = soft & (shapes.strength[start:stop] < 0.9)
    for counted, deepest in ((faint, MAX_FAINT_DEPTH), (soft, MAX_SOFT_DEPTH)):
        if _depth(layout.boxes(start + counted.nonzero()[0]), frame.size) > deepest:
            return start
    return stop


def _depth(boxes: Array, size: Size) -> int:
    """The most boxes that touch any one tile."""
    left, top, right, bottom = ((boxes + np.array([0, 0, TILE - 1, TILE - 1])) // TILE).T
    steps = np.zeros((size[1] // TILE + 2, size[0] // TILE + 2), np.intp)
    for rows, columns, sign in ((top, left, 1), (top, right, -1), (bottom, left, -1), (bottom, right, 1)):
        np.add.at(steps, (rows, columns), sign)
    return int(steps.cumsum(0).cumsum(1).max())


def _bands(boxes: Array) -> tuple[Box, ...]:
    """Boxes that cover `boxes` without overlapping: one for each horizontal band that has any."""
    if not len(boxes):
        return ()
    boxes = boxes[boxes[:, 1].argsort()]
    firsts = np.flatnonzero(np.concatenate([[True], boxes[1:, 1] >= np.maximum.accumulate(boxes[:-1, 3])]))
    bands = np.hstack([np.minimum.reduceat(boxes[:, :2], firsts), np.maximum.reduceat(boxes[:, 2:], firsts)])
    return tuple(tuple(band) for band in bands.tolist())
