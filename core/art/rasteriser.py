"""What turns drawings, picture files and letters into pixels. Each platform brings its own."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from pvz.core.cells import Pixels

FONT = str(Path(__file__).with_name("fonts") / "FredokaOne-Regular.ttf")
FONT_FAMILY = "Fredoka One"


class Glyph(NamedTuple):
    """White pixels, and their top left corner from the pen on the baseline."""

    pixels: Pixels  # its picture
    left: int  # pixels from the pen to its left edge
    top: int  # the same to its top edge


class Rasteriser(ABC):
    """All pixels are `(height, width, 4)` uint8 with straight alpha, top row first."""

    version: str  # part of the key of cached art, so it must change when the pixels would
    draws_parts = True  # whether `svg` is right for a view that shows only a part of a drawing

    @abstractmethod
    def svg(self, text: str, lettered: bool) -> Pixels:
        """A checked SVG that links to nothing, at its width and height. Raise ValueError if it is bad.

        Only one that is `lettered` needs fonts, with `FONT` standing in for any that is missing.
        """

    def svg_later(self, text: str) -> Iterator[Pixels | None]:
        """If it has a faster way that takes frames: a None for each, then the pixels. It may give up."""
        return iter(())

    @abstractmethod
    def decode(self, name: str, data: bytes) -> Pixels:
        """A picture file's contents. Raise a `PvzError` that gives its `name` if they are bad."""

    @abstractmethod
    def png(self, pixels: Pixels) -> bytes:
        """The contents of a PNG file, to embed in an SVG."""

    @abstractmethod
    def advance(self, character: str, size: float) -> float:
        """How far a character moves the pen, in proportion to `size`."""

    @abstractmethod
    def glyph(self, character: str, size: float, stroke: float) -> Glyph:
        """A character at `size` pixels to the em, thickened by `stroke`, with a clear border."""


# One for the process, because `load_image` is called with no renderer in hand.
_installed: Rasteriser | None = None


def install(rasteriser: Rasteriser | None) -> None:
    """None stands for Pillow and resvg."""
    global _installed
    _installed = rasteriser


def current() -> Rasteriser:
    if _installed:
        return _installed
    from pvz.core.art.native import NativeRasteriser

    return NativeRasteriser()
