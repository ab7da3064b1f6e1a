"""Imports SDL, and starts its windows."""

import os
import sys
import warnings
from functools import cache
from typing import Any, TypeAlias

from pvz.core.errors import Unsupported

try:
    with warnings.catch_warnings(action="ignore"):  # it announces where its library came from
        import sdl2 as sdl
except ImportError as error:
    raise Unsupported(f"found no SDL 2 library to open a window with ({error})") from None

__all__ = ["last_error", "new_window", "sdl", "start_video"]

Bounds: TypeAlias = tuple[int, int, int, int]  # left, top, width and height on the desktop, in points

# An environment variable of the same name overrides each.
_HINTS = {
    "SDL_NO_SIGNAL_HANDLERS": "1",  # Ctrl+C stays Python's
    "SDL_QUIT_ON_LAST_WINDOW_CLOSE": "0",
    "SDL_VIDEO_ALLOW_SCREENSAVER": "1",
    "SDL_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR": "0",
    "SDL_WINDOWS_DPI_SCALING": "1",  # sizes in points and pictures in pixels, as on macOS
    "SDL_MOUSE_FOCUS_CLICKTHROUGH": "1",
    "SDL_TOUCH_MOUSE_EVENTS": "0",  # or each touch would arrive twice
    "SDL_GAMECONTROLLER_USE_BUTTON_LABELS": "0",  # buttons go by place, on Nintendo's pads too
}
# These take pixels from memory. Elsewhere SDL shows them through the system's own 3D interface.
FRAMEBUFFER_DRIVERS = ("x11", "windows")
_SESSION = (
    "Needed: a desktop session, with DISPLAY set; or install xvfb and put `xvfb-run` before the command."
)
_NO_DISPLAY = (
    "there is no display to open a window on ({})\n"
    f"{_SESSION if sys.platform == 'linux' else 'Needed: a desktop session.'}\n"
    "This works without one: pvz render garden --out garden.png"
)


def last_error() -> str:
    return str(sdl.SDL_GetError().decode(errors="replace"))


def new_window(title: str, bounds: Bounds, flags: int = 0) -> Any:
    """Not yet shown."""
    flags |= sdl.SDL_WINDOW_HIDDEN | sdl.SDL_WINDOW_RESIZABLE | sdl.SDL_WINDOW_ALLOW_HIGHDPI
    window = sdl.SDL_CreateWindow(title.encode(errors="replace"), *bounds, flags)
    if not window:
        raise Unsupported(last_error())
    return window


@cache
def start_video() -> str:
    """The name of SDL's driver. It runs until the process ends, as all windows share it."""
    for name, value in _HINTS.items():
        sdl.SDL_SetHint(name.encode(), value.encode())
    os.environ.setdefault("SDL_VIDEO_X11_WMCLASS", "pvz")  # which has no hint
    if sys.platform == "linux" and "SDL_VIDEODRIVER" not in os.environ:
        # Left to itself, SDL would fall back to a driver that shows nothing.
        sessions = {"x11": "DISPLAY", "wayland": "WAYLAND_DISPLAY"}
        drivers = ",".join(driver for driver, variable in sessions.items() if os.environ.get(variable))
        if not drivers:
            raise Unsupported(_NO_DISPLAY.format("DISPLAY is not set"))
        sdl.SDL_SetHint(b"SDL_VIDEODRIVER", drivers.encode())
    if sdl.SDL_InitSubSystem(sdl.SDL_INIT_VIDEO):
        raise Unsupported(_NO_DISPLAY.format(last_error()))
    driver: str = sdl.SDL_GetCurrentVideoDriver().decode()
    if driver in FRAMEBUFFER_DRIVERS:
        sdl.SDL_SetHint(b"SDL_FRAMEBUFFER_ACCELERATION", b"0")
    return driver
