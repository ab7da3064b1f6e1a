"""Rasterises single characters, from the game's font or from any installed one that has them."""

import contextlib
import shutil
import subprocess
from functools import cache, lru_cache

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from pvz.core.art.rasteriser import FONT, Glyph
from pvz.core.cells import Pixels

# Windows and macOS have no fontconfig to ask; Pillow finds these in their font folders.
SYSTEM_FONTS = ("segoeui.ttf", "msyh.ttc", "malgun.ttf", "Arial Unicode.ttf", "PingFang.ttc")
UNASSIGNED = "\U0010ffff"
BOX_WIDTH, BOX_HEIGHT, BOX_LINE, BOX_MARGIN = 0.6, 0.7, 0.08, 0.08  # in ems, for what no font has


def advance(character: str, size: float) -> float:
    file = _file_with(character)
    if file is None:
        return (BOX_WIDTH + 2 * BOX_MARGIN) * size
    # Measured large and scaled, so that a layout is the same at every density.
    return _font(file, 256).getlength(character) * size / 256


def rasterise(character: str, size: float, stroke: float) -> Glyph:
    file = _file_with(character)
    if file is None:
        return _box(size, stroke)
    font = _font(file, size)
    left, top, right, bottom = (
        round(edge) for edge in font.getbbox(character, anchor="ls", stroke_width=stroke)
    )
    mask = Image.new("L", (right - left + 4, bottom - top + 4))
    pen = (2 - left, 2 - top)
    ImageDraw.Draw(mask).text(pen, character, 255, font, anchor="ls", stroke_width=stroke, stroke_fill=255)
    return Glyph(_white(mask), left - 2, top - 2)


def _box(size: float, stroke: float) -> Glyph:
    """The game's font draws nothing for what it lacks, which would make a name invisible."""
    width, height = (round(side * size + 2 * stroke) for side in (BOX_WIDTH, BOX_HEIGHT))
    mask = Image.new("L", (width + 4, height + 4))
    line = max(1, round(BOX_LINE * size + 2 * stroke))
    ImageDraw.Draw(mask).rectangle((2, 2, max(width, 1) + 1, max(height, 1) + 1), outline=255, width=line)
    return Glyph(_white(mask), round(BOX_MARGIN * size - stroke) - 2, round(stroke) - height - 2)


def _white(mask: Image.Image) -> Pixels:
    pixels = np.full((mask.height, mask.width, 4), 255, np.uint8)
    pixels[..., 3] = np.asarray(mask)
    return pixels


@lru_cache(64)
def _font(file: str, size: float) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(file, size, layout_engine=ImageFont.Layout.BASIC)


@cache
def _file_with(character: str) -> str | None:
    if character.isascii() or character.isspace() or _has(FONT, character):
        return FONT
    candidates: tuple[str, ...] = SYSTEM_FONTS
    if shutil.which("fc-match"):
        query = ["fc-match", "--format=%{file}", f"sans:charset={ord(character):x}"]
        candidates = (subprocess.run(query, capture_output=True, text=True, check=False).stdout,)
    for file in candidates:
        with contextlib.suppress(OSError):
            if _has(file, character):
                return file
    return None


def _has(file: str, character: str) -> bool:
    """A font draws what it lacks as it draws a code point that no font has."""
    font = _font(file, 24)
    return bytes(font.getmask(character)) != bytes(font.getmask(UNASSIGNED))
