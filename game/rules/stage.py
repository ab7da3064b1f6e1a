"""The ground that a level is played on."""

from collections.abc import Iterator
from functools import cached_property
from typing import Annotated

from pvz.game.rules.bounds import Bounds, IdOf, MowerId, Offset
from pvz.game.rules.entity import SCREEN_BOTTOM, Kind

COLUMNS = 9  # of the lawn
CELL_WIDTH = 80  # in pixels
LAWN_LEFT = 40
LAWN_RIGHT = LAWN_LEFT + COLUMNS * CELL_WIDTH
# The terrain of a row that is not in play.
BARE = "bare"
WATER = "water"


def cell_left(column: int) -> int:
    """The x of a column's left edge."""
    return LAWN_LEFT + CELL_WIDTH * column


def column_at(x: int) -> int:
    """The column under `x`, which may be off the board."""
    return (x - LAWN_LEFT) // CELL_WIDTH


def water_depth(x: int) -> int:
    """How far in something at `x` of a water row is, in percent. It is dry at both ends."""
    return max(min((780 - x) * 100 // 30, (x - 20) * 100 // 30, 100), 0)


class Stage(Kind):
    """Its `art` is a whole-screen picture, not a rig."""

    sort = "stage"

    terrain: tuple[str, ...] = ("soil",) * 5  # of each row
    top: int = 80  # the y of the first row's top edge
    row_height: Annotated[int, Bounds(40)] = 100  # in pixels
    drop: tuple[Offset, ...] = (0,) * COLUMNS  # how much lower each column lies, on a slope
    night: bool = False  # mushrooms are awake
    parts: tuple[Annotated[str, IdOf("part")], ...] = ()  # that a level has unless it turns them off
    mower: MowerId = "mower"  # that each row gets

    def faults(self) -> Iterator[str]:
        if not self.terrain:
            yield "terrain: should name the ground of each row, so at least one"
        if len(self.drop) != COLUMNS:
            yield f"drop: should have {COLUMNS} numbers, one for each column, not {len(self.drop)}"
        bottom = self.top + self.rows * self.row_height
        if bottom > SCREEN_BOTTOM + self.row_height // 2:
            yield f"row_height: {self.rows} such rows end at y {bottom}, below the screen; make it smaller"

    @cached_property
    def slopes(self) -> bool:
        """Whether any column lies lower than another."""
        return any(self.drop)

    @property
    def rows(self) -> int:
        """How many there are."""
        return len(self.terrain)

    def cell_top(self, row: int, column: int) -> int:
        """The y of a cell's top edge."""
        return self.top + self.row_height * row + self.drop[column]

    def cell_at(self, x: float, y: float) -> tuple[int, int] | None:
        """The row and column under a point of the screen."""
        column = column_at(int(x // 1))
        if not 0 <= column < COLUMNS:
            return None
        row = int((y - self.cell_top(0, column)) // self.row_height)
        return (row, column) if 0 <= row < self.rows else None

    def ground(self, row: int, x: int) -> int:
        """The screen y of feet that stand at `x`."""
        if not self.slopes:  # asked for every entity in every frame
            return self.top + self.row_height * (row + 1) - 15
        along = min(max(x - cell_left(0) - CELL_WIDTH // 2, 0), CELL_WIDTH * (COLUMNS - 1) - 1)
        column, into = divmod(along, CELL_WIDTH)
        slope = (self.drop[column + 1] - self.drop[column]) * into // CELL_WIDTH
        return self.cell_top(row, column) + slope + self.row_height - 15
