"""The little that SDL leaves undone on X11."""

from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import CDLL, CFUNCTYPE, c_int, c_ulong, c_void_p, cast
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


@contextmanager
def errors_survived(window: Any) -> Iterator[None]:
    """A broken GL driver gives an X error while SDL looks it over, and Xlib would end the process."""
    ignore = CFUNCTYPE(c_int, c_void_p, c_void_p)(lambda *_: 0)
    before = _xlib().XSetErrorHandler(ignore)
    try:
        yield
    finally:
        _xlib().XSync(handles(window)[0], False)
        _xlib().XSetErrorHandler(c_void_p(before))


def handles(window: Any) -> tuple[c_void_p, c_ulong]:
    info = sdl.SDL_SysWMinfo()
    sdl.SDL_GetVersion(info.version)
    sdl.SDL_GetWindowWMInfo(window, info)
    return cast(info.info.x11.display, c_void_p), c_ulong(info.info.x11.window)


@cache
def _xlib() -> CDLL:
    xlib = CDLL("libX11.so.6")  # SDL has loaded it already
    xlib.XSetErrorHandler.restype = c_void_p
    return xlib
