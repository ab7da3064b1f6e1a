"""A map's layers, each of which can say what sprites it has in a rectangle."""

import math
from collections.abc import Iterable, Sequence
from operator import index
from typing import Any, NamedTuple

import numpy as np

from pvz.core import arguments
from pvz.core.cells import Array
from pvz.core.errors import PvzError
from pvz.core.fit import Edges
from pvz.core.maps.lattice import Lattice
from pvz.core.maps.objects import MapObject
from pvz.core.maps.tiles import DIAGONAL, THIRD_TURN, Tile, Tiles
from pvz.core.queue import WHITE, Blend

# A layer of no more sprites is queued whole: that costs less than choosing among them now and then.
FEW = 2048


class Placed(NamedTuple):
    """Sprites in drawing order. Each array has an entry for each; a complex number is `x + y * 1j`."""

    gids: Array
    centres: Array
    sizes: Array
    rotations: Array


class MapLayer:
    """A layer of tiles, of objects or of one picture. Its groups' settings are part of its own."""

    def __init__(self, tiles: Tiles, lattice: Lattice) -> None:
        self.name = ""  # as in Tiled
        self.groups: tuple[str, ...] = ()  # the names of those that it is in, outermost first
        self.kind = ""  # its class in Tiled
        self.properties: dict[str, Any] = {}  # its custom properties, over those of its groups
        self.visible = True  # whether `TileMap.draw` shows it without being given its name. It can be set.
        self.color: Sequence[float] = WHITE  # its tint and opacity. It can be set.
        self.parallax = (1.0, 1.0)  # how fast it passes, with 1 for the world's own pace
        self._tiles, self._lattice, self._offset, self._blend = tiles, lattice, 0j, Blend.NORMAL
        self._version = 0  # rises when its sprites change
        self._gids: Array = np.zeros((0, 0), np.uint32)
        self._first = (0, 0)  # the column and the row of `_gids[0, 0]`
        self._reach = 0.0  # how far from its cell's corner a tile may show
        self._count: float = 0  # of sprites, at most
        self._objects: tuple[MapObject, ...] = ()
        self._by_height = False
        self._loose = Placed(*(np.zeros(0, kind) for kind in (np.uint32, complex, complex, float)))
        self._repeats = (False, False)

    @property
    def objects(self) -> tuple[MapObject, ...]:
        """Those with a tile are drawn. Assign fewer to take some away."""
        return self._objects

    @objects.setter
    def objects(self, objects: Iterable[MapObject]) -> None:
        self._objects = tuple(arguments.instance("each object", each, MapObject) for each in objects)
        shown = [each for each in self._objects if each.tile and each.visible]
        rows = []
        for each in sorted(shown, key=lambda each: each.position[1] * self._by_height):
            size, offset = self._tiles.fitted(each._gid, complex(*each.size))
            centre = complex(*each.centre) + offset * arguments.direction(each.rotation)
            rows.append((each._gid, centre, size, each.rotation))
        self._hold(rows)

    def __getitem__(self, cell: Sequence[int]) -> Tile | None:
        """The tile at `[column, row]`, or None. Assign a tile or None to change it."""
        at = self._index(cell)
        gid = self._gids.item(at) if at else 0
        return self._tiles[gid] if gid else None

    def __setitem__(self, cell: Sequence[int], tile: Tile | None) -> None:
        if not (at := self._index(cell)):
            raise PvzError(f"layer {self.name!r} has no cell {cell}")
        if tile is not None and arguments.instance("tile", tile, Tile)._tiles is not self._tiles:
            raise PvzError("the tile is another map's")
        if tile:
            self._use(tile.id)
            self._count += not self._gids[at]
        self._gids[at] = tile.id if tile else 0
        self._version += 1

    def cell_at(self, point: Sequence[float]) -> tuple[int, int]:
        """The column and the row under a point of the map."""
        return self._lattice.cell_at(complex(*arguments.pair("point", point)) - self._offset)

    def tile_at(self, point: Sequence[float]) -> Tile | None:
        """The tile whose cell is under a point of the map."""
        return self[self.cell_at(point)]

    def _index(self, cell: Sequence[int]) -> tuple[int, int] | None:
        try:
            column, row = cell
            column, row = index(column) - self._first[0], index(row) - self._first[1]
        except (TypeError, ValueError):
            raise PvzError(f"a cell is a whole column and row, not {cell!r}; tile_at takes a point") from None
        return (row, column) if 0 <= row < len(self._gids) and 0 <= column < self._gids.shape[1] else None

    def _fill(self, gids: Array, first: tuple[int, int]) -> None:
        self._gids, self._first, self._count = gids, first, int(np.count_nonzero(gids))
        for gid in filter(None, np.unique(gids).tolist()):
            self._use(gid)

    def _hold(self, rows: list[tuple[int, complex, complex, float]]) -> None:
        self._loose = Placed(
            *(np.array([row[at] for row in rows], old.dtype) for at, old in enumerate(self._loose))
        )
        self._count = math.inf if any(self._repeats) else len(rows)
        self._version += 1

    def _use(self, gid: int) -> None:
        self._tiles.prepare(gid)
        centre, size, rotation = self._in_cell(gid)
        half = abs(size) / 2 if rotation else max(size.real, size.imag) / 2
        self._reach = max(self._reach, max(abs(centre.real), abs(centre.imag)) + half)

    def _in_cell(self, gid: int) -> tuple[complex, complex, complex]:
        """A tile's centre, from its cell's top left corner; its size; its rotation. It stands bottom left."""
        tiles, cell = self._tiles, complex(*self._lattice.size)
        tileset = tiles[gid]._tileset
        room = cell if tileset and tileset.tile_render_size == "grid" else tiles.size(gid)
        size, offset = tiles.fitted(gid, room)
        turn = 60 * bool(gid & DIAGONAL) + 120 * bool(gid & THIRD_TURN) if tiles.hexagonal else 0
        return offset + room.conjugate() / 2 + cell.imag * 1j, size, turn

    def _placed(self, box: Edges | None) -> Placed:
        """At least those that show in `box`."""
        if self._gids.size:
            return self._placed_tiles(box)
        if box is None:
            return self._loose
        if any(self._repeats):
            return self._repeated(box)
        _, centres, sizes, _ = self._loose
        across = abs(centres.real - (box[0] + box[2]) / 2) - (box[2] - box[0]) / 2
        down = abs(centres.imag - (box[1] + box[3]) / 2) - (box[3] - box[1]) / 2
        near = np.maximum(across, down) < abs(sizes) / 2
        return Placed(*(column[near] for column in self._loose))

    def _placed_tiles(self, box: Edges | None) -> Placed:
        window, (left, top) = self._gids, self._first
        if box is not None:
            x, y, reach = self._offset.real, self._offset.imag, self._reach
            cells = self._lattice.cells_over(
                (box[0] - x - reach, box[1] - y - reach, box[2] - x + reach, box[3] - y + reach)
            )
            low_x, low_y, high_x, high_y = (
                max(edge - self._first[at % 2], 0) for at, edge in enumerate(cells)
            )
            window, left, top = window[low_y:high_y, low_x:high_x], left + low_x, top + low_y
        rows, columns = window.nonzero()
        corners = self._lattice.corners(columns + left, rows + top) + self._offset
        order = self._lattice.order(corners)
        gids = window[rows, columns][order]
        used, which = np.unique(gids, return_inverse=True)
        looks = np.array([self._in_cell(gid) for gid in used.tolist()], complex).reshape(-1, 3)
        centres, sizes, rotations = looks.T.take(which, 1)
        return Placed(gids, corners[order] + centres, sizes, rotations.real)

    def _repeated(self, box: Edges) -> Placed:
        (gid,), (centre,), (size,), _ = self._loose
        axes = zip(
            self._repeats, (centre.real, centre.imag), (size.real, size.imag), box[:2], box[2:], strict=True
        )
        x, y = (
            middle + side * np.arange(round((low - middle) / side), round((high - middle) / side) + 1)
            if repeats
            else np.array([middle])
            for repeats, middle, side, low, high in axes
        )
        centres = (x + y[:, None] * 1j).ravel()
        return Placed(
            np.full(len(centres), gid), centres, np.full(len(centres), size), np.zeros(len(centres))
        )
