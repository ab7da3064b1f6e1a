"""Which sprites differ between a frame and the one before."""

from functools import cached_property

import numpy as np

from pvz.core import cells
from pvz.core.cells import CELL, Array
from pvz.core.planning.culling import Sight


class Changes:
    def __init__(self, new: Sight, old: Sight) -> None:
        self.new, self.old = new, old
        self.shared = min(len(new.frame), len(old.frame))

    @cached_property
    def from_front(self) -> Array:
        """For each index that both frames have, whether the sprites there differ."""
        return self._differing(0, 0, self.shared)

    def between(self, start: int, old_start: int, count: int) -> Array:
        """Compare `count` sprites from `start` with as many of the old frame's from `old_start`."""
        if start == old_start:
            return self.from_front[start : start + count]
        return self._differing(start, old_start, count)

    def unmatched(self) -> tuple[Array, Array]:
        """Which new and which old sprites have no twin in the other frame.

        If the counts differ, sprites are paired from the front up to some point and from the back after
        it, which finds any one insertion or removal without disturbing the order.
        """
        front, shared, counts = self.from_front, self.shared, (len(self.new.frame), len(self.old.frame))
        if counts[0] == counts[1]:
            return front, front
        back = self._differing(counts[0] - shared, counts[1] - shared, shared)
        split = int(np.concatenate([[0], (front.astype(np.intp) - back).cumsum()]).argmin())
        arrived, left = (
            np.concatenate([front[:split], np.ones(count - shared, bool), back[split:]]) for count in counts
        )
        return arrived, left

    def _differing(self, start: int, old_start: int, count: int) -> Array:
        new, old = self.new.frame, self.old.frame
        mine, theirs = slice(start, start + count), slice(old_start, old_start + count)
        differs = _any_row(new.pose[:, mine].view(CELL), old.pose[:, theirs].view(CELL))
        if new.looks is not old.looks or start != old_start:
            tables = new.looks._table[:, mine], old.looks._table[:, theirs]
            shallow, deep = sorted(tables, key=len)
            differs |= _any_row(deep[: len(shallow)], shallow)
            if len(deep) > len(shallow):
                defaults = cells.DEFAULTS[cells.IMAGE :][len(shallow) : len(deep)]
                differs |= _any_row(deep[len(shallow) :], defaults)
        if new.canvases != old.canvases:
            for canvas, _ in set(new.canvases).difference(old.canvases):
                differs |= new.looks.ids[mine] == canvas
        if len(self.new.culled):  # what happens off screen changes nothing
            differs &= (self.new.layout.areas[mine] + self.old.layout.areas[theirs]) > 0
        return differs


def _any_row(first: Array, second: Array) -> Array:
    differs: Array = np.logical_or.reduce(first != second)
    return differs


def leading_false(flags: Array) -> int:
    first = flags.tobytes().find(1)
    return len(flags) if first < 0 else first
