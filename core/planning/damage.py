"""Finds the rectangles in which a frame differs from the last, when redrawing only those is cheaper."""

from typing import NamedTuple

import numpy as np

from pvz.core.cells import Array, Size
from pvz.core.images import Box
from pvz.core.planning.changes import Changes
from pvz.core.planning.costs import Costs, Effort
from pvz.core.planning.culling import Sight

MARGIN = 0.75  # of a whole frame's cost that patches may take, since both are estimates
GRID = 6  # many boxes are first merged by the cell of this grid that they start in
MERGING = 3  # times the cost of comparing the frames


class Patch(NamedTuple):
    """Clear `box`, and draw the sprites at these indices within it. Patches may overlap."""

    box: Box  # left, top, right and bottom, in pixels
    sprites: Array  # the indices of those to draw there


class Damage:
    def __init__(self, costs: Costs, keeps_pixels: bool) -> None:
        self._costs, self._keeps_pixels = costs, keeps_pixels
        self._effort = Effort(80_000, 8, patience=3)
        self._spent = 0.0
        self.keep = False  # whether this frame's picture is worth keeping for the next

    def patches(self, sight: Sight, changes: Changes | None, saved: float, most: int) -> list[Patch] | None:
        """What to redraw, or None for everything, of which layers save `saved`."""
        costs, frame, effort = self._costs, sight.frame, self._effort
        repeats = changes is not None and changes.old is sight
        self.keep = False
        if frame.materials or (changes and changes.old.frame.materials):  # they may draw anything anywhere
            return None
        if repeats and self._keeps_pixels:
            return []
        if costs.free or not (repeats or effort.due(len(frame))):
            return None
        patches: list[Patch] | None = None
        if changes:
            whole = sight.cost - saved
            keeping = 0 if self._keeps_pixels else costs.copy * frame.size[0] * frame.size[1] + costs.draw
            self._spent = 0
            found = ([], 0.0) if repeats else self._find(changes, MARGIN * whole - keeping, most)
            patches, cost = found or (None, whole)
            effort.record(whole - cost - keeping, self._spent, whole)
        self.keep = effort.pays or (patches is not None and whole > cost + keeping)
        return patches if self.keep or self._keeps_pixels else None

    def _find(self, changes: Changes, budget: float, most: int) -> tuple[list[Patch], float] | None:
        """The patches and their cost, if that is within `budget`."""
        costs, new, old = self._costs, changes.new, changes.old
        self._spent = self._effort.cost(len(new.frame))
        arrived, left = changes.unmatched()
        fresh = (arrived & (new.areas > 0)).nonzero()[0]
        if costs.pixel * float(new.areas.take(fresh).sum()) + costs.sprite * len(fresh) >= budget:
            return None  # these alone must be drawn whole
        stale = (left & (old.areas > 0)).nonzero()[0]
        if not len(fresh) + len(stale):
            return [], 0
        self._spent *= MERGING
        size = new.frame.size
        by_cell = _by_cell(np.concatenate([new.layout.boxes(fresh), old.layout.boxes(stale)]), size)
        if len(by_cell) > GRID * GRID // 2 and sum(map(_area, by_cell)) > size[0] * size[1]:
            return None  # changes all over, which would be slow to merge
        # Merging also wastes the drawing of whatever lies between, which is the frame's mean for a pixel.
        merged = _merged(by_cell, most, (costs.draw + self._spent / MERGING) * size[0] * size[1] / new.cost)
        if sum(map(_area, merged)) > 0.6 * size[0] * size[1]:
            return None
        patches, cost = [], 0.0
        for box in merged:
            touching, fill = _touching(new, box)
            patches.append(Patch(box, touching))
            cost += costs.pixel * fill + costs.sprite * len(touching) + costs.clear * _area(box) + costs.draw
        return (patches, cost) if cost <= budget else None


def _by_cell(boxes: Array, size: Size) -> list[Box]:
    if len(boxes) > 24:
        cells = boxes[:, 1] * GRID // size[1] * GRID + boxes[:, 0] * GRID // size[0]
        order = cells.argsort()
        boxes, firsts = boxes.take(order, 0), np.unique(cells.take(order), return_index=True)[1]
        boxes = np.hstack(
            [np.minimum.reduceat(boxes[:, :2], firsts), np.maximum.reduceat(boxes[:, 2:], firsts)]
        )
    return [tuple(box) for box in boxes.tolist()]


def _merged(boxes: list[Box], most: int, worth: float) -> list[Box]:
    """At most `most` boxes that cover `boxes`, joined wherever that adds fewer than `worth` pixels."""
    merged: list[Box] = []
    for box in boxes:
        merged.append(box)
        pairs = [(other, box) for other in merged[:-1]]
        if len(merged) > most and min(map(_waste, pairs)) >= worth:
            pairs = [(first, second) for at, second in enumerate(merged) for first in merged[:at]]
        if pairs and (_waste(pair := min(pairs, key=_waste)) < worth or len(merged) > most):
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


def _touching(sight: Sight, box: Box) -> tuple[Array, float]:
    """The indices of the sprites that reach into a box, and how many of its pixels they fill."""
    (left, top, right, bottom), bounds = box, sight.layout.bounds
    near = ((bounds[0] < right) & (bounds[1] < bottom) & (bounds[2] > left) & (bounds[3] > top)).nonzero()[0]
    touching = near[sight.areas.take(near) > 0]
    own = bounds.take(touching, 1)
    widths = np.minimum(own[2], right) - np.maximum(own[0], left)
    heights = np.minimum(own[3], bottom) - np.maximum(own[1], top)
    return touching, float((widths * heights).sum())
