"""Text as sprites. A string is laid out once; after that, drawing it is one call on the queue."""

from collections.abc import Sequence
from functools import lru_cache, partial
from os import PathLike
from typing import TYPE_CHECKING, Literal, NamedTuple, TypeVar

import numpy as np

from pvz.core import arguments
from pvz.core.art.library import Art, Picture
from pvz.core.art.rasters import WHOLE
from pvz.core.art.sources import Letter
from pvz.core.cells import Array
from pvz.core.errors import PvzError, unknown_name
from pvz.core.queue import WHITE, Layer, RenderQueue

if TYPE_CHECKING:
    from pvz.core.art.lettering.shaping import Line, Placed

MAX_CHARACTERS = 20_000
MAX_SIZE = 512
DIGITS = "0123456789"
ALIGNMENTS = {"left": 0.0, "center": 0.5, "right": 1.0}
FILTERS = ("linear", "nearest")

FontFile = str | PathLike[str]
Units = TypeVar("Units", float, Array)


class _Layout(NamedTuple):
    images: Array
    offsets: Array
    outlines: int  # how many of the first sprites are outlines
    size: tuple[float, float]


class Text:
    """Draws text from glyphs that share the atlas with other sprites.

    `font` is a TrueType or OpenType file, or several to try in order; the engine's own fonts follow them.
    `filter="nearest"` is for pixel fonts: each pixel is a whole unit, and either solid or clear.
    """

    def __init__(
        self,
        art: Art,
        font: FontFile | Sequence[FontFile] | None = None,
        *,
        filter: Literal["linear", "nearest"] = "linear",
    ) -> None:
        # Only now, so that a program without text does not load HarfBuzz.
        from pvz.core.art.lettering.fonts import family_of
        from pvz.core.art.lettering.lines import lines_of

        self._art = arguments.instance("art", art, Art)
        if arguments.instance("filter", filter, str) not in FILTERS:
            raise PvzError(unknown_name("filter", filter, FILTERS))
        files = font if isinstance(font, list | tuple) else [] if font is None else [font]
        self._family = family = family_of([arguments.path("font", each) for each in files])
        self._lines = partial(lines_of, family)
        self._crisp = filter == "nearest"
        self._generation = art.generation
        self._glyphs: dict[tuple[object, int, float, float], Picture] = {}
        self._layout = lru_cache(512)(self._lay_out)

    def measure(self, text: str, size: float = 18, width: float | None = None) -> tuple[float, float]:
        """The width and height of `text`, wrapped to `width`."""
        text, size, room = _checked(text, size, width)
        return self._box(self._lines(text, room), size)

    def wrap(self, text: str, size: float = 18, width: float | None = None) -> list[str]:
        """The lines that `draw` breaks `text` into."""
        text, _, room = _checked(text, size, width)
        return [line.text for line in self._lines(text, room)]

    def missing(self, text: str) -> str:
        """The characters of `text` that would show as boxes on a machine with no fonts installed."""
        lines = self._lines(_checked(text, 1, None)[0], None)
        placed = (each for line in lines for each in line.glyphs if each.font.installed or not each.glyph)
        return "".join(dict.fromkeys(each.character for each in placed))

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
        text, size, room = _checked(text, size, width)
        x, y = arguments.pair("position", position)
        if arguments.instance("align", align, str) not in ALIGNMENTS:
            raise PvzError(unknown_name("align", str(align), ALIGNMENTS))
        if self._generation != self._art.generation:
            self._generation = self._art.generation
            self._glyphs.clear()
            self._layout.cache_clear()
        layout = self._layout(text, size, room, ALIGNMENTS[align], outline is not None)
        anchor_x, anchor_y = (ALIGNMENTS[align], 0) if anchor is None else arguments.pair("anchor", anchor)
        corner = self._snap(x - anchor_x * layout.size[0]), self._snap(y - anchor_y * layout.size[1])
        colors = np.empty((len(layout.images), 4), np.float32)
        colors[:] = arguments.color("color", color)
        if outline is not None:
            colors[: layout.outlines] = arguments.color("outline", outline)
        queue.sprites(
            layout.images, layout.offsets + corner, anchor=(0, 0), color=colors, clip=clip, layer=layer, z=z
        )

    def _box(self, lines: list["Line"], size: float) -> tuple[float, float]:
        return max(line.width for line in lines) * size, len(lines) * self._pitch(size)

    def _pitch(self, size: float) -> float:
        pitch = self._family.line_height * size
        return round(pitch) if self._crisp else pitch

    def _lay_out(self, text: str, size: float, room: float | None, align: float, outlined: bool) -> _Layout:
        lines = self._lines(text, room)
        box = self._box(lines, size)
        placed, pens = [], []
        for row, line in enumerate(lines):
            x = self._snap((box[0] - line.width * size) * align)
            y = row * self._pitch(size) + self._family.baseline * size
            placed += line.glyphs
            pens += [(x + each.x * size, y + each.y * size) for each in line.glyphs]
        thickness = max(1, round(size / 12)) if self._crisp else max(1.5, size / 10)
        # Every outline goes first, so that none covers its neighbour's letter.
        strokes = (thickness, 0) if outlined else (0,)
        pictures = [self._picture(each, size, stroke)[:3] for stroke in strokes for each in placed]
        table = np.array(pictures).reshape(-1, 3)
        offsets = self._snap(np.array(pens * len(strokes)).reshape(-1, 2)) + table[:, 1:]
        return _Layout(table[:, 0].astype(int), offsets, len(pens) * outlined, box)

    def _picture(self, placed: "Placed", size: float, stroke: float) -> Picture:
        font, wanted, character, _, _ = placed
        if (font, wanted, size, stroke) not in self._glyphs:
            # Digits come together, so that a counter causes no upload in play.
            digits = {font.glyph(digit): digit for digit in DIGITS} if character in DIGITS else {}
            for glyph, each in (digits | {wanted: character}).items():
                letter = Letter(font, glyph, each, size, stroke, self._crisp)
                self._glyphs[font, glyph, size, stroke] = self._art._pictures(letter)[WHOLE]
        return self._glyphs[font, wanted, size, stroke]

    def _snap(self, units: Units) -> Units:
        """To whole pixels, which keeps letters crisp. Halves all go one way, to keep them evenly spaced."""
        density = 1 if self._crisp else self._art.density
        return (units * density + 0.5) // 1 / density


def _checked(text: str, size: float, width: float | None) -> tuple[str, float, float | None]:
    """With the width in ems."""
    size = arguments.number("size", size)
    if len(arguments.instance("text", text, str)) > MAX_CHARACTERS:
        raise PvzError(f"text has {len(text):,} characters; the limit is {MAX_CHARACTERS:,}")
    if not 1 <= size <= MAX_SIZE:
        raise PvzError(f"size must be from 1 to {MAX_SIZE}, not {size}")
    endless = width is None or (isinstance(width, float) and width == np.inf)
    return text, size, None if endless else arguments.number("width", width) / size
