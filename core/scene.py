"""A scene graph that keeps each subtree's sprites, and rewrites only those that a change touched."""

from collections.abc import Callable, Iterator, Sequence
from operator import attrgetter
from typing import TYPE_CHECKING, Any, Generic, TypeVar

import numpy as np

from pvz.core import arguments, cells, placing
from pvz.core.cells import CELL, Array
from pvz.core.errors import PvzError
from pvz.core.queue import Layer, RenderQueue

T = TypeVar("T")
_EMPTY = np.empty((cells.PLAIN, 0), CELL)
# Painters borrow these, since growing a new queue each time costs more than filling it.
_spare_queues: list[RenderQueue] = []
SPARE_SPRITES = 20_000


_SETTLED = frozenset((bool, int, float))


class _Watched(Generic[T]):
    """An attribute of a node that notices when it really changes, so no caller has to say so.

    While `form` gives the same for its values, the node's sprites keep their rows and columns in the parent's
    table. The value lies in the node's own dictionary, where reading it costs no call.
    """

    def __init__(self, check: Callable[[str, Any], T], form: Callable[[T], object] | None = None) -> None:
        self._check, self._form = check, form

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    if TYPE_CHECKING:

        def __get__(self, node: "Node", owner: type) -> T: ...

    def __set__(self, node: "Node", value: T) -> None:
        name, values = self._name, node.__dict__
        old: Any = values.get(name)
        if type(value) in _SETTLED and type(old) is type(value) and old == value:
            return  # an interface sets most values to what they were, in every frame
        values[name] = new = self._check(name, value)
        if node._parent is not None and new != old:
            if self._form and self._form(new) != self._form(old):
                node._parent._reshaped()
            else:
                node._moved()


def _scale(name: str, value: Any) -> placing.Scale:
    one = isinstance(value, (int, float)) or not np.iterable(value)
    return arguments.number(name, value) if one else arguments.pair(name, value)


def _clip(name: str, value: Any) -> Sequence[float] | None:
    if value is None:
        return None
    arguments.rectangles(name, value, 1)
    return tuple(np.array(value, float).ravel().tolist())


class Node:
    """Sprites and child nodes that move, fade, hide and are clipped together.

    Children are drawn by `z`, then in the order added; those below 0 go behind the node's own
    sprites. `clip` is `(left, top, right, bottom)` in the node's own coordinates; under a rotation,
    its bounding box on the screen applies.
    """

    __slots__ = (
        "__dict__",
        "__weakref__",
        "_column",
        "_listed",
        "_parent",
        "_stale",
        "_subtree",
    )  # for speed

    position = _Watched[Sequence[float]](arguments.pair)  # in its parent's units
    rotation = _Watched[float](arguments.number)  # degrees clockwise
    scale = _Watched[placing.Scale](_scale)  # one factor, or one for each axis
    # From 0 to 1, inherited.
    opacity = _Watched[float](arguments.number, lambda opacity: (opacity > 0, opacity < 1))
    visible = _Watched[bool](arguments.flag, bool)  # False hides its subtree
    z = _Watched[float](arguments.number, float)  # added to that of all in its subtree
    clip = _Watched[Sequence[float] | None](_clip, bool)  # left, top, right and bottom

    def __init__(
        self,
        position: Sequence[float] = (0, 0),
        *,
        rotation: float = 0,
        scale: float | Sequence[float] = 1,
        opacity: float = 1,
        visible: bool = True,
        z: float = 0,
        clip: Sequence[float] | None = None,
    ) -> None:
        self._parent: Node | None = None
        self._children: list[Node] = []
        self._painting: tuple[Callable[..., object], tuple[object, ...]] | None = None
        self._own, self._volatile = _EMPTY, False
        self._stamps: set[object] = set()  # which keep the images of its shapes
        self._subtree: Array | None = None  # in this node's coordinates
        self._stale: list[Node] = []  # children whose columns of it are out of date
        self._listed = False  # among its parent's stale children
        self._column = 0  # its first in the parent's table
        self.position, self.rotation, self.scale = position, rotation, scale
        self.opacity, self.visible, self.z, self.clip = opacity, visible, z, clip

    def add(self, child: "Node") -> "Node":
        """Adopt `child`, and return it."""
        if arguments.instance("child", child, Node) in self._ancestry():
            raise PvzError("child is this node or one of its ancestors")
        child.remove()
        child._parent = self
        self._children.append(child)
        self._reshaped()
        return child

    def remove(self) -> None:
        """Leave the parent."""
        if self._parent is not None:
            self._parent._children.remove(self)
            self._parent._reshaped()
            self._parent = None

    def paint(self, painter: Callable[..., object], *inputs: object) -> None:
        """Show what `painter(queue, *inputs)` submits. It runs only if it or `inputs` differ from last time.

        So pass every value that the painter depends on, as numbers, strings or tuples.
        """
        if not callable(painter):
            raise PvzError(f"painter must be callable, not {type(painter).__name__}")
        # An array may have been changed in place, so it always counts as different.
        if self._volatile or np.ndarray in map(type, inputs) or self._painting != (painter, inputs):
            self._run(painter, inputs)
            self._volatile = np.ndarray in map(type, inputs)

    def repaint(self) -> None:
        """Run every painter in the subtree again, as is needed after `Art.rescale`."""
        if self._painting:
            self._run(*self._painting)
        for child in self._children:
            child.repaint()

    def to_local(self, point: Sequence[float]) -> tuple[float, float]:
        """A point of the screen in this node's coordinates; NaN if the node is scaled to nothing."""
        x, y = self._parent.to_local(point) if self._parent else arguments.pair("point", point)
        upright = (complex(x, y) - complex(*self.position)) / arguments.direction(self.rotation)
        scale_x, scale_y = placing.factors(self.scale)
        return (upright.real / scale_x, upright.imag / scale_y) if scale_x and scale_y else (np.nan, np.nan)

    def draw(self, queue: RenderQueue, *, layer: int = Layer.WORLD, z: float = 0) -> None:
        """Submit the subtree, whole and in its own order, at one layer and z."""
        arguments.instance("queue", queue, RenderQueue)
        sprites, _, *pose = self._placement()
        if sprites.size and pose != [(0, 0), 0, 1, 1, None]:
            sprites = _table_of([(sprites, 0, *self._placement()[2:])], sprites.shape[1])
        queue._add_table(sprites, layer, z)

    def _run(self, painter: Callable[..., object], inputs: tuple[object, ...]) -> None:
        queue = _spare_queues.pop() if _spare_queues else RenderQueue()
        painter(queue, *inputs)
        if queue._materials or queue._commands or queue._cameras:
            raise PvzError(
                "a node holds plain sprites only; submit materials, commands and cameras to the frame's queue"
            )
        old, self._own, self._stamps = self._own, queue._ordered(), queue._stamps
        if len(queue) <= SPARE_SPRITES:
            queue.clear()
            _spare_queues.append(queue)
        self._painting, self._subtree = (painter, inputs), None
        if self._own.shape == old.shape:
            self._moved()
        else:
            self._reshaped()

    def _ancestry(self) -> Iterator["Node"]:
        node: Node | None = self
        while node is not None:
            yield node
            node = node._parent

    def _reshaped(self) -> None:
        """The tables from here to the root must be laid out afresh."""
        for node in self._ancestry():
            node._subtree = None

    def _moved(self) -> None:
        """This node's columns, and so its ancestors', must be written again where they are."""
        node = self
        while not node._listed and (parent := node._parent) is not None:
            node._listed = True
            parent._stale.append(node)
            node = parent

    def _placement(self) -> placing.Placement:
        sprites, opacity = self._subtree, self.opacity
        if not self.visible or opacity <= 0:
            sprites = _EMPTY
        elif sprites is None or self._stale:
            sprites = self._refreshed()
        return sprites, self._column, self.position, self.rotation, self.scale, opacity, self.clip

    def _refreshed(self) -> Array:
        stale = self._children if self._subtree is None else self._stale
        for child in stale:
            child._listed = False
        self._stale = []
        if self._subtree is None:
            self._subtree = self._joined() if self._children else self._own
        else:
            placing.place(self._subtree, [child._placement() for child in stale])
        return self._subtree

    def _joined(self) -> Array:
        placements: list[placing.Placement] = []
        width, own_column = 0, None
        for child in sorted(self._children, key=attrgetter("z")):
            if own_column is None and child.z >= 0:
                own_column, width = width, width + self._own.shape[1]
            child._column = width
            placement = child._placement()
            if placement[0].size:
                placements.append(placement)
                width += placement[0].shape[1]
        if own_column is None:
            own_column, width = width, width + self._own.shape[1]
        if self._own.size:
            placements.append((self._own, own_column, (0, 0), 0, 1, 1, None))
        return _table_of(placements, width)


def _table_of(placements: list[placing.Placement], width: int) -> Array:
    depths = (
        cells.CLIPPED
        if clip
        else cells.TINTED
        if opacity < 1 and len(sprites) < cells.TINTED
        else len(sprites)
        for sprites, _, _, _, _, opacity, clip in placements
    )
    table = np.empty((max(depths, default=cells.PLAIN), width), CELL)
    placing.place(table, placements)
    return table
