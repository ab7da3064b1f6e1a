"""The puzzle by itself: lines, and the moves that make them."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, product

Cell = tuple[int, int]  # row and column
Bed = Mapping[Cell, str]  # the kind of plant in each cell that has one
Cycle = tuple[
    Cell, ...
]  # a move: the plant of each of these cells goes to the next, and the last to the first

WIDTH = 8  # columns; the ninth is left for the zombies


def lines_in(bed: Bed, rows: int) -> list[list[Cell]]:
    """Each run of three or more alike, across or down."""
    tracks = [[(row, column) for column in range(WIDTH)] for row in range(rows)]
    tracks += [list(column) for column in zip(*tracks, strict=True)]
    runs = (list(run) for track in tracks for kind, run in groupby(track, bed.get) if kind)
    return [run for run in runs if len(run) >= 3]


def is_in_line(bed: Bed, cell: Cell) -> bool:
    kind, (row, column) = bed[cell], cell
    for down, across in ((0, 1), (1, 0)):
        two_back, back, on, two_on = (
            bed.get((row + step * down, column + step * across)) == kind for step in (-2, -1, 1, 2)
        )
        if (back and (two_back or on)) or (on and two_on):
            return True
    return False


def steps_of(cycle: Cycle) -> Iterator[tuple[Cell, Cell]]:
    """Where each plant comes from and goes to."""
    return zip(cycle, (*cycle[1:], cycle[0]), strict=True)


def after(bed: Bed, cycle: Cycle) -> Bed:
    return {**bed, **{end: bed[start] for start, end in steps_of(cycle)}}


def makes_line(bed: Bed, cycle: Cycle) -> bool:
    if not all(cell in bed for cell in cycle):
        return False
    moved = after(bed, cycle)
    return any(moved[cell] != bed[cell] and is_in_line(moved, cell) for cell in cycle)


def block_at(row: int, column: int) -> Cycle:
    """The four cells from this top left one, clockwise."""
    return (row, column), (row, column + 1), (row + 1, column + 1), (row + 1, column)


def moves_in(bed: Bed, rows: int, turns: bool) -> Iterator[Cycle]:
    """Those that make a line."""
    for row, column in product(range(rows), range(WIDTH)):
        swaps: Sequence[Cycle] = [((row, column), other) for other in ((row, column + 1), (row + 1, column))]
        yield from (
            cycle for cycle in ([block_at(row, column)] if turns else swaps) if makes_line(bed, cycle)
        )
