"""Where a map's cells lie, in each of Tiled's orientations. A complex number is `x + y * 1j`."""

import itertools
import math
from typing import Any

import numpy as np

from pvz.core.cells import Array
from pvz.core.errors import Unsupported
from pvz.core.fit import Edges

ORIENTATIONS = ("orthogonal", "isometric", "staggered", "hexagonal")


class Lattice:
    def __init__(self, file: object, fields: dict[str, Any]) -> None:
        self.orientation = fields.get("orientation", "orthogonal")
        if self.orientation not in ORIENTATIONS:
            known = ", ".join(ORIENTATIONS)
            raise Unsupported(f"{file}: the orientation {self.orientation!r} is not supported; use {known}")
        width, height = self.size = int(fields["tilewidth"]), int(fields["tileheight"])
        self._order = fields.get("renderorder", "right-down")
        self._across, self._down, self._origin = complex(width), height * 1j, 0j
        self._shift, self._shifts_columns = 0j, fields.get("staggeraxis") == "x"
        self._even = fields.get("staggerindex") == "even"
        if self.orientation == "isometric":
            self._across, self._down = complex(width, height) / 2, complex(-width, height) / 2
            self._origin = complex(int(fields["height"]) * width // 2 - width / 2)
        elif self.orientation != "orthogonal":
            width, height = self.size = width & ~1, height & ~1
            side = int(fields.get("hexsidelength", 0)) if self.orientation == "hexagonal" else 0
            if self._shifts_columns:
                self._across, self._down, self._shift = (width + side) // 2, height * 1j, height // 2 * 1j
            else:
                self._across, self._down, self._shift = width, (height + side) // 2 * 1j, width // 2
        self._area = (self._across.conjugate() * self._down).imag
        if min(width, height, self._area) <= 0:
            raise ValueError(f"its tiles are {width}x{height}")

    def corners(self, columns: Any, rows: Any) -> Any:
        """The top left of the rectangle round each cell."""
        shifted = (columns if self._shifts_columns else rows) % 2 != self._even
        return self._origin + columns * self._across + rows * self._down + shifted * self._shift

    def box(self, left: int, top: int, right: int, bottom: int) -> Edges:
        """Round a range of cells."""
        columns, rows = (
            np.clip([low, low + 1, high - 2, high - 1], low, max(low, high - 1))
            for low, high in ((left, right), (top, bottom))
        )
        corners = self.corners(*np.meshgrid(columns, rows))
        x, y = corners.real.ravel().tolist(), corners.imag.ravel().tolist()
        return min(x), min(y), max(x) + self.size[0], max(y) + self.size[1]

    def cell_at(self, point: complex) -> tuple[int, int]:
        width, height = self.size
        if self.orientation == "orthogonal":
            return int(point.real // width), int(point.imag // height)
        point -= complex(width, height) / 2

        def distance(cell: tuple[int, int]) -> float:
            way: complex = point - self.corners(*cell)
            return (
                abs(way)
                if self.orientation == "hexagonal"
                else abs(way.real / width) + abs(way.imag / height)
            )

        near = (range(round(value) - 1, round(value) + 2) for value in self._unmapped(point))
        return min(itertools.product(next(near), next(near)), key=distance)

    def cells_over(self, box: Edges) -> tuple[int, int, int, int]:
        """A range of cells that holds all whose top left corners are in `box`."""
        columns, rows = zip(
            *(self._unmapped(complex(x, y)) for x in box[::2] for y in box[1::2]), strict=True
        )
        return math.floor(min(columns)), math.floor(min(rows)), int(max(columns)) + 1, int(max(rows)) + 1

    def order(self, corners: Array) -> Any:
        """What indexes cells, listed row by row, into drawing order."""
        if self.orientation != "orthogonal":
            return np.lexsort((corners.real, corners.imag))
        across, down = -1 if "left" in self._order else 1, -1 if "up" in self._order else 1
        return (
            slice(None) if across == down == 1 else np.lexsort((across * corners.real, down * corners.imag))
        )

    def shown(self, point: complex) -> complex:
        """Where an object's point lies. An isometric map counts them along its axes, in tile heights."""
        if self.orientation != "isometric":
            return point
        along = point.real * self._across + point.imag * self._down
        return self._origin + self.size[0] / 2 + along / self.size[1]

    def _unmapped(self, point: complex) -> tuple[float, float]:
        way = (point - self._origin).conjugate()
        return (way * self._down).imag / self._area, -(way * self._across).imag / self._area
