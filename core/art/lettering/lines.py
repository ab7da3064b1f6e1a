"""Breaks text into shaped lines, where Unicode allows it (UAX #14)."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate, chain

from pvz.core.art.lettering import bidi
from pvz.core.art.lettering.fonts import Family
from pvz.core.art.lettering.shaping import Line, clings, shape

SOFT_HYPHEN = "\xad"
SLACK = 0.5  # ems by which a line may come out narrower alone than within its paragraph
ROUNDING = 1e-6  # so that text fits the width that was measured for it
_UNDRAWN = re.compile("[\0-\x1f\x7f-\x9f]")
_SURROGATE = re.compile("[\ud800-\udfff]")

# The full algorithm is slow in Python, so it is asked only about what these leave open:
# a line may always break between two plain words, and never within one.
_LETTER = "0-9A-Za-z\xc0-\xd6\xd8-\xf6\xf8-\u024f\u0400-\u0481"
_BETWEEN_WORDS = re.compile(f"(?<=[{_LETTER}.,:;!?]) +(?=[{_LETTER}])")
_WORD = re.compile(f"[{_LETTER}']+[.,:;!?]* *")


@lru_cache(1024)
def lines_of(family: Family, text: str, room: float | None) -> list[Line]:
    """`room` is the width in ems, or None for no wrapping."""
    text = unicodedata.normalize("NFC", _SURROGATE.sub("\ufffd", text)).replace("\t", " ")
    paragraphs = [_UNDRAWN.sub("", each) for each in text.splitlines()] or [""]
    if room is None:
        return [_unbroken(family, each) for each in paragraphs]
    return [line for each in paragraphs for line in _wrapped(family, each.rstrip(" "), room + ROUNDING)]


@lru_cache(1024)
def _unbroken(family: Family, paragraph: str) -> Line:
    return shape(family, paragraph, bidi.levels(paragraph))


def _wrapped(family: Family, paragraph: str, room: float) -> Iterator[Line]:
    whole = _unbroken(family, paragraph)
    if whole.width <= room or not paragraph:
        yield whole
        return
    levels, pens = bidi.levels(paragraph), [0.0, *accumulate(whole.advances)]
    words = [0, *(gap.end() for gap in _BETWEEN_WORDS.finditer(paragraph)), len(paragraph)]
    start = 0
    while start < len(paragraph):
        limit = max(bisect_right(pens, pens[start] + room + SLACK) - 1, start + 1)
        while limit < len(paragraph) and (paragraph[limit] == " " or clings(paragraph[limit])):
            limit += 1
        # A word that is too long for a line breaks between any two letters.
        letters = (end for end in range(limit, start, -1) if _parts_letters(paragraph, end))
        for end in chain(_breaks(paragraph, words, start, limit), letters):
            text = paragraph[start:end].rstrip(" ")
            if text.endswith(SOFT_HYPHEN) and end < len(paragraph):
                text = text[:-1] + "-"
            line = shape(family, text, levels[start:end])
            if line.width <= room:
                break
        yield line
        start = end


def _parts_letters(paragraph: str, at: int) -> bool:
    return at == len(paragraph) or not (paragraph[at] == " " or clings(paragraph[at]))


def _breaks(paragraph: str, words: list[int], start: int, limit: int) -> Iterator[int]:
    """The places after `start` and up to `limit` where a line may end, the last first."""
    index = bisect_left(words, limit)
    while words[index] > start:
        first = words[index - 1]
        ends = _breaks_within(paragraph[first : words[index]])
        within = ends[bisect_right(ends, start - first) : bisect_right(ends, limit - first)]
        yield from (first + end for end in reversed(within))
        index -= 1


@lru_cache(1024)
def _breaks_within(piece: str) -> list[int]:
    if _WORD.fullmatch(piece):
        return [len(piece)]
    from uniseg.linebreak import line_break_boundaries

    return [end for end in line_break_boundaries(piece) if end]
