"""A GL context with somewhere to draw: what a window and its headless stand-in have in common."""

from abc import ABC, abstractmethod

from pvz.backends.gl.device import Rectangle
from pvz.core.cells import Size
from pvz.core.errors import Unsupported
from pvz.core.events import Event

VERSIONS = {"core": (3, 3), "gl21": (2, 1), "es2": (2, 0)}


class Refused(Unsupported):
    """This flavour is not on offer; another may be."""


class NoDisplay(Unsupported):
    pass


class Context(ABC):
    """Its constructor takes `(units, flavour, vsync)`, and leaves it current."""

    keeps_pixels = False  # through a swap
    fullscreen = False
    size: Size  # of the whole drawable
    viewport: Rectangle  # the picture's part of it

    @abstractmethod
    def make_current(self) -> None: ...

    @abstractmethod
    def release(self) -> None:
        """Leave this thread without a current context."""

    @abstractmethod
    def swap(self) -> None: ...

    @abstractmethod
    def close(self) -> None: ...

    def events(self) -> list[Event]:
        return []

    def show_window(self) -> None:  # noqa: B027 - there may be no window
        pass

    def set_title(self, title: str) -> None:  # noqa: B027
        pass

    def set_fullscreen(self, fullscreen: bool) -> None:  # noqa: B027
        pass


def letterbox(units: Size, window: Size) -> Rectangle:
    """The largest centred rectangle in `window` with the shape of `units`, and at least a pixel."""
    scale = min(window[0] / units[0], window[1] / units[1])
    width, height = max(1, round(units[0] * scale)), max(1, round(units[1] * scale))
    return max(0, window[0] - width) // 2, max(0, window[1] - height) // 2, width, height
