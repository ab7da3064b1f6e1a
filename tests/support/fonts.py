"""A pixel font made on the spot, eight pixels to the em, as pixel font editors export them."""

import numpy as np
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.ttGlyphPen import TTGlyphPen

PIXEL = 100
ROWS = {"F": ("111", "100", "110", "100", "100"), "X": ("101", "010", "101", "010", "101"), " ": ()}


def bitmap(letter):
    return np.array([[cell == "1" for cell in row] for row in ROWS[letter]])


def pixel_font(path):
    """Letters are 3 by 5 and move the pen by 4. A line is 6 above the baseline and 2 below."""
    truetype = path.suffix != ".otf"
    letters = {".notdef": " ", **{f"u{ord(each):04X}": each for each in ROWS}}
    glyphs = {}
    for name, letter in letters.items():
        pen = TTGlyphPen(None) if truetype else T2CharStringPen(4 * PIXEL, None)
        for row, column in np.argwhere(bitmap(letter)).tolist():
            corners = [
                ((column + x) * PIXEL, (4 - row + y) * PIXEL) for x, y in ((0, 0), (0, 1), (1, 1), (1, 0))
            ]
            pen.moveTo(corners[0])
            for corner in corners[1:]:
                pen.lineTo(corner)
            pen.closePath()
        glyphs[name] = pen.glyph() if truetype else pen.getCharString()
    font = FontBuilder(8 * PIXEL, isTTF=truetype)
    font.setupGlyphOrder(list(letters))
    font.setupCharacterMap({ord(each): f"u{ord(each):04X}" for each in ROWS})
    if truetype:
        font.setupGlyf(glyphs)
    else:
        font.setupCFF("Dots", {}, glyphs, {})
    font.setupHorizontalMetrics(dict.fromkeys(letters, (4 * PIXEL, 0)))
    font.setupHorizontalHeader(ascent=6 * PIXEL, descent=-2 * PIXEL)
    font.save(path)
    return path
