"""Shows the pixels of a backend that does not use our context."""

from typing import TYPE_CHECKING

import numpy as np

from pvz.backends.gl.device import Texture
from pvz.backends.gl.state_cache import StateCache
from pvz.backends.sprites.painter import Destination, Painter
from pvz.backends.sprites.panel import Panel
from pvz.backends.sprites.streams import VertexStream
from pvz.core.surface import Shown

if TYPE_CHECKING:
    from pvz.backends.gl.surface import GLSurface


class Relay:
    def __init__(self, surface: "GLSurface") -> None:
        self._context = surface.context
        self._state = StateCache(surface.device)
        self._painter = Painter(self._state)
        self._panel = Panel(VertexStream(self._state))
        self._texture: Texture | None = None

    def show(self, picture: Shown) -> None:
        state, (height, width) = self._state, picture.pixels.shape[:2]
        size = width, height
        state.claim()
        if self._texture and self._texture.size != size:
            state.delete(self._texture)
            self._texture = None
        self._texture = self._texture or state.new_texture(size)
        for left, top, right, bottom in (
            [(0, 0, *size)] if picture.changed is None else picture.changed.tolist()
        ):
            pixels = picture.pixels[top:bottom, left:right][::-1]
            pixels = pixels[..., [2, 1, 0, 3]] if picture.bgra else pixels
            state.patch_texture(self._texture, left, height - bottom, np.ascontiguousarray(pixels, np.uint8))
        self._painter.begin(Destination(None, self._context.viewport), size)
        state.clear()
        self._panel.draw(self._painter, self._texture)
