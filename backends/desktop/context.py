"""A GL context on one of SDL's windows."""

import sys

from pvz.backends.desktop.sdl import Bounds, last_error, new_window, sdl
from pvz.backends.gl.context import VERSIONS, Context
from pvz.core.errors import Unsupported
from pvz.core.surface import Surface

_PROFILES = {"core": sdl.SDL_GL_CONTEXT_PROFILE_CORE, "gl21": 0, "es2": sdl.SDL_GL_CONTEXT_PROFILE_ES}


class WindowContext(Context):
    """It makes a new window, since a window's pixel format is fixed when it is made."""

    def __init__(self, surface: Surface, flavour: str, title: str, bounds: Bounds, vsync: bool) -> None:
        super().__init__(surface, flavour)
        if flavour == "es2" and sys.platform != "linux":
            raise Unsupported("this system has no OpenGL ES")
        major, minor = VERSIONS[flavour]
        wanted = {
            **dict.fromkeys((sdl.SDL_GL_RED_SIZE, sdl.SDL_GL_GREEN_SIZE, sdl.SDL_GL_BLUE_SIZE), 8),
            sdl.SDL_GL_DEPTH_SIZE: 0,
            sdl.SDL_GL_CONTEXT_MAJOR_VERSION: major,
            sdl.SDL_GL_CONTEXT_MINOR_VERSION: minor,
            sdl.SDL_GL_CONTEXT_PROFILE_MASK: _PROFILES[flavour],
        }
        for attribute, value in wanted.items():
            sdl.SDL_GL_SetAttribute(attribute, value)
        self.window = new_window(title, bounds, sdl.SDL_WINDOW_OPENGL)
        self._context = sdl.SDL_GL_CreateContext(self.window)
        if not self._context:
            reason = last_error()
            sdl.SDL_DestroyWindow(self.window)
            raise Unsupported(reason)
        sdl.SDL_GL_SetSwapInterval(int(vsync))

    def make_current(self) -> None:
        sdl.SDL_GL_MakeCurrent(self.window, self._context)

    def release(self) -> None:
        sdl.SDL_GL_MakeCurrent(self.window, None)

    def swap(self) -> None:
        sdl.SDL_GL_SwapWindow(self.window)

    def close(self) -> None:
        sdl.SDL_GL_DeleteContext(self._context)
        sdl.SDL_DestroyWindow(self.window)


class HiddenContext(WindowContext):
    hidden = keeps_pixels = True
