"""Shows pixels with no GL: through shared memory on X11, GDI on Windows and Metal on macOS."""

from typing import Any

import numpy as np

from pvz.backends.desktop.sdl import last_error, sdl
from pvz.core.errors import Unsupported
from pvz.core.surface import Shown


def show(window: Any, picture: Shown, left: int, top: int) -> None:
    """Copy what has changed into the window's own pixels, which SDL keeps, and send only that."""
    screen = sdl.SDL_GetWindowSurface(window)
    if not screen:
        raise Unsupported(f"the window cannot show a picture: {last_error()}")
    pixels = picture.pixels  # its rows may be padded
    if pixels.dtype != np.uint8 or pixels.strides[0] < 0 or pixels.strides[1:] != (4, 1):
        pixels = np.ascontiguousarray(pixels, np.uint8)
    height, width = pixels.shape[:2]
    boxes = [(0, 0, width, height)] if picture.changed is None else picture.changed.tolist()
    if picture.changed is None and (width, height) != (screen.contents.w, screen.contents.h):
        sdl.SDL_FillRect(screen, None, 0)
    # SDL names the bytes of a little-endian word from the highest, and these two have no alpha to blend.
    order = sdl.SDL_PIXELFORMAT_RGB888 if picture.bgra else sdl.SDL_PIXELFORMAT_BGR888
    source = sdl.SDL_CreateRGBSurfaceWithFormatFrom(
        pixels.ctypes.data, width, height, 32, pixels.strides[0], order
    )
    places = (sdl.SDL_Rect * len(boxes))(*((left + x0, top + y0, 0, 0) for x0, y0, _, _ in boxes))
    for (x0, y0, x1, y1), place in zip(boxes, places, strict=True):
        sdl.SDL_BlitSurface(source, sdl.SDL_Rect(x0, y0, x1 - x0, y1 - y0), screen, place)  # sizes `place`
    sdl.SDL_FreeSurface(source)
    if picture.changed is None:
        sdl.SDL_UpdateWindowSurface(window)
    elif boxes:
        sdl.SDL_UpdateWindowSurfaceRects(window, places, len(places))
