"""The RenderQueue: what to draw, with no word of how."""

from collections.abc import Callable, Sequence
from enum import IntEnum
from math import hypot
from operator import index
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from pvz.core import arguments, cells
from pvz.core.cells import CELL, DEFAULTS, FLOAT, POINT, Array
from pvz.core.errors import PvzError
from pvz.core.materials import Material
from pvz.core.order import Order

MAX_SPRITES = 2**22
CENTRE = (0.5, 0.5)
WHITE = (1.0, 1.0, 1.0, 1.0)


class Blend(IntEnum):
    NORMAL = 0
    ADD = 1


class Layer(IntEnum):
    BACKGROUND = 0
    WORLD = 1
    UI = 2


# By identity these are quick to test for, and anything else takes the general path.
_NONE, _NORMAL = 0, Blend.NORMAL


class Command(NamedTuple):
    after: int  # how many sprites come before it
    callback: Callable[[], object]
    layer: int
    z: float


class RenderQueue:
    """The sprites of one frame. They are drawn by layer, then by z, then as submitted."""

    def __init__(self) -> None:
        self._allocate(64)
        self.clear()

    def __len__(self) -> int:
        return self._count

    def clear(self) -> None:
        self._count = 0
        self._depth = cells.PLAIN
        self._order = Order()
        self._materials: dict[Material, int] = {}
        self._commands: list[Command] = []

    def sprite(
        self,
        image: int,
        position: Sequence[float] | Array,
        *,
        rotation: float = 0,
        scale: float | Sequence[float] = 1,
        anchor: Sequence[float] = CENTRE,
        color: Sequence[float] = WHITE,
        grey: float = 0,
        flash: float = 0,
        clip: Sequence[float] | None = None,
        blend: int = Blend.NORMAL,
        layer: int = Layer.WORLD,
        z: float = 0,
        material: Material | None = None,
    ) -> None:
        """Add one sprite, with its `anchor` (a fraction of the image) at `position`."""
        try:
            if clip is None and material is None:
                self._add_quickly(
                    image, position, rotation, scale, anchor, color, grey, flash, blend, layer, z
                )
                return
        except (TypeError, ValueError, LookupError, OverflowError):
            pass  # the general path names the faulty argument
        point = np.array(arguments.pair("position", position), FLOAT)
        factors = arguments.finite("scale", scale)
        axes = arguments.axes(rotation, factors[None] if factors.shape == (2,) else factors, 1)
        images = arguments.integers("image", image, 1)
        color = color if color is WHITE else arguments.color("color", color)
        self._add(
            images, point.view(POINT), axes, anchor, color, grey, flash, clip, blend, layer, z, material
        )

    def sprites(
        self,
        images: ArrayLike,
        positions: ArrayLike,
        *,
        rotation: ArrayLike = 0,
        scale: ArrayLike = 1,
        anchor: ArrayLike = CENTRE,
        color: ArrayLike = WHITE,
        grey: ArrayLike = 0,
        flash: ArrayLike = 0,
        clip: ArrayLike | None = None,
        blend: ArrayLike = Blend.NORMAL,
        layer: ArrayLike = Layer.WORLD,
        z: ArrayLike = 0,
        material: Material | None = None,
    ) -> None:
        """Add a sprite at each of `positions`. Every other argument is one value, or one for each."""
        if isinstance(positions, np.ndarray) and positions.size > MAX_SPRITES:  # before any copy
            self._check_room(len(positions))
        points = arguments.points("positions", positions)
        axes = arguments.axes(rotation, scale, len(points))
        images = arguments.integers("images", images, len(points))
        color = color if color is WHITE else arguments.colors("color", color, len(points))
        self._add(images, points, axes, anchor, color, grey, flash, clip, blend, layer, z, material)

    def command(self, callback: Callable[[], object], *, layer: int = Layer.WORLD, z: float = 0) -> None:
        """Call `callback`, which may issue raw GL, at this place in the drawing order."""
        if not callable(callback):
            raise PvzError(f"callback must be callable, not {type(callback).__name__}")
        layer, z = arguments.choice("layer", layer, len(Layer)), arguments.number("z", z)
        self._commands.append(Command(self._count, callback, layer, z))

    def _add(
        self,
        images: Any,
        points: Array,
        axes: tuple[Any, Any],
        anchor: Any = CENTRE,
        color: Any = WHITE,
        grey: Any = 0,
        flash: Any = 0,
        clip: Any = None,
        blend: Any = Blend.NORMAL,
        layer: Any = Layer.WORLD,
        z: Any = 0,
        material: Material | None = None,
    ) -> None:
        """Add sprites whose images, points and axes are already checked. On an error, add none."""
        count = len(points)
        styled = not (grey is _NONE and flash is _NONE and blend is _NORMAL and material is None)
        if styled:
            style = (
                arguments.numbers("grey", grey, count),
                arguments.numbers("flash", flash, count),
                arguments.choices("blend", blend, count, len(Blend)),
                self._index_of(material),
            )
        tinted = color is not WHITE
        depth = cells.STYLED if styled else cells.TINTED if tinted else cells.PLAIN
        span = self._reserve(count, depth if clip is None else cells.CLIPPED)
        table, vectors = self._table, self._points
        vectors[cells.POSITION, span] = points
        vectors[cells.AXIS_X, span], vectors[cells.AXIS_Y, span] = axes
        self._images[span] = images
        if anchor is CENTRE:
            vectors[cells.ANCHOR, span] = 0.5 + 0.5j
        else:
            table[cells.ANCHOR, span] = arguments.vectors("anchor", anchor, count, 2)[0]
        if tinted:
            table[cells.RED_GREEN : cells.TINTED, span] = arguments.vectors("color", color, count, 4)
        if styled:
            effects, styles = vectors[cells.EFFECTS, span], vectors[cells.STYLE, span]
            effects.real, effects.imag, styles.real, styles.imag = style
        if clip is not None:
            table[cells.CLIP_LOW : cells.CLIPPED, span] = arguments.rectangles("clip", clip, count)
        self._commit(span, layer, z)
        if material is not None:
            self._materials[material] = style[-1]

    def _add_table(self, table: Array, layer: int, z: float) -> None:
        """Add sprites that are already cells, keeping their order."""
        span = self._reserve(table.shape[1], len(table))
        self._table[: len(table), span] = table
        self._commit(span, layer, z)

    def _add_quickly(
        self,
        image: int,
        position: Any,
        rotation: float,
        scale: Any,
        anchor: Sequence[float],
        color: Sequence[float],
        grey: float,
        flash: float,
        blend: int,
        layer: int,
        z: float,
    ) -> None:
        """Add one sprite through memoryviews, which cost a tenth of numpy's calls."""
        x, y = position[:]
        scale_x, scale_y = (scale, scale) if isinstance(scale, (int, float)) else scale[:]
        anchor_x, anchor_y = anchor[:]
        red, green, blue, opacity = color[:]
        if color is not WHITE and max(color) > 1:
            red, green, blue, opacity = arguments.color("color", color)
        # Finite only if every argument is; unlike a sum, it cannot overflow a narrow numpy type.
        norm = hypot(
            x, y, rotation, scale_x, scale_y, anchor_x, anchor_y, red, green, blue, opacity, grey, flash, z
        )
        if not (norm < 1e30 and 0 <= index(blend) <= 1 and 0 <= index(layer) <= 2):
            raise ValueError
        depth = cells.STYLED if grey or flash or blend else cells.PLAIN if color is WHITE else cells.TINTED
        column = self._count
        if column == self._capacity or depth > self._depth or self._depth == cells.CLIPPED:
            self._reserve(1, depth)
        turn = arguments.direction(rotation) if rotation else 1 + 0j
        floats, row, at = self._float_view, 2 * self._capacity, 2 * column
        floats[at], floats[at + 1] = x, y
        floats[at + row], floats[at + row + 1] = turn.real * scale_x, turn.imag * scale_x
        floats[at + 2 * row], floats[at + 2 * row + 1] = -turn.imag * scale_y, turn.real * scale_y
        floats[at + 4 * row], floats[at + 4 * row + 1] = anchor_x, anchor_y
        if self._depth > cells.PLAIN:
            floats[at + 5 * row], floats[at + 5 * row + 1] = red, green
            floats[at + 6 * row], floats[at + 6 * row + 1] = blue, opacity
            floats[at + 7 * row], floats[at + 7 * row + 1] = grey, flash
            floats[at + 8 * row], floats[at + 8 * row + 1] = blend, 0
        self._image_view[column] = image
        self._order.add(column, layer, z)
        self._count = column + 1

    def _reserve(self, count: int, depth: int) -> slice:
        """Make room for `count` sprites, with defaults in their optional rows."""
        start, stop = self._count, self._count + count
        if stop > self._capacity:
            self._check_room(count)
            used = self._table[:, :start]
            self._allocate(min(MAX_SPRITES, max(stop, 2 * self._capacity)))
            self._table[: self._depth, :start] = used[: self._depth]
        if depth > self._depth:
            self._table[self._depth : depth, :start] = DEFAULTS[self._depth : depth]
            self._depth = depth
        if self._depth > cells.PLAIN:
            self._table[cells.PLAIN : self._depth, start:stop] = DEFAULTS[cells.PLAIN : self._depth]
        return slice(start, stop)

    def _commit(self, span: slice, layer: Any, z: Any) -> None:
        if type(layer) is not Layer:
            layer = arguments.choices("layer", layer, span.stop - span.start, len(Layer))
        if type(z) is not int:
            z = arguments.numbers("z", z, span.stop - span.start, np.dtype(float))
        if isinstance(layer, np.ndarray) or isinstance(z, np.ndarray):
            self._order.add_each(span, layer, z)
        else:
            self._order.add(span.start, layer, z)
        self._count = span.stop

    def _check_room(self, count: int) -> None:
        if self._count + count > MAX_SPRITES:
            raise PvzError(
                f"a queue holds at most {MAX_SPRITES:,} sprites, not {self._count + count:,};"
                " is queue.clear() missing between frames?"
            )

    def _allocate(self, capacity: int) -> None:
        self._capacity = capacity
        self._table = np.empty((cells.CLIPPED, capacity), CELL)
        self._points = self._table.view(POINT)
        self._float_view: Any = self._table.view(FLOAT).reshape(-1).data
        self._images = self._table[cells.IMAGE].view(np.int64)
        self._image_view: Any = self._images.data

    def _index_of(self, material: Material | None) -> int:
        if material is None:
            return 0
        if not isinstance(material, Material):
            raise PvzError(f"material must be a Material, not {type(material).__name__}")
        return self._materials.get(material, len(self._materials) + 1)

    def _ordered(self) -> tuple[Array, int]:
        """The sprites' cells in drawing order, perhaps as a view, and where the interface starts."""
        return self._order.arrange(self._table[: self._depth, : self._count], Layer.UI)

    def _ordered_commands(self) -> list[Command]:
        """The commands in drawing order, each counting the sprites that are drawn before it."""
        z, layers = self._order.keys(self._count)
        placed = []
        for command in sorted(self._commands, key=lambda command: (command.layer, command.z)):
            earlier = (z < command.z) | ((z == command.z) & (np.arange(self._count) < command.after))
            before = (layers < command.layer) | ((layers == command.layer) & earlier)
            placed.append(command._replace(after=int(np.count_nonzero(before))))
        return placed
