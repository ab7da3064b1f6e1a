"""A frame as quads, ready to upload, and how it differs from an earlier one."""

import itertools
from dataclasses import dataclass, field

import numpy as np

from pvz.backends.gl.programs import Level
from pvz.backends.sprites.paint import DEFAULTS, Paint
from pvz.backends.sprites.runs import Run, among
from pvz.core.cells import CELL, Array

_serials = itertools.count()


@dataclass(eq=False, slots=True)
class Quads:
    shape: Array  # (3, n) complex, in units: the first corner, the edge across, the edge down
    paint: Array  # (depth, n), with the rows of `Paint.table`
    level: Level
    runs: list[Run]
    bounds: Array | None = None  # (2, n) complex: the low and high corners of what can show
    source: Paint | None = None
    covers_screen: bool = False  # the first run does, opaquely
    kept: Array | None = None  # their indices in the frame, if they are only some of its quads
    _serial: int = field(default_factory=lambda: next(_serials))
    _compared: tuple[int, Array] | None = None

    def __len__(self) -> int:
        count: int = self.shape.shape[1]
        return count

    def take(self, kept: Array) -> "Quads":
        """Only the quads at these sorted indices."""
        covers = self.covers_screen and self.runs[0].start in kept[:1]
        return Quads(
            self.shape.take(kept, 1),
            self.paint.take(kept, 1),
            self.level,
            among(self.runs, kept),
            covers_screen=covers,
            kept=kept,
        )

    def changed_from(self, old: "Quads") -> Array:
        """For each index that both have, whether the quads there differ."""
        if self._compared is None or self._compared[0] != old._serial:  # several caches ask the same
            self._compared = old._serial, self.differing(old, 0, 0, min(len(self), len(old)))
        return self._compared[1]

    def differing(self, old: "Quads", start: int, old_start: int, count: int) -> Array:
        """Compare `count` quads from `start` with as many of `old`'s from `old_start`."""
        mine, theirs = slice(start, start + count), slice(old_start, old_start + count)
        differs = _differing(self.shape[:, mine], old.shape[:, theirs])
        if self.paint is not old.paint or start != old_start:
            deep, shallow = sorted((self.paint[:, mine], old.paint[:, theirs]), key=len, reverse=True)
            differs |= _differing(deep[: len(shallow)], shallow)
            if len(deep) > len(shallow):
                differs |= _differing(deep[len(shallow) :], DEFAULTS[len(shallow) : len(deep)])
        return differs


def _differing(first: Array, second: Array) -> Array:
    differs: Array = np.logical_or.reduce(first.view(CELL) != second.view(CELL))
    return differs
