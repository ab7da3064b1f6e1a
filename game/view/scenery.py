"""Fills a view of any shape with a picture, loading only the parts of it that show."""

from __future__ import annotations

import math
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from pvz.core import Art, Loading, RenderQueue
from pvz.core.art.rasters import Box
from pvz.core.cells import Array
from pvz.game.rules.stage import BARE, Stage, cell_left
from pvz.game.scenes import SCREEN

if TYPE_CHECKING:
    from pvz.game.view.kit import Kit

CORE: Box = (0, 0, *SCREEN)
# What lies round the screen is cut up this far out, so that 16:9 pays for less than 21:9.
CUTS = (0, 140, 320, 800, 8192)
OVERLAP = 2
HEDGE = Path(__file__).with_name("hedge.svg")
CLUMPS = ("leaves", "ivy", "blossom")
CLUMP_STEP = 96  # the solid middles of the hedge's clumps meet at this distance
CLUMP_REACH = 62
MOONLIT = (0.5, 0.6, 0.9, 1)


class Scenery:
    """A picture on the screen: centred, and at the least size that covers it.

    A drawing whose viewBox starts before the screen and holds it is instead left in its own coordinates.
    """

    def __init__(self, art: Art, path: Path) -> None:
        self._art, self._path = art, path
        left, top, right, bottom = bounds = art.bounds(path)
        self._scale, self._x, self._y = 1.0, 0.0, 0.0
        if bounds == CORE or min(left, top) >= 0 or _shared(bounds, CORE) != CORE:
            self._scale = max(SCREEN[0] / (right - left), SCREEN[1] / (bottom - top))
            self._x = (SCREEN[0] - (left + right) * self._scale) / 2
            self._y = (SCREEN[1] - (top + bottom) * self._scale) / 2
        self.bounds = _mapped(bounds, self._scale, self._x, self._y)  # on the screen

    def loading(self, view: Box) -> Loading:
        boxes = self._boxes(view)
        parts = [self._art.loading_tiles(self._path, box, zoom=self._scale) for box in boxes]
        hedge = [self._art.loading(HEDGE, CLUMPS[0])] if _shared(view, self.bounds) != view else []
        return Loading(*parts, *hedge)

    def draw(
        self, queue: RenderQueue, view: Box, at: tuple[float, float] = (0, 0), size: float = 1, **style: Any
    ) -> None:
        """What it has in `view`, with the screen's corner `at` a point and at `size` times its scale."""
        scale = self._scale * size
        for box in self._boxes(view):
            for tile in self._art.tiles(self._path, box, zoom=scale):
                corner = at[0] + self._x * size + tile.left * scale, at[1] + self._y * size + tile.top * scale
                queue.sprite(tile.image, corner, anchor=(0, 0), scale=scale, **style)

    def _boxes(self, view: Box) -> list[Box]:
        """In the picture's units. The screen's own comes first, and the others reach a little over it."""
        boxes, shown = [CORE], _shared(view, self.bounds)
        for top, bottom in _strips(SCREEN[1], shown[1], shown[3]):
            for left, right in _strips(SCREEN[0], shown[0], shown[2]):
                if (left, top, right, bottom) != CORE:
                    boxes.append((left - OVERLAP, top - OVERLAP, right + OVERLAP, bottom + OVERLAP))
        return [
            _mapped(box, 1 / self._scale, -self._x / self._scale, -self._y / self._scale) for box in boxes
        ]


def paint_stage(queue: RenderQueue, kit: Kit, stage: Stage, terrain: Iterable[str] = ()) -> None:
    """The stage's picture over the whole view, with bare soil on the rows that are not in play."""
    kit.backdrop(queue, stage.art, night=stage.night)
    for row, ground in enumerate(terrain):
        if ground == BARE and (soil := bare_soil(stage)):
            strip, at = kit.art.picture(soil), (cell_left(0), stage.cell_top(row, 0))
            queue.sprite(strip.image, at, anchor=strip.anchor(0, 0), scale=(1, stage.row_height / 100))


def bare_soil(stage: Stage) -> Path | None:
    soil = stage.art.with_name("bare_row.svg")
    return soil if soil.exists() else None


def paint_hedge(queue: RenderQueue, art: Art, opening: Box, view: Box, night: bool, z: float = 0) -> None:
    """Foliage over whatever of `view` lies outside `opening`, the darker the further out."""
    if _shared(view, opening) == view:
        return
    places, chance, color = _clumps(opening, view)
    clumps = np.array([art.picture(HEDGE, name).image for name in CLUMPS])
    queue.sprites(
        clumps[(chance * 97 % 3).astype(int)],
        places,
        rotation=chance * 360,
        color=color * MOONLIT if night else color,
        z=z,
    )


@lru_cache(4)
def _clumps(opening: Box, view: Box) -> tuple[Array, Array, Array]:
    """The place of each, a number from 0 to 1 to vary it by, and its colour; the outermost first."""
    xs, ys = (_clump_lines(opening[axis], opening[axis + 2], view[axis], view[axis + 2]) for axis in (0, 1))
    x, y = (each.ravel() for each in np.meshgrid(xs, ys))
    outside = np.max([opening[0] - x, opening[1] - y, x - opening[2], y - opening[3]], axis=0)
    order = np.argsort(-outside, kind="stable")[: np.count_nonzero(outside > 0)]
    color = np.ones((len(order), 4))
    color[:, :3] = np.clip(1.1 - outside[order, None] / 450, 0.45, 1)
    chance = np.sin(x * 12.9898 + y * 78.233) * 437.5 % 1  # by place, so that a resize moves no leaf
    return np.c_[x, y][order], chance[order], color


def _clump_lines(first: float, last: float, low: float, high: float) -> list[float]:
    """The places of clumps along one axis, for an opening from `first` to `last` and a view from `low`."""
    count = math.ceil((last - first + 2 * CLUMP_REACH) / CLUMP_STEP)
    lines = np.linspace(first - CLUMP_REACH, last + CLUMP_REACH, count + 1).tolist()[1:-1]
    if low < first:
        lines += np.arange(first - CLUMP_REACH, low - CLUMP_STEP, -CLUMP_STEP).tolist()
    if high > last:
        lines += np.arange(last + CLUMP_REACH, high + CLUMP_STEP, CLUMP_STEP).tolist()
    return [line for line in lines if low - CLUMP_STEP < line < high + CLUMP_STEP]


def _strips(length: float, low: float, high: float) -> list[tuple[float, float]]:
    """Those of the cuts along one axis that lie between `low` and `high`."""
    edges = [-cut for cut in reversed(CUTS)] + [length + cut for cut in CUTS]
    return [(start, stop) for start, stop in pairwise(edges) if start < high - 0.01 and stop > low + 0.01]


def _shared(one: Box, other: Box) -> Box:
    return max(one[0], other[0]), max(one[1], other[1]), min(one[2], other[2]), min(one[3], other[3])


def _mapped(box: Box, scale: float, x: float, y: float) -> Box:
    left, top, right, bottom = (
        round(edge * scale + shift, 3) for edge, shift in zip(box, (x, y, x, y), strict=True)
    )
    return left, top, right, bottom
