"""Glyphs as pixels. HarfBuzz fills the outlines, so they are the same on every platform."""

import math

import numpy as np
import uharfbuzz as hb

from pvz.core.art.lettering.fonts import EM, Font
from pvz.core.cells import Array, Pixels

MISSING = 0  # the glyph of what no font has. It is drawn as a box, since some fonts leave it blank.
BOX_WIDTH, BOX_HEIGHT, BOX_LINE, BOX_MARGIN = 0.6, 0.7, 0.08, 0.08  # in ems
BORDER = 1  # clear pixels on each side
REACH = 4  # ems from the pen, beyond which a damaged font's outlines are cut off
FINE_STROKE = 12  # pixels. A thinner outline is made at twice the size, to be round and smooth.


def rasterise(font: Font, glyph: int, size: float, stroke: float, crisp: bool) -> tuple[Pixels, int, int]:
    """White pixels, and their left and top from the pen. `size` and `stroke` are in pixels."""
    fineness = 2 if 0 < stroke < FINE_STROKE and not crisp else 1
    margin = BORDER + math.ceil(stroke)
    left, top, right, bottom = (edge * size for edge in _bounds(font, glyph))
    left, top = math.floor(left) - margin, math.floor(top) - margin
    columns, rows = math.ceil(right) + margin - left, math.ceil(bottom) + margin - top
    area = left * fineness, top * fineness, columns * fineness, rows * fineness
    cover = _box(size * fineness, *area) if glyph == MISSING else _filled(font, glyph, size * fineness, *area)
    if crisp:
        cover = np.where(cover < 128, np.uint8(0), np.uint8(255))
    if stroke:
        cover = _thickened(cover, stroke * fineness, square=crisp)
    if fineness == 2:
        cover = cover[::2].astype(np.uint16) + cover[1::2]
        cover = (cover[:, ::2] + cover[:, 1::2] + 2) // 4
    pixels = np.full((rows, columns, 4), 255, np.uint8)
    pixels[..., 3] = cover
    return pixels, left, top


def _bounds(font: Font, glyph: int) -> list[float]:
    if glyph == MISSING:
        return [BOX_MARGIN, -BOX_HEIGHT, BOX_MARGIN + BOX_WIDTH, 0]
    x, y, width, height = font.shaper.get_glyph_extents(glyph) or (0, 0, 0, 0)
    (left, right), (top, bottom) = sorted((x, x + width)), sorted((-y, -y - height))
    return [min(max(edge / EM, -REACH), REACH) for edge in (left, top, right, bottom)]


def _filled(font: Font, glyph: int, size: float, left: int, top: int, columns: int, rows: int) -> Array:
    drawing = hb.RasterDraw()
    drawing.transform = size / EM, 0, 0, -size / EM, 0, 0
    drawing.extents = hb.RasterExtents(left, top, columns, rows, columns)
    drawing.draw_glyph(font.shaper, glyph)
    image = drawing.render()
    if image is None:  # too large for HarfBuzz
        return _box(size, left, top, columns, rows)
    return np.frombuffer(image.buffer, np.uint8).reshape(rows, -1)[:, :columns]


def _box(size: float, left: int, top: int, columns: int, rows: int) -> Array:
    cover = np.zeros((rows, columns), np.uint8)
    x, y, line = round(BOX_MARGIN * size) - left, -top, max(1, round(BOX_LINE * size))
    box = cover[y - round(BOX_HEIGHT * size) : y, x : x + round(BOX_WIDTH * size)]
    box[:] = 255
    box[line:-line, line:-line] = 0
    return cover


def _thickened(cover: Array, radius: float, square: bool) -> Array:
    """The most that a pen centred on each pixel covers, taken a row of the pen at a time."""
    wide, thick, reach = cover.copy(), np.zeros_like(cover), 0
    for down in range(round(radius), -1, -1):
        across = radius if square else math.sqrt(max(radius**2 - max(down - 0.25, 0) ** 2, 0))
        while reach < round(across):
            reach += 1
            np.maximum(wide[:, reach:], cover[:, :-reach], out=wide[:, reach:])
            np.maximum(wide[:, :-reach], cover[:, reach:], out=wide[:, :-reach])
        rest = len(cover) - down
        np.maximum(thick[down:], wide[:rest], out=thick[down:])
        np.maximum(thick[:rest], wide[down:], out=thick[:rest])
    return thick
