"""Text as sprites. A string is laid out once; after that, drawing it is one call on the queue."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

import numpy as np

from pvz.core import arguments
from pvz.core.art import rasteriser
from pvz.core.art.library import Art, Picture
from pvz.core.art.rasters import WHOLE
from pvz.core.art.sources import Letter
from pvz.core.cells import Array
from pvz.core.errors import PvzError, unknown_name
from pvz.core.queue import WHITE, Layer, RenderQueue

LINE_HEIGHT = 1.2  # times the size
BASELINE = 0.95
MAX_CHARACTERS = 20_000
MAX_SIZE = 512
DIGITS = "0123456789"
UNSEEN = ("Cc", "Cf")  # control and format characters, which fonts would draw as boxes
ALIGNMENTS = {"left": 0.0, "center": 0.5, "right": 1.0}


@lru_cache(8192)
def _advance(character: str, size: float) -> float:
    return rasteriser.current().advance(character, size)


class _Layout(NamedTuple):
    images: Array
    offsets: Array
    outlines: int  # how many of the first sprites are outlines
    size: tuple[float, float]


class Text:
    """Draws text from glyphs that share the atlas with other sprites."""

    def __init__(self, art: Art) -> None:
        self._art = arguments.instance("art", art, Art)
        self._generation = art.generation
        self._glyphs: dict[tuple[str, float, float], Picture] = {}
        self._layout = lru_cache(512)(self._lay_out)

    def measure(self, text: str, size: float = 18, width: float | None = None) -> tuple[float, float]:
        """The width and height of `text`, wrapped to `width`."""
        text, size, width = _checked(text, size, width)
        lines = _lines(text, size, width)
        return max(_width(line, size) for line in lines), len(lines) * size * LINE_HEIGHT

    def wrap(self, text: str, size: float = 18, width: float | None = None) -> list[str]:
        """The lines that `draw` breaks `text` into."""
        return _lines(*_checked(text, size, width))

    def draw(
        self,
        queue: RenderQueue,
        text: str,
        position: Sequence[float],
        *,
        size: float = 18,
        color: Sequence[float] = WHITE,
        outline: Sequence[float] | None = None,
        width: float | None = None,
        align: Literal["left", "center", "right"] = "left",
        anchor: Sequence[float] | None = None,
        clip: Sequence[float] | None = None,
        layer: int = Layer.UI,
        z: float = 0,
    ) -> None:
        """Draw `text`, wrapped to `width`, with an `outline` of that colour.

        `anchor` is a fraction of the text's box; by default its top, on the side of `align`.
        Each `size` has its own glyphs: animate a node's scale, not the size.
        """
        arguments.instance("queue", queue, RenderQueue)
        text, size, width = _checked(text, size, width)
        x, y = arguments.pair("position", position)
        if arguments.instance("align", align, str) not in ALIGNMENTS:
            raise PvzError(unknown_name("align", str(align), ALIGNMENTS))
        if self._generation != self._art.generation:
            self._generation = self._art.generation
            self._glyphs.clear()
            self._layout.cache_clear()
        layout = self._layout(text, size, width, ALIGNMENTS[align], outline is not None)
        anchor_x, anchor_y = (ALIGNMENTS[align], 0) if anchor is None else arguments.pair("anchor", anchor)
        corner = self._snap(x - anchor_x * layout.size[0]), self._snap(y - anchor_y * layout.size[1])
        colors = np.empty((len(layout.images), 4), np.float32)
        colors[:] = arguments.color("color", color)
        if outline is not None:
            colors[: layout.outlines] = arguments.color("outline", outline)
        queue.sprites(
            layout.images, layout.offsets + corner, anchor=(0, 0), color=colors, clip=clip, layer=layer, z=z
        )

    def _lay_out(self, text: str, size: float, width: float | None, align: float, outlined: bool) -> _Layout:
        box = self.measure(text, size, width)
        pens = []
        for row, line in enumerate(_lines(text, size, width)):
            x, y = (box[0] - _width(line, size)) * align, (row * LINE_HEIGHT + BASELINE) * size
            for character in line:
                if not character.isspace():
                    pens.append((character, self._snap(x), self._snap(y)))
                x += _advance(character, size)
        images, offsets = [], []
        # Every outline goes first, so that none covers its neighbour's letter.
        for stroke in (max(1.5, size / 10), 0) if outlined else (0,):
            for character, x, y in pens:
                image, left, top, _, _ = self._glyph(character, size, stroke)
                images.append(image)
                offsets.append((x + left, y + top))
        return _Layout(np.array(images, int), np.reshape(offsets, (-1, 2)), len(pens) * outlined, box)

    def _glyph(self, character: str, size: float, stroke: float) -> Picture:
        if (character, size, stroke) not in self._glyphs:
            # Digits come together, so that a counter causes no upload in play.
            for each in DIGITS if character in DIGITS else character:
                self._glyphs[each, size, stroke] = self._art._pictures(Letter(each, size, stroke))[WHOLE]
        return self._glyphs[character, size, stroke]

    def _snap(self, units: float) -> float:
        """To whole pixels, which keeps letters crisp."""
        return round(units * self._art.density) / self._art.density


def _width(line: str, size: float) -> float:
    return sum(_advance(character, size) for character in line)


def _checked(text: str, size: float, width: float | None) -> tuple[str, float, float | None]:
    size = arguments.number("size", size)
    if len(arguments.instance("text", text, str)) > MAX_CHARACTERS:
        raise PvzError(f"text has {len(text):,} characters; the limit is {MAX_CHARACTERS:,}")
    if not 1 <= size <= MAX_SIZE:
        raise PvzError(f"size must be from 1 to {MAX_SIZE}, not {size}")
    endless = width is None or (isinstance(width, float) and width == np.inf)
    return text, size, None if endless else arguments.number("width", width)


def _lines(text: str, size: float, width: float | None) -> list[str]:
    paragraphs = unicodedata.normalize("NFC", text).replace("\t", " ").splitlines() or [""]
    paragraphs = ["".join(c for c in each if unicodedata.category(c) not in UNSEEN) for each in paragraphs]
    return (
        paragraphs if width is None else [line for each in paragraphs for line in _wrapped(each, size, width)]
    )


def _wrapped(paragraph: str, size: float, width: float) -> list[str]:
    """Break at spaces, and anywhere within a word that is too long, as runs of Han characters are."""
    lines = [""]
    for word in re.findall(r" *[^ ]+", paragraph):
        for piece in [word] if _width(word.lstrip(), size) <= width else word:
            if lines[-1] and _width(lines[-1] + piece, size) > width:
                lines.append(piece.lstrip())
            else:
                lines[-1] += piece
    return lines
