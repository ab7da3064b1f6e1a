"""What turns drawings and picture files into pixels. Each platform brings its own."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from pathlib import Path

from pvz.core.cells import Pixels

FONT = str(Path(__file__).with_name("fonts") / "FredokaOne-Regular.ttf")
FONT_FAMILY = "Fredoka One"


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

    def installed_fonts(self, character: str) -> Iterable[Path]:
        """The system's font files that may have a character which the engine's fonts lack."""
        return ()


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
