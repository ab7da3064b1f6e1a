"""A window of SDL's, which needs no GL until a backend does."""

from contextlib import nullcontext
from ctypes import c_float, c_int
from typing import Any

from pvz.backends.desktop import framebuffer, x11
from pvz.backends.desktop.context import WindowContext
from pvz.backends.desktop.inputs import Inputs
from pvz.backends.desktop.sdl import FRAMEBUFFER_DRIVERS, Bounds, new_window, sdl, start_video
from pvz.backends.gl.surface import GLSurface
from pvz.core.cells import Size
from pvz.core.events import Event, WindowEvent
from pvz.core.surface import FRAME_RATE, Shown, Surface, SurfaceOptions

_USUAL_DPI = 96


class Window(Surface):
    def __init__(self, options: SurfaceOptions) -> None:
        self._options, self._driver = options, start_video()
        self._gl: GLSurface | None = None
        self._inputs: Inputs | None = None  # once it is on the screen
        self._title, self._exposed = "pvz", False
        self._bounds: Bounds = (sdl.SDL_WINDOWPOS_CENTERED, sdl.SDL_WINDOWPOS_CENTERED, *options.size)
        self._window = new_window(self._title, self._bounds)
        growth = 1 / self._density() if options.exact else self._x11_growth()
        width, height = (max(1, round(side * growth)) for side in options.size)
        self._unmanaged = self._driver == "x11" and not x11.has_window_manager(self._window)
        self._move((0, 0, width, height) if self._unmanaged else (*self._bounds[:2], width, height))
        self.size = self._pair(sdl.SDL_GetWindowSizeInPixels)

    @property
    def bgra(self) -> bool:
        return not self._shows_through_gl

    @property
    def frame_rate(self) -> float:
        if not (self._gl and self._options.vsync) or self._gl.software:
            return FRAME_RATE
        mode = sdl.SDL_DisplayMode()
        sdl.SDL_GetDesktopDisplayMode(sdl.SDL_GetWindowDisplayIndex(self._window), mode)
        # SDL rounds the rate down, and the display must set the pace where it can.
        return int(mode.refresh_rate or FRAME_RATE) + 1

    @property
    def _shows_through_gl(self) -> bool:
        """A GPU that is already open takes a picture faster than the window system, and without tearing."""
        return self._gl is not None and not (self._gl.software and self._driver in FRAMEBUFFER_DRIVERS)

    def open_gl(self, flavour: str) -> GLSurface:
        was_fullscreen = self.fullscreen
        if not was_fullscreen:
            self._bounds = self._present_bounds()
        with x11.errors_survived(self._window) if self._driver == "x11" else nullcontext():
            self._gl = gl = GLSurface(
                lambda: WindowContext(self, flavour, self._title, self._bounds, self._options.vsync)
            )
        assert isinstance(gl.context, WindowContext)
        plain, self._window, self.fullscreen = self._window, gl.context.window, False
        if self._inputs:
            self.reveal()
            self.set_fullscreen(was_fullscreen)
        sdl.SDL_DestroyWindow(plain)
        return gl

    def reveal(self) -> None:
        self._inputs = self._inputs or Inputs()
        self._inputs.follow(sdl.SDL_GetWindowID(self._window))
        self.set_title(self._title)
        sdl.SDL_ShowWindow(self._window)
        self._inputs.size, self._inputs.density = self.size, self._density()

    def events(self) -> list[Event]:
        if not self._inputs:
            return []
        events = self._inputs.take()
        if events or self._inputs.window_changed:
            self._exposed |= WindowEvent("exposed") in events
            self._measure(self._inputs)
        return events

    def show(self, picture: Shown) -> None:
        if self._gl and self._shows_through_gl:
            self._gl.show(picture)
        else:
            whole, self._exposed = self._exposed, False
            framebuffer.show(
                self._window, picture._replace(changed=None) if whole else picture, *self.viewport[:2]
            )

    def set_title(self, title: str) -> None:
        self._title = title
        sdl.SDL_SetWindowTitle(self._window, title.encode(errors="replace"))
        if self._driver == "x11":
            x11.store_plain_title(self._window, title)

    def set_fullscreen(self, fullscreen: bool) -> None:
        if fullscreen == self.fullscreen or not self._inputs:
            return
        if fullscreen:
            self._bounds = self._present_bounds()
        self.fullscreen = fullscreen
        if fullscreen and self._unmanaged:
            screen = sdl.SDL_Rect()
            sdl.SDL_GetDisplayBounds(sdl.SDL_GetWindowDisplayIndex(self._window), screen)
            self._move((screen.x, screen.y, screen.w, screen.h))
        sdl.SDL_SetWindowFullscreen(self._window, sdl.SDL_WINDOW_FULLSCREEN_DESKTOP * fullscreen)
        if not fullscreen and self._unmanaged:
            self._move(self._bounds)

    def close(self) -> None:
        if self._inputs:
            self._inputs.follow(0)
        if not self._gl:  # or the window went with its context
            sdl.SDL_DestroyWindow(self._window)

    def _measure(self, inputs: Inputs) -> None:
        old, self.size = self.size, self._pair(sdl.SDL_GetWindowSizeInPixels)
        self.pixel_ratio = self._density()
        inputs.size, inputs.density, inputs.window_changed = self.size, self.pixel_ratio, False
        if self.size != old and self._gl and self._gl.software:
            self._gl.present()  # these drivers resize their buffers only at a swap

    def _move(self, bounds: Bounds) -> None:
        sdl.SDL_SetWindowSize(self._window, *bounds[2:])
        sdl.SDL_SetWindowPosition(self._window, *bounds[:2])

    def _pair(self, getter: Any) -> Size:
        first, second = c_int(), c_int()
        getter(self._window, first, second)
        return first.value, second.value

    def _present_bounds(self) -> Bounds:
        return (*self._pair(sdl.SDL_GetWindowPosition), *self._pair(sdl.SDL_GetWindowSize))

    def _density(self) -> float:
        return self._pair(sdl.SDL_GetWindowSizeInPixels)[0] / max(1, self._pair(sdl.SDL_GetWindowSize)[0])

    def _x11_growth(self) -> float:
        """X has no points, so on a fine screen the window grows, by halves and as far as it fits."""
        dpi, room = c_float(), sdl.SDL_Rect()
        if self._driver != "x11" or sdl.SDL_GetDisplayDPI(0, None, dpi, None):
            return 1
        sdl.SDL_GetDisplayUsableBounds(0, room)
        width, height = self._options.size
        return max(1, int(2 * min(dpi.value / _USUAL_DPI, room.w / width, room.h / height)) / 2)
