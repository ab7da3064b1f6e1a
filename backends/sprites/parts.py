"""Draws a huge frame that is mostly in motion a part at a time.

Nothing derived from such a frame serves the next, so none of it need exist for all its sprites at once.
"""

import numpy as np

from pvz.backends.sprites.builder import QuadBuilder
from pvz.backends.sprites.painter import Destination, Painter
from pvz.backends.sprites.streams import Stream
from pvz.core import Costs, Frame, Planner
from pvz.core.cells import POINT

PART = 2**16  # sprites
HUGE = 4 * PART
SAMPLE_EVERY = 1009  # a prime, so that it falls in step with no pattern


class Parts:
    def __init__(
        self, painter: Painter, builder: QuadBuilder, stream: Stream, costs: Costs, off: frozenset[str]
    ) -> None:
        self._painter, self._builder, self._stream = painter, builder, stream
        self._planner = Planner(costs, off | {"damage", "opaque"})  # which leaves it the culling
        self._sample = np.empty((3, 0), POINT)

    def suit(self, frame: Frame) -> bool:
        """Whether to draw this frame in parts. Ask once for each."""
        if len(frame) <= HUGE or frame.views:
            return False
        old, self._sample = self._sample, frame.pose[:, ::SAMPLE_EVERY].copy()
        shared = min(old.shape[1], self._sample.shape[1])
        still = np.count_nonzero((old[:, :shared] == self._sample[:, :shared]).all(axis=0))
        return bool(still < self._sample.shape[1] / 4)

    def draw(self, frame: Frame, destination: Destination) -> int:
        """Return how many sprites were culled."""
        self._painter.begin(destination, frame.units)
        self._painter.state.clear()
        device, culled = self._painter.state.device, 0
        for start in range(0, len(frame), PART):
            plan = self._planner.plan(frame.part(start, start + PART))
            quads, visible = self._builder.build(plan.layout), plan.visible
            if len(plan.culled):
                quads = quads.take(visible)
            quads.kept = start + visible
            self._stream.load(quads)
            self._painter.draw(self._stream, quads.runs, frame)
            if device.capabilities.software:  # it would keep every part's triangles until the frame's end
                device.finish()
            culled += len(plan.culled)
        return culled
