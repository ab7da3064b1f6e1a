"""Keeps the last frame's pixels, which a window loses at every swap."""

from pvz.backends.caches.store import PixelStore
from pvz.backends.sprites.painter import Destination, Painter
from pvz.backends.sprites.panel import Panel
from pvz.core.cells import Size


class Canvas:
    """A frame is drawn to `destination`: the screen, or a texture that `show` then copies there."""

    def __init__(self, painter: Painter, panel: Panel, screen_keeps_pixels: bool) -> None:
        self._painter, self._panel, self._screen_keeps_pixels = painter, panel, screen_keeps_pixels
        self._store = PixelStore(painter.state, "kept picture")
        self.destination = self._screen = Destination(None, (0, 0, 0, 0))

    def holds_last_frame(self, screen: Destination) -> bool:
        if self._screen_keeps_pixels:
            return screen == self._screen
        return self.destination != self._screen  # a hidden screen is a framebuffer too

    def choose(self, screen: Destination, size: Size, keep: bool) -> None:
        """Choose this frame's destination."""
        framebuffer = self._store.of_size(size) if keep and not self._screen_keeps_pixels else None
        self._screen, self.destination = screen, Destination.whole(framebuffer) if framebuffer else screen

    def show(self, units: tuple[float, float], has_bars: bool) -> None:
        if self.destination.framebuffer and self.destination != self._screen:
            self._painter.begin(self._screen, units)
            if has_bars:
                self._painter.state.clear()
            self._panel.draw(self._painter, self.destination.framebuffer.texture)
