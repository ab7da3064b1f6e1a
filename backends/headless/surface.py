"""A surface that is only read back. It loads no library until a backend asks for GL."""

import sys

from pvz.backends.gl.surface import GLSurface
from pvz.core.cells import Size
from pvz.core.errors import Unsupported
from pvz.core.surface import GL, NoGL, Shown, Surface

HAS_EGL = sys.platform == "linux"


class Unseen(Surface):
    def __init__(self, size: Size) -> None:
        self.size = size

    def show(self, picture: Shown) -> None:
        pass

    def open_gl(self, flavour: str) -> GL:
        if HAS_EGL:
            from pvz.backends.headless.egl import PbufferContext

            return GLSurface(lambda: PbufferContext(self, flavour))
        try:  # a window that is never shown stands in
            from pvz.backends.desktop.context import HiddenContext
            from pvz.backends.desktop.sdl import start_video

            start_video()
        except Unsupported as error:
            raise NoGL(str(error)) from None
        return GLSurface(lambda: HiddenContext(self, flavour, "pvz", (0, 0, 1, 1), vsync=False))
