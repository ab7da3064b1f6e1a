"""The page's canvas, and those that are only read back."""

from typing import Any

import pvz_page as page

from pvz.backends.browser.device import WebGLDevice
from pvz.backends.browser.inputs import Inputs
from pvz.backends.gl.context import Context
from pvz.backends.gl.surface import GLSurface
from pvz.core.cells import Size
from pvz.core.errors import PvzError, Unsupported
from pvz.core.events import Event
from pvz.core.surface import GL, NoGL, Shown, Surface

# A page shows nothing and takes no input until Python returns, so a program's own loop would hang it.
MOST_SWAPS_BEFORE_RUN = 100


class WebGLContext(Context):
    def __init__(self, surface: Surface, hidden: bool) -> None:
        super().__init__(surface, "es2")
        self.hidden, self._swaps = hidden, 0
        self._webgl: Any = page.openWebGL(hidden)
        if not self._webgl:
            raise NoGL("this browser has no WebGL, or has it switched off")

    def open_device(self) -> WebGLDevice:
        return WebGLDevice(self._webgl)

    def make_current(self) -> None:
        pass

    def release(self) -> None:
        pass

    def swap(self) -> None:
        self._swaps += 1
        if self._swaps == MOST_SWAPS_BEFORE_RUN and not (self.hidden or page.running()):
            raise PvzError("in a browser a program cannot have a loop of its own; give `run` a `Program`")

    def close(self) -> None:
        if self.hidden:  # a browser allows few, and takes the oldest away
            self._webgl.discard()


class UnseenCanvas(Surface):
    _hidden = True

    def __init__(self, size: Size) -> None:
        self.size = size
        self._gl: GLSurface | None = None

    def open_gl(self, flavour: str) -> GL:
        if flavour != "es2":
            raise Unsupported("a browser has only WebGL, which is es2")
        return self._opened()

    def show(self, picture: Shown) -> None:
        self._opened().show(picture)

    def _opened(self) -> GLSurface:
        self._gl = self._gl or GLSurface(lambda: WebGLContext(self, self._hidden))
        return self._gl


class Canvas(UnseenCanvas):
    _hidden = False

    def __init__(self) -> None:
        self._inputs = Inputs()
        super().__init__(self._measure())

    def events(self) -> list[Event]:
        events, changed = self._inputs.take()
        if changed:
            self.size = self._measure()
        return events

    def renew_if_restored(self) -> bool:
        """Whether the browser has given back a context that it took away, with nothing in it."""
        if not (page.takeRestored() and self._gl):
            return False
        self._gl.renew()
        return True

    def set_title(self, title: str) -> None:
        page.setTitle(title)

    def set_fullscreen(self, fullscreen: bool) -> None:
        self.fullscreen = page.setFullscreen(fullscreen)

    def _measure(self) -> Size:
        width, height, left, top, right, bottom, self.pixel_ratio, self.fullscreen = page.fitCanvas()
        self.insets = left, top, right, bottom
        return width, height
