"""Turns one line into glyphs at their places. Measures are in ems, so a layout is alike at every density."""

import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import uharfbuzz as hb

from pvz.core.art.lettering import bidi
from pvz.core.art.lettering.fonts import EM, Family, Font
from pvz.core.art.lettering.glyphs import BOX_MARGIN, BOX_WIDTH, MISSING

BLANK = 0.25  # the width of a kind of space that no font has
_ZERO_WIDTH_SPACE = "\u200b"


class Placed(NamedTuple):
    font: Font
    glyph: int
    character: str  # the first of those that it stands for
    x: float
    y: float  # down from the baseline


class Line(NamedTuple):
    text: str
    glyphs: list[Placed]  # from left to right, without spaces
    advances: list[float]  # of each character
    width: float


class _Run(NamedTuple):
    start: int
    font: Font
    level: int


def shape(family: Family, text: str, levels: Sequence[int]) -> Line:
    """`levels` has one for each character, from `bidi.levels`."""
    runs = list(_runs(family, text, levels))
    ends = [*(run.start for run in runs[1:]), len(text)]
    codes, glyphs, advances, pen = list(map(ord, text)), [], [0.0] * len(text), 0.0
    for index in bidi.visual_order([run.level for run in runs]):
        start, font, level = runs[index]
        buffer = hb.Buffer()
        buffer.add_codepoints(codes[start : ends[index]])
        buffer.direction = "rtl" if level % 2 else "ltr"
        buffer.language = "und"  # or the machine's locale would choose among glyphs
        buffer.flags = hb.BufferFlags.REMOVE_DEFAULT_IGNORABLES
        buffer.guess_segment_properties()
        hb.shape(font.shaper, buffer)
        for info, place in zip(buffer.glyph_infos, buffer.glyph_positions or (), strict=True):
            glyph, at, advance = info.codepoint, start + info.cluster, place.x_advance / EM
            blank = text[at].isspace()
            if glyph == MISSING:
                advance = BLANK if blank else BOX_WIDTH + 2 * BOX_MARGIN
            if not blank:
                glyphs.append(Placed(font, glyph, text[at], pen + place.x_offset / EM, -place.y_offset / EM))
            advances[at] += advance
            pen += advance
    return Line(text, glyphs, advances, pen)


def clings(character: str) -> bool:
    """Whether it belongs to the character before it, as a mark or a joiner does."""
    return character != _ZERO_WIDTH_SPACE and _kind(character) in ("mark", "format")


def _runs(family: Family, text: str, levels: Sequence[int]) -> Iterator[_Run]:
    """HarfBuzz takes one font, direction and script at a time."""
    if text.isascii() and not any(levels) and len(fonts := set(map(family.font_for, text))) == 1:
        yield _Run(0, fonts.pop(), 0)  # most text, found far sooner
        return
    run, script = None, ""
    kinds = list(map(_kind, text))
    for at, kind in enumerate(kinds):
        if run and kind in ("mark", "format"):
            continue
        letters, end = " " if kind == "format" else text[at], at + 1
        while end < len(text) and kinds[end] in ("mark", "format"):
            letters += text[end] if kinds[end] == "mark" else ""
            end += 1
        font, own = family.font_for(letters), kind if kind.isupper() else script
        if not run or font is not run.font or levels[at] != run.level or (script and own != script):
            yield (run := _Run(at, font, levels[at]))
        script = own


@lru_cache(8192)
def _kind(character: str) -> str:
    """A letter's script, which starts its name; "mark"; "format" for what is not seen; or nothing."""
    category, name = unicodedata.category(character), unicodedata.name(character, "")
    if category == "Cf" or name.startswith("VARIATION SELECTOR"):
        return "format"
    if category[0] == "M":
        return "mark"
    return name.partition(" ")[0] if category[0] == "L" and category != "Lm" else ""
