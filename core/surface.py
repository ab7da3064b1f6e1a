"""What the renderer needs from a window or its headless stand-in. Private: `backends/gl` implements it."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar

from pvz.core.cells import Pixels, Size
from pvz.core.events import Event
from pvz.core.frame import Frame

GL_FLAVOURS = ("core", "gl21", "es2")


class Surface(ABC):
    name: ClassVar[str]
    gl: str
    size: Size  # of the picture in pixels, without letterbox bars
    max_image_side: int
    fullscreen: bool

    @abstractmethod
    def __init__(self, units: Size, *, gl: str, headless: bool, vsync: bool, strict: bool) -> None: ...

    @abstractmethod
    def describe(self) -> dict[str, Any]:
        """The driver and its limits, for people to read."""

    @abstractmethod
    def events(self) -> list[Event]: ...

    @abstractmethod
    def set_title(self, title: str) -> None: ...

    @abstractmethod
    def set_fullscreen(self, fullscreen: bool) -> None: ...

    @abstractmethod
    def show(self, pixels: Pixels) -> None:
        """Put a finished picture where the next `present` shows it."""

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
