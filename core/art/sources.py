"""What `Art` can load. Each source is its own key, and can make its pixels again at any density."""

import math
import re
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Protocol

from pvz.core import sheets
from pvz.core.art.loading import Steps, share, spans
from pvz.core.art.rasters import WHOLE, Box, Raster
from pvz.core.art.svg import Drawing
from pvz.core.cells import Pixels
from pvz.core.errors import PvzError
from pvz.core.image_files import load_image
from pvz.core.images import shrunk

if TYPE_CHECKING:
    from pvz.core.art.lettering.fonts import Font

TILE_PIXELS = 2**20  # about as much as a frame can upload without being noticed
TILE_WIDTH = 2000  # fits the textures of the smallest phones


class Source(Protocol):
    def rasters(self, density: float) -> Steps[dict[str, Raster]]:
        """Its pictures, by name."""

    def title(self, name: str) -> str:
        """What the analyser calls one of its images."""


class File(NamedTuple):
    """A whole picture or, if `split`, each group of an SVG or frame of a sheet."""

    path: Path
    split: bool
    zoom: float

    def rasters(self, density: float) -> Steps[dict[str, Raster]]:
        path, density = self.path, density * self.zoom
        if _is_svg(path):
            return (yield from Drawing(path).rasters(density, self.split))
        if path.suffix.lower() in sheets.SUFFIXES:
            sheet = sheets.read_sheet(path)
            return {
                name: _reduced(pixels, sheet.frames[name].page.density or _fineness(path), density)
                for name, pixels in sheet.cut().items()
            }
        if self.split:
            raise PvzError(f"{path} is one picture: only an SVG or a sprite sheet has groups")
        return {WHOLE: _reduced(load_image(path), _fineness(path), density)}

    def title(self, name: str) -> str:
        return _title(self.path) + ("" if name == WHOLE else f"#{name}")


class Region(NamedTuple):
    """A rectangle of a picture, in tiles."""

    path: Path
    box: Box
    zoom: float

    def rasters(self, density: float) -> Steps[dict[str, Raster]]:
        density *= self.zoom
        if not _is_svg(self.path):
            pixels, _, _, density = _reduced(load_image(self.path), _fineness(self.path), density)
            yield 0.5
            tiles = _tiles(self.box, density, (0, 0, pixels.shape[1], len(pixels)))
            return {
                f"{left},{top}": Raster(
                    pixels[top:bottom, left:right], left / density, top / density, density
                )
                for left, top, right, bottom in tiles
            }
        drawing, rasters = Drawing(self.path), {}
        density = drawing.affordable(density, split=False)
        tiles = _tiles(self.box, density, _in_pixels(drawing.bounds(), density))
        for index, tile in enumerate(tiles):
            steps = drawing.tile(density, tile)
            rasters[f"{tile[0]},{tile[1]}"] = yield from share(steps, index, len(tiles))
        return rasters

    def title(self, name: str) -> str:
        return _title(self.path)


class Letter(NamedTuple):
    """A glyph in white, about the pen on its baseline. A `crisp` one has a pixel to a unit."""

    font: "Font"
    glyph: int
    character: str
    size: float
    stroke: float
    crisp: bool

    def rasters(self, density: float) -> Steps[dict[str, Raster]]:
        from pvz.core.art.lettering.glyphs import rasterise

        density = 1 if self.crisp else density
        size, stroke = self.size * density, self.stroke * density
        pixels, left, top = rasterise(self.font, self.glyph, size, stroke, self.crisp)
        yield 1
        return {WHOLE: Raster(pixels, left / density, top / density, density)}

    def title(self, name: str) -> str:
        return f"text/{self.character} at {self.size:g}{', outline' if self.stroke else ''}"


def bounds_of(path: Path) -> Box:
    if _is_svg(path):
        return Drawing(path).bounds()
    rows, columns, _ = load_image(path).shape
    return 0, 0, columns / _fineness(path), rows / _fineness(path)


def _in_pixels(box: Box, density: float) -> tuple[int, int, int, int]:
    left, top, right, bottom = (round(edge * density, 3) for edge in box)
    return math.floor(left), math.floor(top), math.ceil(right), math.ceil(bottom)


def _tiles(box: Box, density: float, limits: tuple[int, int, int, int]) -> list[tuple[int, int, int, int]]:
    """In pixels. Each runs a pixel under its next neighbours, so that no rounding can open a crack."""
    left, top, right, bottom = _in_pixels(box, density)
    left, top = max(left, limits[0]), max(top, limits[1])
    width, height = min(right, limits[2]) - left, min(bottom, limits[3]) - top
    if min(width, height) <= 0:
        return []
    columns = spans(width, TILE_WIDTH)
    return [
        (left + x0, top + y0, left + min(x1 + 1, width), top + min(y1 + 1, height))
        for y0, y1 in spans(height, TILE_PIXELS * len(columns) / width)
        for x0, x1 in columns
    ]


def _is_svg(path: Path) -> bool:
    return path.suffix.lower() == ".svg"


def _fineness(path: Path) -> int:
    named = re.search(r"@([1-9])x$", path.stem)
    return int(named[1]) if named else 1


def _title(path: Path) -> str:
    """Such as "plants/peashooter.svg": art lies beside its plugin or mod, or in its `art` folder."""
    owner = path.parent.parent if path.parent.name == "art" else path.parent
    return f"{owner.name}/{path.name}"


def _reduced(pixels: Pixels, density: float, wanted: float) -> Raster:
    """There are no mipmaps, so a picture far finer than the screen would shimmer."""
    factor = max(1, int(density / wanted))
    return Raster(shrunk(pixels, factor), 0, 0, density / factor)
