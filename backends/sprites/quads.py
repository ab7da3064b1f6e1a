"""A frame as quads, ready to upload, and how it differs from an earlier one."""

from dataclasses import dataclass

import numpy as np

from pvz.backends.gl.programs import Level
from pvz.backends.sprites.paint import DEFAULTS
from pvz.backends.sprites.runs import Run, among
from pvz.core.cells import CELL, Array


@dataclass(eq=False, slots=True)
class Quads:
    shape: Array  # (3, n) complex, in units: the first corner, the edge across, the edge down
    paint: Array  # (depth, n), with the rows of `Paint.table`
    level: Level
    runs: list[Run]
    kept: Array | None = None  # their indices in the frame, if they are only some of its quads

    def __len__(self) -> int:
        count: int = self.shape.shape[1]
        return count

    def take(self, kept: Array) -> "Quads":
        """Only the quads at these sorted indices."""
        return Quads(
            self.shape.take(kept, 1), self.paint.take(kept, 1), self.level, among(self.runs, kept), kept
        )

    def without(self, culled: Array) -> "Quads":
        """The quads at these indices collapse in place, so that the others' indices stay put."""
        shape = self.shape.copy()
        shape[:, culled] = 0
        return Quads(shape, self.paint, self.level, self.runs)

    def changed_from(self, old: "Quads") -> Array:
        """For each index that both have, whether the quads there differ."""
        count = min(len(self), len(old))
        differs = _differing(self.shape[:, :count], old.shape[:, :count])
        if self.paint is not old.paint:
            shallow, deep = sorted((self.paint[:, :count], old.paint[:, :count]), key=len)
            differs |= _differing(deep[: len(shallow)], shallow)
            if len(deep) > len(shallow):
                differs |= _differing(deep[len(shallow) :], DEFAULTS[len(shallow) : len(deep)])
        return differs


def _differing(first: Array, second: Array) -> Array:
    differs: Array = np.logical_or.reduce(first.view(CELL) != second.view(CELL))
    return differs
