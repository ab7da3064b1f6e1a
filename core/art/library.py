"""Keeps art in a renderer's images, at a density that suits the window."""

import math
from collections.abc import Callable, Sequence
from contextvars import ContextVar
from pathlib import Path
from typing import NamedTuple

from pvz.core import arguments
from pvz.core.art.loading import Loading, Steps, share
from pvz.core.art.rasters import WHOLE, Box
from pvz.core.art.sources import TILE_PIXELS, File, Letter, Region, Source, bounds_of
from pvz.core.cells import Pixels
from pvz.core.errors import PvzError, unknown_name
from pvz.core.images import Images

MAX_DENSITY = 4


class Picture(NamedTuple):
    """An image, and the rectangle that it covers in its file, in units."""

    image: int  # its id in the renderer's images
    left: float  # where its left edge lies in the drawing, in units
    top: float  # the same for its top edge
    width: float  # in units
    height: float  # in units

    def anchor(self, x: float, y: float) -> tuple[float, float]:
        """The `anchor` that puts this point of the file at a sprite's position."""
        x, y = arguments.number("x", x), arguments.number("y", y)
        return (x - self.left) / self.width, (y - self.top) / self.height


class _Shelf:
    """The images of one density."""

    def __init__(self, images: Images, density: float) -> None:
        self.density = density
        self.loaded: dict[Source, dict[str, Picture]] = {}
        self._images = images
        self._owned: list[int] = []
        self._closed = False
        self._unsent = 0  # pixels added since a frame was last asked for

    def add(self, pixels: Pixels, density: float, name: str, filter: str = "linear") -> int:
        self._owned.append(self._images.add(pixels, density=density, name=name, filter=filter))
        return self._owned[-1]

    def fill(self, source: Source) -> Steps[None]:
        rasters = yield from source.rasters(self.density)
        filter = "nearest" if isinstance(source, Letter) and source.crisp else "linear"
        pictures = {}
        for name, (pixels, left, top, density) in rasters.items():
            rows, columns, _ = pixels.shape
            # The next frame uploads what was added, at a cost that no clock here can see.
            if self._unsent + rows * columns > TILE_PIXELS:
                self._unsent = 0
                yield None
            if self._closed or source in self.loaded:
                return
            self._unsent += rows * columns
            image = self.add(pixels, density, source.title(name), filter)
            pictures[name] = Picture(image, left, top, columns / density, rows / density)
        self.loaded[source] = pictures

    def close(self) -> None:
        for image in self._owned:
            self._images.remove(image)
        self._closed = True


class _NotLoaded(BaseException):
    """Stops a rehearsal at a picture that is missing. It is no error, so a painter's `except` lets it by."""

    def __init__(self, steps: Steps[None]) -> None:
        self.steps = steps


_rehearsing = ContextVar("rehearsing", default=False)


def rehearsal(draw: Callable[[], object]) -> Steps[None]:
    """Call `draw` until it gets through, loading in steps each picture that it stops at."""
    while True:
        token = _rehearsing.set(True)
        try:
            draw()
            break
        except _NotLoaded as missing:
            steps = missing.steps
        finally:
            _rehearsing.reset(token)
        for step in steps:
            yield None if step is None else 0
    yield 1


class Art:
    """Image ids from here last until `generation` changes, so look them up when painting."""

    def __init__(self, images: Images, scale: float = 1) -> None:
        self.generation = 0  # rises whenever its images are replaced
        self._images = arguments.instance("images", images, Images)
        self._shelf = _Shelf(images, _density_for(scale))
        self._coming: tuple[_Shelf, Loading] | None = None
        self._bounds: dict[Path, Box] = {}

    @property
    def density(self) -> float:
        """Pixels to a unit."""
        return self._shelf.density

    @property
    def rescaling(self) -> bool:
        """Whether `rescale` has work left."""
        return self._coming is not None

    def picture(self, path: Path, group: str | None = None, *, zoom: float = 1) -> Picture:
        """A whole picture file, or one top-level group of an SVG, or one frame of a sprite sheet.

        A file's groups load together, with the detail for being shown at `zoom` times their size.
        """
        pictures = self._pictures(_file(path, group, zoom))
        try:
            return pictures[group or WHOLE]
        except KeyError:
            raise PvzError(f"{path}: {unknown_name('group', group or WHOLE, pictures)}") from None

    def tiles(self, path: Path, box: Sequence[float], *, zoom: float = 1) -> list[Picture]:
        """What an opaque picture has within `(left, top, right, bottom)`, in pieces to draw in order."""
        return list(self._pictures(_region(path, box, zoom)).values())

    def bounds(self, path: Path) -> Box:
        """The left, top, right and bottom of a picture, in its units."""
        path = arguments.path("path", path)
        if path not in self._bounds:
            self._bounds[path] = bounds_of(path)
        return self._bounds[path]

    def loading(self, path: Path, group: str | None = None, *, zoom: float = 1) -> Loading:
        """The work of `picture`, to do ahead and in steps."""
        return Loading(self._in_steps(_file(path, group, zoom)))

    def loading_tiles(self, path: Path, box: Sequence[float], *, zoom: float = 1) -> Loading:
        """The work of `tiles`, to do ahead and in steps."""
        return Loading(self._in_steps(_region(path, box, zoom)))

    def add(self, pixels: Pixels, density: float | None = None, name: str = "") -> int:
        """Add pixels, by default made at this `density`, to be removed with the rest."""
        return self._shelf.add(pixels, self.density if density is None else density, name)

    def rescale(self, scale: float, seconds: float | None = None) -> bool:
        """Follow the renderer's `scale`. True if that replaced the images.

        With `seconds`, it works for about that long, and the old images stay until a later call finishes.
        """
        density = _density_for(scale)
        if self._coming and self._coming[0].density != density:
            self._coming[0].close()
            self._coming = None
        if density == self.density:
            return False
        if not self._coming:
            shelf = _Shelf(self._images, density)
            self._coming = shelf, Loading(self._copy_to(shelf))
        shelf, loading = self._coming
        if seconds is None:
            loading.finish()
        elif not loading.advance(seconds):
            return False
        self._change_to(shelf)
        return True

    def clear(self) -> None:
        """Remove every image; each comes back when it is next asked for."""
        newest = self._coming[0] if self._coming else self._shelf
        if newest is not self._shelf:
            newest.close()
        self._bounds.clear()
        self._change_to(_Shelf(self._images, newest.density))

    def _change_to(self, shelf: _Shelf) -> None:
        self._shelf.close()
        self._shelf, self._coming = shelf, None
        self.generation += 1

    def _pictures(self, source: Source) -> dict[str, Picture]:
        shelf = self._shelf
        if source not in shelf.loaded:
            if _rehearsing.get() and isinstance(source, File | Region):
                raise _NotLoaded(self._in_steps(source))
            Loading(shelf.fill(source)).finish()
        return shelf.loaded[source]

    def _in_steps(self, source: Source) -> Steps[None]:
        while source not in self._shelf.loaded:  # a resize may replace the shelf between two steps
            yield from self._shelf.fill(source)

    def _copy_to(self, shelf: _Shelf) -> Steps[None]:
        while missing := [source for source in self._shelf.loaded if source not in shelf.loaded]:
            for index, source in enumerate(missing):
                yield from share(shelf.fill(source), index, len(missing))


def _file(path: Path, group: str | None, zoom: float) -> File:
    if group is not None:
        arguments.instance("group", group, str)
    return File(arguments.path("path", path), group is not None, _zoom(zoom))


def _region(path: Path, box: Sequence[float], zoom: float) -> Region:
    edges = arguments.finite("box", box)
    if edges.shape != (4,):
        raise PvzError(f"box must be (left, top, right, bottom), not {box!r}")
    left, top, right, bottom = map(float, box)
    return Region(arguments.path("path", path), (left, top, right, bottom), _zoom(zoom))


def _zoom(zoom: float) -> float:
    if arguments.number("zoom", zoom) <= 0:
        raise PvzError(f"zoom must be positive, not {zoom}")
    return float(zoom)


def _density_for(scale: float) -> float:
    # Half steps spare a window that is being dragged from rasterising at every size.
    return min(MAX_DENSITY, max(1.0, math.ceil(arguments.number("scale", scale) * 2 - 0.05) / 2))
