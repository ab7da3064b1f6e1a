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
        pixels = picture.pixels[..., [2, 1, 0, 3]] if picture.bgra else picture.pixels
        state, size = self._state, (pixels.shape[1], pixels.shape[0])
        state.claim()
        if self._texture and self._texture.size != size:
            state.delete(self._texture)
            self._texture = None
        self._texture = self._texture or state.new_texture(size)
        state.patch_texture(self._texture, 0, 0, np.ascontiguousarray(pixels[::-1], np.uint8))
        self._painter.begin(Destination(None, self._context.viewport), size)
        state.clear(1)
        self._panel.draw(self._painter, self._texture)
