"""Vertices that each hold their whole quad, as an instance does, and say which corner of it they are.

A driver with few subpixel bits moves corners. To undo that, the shader needs all the quad: see SNAPPED in
sprite.vert. Without instancing, this is the only way to give it that.
"""

import numpy as np

from pvz.backends.gl.device import Attribute
from pvz.backends.gl.programs import LOCATIONS, Level
from pvz.backends.gl.state import GLState
from pvz.backends.sprites.streams import VertexStream, instance_attributes
from pvz.core.cells import CELL, Array


class WideStream(VertexStream):
    whole_quads = True

    def _record_shape(self, depth: int) -> tuple[int, ...]:
        return 4, depth + 4

    def _write(self, records: Array, shape: Array, paint: Array, repaint: bool) -> None:
        records[:, :, :-1] = np.concatenate([shape, paint]).T[:, None]
        records[:, :, -1] = 0, 1, 1j, 1 + 1j

    def _describe(self, level: Level, stride: int, first: int) -> tuple[Attribute, ...]:
        last_cell = (first + 1) * stride - CELL.itemsize
        corner = Attribute(LOCATIONS["pvz_corner"], "pvz_corner", self.buffer, 2, stride, last_cell)
        return corner, *instance_attributes(self.buffer, level, stride, first, divisor=0)


def vertex_stream(state: GLState, static: bool) -> VertexStream:
    """The narrowest that gives the right picture on this driver."""
    return (WideStream if state.device.capabilities.coarse else VertexStream)(state, static)
