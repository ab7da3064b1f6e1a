"""The RenderQueue: what to draw, with no word of how."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from enum import IntEnum
from math import hypot
from operator import index
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from pvz.core import arguments, cells, compiled
from pvz.core.camera import Camera, Parallax, View
from pvz.core.cells import CELL, DEFAULTS, FLOAT, POINT, Array
from pvz.core.errors import PvzError
from pvz.core.materials import Material
from pvz.core.order import ordered, snapshot
from pvz.core.viewing import MAX_VIEWS

MAX_SPRITES = 2**22
CENTRE = (0.5, 0.5)
WHITE = (1.0, 1.0, 1.0, 1.0)


class Blend(IntEnum):
    """How a sprite meets what is behind it."""

    NORMAL = 0  # covers it
    ADD = 1  # adds light to it
    MULTIPLY = 2  # darkens it, as a filter of glass would


class Layer(IntEnum):
    """The coarsest order of sprites. `z` orders those of one layer."""

    BACKGROUND = 0  # drawn first
    WORLD = 1  # drawn over the background
    UI = 2  # drawn last


# By identity these are quick to test for, and anything else takes the general path.
_NONE, _NORMAL = 0, Blend.NORMAL
_NUMBER, _BLENDS, _LAYERS = (int, float), frozenset(map(int, Blend)), frozenset(map(int, Layer))
_UNVIEWED = View(0, 1, 0)


class Command(NamedTuple):
    after: int  # how many sprites come before it
    callback: Callable[[], object]
    layer: int
    z: float


if TYPE_CHECKING or compiled.loops:
    from pvz.core._loops import Filler
else:
    Filler = object


class RenderQueue(Filler):
    """The sprites of one frame. They are drawn by layer, then by z, then as submitted."""

    def __init__(self) -> None:
        self._views: tuple[Any, ...]
        self._allocate(64)
        self.clear()

    def __len__(self) -> int:
        return self._count

    def clear(self) -> None:
        """Empty it for the next frame."""
        self._count = 0
        self._depth = cells.PLAIN
        self._materials: dict[Material, int] = {}
        self._commands: list[Command] = []
        self._cameras: dict[tuple[Camera, object, View], int] = {}  # the number of each view, from 1
        self._cuts: list[tuple[int, int]] = []  # a sprite, and the number of the view from there on
        self._view = _UNVIEWED  # that applies
        self._stamps: set[object] = set()  # whatever keeps its shapes' images from being freed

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
            if clip is None:
                self._add_quickly(
                    image, position, rotation, scale, anchor, color, grey, flash, blend, layer, z, material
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
        try:
            count = len(positions)  # type: ignore[arg-type]
        except TypeError:
            count = 0  # `points` says what is wrong
        if self._count + count > self._capacity:
            self._grow(count)  # first, so that too many are refused before any is copied
        points = arguments.points("positions", positions)
        axes = arguments.axes(rotation, scale, len(points))
        images = arguments.integers("images", images, len(points))
        color = color if color is WHITE else arguments.colors("color", color, len(points))
        self._add(images, points, axes, anchor, color, grey, flash, clip, blend, layer, z, material)

    _declined_one, _declined_many = sprite, sprites
    if compiled.loops and not TYPE_CHECKING:
        # Even to enter a Python method would take longer than all the work on a few sprites.
        sprite, sprites = Filler.sprite, Filler.sprites

    @contextmanager
    def through(self, camera: Camera, parallax: Parallax = 1) -> Iterator[None]:
        """Within the `with` block, positions and clips are in the world that `camera` now shows.

        `parallax`, a number or `(x, y)`, is how much of the camera's motion applies: 0 is the sky.
        """
        view = arguments.instance("camera", camera, Camera)._view(parallax)
        if len(self._cameras) >= MAX_VIEWS:
            raise PvzError(
                f"a queue takes at most {MAX_VIEWS:,} cameras; is queue.clear() missing between frames?"
            )
        # Views that only happen to be equal stay apart, or sprites would change numbers as the camera moves.
        key = camera, tuple(parallax) if np.iterable(parallax) else float(parallax), view
        outer = self._cuts[-1][1] if self._cuts else 0
        cuts, outer_view, self._view = self._cuts, self._view, view
        cuts.append((self._count, self._cameras.setdefault(key, len(self._cameras) + 1)))
        try:
            yield
        finally:
            cuts.append((self._count, outer))
            self._view = outer_view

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
            self._use(material)

    def _fill(self, most: int, depth: int, write: Callable[[Array], int]) -> None:
        """`write` sets the order and `depth` rows of up to `most` columns, and says how many it used."""
        span = self._reserve(most, depth, filled=depth)
        self._count += write(self._table[:, span])

    def _add_table(self, table: Array, layer: int, z: float) -> None:
        """Add sprites that are already cells, keeping their order."""
        if compiled.loops and self._add_cells(table, layer, z):
            return
        span = self._reserve(table.shape[1], len(table), filled=len(table))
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
        material: Material | None,
    ) -> None:
        """Add one sprite through memoryviews, which cost a tenth of numpy's calls."""
        x, y = position[:]  # unpacking alone would also take a set or a dict
        scale_x, scale_y = (scale, scale) if isinstance(scale, _NUMBER) else scale[:]
        anchor_x, anchor_y = anchor if anchor is CENTRE else anchor[:]
        # Finite only if every argument is; unlike a sum, it cannot overflow a narrow numpy type.
        norm = hypot(x, y, rotation, scale_x, scale_y, anchor_x, anchor_y, grey, flash, z)
        if not (norm < 1e30 and index(blend) in _BLENDS and index(layer) in _LAYERS):
            raise ValueError
        depth, (red, green, blue, opacity) = cells.PLAIN, color if color is WHITE else color[:]
        if color is not WHITE:
            depth = cells.TINTED
            if not (0 <= red <= 1 and 0 <= green <= 1 and 0 <= blue <= 1 and 0 <= opacity <= 1):
                red, green, blue, opacity = arguments.color("color", color)
        if grey or flash or blend or material is not None:
            depth = cells.STYLED
        column = self._count
        if column == self._capacity or depth > self._depth or self._depth == cells.CLIPPED:
            self._reserve(1, depth)
        floats, images, depths, layers = self._views or self._made_views()
        row, at = 2 * self._capacity, 2 * column
        floats[at], floats[at + 1] = x, y
        at += row
        if rotation:
            turn = arguments.direction(rotation)
            floats[at], floats[at + 1] = turn.real * scale_x, turn.imag * scale_x
            floats[at + row], floats[at + row + 1] = -turn.imag * scale_y, turn.real * scale_y
        else:
            floats[at], floats[at + 1], floats[at + row], floats[at + row + 1] = scale_x, 0.0, 0.0, scale_y
        at += 3 * row
        floats[at], floats[at + 1] = anchor_x, anchor_y
        if self._depth > cells.PLAIN:
            floats[at + row], floats[at + row + 1] = red, green
            floats[at + 2 * row], floats[at + 2 * row + 1] = blue, opacity
        if self._depth > cells.TINTED:
            floats[at + 3 * row], floats[at + 3 * row + 1] = grey, flash
            floats[at + 4 * row], floats[at + 4 * row + 1] = blend, self._index_of(material)
        images[column], depths[column], layers[column] = image, z, layer
        self._count = column + 1
        if material is not None:
            self._use(material)

    def _made_views(self) -> tuple[Any, ...]:
        arrays = self._table.view(FLOAT).reshape(-1), self._images, *self._keys
        views = self._views = tuple(array.data for array in arrays)
        return views

    def _reserve(self, count: int, depth: int, filled: int = cells.PLAIN) -> slice:
        """Make room for `count` sprites, with defaults in their rows past those that will be `filled`."""
        start, stop = self._count, self._count + count
        if stop > self._capacity:
            self._grow(count)
        if depth > self._depth:
            if start:
                self._table[self._depth : depth, :start] = DEFAULTS[self._depth : depth]
            self._depth = depth
        if self._depth > filled:
            self._table[filled : self._depth, start:stop] = DEFAULTS[filled : self._depth]
        return slice(start, stop)

    def _commit(self, span: slice, layer: Any, z: Any) -> None:
        if type(layer) is not Layer:
            layer = arguments.choices("layer", layer, span.stop - span.start, len(Layer))
        z = arguments.numbers("z", z, span.stop - span.start, np.dtype(float))
        self._keys[0, span], self._keys[1, span] = z, layer
        self._count = span.stop

    def _grow(self, count: int) -> None:
        if self._count + count > MAX_SPRITES:
            raise PvzError(
                f"a queue holds at most {MAX_SPRITES:,} sprites, not {self._count + count:,};"
                " is queue.clear() missing between frames?"
            )
        old, used = self._table, self._count
        # Rows whose length is a power of two would compete for the same lines of the cache.
        self._allocate(min(MAX_SPRITES, max(used + count, 2 * self._capacity) | 8))
        for rows in (slice(self._depth), slice(cells.Z, None)):
            self._table[rows, :used] = old[rows, :used]

    def _allocate(self, capacity: int) -> None:
        self._capacity = capacity
        self._table = np.empty((cells.QUEUED, capacity), CELL)
        if compiled.loops:
            self._hold(self._table)
        self._points, self._keys = self._table.view(POINT), self._table[cells.Z :].view(float)
        self._images = self._table[cells.IMAGE].view(np.int64)
        self._views = ()

    def _use(self, material: Material) -> None:
        self._materials[material] = self._index_of(material)

    def _index_of(self, material: Material | None) -> int:
        if material is None:
            return 0
        if not isinstance(material, Material):
            raise PvzError(f"material must be a Material, not {type(material).__name__}")
        return self._materials.get(material, len(self._materials) + 1)

    def _snapshot(self, last_pose: bytes = b"", last_looks: bytes = b"") -> tuple[bytes, bytes, int]:
        return snapshot(self._table, self._count, self._depth, self._cuts, last_pose, last_looks)

    def _ordered(self) -> Array:
        """A copy of the sprites' cells, in drawing order."""
        return np.ndarray((self._depth, self._count), CELL, ordered(self._table, self._count, self._depth))

    def _ordered_commands(self) -> list[Command]:
        """The commands in drawing order, each counting the sprites that are drawn before it."""
        z, layers = self._keys[:, : self._count]
        placed = []
        for command in sorted(self._commands, key=lambda command: (command.layer, command.z)):
            earlier = (z < command.z) | ((z == command.z) & (np.arange(self._count) < command.after))
            before = (layers < command.layer) | ((layers == command.layer) & earlier)
            placed.append(command._replace(after=int(np.count_nonzero(before))))
        return placed
