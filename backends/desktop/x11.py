"""The little that SDL leaves undone on X11."""

from ctypes import CDLL, c_ulong, c_void_p, cast
from functools import cache
from typing import Any

from pvz.backends.desktop.sdl import sdl


def has_window_manager(window: Any) -> bool:
    """A kiosk has none, and then nobody places a window or makes it fill the screen."""
    display, _ = handles(window)
    selection = _xlib().XInternAtom(display, b"WM_S%d" % _xlib().XDefaultScreen(display), False)
    return bool(_xlib().XGetSelectionOwner(display, c_ulong(selection)))


def store_plain_title(window: Any, title: str) -> None:
    """In a UTF-8 locale, SDL gives WM_NAME a type that older window managers and xdotool cannot read."""
    display, id = handles(window)
    _xlib().XStoreName(display, id, title.encode("latin-1", "replace"))
    _xlib().XFlush(display)


def handles(window: Any) -> tuple[c_void_p, c_ulong]:
    info = sdl.SDL_SysWMinfo()
    sdl.SDL_GetVersion(info.version)
    sdl.SDL_GetWindowWMInfo(window, info)
    return cast(info.info.x11.display, c_void_p), c_ulong(info.info.x11.window)


@cache
def _xlib() -> CDLL:
    return CDLL("libX11.so.6")  # SDL has loaded it already
