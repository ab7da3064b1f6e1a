"""A GL context on a platform's surface: all that a platform writes to offer GL."""

from abc import ABC, abstractmethod

from pvz.backends.gl.device import Device, Rectangle
from pvz.core.cells import Size
from pvz.core.surface import Surface

VERSIONS = {"core": (3, 3), "gl21": (2, 1), "es2": (2, 0)}


class Context(ABC):
    """A subclass's constructor leaves it current, or raises `Unsupported`."""

    keeps_pixels = False  # through a swap
    hidden = False  # a window that is never shown, and so owns no pixels: a framebuffer stands in

    def __init__(self, surface: Surface, flavour: str) -> None:
        self.surface, self.flavour = surface, flavour

    @property
    def size(self) -> Size:
        """Of the whole drawable."""
        return self.surface.size

    @property
    def viewport(self) -> Rectangle:
        """The picture's part of it."""
        left, top, width, height = self.surface.viewport
        return left, self.surface.size[1] - top - height, width, height

    def open_device(self) -> Device:
        if self.flavour == "core":
            from pvz.backends.gl.moderngl_device import ModernGLDevice

            return ModernGLDevice()
        from pvz.backends.gl.pyopengl_device import PyOpenGLDevice

        return PyOpenGLDevice(es=self.flavour == "es2")

    @abstractmethod
    def make_current(self) -> None: ...

    @abstractmethod
    def release(self) -> None:
        """Leave this thread without a current context."""

    @abstractmethod
    def swap(self) -> None: ...

    @abstractmethod
    def close(self) -> None: ...
