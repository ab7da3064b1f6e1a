"""Keeps art in a renderer's images, at a density that suits the window."""

import math
import re
from pathlib import Path
from typing import NamedTuple

from pvz.core import arguments, sheets
from pvz.core.art.rasters import WHOLE, Raster
from pvz.core.art.svg import Drawing
from pvz.core.cells import Pixels
from pvz.core.errors import PvzError, unknown_name
from pvz.core.image_files import load_image
from pvz.core.images import Images, shrunk

MAX_DENSITY = 4

Size = tuple[float, float]


class Picture(NamedTuple):
    """An image, and the rectangle that it covers in its file, in units."""

    image: int
    left: float
    top: float
    width: float
    height: float

    def anchor(self, x: float, y: float) -> tuple[float, float]:
        """The `anchor` that puts this point of the file at a sprite's position."""
        x, y = arguments.number("x", x), arguments.number("y", y)
        return (x - self.left) / self.width, (y - self.top) / self.height


class Art:
    """Image ids from here last until `generation` changes, so look them up when painting."""

    def __init__(self, images: Images, scale: float = 1) -> None:
        self.density = _density_for(scale)
        self.generation = 0
        self._images = arguments.instance("images", images, Images)
        self._owned: list[int] = []
        self._files: dict[tuple[Path, bool, float, Size | None], dict[str, Picture]] = {}

    def picture(self, path: Path, group: str | None = None, *, zoom: float = 1) -> Picture:
        """A whole picture file, or one top-level group of an SVG, or one frame of a sprite sheet.

        A file's groups load together, with the detail for being shown at `zoom` times their size.
        """
        if group is not None:
            arguments.instance("group", group, str)
        if arguments.number("zoom", zoom) <= 0:
            raise PvzError(f"zoom must be positive, not {zoom}")
        key = arguments.path("path", path), group is not None, float(zoom), None
        pictures = self._files.get(key) or self._load(*key)
        try:
            return pictures[group or WHOLE]
        except KeyError:
            raise PvzError(f"{path}: {unknown_name('group', group or WHOLE, pictures)}") from None

    def backdrop(self, path: Path, size: Size, *, zoom: float = 1) -> Picture:
        """A whole picture, enlarged or reduced in proportion until it just covers `size` from its top left.

        A drawing that covers it and starts before the origin is meant to reach past the edges, and is kept.
        """
        key = path, False, zoom, size
        return (self._files.get(key) or self._load(*key))[WHOLE]

    def add(self, pixels: Pixels, density: float | None = None, name: str = "") -> int:
        """Add pixels, by default made at this `density`, to be removed with the rest."""
        density = self.density if density is None else density
        self._owned.append(self._images.add(pixels, density=density, name=name))
        return self._owned[-1]

    def rescale(self, scale: float) -> bool:
        """Follow the renderer's `scale`. True if that replaced the images."""
        if _density_for(scale) == self.density:
            return False
        self.density = _density_for(scale)
        files = list(self._files)
        self.clear()
        for key in files:
            self._load(*key)
        return True

    def clear(self) -> None:
        """Remove every image; each comes back when it is next asked for."""
        for image in self._owned:
            self._images.remove(image)
        self._owned.clear()
        self._files.clear()
        self.generation += 1

    def _load(self, path: Path, split: bool, zoom: float, cover: Size | None) -> dict[str, Picture]:
        rasters = (
            _covering(path, cover, self.density * zoom)
            if cover
            else _rasters(path, split, self.density * zoom)
        )
        pictures = self._files[path, split, zoom, cover] = {
            name: Picture(
                self.add(pixels, density, _name_of(path, name)),
                left,
                top,
                pixels.shape[1] / density,
                len(pixels) / density,
            )
            for name, (pixels, left, top, density) in rasters.items()
        }
        return pictures


def _name_of(path: Path, group: str) -> str:
    """Such as "plants/peashooter.svg#head": art lies beside its plugin or mod, or in its `art` folder."""
    owner = path.parent.parent if path.parent.name == "art" else path.parent
    return f"{owner.name}/{path.name}" + ("" if group == WHOLE else f"#{group}")


def _rasters(path: Path, split: bool, density: float) -> dict[str, Raster]:
    if path.suffix.lower() == ".svg":
        return Drawing(path).rasters(density, split)
    named = re.search(r"@([1-9])x$", path.stem)
    fineness = int(named[1]) if named else 1
    if path.suffix.lower() in sheets.SUFFIXES:
        sheet = sheets.read_sheet(path)
        return {
            name: _reduced(pixels, sheet.frames[name].page.density or fineness, density)
            for name, pixels in sheet.cut().items()
        }
    if split:
        raise PvzError(f"{path} is one picture: only an SVG or a sprite sheet has groups")
    return {WHOLE: _reduced(load_image(path), fineness, density)}


def _covering(path: Path, size: Size, density: float) -> dict[str, Raster]:
    if path.suffix.lower() != ".svg":
        pixels = load_image(path)
        return {WHOLE: _reduced(pixels, min(pixels.shape[1] / size[0], len(pixels) / size[1]), density)}
    drawing = Drawing(path)
    left, top, width, height = drawing.view()
    if min(left, top) < 0 and left + width >= size[0] and top + height >= size[1]:
        return drawing.rasters(density, split=False)
    factor = max(size[0] / width, size[1] / height)
    pixels, *_, drawn = drawing.rasters(density * factor, split=False)[WHOLE]
    return {WHOLE: Raster(pixels, 0, 0, drawn / factor)}


def _reduced(pixels: Pixels, density: float, wanted: float) -> Raster:
    """There are no mipmaps, so a picture far finer than the screen would shimmer."""
    factor = max(1, int(density / wanted))
    return Raster(shrunk(pixels, factor), 0, 0, density / factor)


def _density_for(scale: float) -> float:
    # Half steps spare a window that is being dragged from rasterising at every size.
    return min(MAX_DENSITY, max(1.0, math.ceil(arguments.number("scale", scale) * 2 - 0.05) / 2))
