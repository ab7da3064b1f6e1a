"""The picture of a cached layer, in a texture."""

import numpy as np

from pvz.backends.caches.store import PixelStore
from pvz.backends.gl.device import BLACK, CLEAR, Framebuffer
from pvz.backends.sprites.painter import Destination, Painter
from pvz.backends.sprites.panel import Panel
from pvz.backends.sprites.quads import Quads
from pvz.backends.sprites.streams import Stream
from pvz.core import CachedLayer, Frame


class LayerPicture:
    def __init__(self, painter: Painter, scratch: Stream, panel: Panel, name: str) -> None:
        self._painter, self._scratch, self._panel = painter, scratch, panel
        self._store = PixelStore(painter.state, name)
        self._framebuffer: Framebuffer | None = None
        self._picture: object = None

    def prepare(self, layer: CachedLayer, frame: Frame, quads: Quads) -> bool:
        """Draw the layer's picture if it is new. False if the driver has no room for it."""
        if layer.picture is not self._picture:
            self._picture, self._framebuffer = None, self._store.of_size(frame.size)
            if self._framebuffer:
                own = quads.take(np.arange(layer.start, layer.stop))
                self._scratch.load(own)
                self._painter.begin(Destination.whole(self._framebuffer), frame.units)
                self._painter.state.clear(BLACK if layer.opaque else CLEAR)
                self._painter.draw(self._scratch, own.runs, frame)
            self._picture = layer.picture
        return self._framebuffer is not None

    def draw(self, layer: CachedLayer) -> None:
        assert self._framebuffer
        self._panel.draw(self._painter, self._framebuffer.texture, layer.boxes)
