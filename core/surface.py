"""Where a picture is shown and input comes from. A platform implements it, and knows no backend."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, NamedTuple

from pvz.core.cells import Array, Pixels, Size
from pvz.core.errors import Unsupported
from pvz.core.events import Event
from pvz.core.frame import Frame

GL_FLAVOURS = {"core": "OpenGL 3.3", "gl21": "OpenGL 2.1", "es2": "OpenGL ES 2.0"}
FRAME_RATE = 60


class NoGL(Unsupported):
    """No flavour can run, so there is no use in trying another."""


@dataclass(frozen=True)
class SurfaceOptions:
    """What a platform is asked to open."""

    size: Size  # of the picture, in units
    exact: bool  # whether `size` is in pixels, or may grow with the screen's density
    hidden: bool  # it is only drawn on and read back
    vsync: bool  # whether presenting waits for the display


class Shown(NamedTuple):
    """A finished picture: `(height, width, 4)`, opaque, top row first. It is only lent."""

    pixels: Pixels  # `(height, width, 4)`, top row first
    changed: Array | None = None  # (n, 4) left, top, right, bottom, since the last one; None is all
    bgra: bool = False  # whether blue comes first


class Surface(ABC):
    """A window or its stand-in: where pictures are shown, and where events come from."""

    size: Size  # in pixels, bars included; it and `insets` are read after each `events`
    viewport: tuple[int, int, int, int]  # the renderer sets it: the picture's left, top, width and height
    insets: tuple[float, float, float, float] = (0, 0, 0, 0)  # pixels under a notch: left, top, right, bottom
    pixel_ratio: float = 1  # pixels to a point, which is about the same size to the eye on every screen
    fullscreen = False  # whether it fills the screen

    @property
    def bgra(self) -> bool:
        """Whether `show` is cheapest with blue first."""
        return False

    @property
    def frame_rate(self) -> float:
        """The most frames a second that are worth drawing."""
        return FRAME_RATE

    @abstractmethod
    def show(self, picture: Shown) -> None:
        """Put the picture on the screen at `viewport`, on black."""

    def events(self) -> list[Event]:
        """What happened since the last call, with positions in pixels from the top left. Never waits."""
        return []

    def open_gl(self, flavour: str) -> "GL":
        """Raise `Unsupported` if this flavour is not on offer. Not called again once it has succeeded."""
        raise NoGL("this platform has none")

    def reveal(self) -> None:  # noqa: B027 - this and those below are optional
        """Appear on the screen: a backend has been chosen."""

    def set_title(self, title: str) -> None:  # noqa: B027
        """Name the window, if there is one."""
        pass

    def set_fullscreen(self, fullscreen: bool) -> None:  # noqa: B027
        """Fill the screen, or go back to a window."""
        pass

    def close(self) -> None:  # noqa: B027
        """Release all that it holds."""
        pass


class GL(ABC):
    """A context on a surface, as far as the core needs one. `backends/gl` implements it."""

    flavour: str
    software: bool  # whether the driver itself draws on the processor
    null: bool  # whether it is meant to draw nothing, for measuring all the rest
    max_image_side: int

    @abstractmethod
    def describe(self) -> dict[str, Any]:
        """The driver and its limits, for people to read."""

    @abstractmethod
    def annotate(self, frame: Frame) -> None:
        """Draw over what the next `present` shows, unknown to the backend."""

    @abstractmethod
    def present(self) -> None: ...

    @abstractmethod
    def finish(self) -> None: ...

    @abstractmethod
    def release_thread(self) -> None:
        """Let another thread draw next."""

    @abstractmethod
    def close(self) -> None: ...
