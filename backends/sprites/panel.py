"""Copies a texture of the picture's size onto the picture, texel for pixel."""

import numpy as np

from pvz.backends.gl.device import Texture
from pvz.backends.gl.programs import Level
from pvz.backends.sprites.painter import Painter
from pvz.backends.sprites.quads import Quads
from pvz.backends.sprites.runs import Run, Setup
from pvz.backends.sprites.streams import Stream
from pvz.core.cells import POINT
from pvz.core.images import Box


class Panel:
    def __init__(self, stream: Stream) -> None:
        self._stream = stream
        self._loaded: object = None

    def draw(self, painter: Painter, texture: Texture, boxes: tuple[Box, ...] | None = None) -> None:
        """Replace the whole picture; or with `boxes` of pixels, which must not overlap, blend those."""
        if self._loaded != (texture, boxes, painter.units):
            self._loaded = texture, boxes, painter.units
            fractions = np.array(boxes or [(0, 0, *texture.size)]) / (texture.size * 2)
            left, top, right, bottom = (fractions * (painter.units * 2)).T
            shape = np.array([left + 1j * top, right - left, 1j * (bottom - top)], POINT)
            left, top, right, bottom = fractions.T  # a texture that was drawn to has its bottom row first
            paint = np.array([left + 1j * (1 - top), right + 1j * (1 - bottom)], POINT)
            setup = Setup((texture,), blended=boxes is not None, nearest=True)
            self._stream.load(Quads(shape, paint, Level.PLAIN, [Run(0, len(left), setup)]))
        assert self._stream.quads is not None
        painter.draw(self._stream, self._stream.quads.runs)
