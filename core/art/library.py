"""Keeps SVG art in a renderer's images, at a density that suits the window."""

import math
from pathlib import Path
from typing import NamedTuple

from pvz.core.art.svg import WHOLE, Drawing
from pvz.core.cells import Pixels
from pvz.core.errors import PvzError, unknown_name
from pvz.core.images import Images

MAX_DENSITY = 4


class Picture(NamedTuple):
    """An image, and the rectangle that it covers in its SVG."""

    image: int
    left: float
    top: float
    width: float
    height: float

    def anchor(self, x: float, y: float) -> tuple[float, float]:
        """The `anchor` that puts this point of the SVG at a sprite's position."""
        return (x - self.left) / self.width, (y - self.top) / self.height


class Art:
    """Image ids from here last until `generation` changes, so look them up when painting."""

    def __init__(self, images: Images, scale: float = 1) -> None:
        self.density = _density_for(scale)
        self.generation = 0
        self._images = images
        self._owned: list[int] = []
        self._files: dict[tuple[Path, bool], dict[str, Picture]] = {}

    def picture(self, path: Path, group: str | None = None) -> Picture:
        """One top-level group of an SVG file, or the whole file. A file's groups load together."""
        pictures = self._files.get((path, group is not None)) or self._load(path, group is not None)
        try:
            return pictures[group or WHOLE]
        except KeyError:
            raise PvzError(f"{path}: {unknown_name('group', group or WHOLE, pictures)}") from None

    def add(self, pixels: Pixels) -> int:
        """Add pixels made at `density`, to be removed with the rest."""
        self._owned.append(self._images.add(pixels, density=self.density))
        return self._owned[-1]

    def rescale(self, scale: float) -> bool:
        """Follow the renderer's `scale`. True if that replaced the images."""
        if _density_for(scale) == self.density:
            return False
        self.density = _density_for(scale)
        files = list(self._files)
        self.clear()
        for path, split in files:
            self._load(path, split)
        return True

    def clear(self) -> None:
        """Remove every image; each comes back when it is next asked for."""
        for image in self._owned:
            self._images.remove(image)
        self._owned.clear()
        self._files.clear()
        self.generation += 1

    def _load(self, path: Path, split: bool) -> dict[str, Picture]:
        pictures = self._files[path, split] = {
            name: Picture(
                self.add(pixels), left, top, pixels.shape[1] / self.density, len(pixels) / self.density
            )
            for name, (pixels, left, top) in Drawing(path).rasters(self.density, split).items()
        }
        return pictures


def _density_for(scale: float) -> float:
    # Half steps spare a window that is being dragged from rasterising at every size.
    return min(MAX_DENSITY, max(1.0, math.ceil(scale * 2 - 0.05) / 2))
