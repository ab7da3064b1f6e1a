"""Finds the rectangles in which a frame differs from the last, when redrawing only those is cheaper."""

from typing import NamedTuple

import numpy as np

from pvz.backends.caches import costs
from pvz.backends.sprites.quads import Quads
from pvz.backends.sprites.visibility import areas, either, in_pixels
from pvz.backends.textures.regions import Box
from pvz.core.cells import FLOAT, Array, Size
from pvz.core.frame import Frame

MAX_DRAWS = 7  # one more copies the picture to the screen
PATIENCE = 3  # frames that must be redrawn whole before keeping the picture is given up
RECHECK = 30  # then, frames between looks at whether it would pay again
GRID = 6  # many boxes are first merged by the cell of this grid that they start in


class Patch(NamedTuple):
    box: Box  # in pixels. Patches may overlap, since each is cleared and drawn in full.
    quads: Array  # the indices of those that touch it


class Damage:
    def __init__(self) -> None:
        self._misses = 0
        self._changes_at_last_miss = 0

    @property
    def pays(self) -> bool:
        """Whether the picture is worth keeping for the next frame."""
        return self._misses < PATIENCE

    def patches(self, frame: Frame, quads: Quads, before: tuple[Frame, Quads] | None) -> list[Patch] | None:
        """What to redraw; None for everything."""
        if frame._materials or (before and before[0]._materials):  # a shader may draw anything anywhere
            self._misses = PATIENCE
            return None
        patches: list[Patch] | None = None
        if before:
            patches = [] if quads is before[1] else self._find(frame, quads, before[1])
        self._misses = self._misses + 1 if patches is None else 0
        return patches

    def _find(self, frame: Frame, quads: Quads, old: Quads) -> list[Patch] | None:
        assert quads.bounds is not None and old.bounds is not None
        changes = int(np.count_nonzero(quads.changed_from(old)))
        if not self.pays and self._misses % RECHECK and changes > self._changes_at_last_miss // 2:
            return None
        self._changes_at_last_miss = changes
        arrived, left = _changed(quads, old)
        budget = 0.75 * costs.of_drawing(frame, quads, 0, len(quads)) + costs.DRAW
        fresh = quads.bounds.compress(arrived, 1)
        if costs.of_filling(frame, areas(fresh)) > budget:  # these alone must be drawn whole
            return None
        bounds = np.concatenate([fresh, old.bounds.compress(left, 1)], axis=1)
        boxes = in_pixels(bounds, frame)
        if not len(boxes):
            return []
        screen, by_cell = frame._size[0] * frame._size[1], _by_cell(boxes, frame._size)
        if len(by_cell) > GRID * GRID // 2 and sum(map(_area, by_cell)) > screen:
            return None  # changes all over, which would be slow to merge
        merged = _merged(by_cell, max(1, MAX_DRAWS // max(1, len(quads.runs))))
        if sum(map(_area, merged)) > 0.6 * screen:
            return None
        patches, cost = [], 0.0
        for box in merged:
            touching, fill = _touching(quads.bounds, box, frame._scale)
            patches.append(Patch(box, touching))
            cost += fill + costs.SPRITE * len(touching)
        return patches if cost <= budget else None


def _changed(new: Quads, old: Quads) -> tuple[Array, Array]:
    """Which new and which old quads have no twin in the other frame.

    If the counts differ, quads are paired from the front up to some point and from the back after
    it, which finds any one insertion or removal without disturbing the order.
    """
    from_front = new.changed_from(old)
    if len(new) == len(old):
        return from_front, from_front
    shared = len(from_front)
    from_back = new.differing(old, len(new) - shared, len(old) - shared, shared)
    split = int(np.concatenate([[0], (from_front.astype(np.intp) - from_back).cumsum()]).argmin())
    arrived, left = (
        np.concatenate([from_front[:split], np.ones(len(quads) - shared, bool), from_back[split:]])
        for quads in (new, old)
    )
    return arrived, left


def _by_cell(boxes: Array, size: Size) -> list[Box]:
    if len(boxes) > 24:
        cells = boxes[:, 1] * GRID // size[1] * GRID + boxes[:, 0] * GRID // size[0]
        order = cells.argsort()
        boxes, firsts = boxes.take(order, 0), np.unique(cells.take(order), return_index=True)[1]
        boxes = np.hstack(
            [np.minimum.reduceat(boxes[:, :2], firsts), np.maximum.reduceat(boxes[:, 2:], firsts)]
        )
    return [tuple(box) for box in boxes.tolist()]


def _merged(boxes: list[Box], most: int) -> list[Box]:
    """At most `most` boxes that cover `boxes`, joined wherever that costs less than a draw."""
    merged: list[Box] = []
    for box in boxes:
        merged.append(box)
        pairs = [(other, box) for other in merged[:-1]]
        if len(merged) > most and min(map(_waste, pairs)) >= costs.DRAW:
            pairs = [(first, second) for at, second in enumerate(merged) for first in merged[:at]]
        if pairs and (_waste(pair := min(pairs, key=_waste)) < costs.DRAW or len(merged) > most):
            merged.remove(pair[0])
            merged[merged.index(pair[1])] = _union(*pair)
    return merged


def _union(first: Box, second: Box) -> Box:
    return (
        min(first[0], second[0]),
        min(first[1], second[1]),
        max(first[2], second[2]),
        max(first[3], second[3]),
    )


def _waste(pair: tuple[Box, Box]) -> int:
    return _area(_union(*pair)) - _area(pair[0]) - _area(pair[1])


def _area(box: Box) -> int:
    return (box[2] - box[0]) * (box[3] - box[1])


def _touching(bounds: Array, box: Box, scale: tuple[float, float]) -> tuple[Array, float]:
    """The indices of the quads that reach into a box, and how many of its pixels they fill."""
    low, high = (complex(x / scale[0], y / scale[1]) for x, y in (box[:2], box[2:]))
    apart = np.maximum((bounds[0] - high).view(FLOAT), (low - bounds[1]).view(FLOAT)) >= 0
    touching = (~either(apart)).nonzero()[0]
    first, last = bounds.take(touching, 1)
    widths = np.minimum(last.real, high.real) - np.maximum(first.real, low.real)
    heights = np.minimum(last.imag, high.imag) - np.maximum(first.imag, low.imag)
    return touching, float((widths * heights).sum()) * scale[0] * scale[1]
