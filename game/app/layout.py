"""The room that the interface has, and how much it is magnified there."""

import math
from functools import lru_cache
from typing import NamedTuple, Self

from pvz.core import Renderer

Box = tuple[float, float, float, float]  # left, top, right and bottom

LEAST_ROOM = (660, 360)  # what a compact layout can count on, after its `zoom`
SMALL_SCREEN = 0.85  # points to a unit, below which targets and text would be too small


class Layout(NamedTuple):
    """The shape of the view. `Widget.arrange` is told of each new one."""

    safe: Box  # the part of the view that no notch covers, in the screen's units
    zoom: float = 1  # by which the interface is magnified, so that 44 of its units make a finger's target

    @property
    def compact(self) -> bool:
        """Whether the interface is magnified, as on a phone. `size` may then be as little as 660 by 360."""
        return self.zoom > 1

    @property
    def size(self) -> tuple[float, float]:
        """The width and height of `safe`, in the interface's magnified units."""
        left, top, right, bottom = self.safe
        return (right - left) / self.zoom, (bottom - top) / self.zoom

    def point(self, across: float, down: float) -> tuple[float, float]:
        """A point of `safe` by fractions: 0, 0 is its top left, and 1, 1 its bottom right."""
        left, top, right, bottom = self.safe
        return round(left + (right - left) * across), round(top + (bottom - top) * down)

    @classmethod
    def _of(cls, renderer: Renderer, least_zoom: float = 1) -> Self:
        return cls._fitting(renderer.safe_area, renderer.scale / renderer.pixel_ratio, least_zoom)

    @classmethod
    @lru_cache(1)  # it is asked for in every frame
    def _fitting(cls, safe: Box, points: float, least_zoom: float) -> Self:
        left, top, right, bottom = safe
        wanted = max(math.ceil(100 / points) / 100 if points < SMALL_SCREEN else 1, least_zoom)
        return cls(safe, max(min(wanted, (right - left) / LEAST_ROOM[0], (bottom - top) / LEAST_ROOM[1]), 1))
