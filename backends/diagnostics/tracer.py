"""Follows which quads, and so which sprites, go into each draw."""

import math
from typing import NamedTuple

import numpy as np

from pvz.backends.gl.state import MAX_QUADS
from pvz.backends.sprites.quads import Quads
from pvz.backends.sprites.runs import Run, Setup
from pvz.backends.sprites.streams import Stream
from pvz.core.cells import Array
from pvz.core.diagnostics.probe import Trace
from pvz.core.frame import Frame
from pvz.core.images import Box
from pvz.core.viewing import through


class Drawn(NamedTuple):
    box: Box
    setup: Setup | None = None
    copies: bool = False
    continues_run: bool = False
    is_backdrop: bool = False


class Tracer:
    """For a backend that draws each sprite alone, and so has the trace before it starts."""

    def __init__(self, frame: Frame, sprites: Trace) -> None:
        self._frame, self._sprites, self._count = frame, sprites, 0

    def advance(self, quads: int) -> Drawn:
        """The next draw."""
        self._count += 1
        return Drawn(_box(self._frame, self._sprites.quads[:, self._count - 1 : self._count]))

    def trace(self, dirty: list[Box] | None) -> Trace:
        return self._sprites


class _Batch(NamedTuple):
    quads: Quads
    run: Run
    continues_run: bool
    scissor: Box | None


class BatchTracer(Tracer):
    """For one that batches. The painter tells it of each run."""

    def __init__(self, frame: Frame) -> None:
        self._frame, self._count = frame, 0
        self._batches: list[_Batch] = []

    def observe(self, stream: Stream, run: Run, scissor: Box | None) -> None:
        assert stream.quads is not None
        most = run.stop if stream.instanced else MAX_QUADS
        for start in range(run.start, run.stop, most):
            part = Run(start, min(start + most, run.stop), run.setup)
            self._batches.append(_Batch(stream.quads, part, start > run.start, scissor))

    def advance(self, quads: int) -> Drawn:
        batch, self._count = self._batches[self._count], self._count + 1
        setup, (shape, sprites) = batch.run.setup, self._shown(batch)
        is_backdrop = not setup.blended or (sprites.tolist() == [0] and _is_opaque(self._frame))
        return Drawn(_box(self._frame, shape), setup, _copies(setup), batch.continues_run, is_backdrop)

    def trace(self, dirty: list[Box] | None) -> Trace:
        shown = [self._shown(batch) for batch in self._batches]
        counts, size = [len(sprites) for _, sprites in shown], self._frame.size
        scissors = np.array([batch.scissor or (0, 0, *size) for batch in self._batches], np.intp)
        return Trace(
            np.hstack([np.zeros((3, 0), complex), *(shape for shape, _ in shown)]),
            scissors.reshape(-1, 4).repeat(counts, axis=0),
            np.arange(len(counts)).repeat(counts),
            np.hstack([np.zeros(0, np.intp), *(sprites for _, sprites in shown)]),
            size,
            dirty,
        )

    def _shown(self, batch: _Batch) -> tuple[Array, Array]:
        """The quads in pixels and their sprites, without the culled, which have collapsed."""
        quads, (start, stop, setup), (scale_x, scale_y) = batch.quads, batch.run, self._frame.scale
        kept = start + np.flatnonzero(quads.shape[1:, start:stop].any(axis=0))
        sprites = (
            np.full(len(kept), -1) if _copies(setup) else kept if quads.kept is None else quads.kept[kept]
        )
        shape = quads.shape[:, kept]
        if setup.view:
            shape = through(shape.copy(), np.full(len(kept), setup.view, np.int64), self._frame.views)
        return shape.real * scale_x + 1j * shape.imag * scale_y, sprites


def _copies(setup: Setup) -> bool:
    return bool(setup.textures[0].holds)


def _is_opaque(frame: Frame) -> bool:
    return bool(frame.looks.measures.opaque[frame.looks.slots[0]])


def _box(frame: Frame, quads: Array) -> Box:
    if any(material.vertex for material in frame.materials):  # such a shader may draw anywhere
        return 0, 0, *frame.size
    if not quads.size:
        return 0, 0, 0, 0
    corner, across, down = quads
    points = np.array([corner, corner + across, corner + down, corner + across + down])
    x, y = points.real, points.imag
    return math.floor(x.min()), math.floor(y.min()), math.ceil(x.max()), math.ceil(y.max())
