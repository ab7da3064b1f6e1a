"""Where the cards stand: in a row above the lawn or, on a phone, in columns beside it."""

import math
from typing import NamedTuple, Self

from pvz.core import RenderQueue
from pvz.game import Kit, Layout, Point
from pvz.game.ui import theme

STEP = (53, 73)  # from one card to the next
ROW_Y, ROW_HEIGHT = 43, 84
RIM = 5
MOWERS_LEFT = -22
LARGEST = 1.4  # in a column: a card is then a finger wide
COUNTER_WIDTH = 124  # of the sun and its count, side by side
SLAT = 13


class Rack(NamedTuple):
    corner: Point
    scale: float
    slots: int
    columns: int  # 0 for a row
    counts_sun: bool

    @classmethod
    def fit(cls, layout: Layout, slots: int, tools: float, counts_sun: bool = True) -> Self:
        """The one whose cards are largest, leaving so much of the top strip for tools."""
        left, top, right, bottom = layout.safe
        corner = math.ceil(left), math.ceil(top)
        row = cls(corner, 1, slots, 0, counts_sun)
        largest = layout.zoom if top < -ROW_HEIGHT else 1
        racks = [row._replace(scale=min(largest, (right - left) / (row.size[0] + tools)))]
        for columns in (1, 2) if layout.compact and slots else ():
            width, height = row._replace(columns=columns).size
            scale = min(layout.zoom, LARGEST, (MOWERS_LEFT - left) / width, (bottom - top) / height)
            racks.append(cls(corner, scale, slots, columns, counts_sun))
        # One column is easier to read than two, and either leaves the top strip free.
        return max(racks, key=lambda rack: rack.scale + (0, 0.12, 0.06)[rack.columns])

    @property
    def _rows(self) -> int:
        return math.ceil(self.slots / self.columns)

    @property
    def size(self) -> Point:
        if self.columns:
            return STEP[0] * self.columns + 2 * RIM, STEP[1] * self._rows + 2 * RIM
        return STEP[0] * self.slots + (96 if self.counts_sun else 20), ROW_HEIGHT

    @property
    def right(self) -> float:
        """On the screen, with the sun's counter."""
        beside = COUNTER_WIDTH if self.columns and self.counts_sun else 0
        return self.corner[0] + (self.size[0] + beside) * self.scale

    @property
    def counter(self) -> tuple[Point, Point]:
        """The place of the sun, and that of its count from there."""
        return ((self.size[0] + 28, 28), (58, 0)) if self.columns else ((46, 32), (0, 35))

    def place(self, slot: float) -> Point:
        """The middle of a slot, or a point on the way between two. Columns are filled one after another."""
        if not self.columns:
            return (112 if self.counts_sun else 38) + slot * STEP[0], ROW_Y
        column = int((slot + 0.5) // self._rows)
        row = min(max(slot - column * self._rows, 0), self._rows - 1)
        return RIM + (column + 0.5) * STEP[0], RIM + (row + 0.5) * STEP[1]

    def presence(self, slot: float) -> float:
        """A card fades from the head of one column, and appears at the foot of the one before."""
        if self.columns < 2 or not self._rows - 1 < slot < self._rows:
            return 1
        return abs(slot - self._rows + 0.5) * 2

    def paint(self, queue: RenderQueue, kit: Kit) -> None:
        width, height = self.size
        if self.columns:
            theme.upright_strip(queue, kit, "bank", (width / 2, height / 2), height, width / 82)
        else:
            theme.strip(queue, kit, "bank", width - 4, (width / 2 + 2, ROW_Y))

    def paint_slats(self, queue: RenderQueue, kit: Kit) -> None:
        width, height = self.size
        if self.columns:
            for y in range(28, int(height) - 12, SLAT):
                theme.piece(queue, kit, "slat", (width / 2, y), rotation=90, scale=(1, width / 82))
        else:
            for x in range(28, int(width) - 9, SLAT):
                theme.piece(queue, kit, "slat", (x, ROW_Y))

    def slat_shift(self, slots: float) -> Point:
        """Where the slats are once the belt has run so far."""
        return (0, -(slots * STEP[1] % SLAT)) if self.columns else (-(slots * STEP[0] % SLAT), 0)
