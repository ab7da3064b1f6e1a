"""A scene graph that keeps each subtree's sprites, and recomputes only what a change touched."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, Generic, TypeVar

import numpy as np

from pvz.core import arguments, cells
from pvz.core.cells import CELL, FLOAT, POINT, Array
from pvz.core.errors import PvzError
from pvz.core.queue import Layer, RenderQueue

T = TypeVar("T")
_EMPTY = np.empty((cells.PLAIN, 0), CELL)
_NUMPY = np.ndarray, np.generic


class _Watched(Generic[T]):
    """An attribute of a node that notices when it really changes, so no caller has to say so."""

    def __init__(self, *shapes: tuple[int, ...], optional: bool = False) -> None:
        self._shapes, self._optional = shapes, optional

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, node: "Node", owner: type) -> T:
        value: T = node._values[self._name]
        return value

    def __set__(self, node: "Node", value: T) -> None:
        plain: Any = value.tolist() if isinstance(value, _NUMPY) else value
        if isinstance(plain, list):  # copied, or a later edit in place would go unseen
            plain = tuple(plain)
        absent = plain is None and self._optional
        if not absent and arguments.finite(self._name, plain).shape not in self._shapes:
            shapes = " or ".join(map(str, self._shapes))
            raise PvzError(f"{self._name} must have shape {shapes}, not {value!r}")
        if self._name not in node._values or node._values[self._name] != plain:
            node._values[self._name] = plain
            node._moved()


class Node:
    """Sprites and child nodes that move, fade, hide and are clipped together.

    Children are drawn by `z`, then in the order added; those below 0 go behind the node's own
    sprites. `clip` is `(left, top, right, bottom)` in the node's own coordinates; under a rotation,
    its bounding box on the screen applies.
    """

    position = _Watched[Sequence[float]]((2,))
    rotation = _Watched[float](())
    scale = _Watched[float | Sequence[float]]((), (2,))
    opacity = _Watched[float](())
    visible = _Watched[bool](())
    z = _Watched[float](())
    clip = _Watched[Sequence[float] | None]((4,), optional=True)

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
        self._values: dict[str, Any] = {}
        self._parent: Node | None = None
        self._children: list[Node] = []
        self._painting: tuple[Callable[..., object], tuple[object, ...]] | None = None
        self._queue: RenderQueue | None = None
        self._own, self._volatile = _EMPTY, False
        self._subtree: Array | None = None  # in this node's coordinates
        self._placed: Array | None = None  # in the parent's
        self.position, self.rotation, self.scale = position, rotation, scale
        self.opacity, self.visible, self.z, self.clip = opacity, visible, z, clip

    def add(self, child: "Node") -> "Node":
        """Adopt `child`, and return it."""
        if arguments.instance("child", child, Node) in self._ancestry():
            raise PvzError("child is this node or one of its ancestors")
        child.remove()
        child._parent = self
        self._children.append(child)
        self._changed()
        return child

    def remove(self) -> None:
        """Leave the parent."""
        if self._parent:
            self._parent._children.remove(self)
            self._parent._changed()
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
        scale_x, scale_y = self._scales()
        return (upright.real / scale_x, upright.imag / scale_y) if scale_x and scale_y else (np.nan, np.nan)

    def draw(self, queue: RenderQueue, *, layer: int = Layer.WORLD, z: float = 0) -> None:
        """Submit the subtree, whole and in its own order, at one layer and z."""
        arguments.instance("queue", queue, RenderQueue)._add_table(self._sprites(), layer, z)

    def _run(self, painter: Callable[..., object], inputs: tuple[object, ...]) -> None:
        queue = self._queue = self._queue or RenderQueue()
        queue.clear()
        painter(queue, *inputs)
        if queue._materials or queue._commands:
            raise PvzError(
                "a node holds plain sprites only; submit materials and commands to the frame's queue"
            )
        self._painting, self._own = (painter, inputs), queue._ordered()[0].copy()
        self._changed()

    def _ancestry(self) -> Iterator["Node"]:
        node: Node | None = self
        while node:
            yield node
            node = node._parent

    def _changed(self) -> None:
        for node in self._ancestry():
            node._subtree = node._placed = None

    def _moved(self) -> None:
        self._placed = None
        if self._parent:
            self._parent._changed()

    def _scales(self) -> tuple[float, float]:
        scale = self.scale
        return (scale[0], scale[1]) if isinstance(scale, Sequence) else (scale, scale)

    def _sprites(self) -> Array:
        if self._placed is None:
            if not self.visible or self.opacity <= 0:
                return _EMPTY
            if self._subtree is None:
                self._subtree = self._join()
            self._placed = self._place(self._subtree)
        return self._placed

    def _join(self) -> Array:
        children = sorted(self._children, key=lambda child: child.z)
        tables = [child._sprites() for child in children]
        tables.insert(sum(child.z < 0 for child in children), self._own)
        tables = [table for table in tables if table.size]
        if len(tables) < 2:
            return tables[0] if tables else _EMPTY
        depth = max(map(len, tables))
        return np.concatenate([cells.deepened(table, depth) for table in tables], axis=1)

    def _place(self, table: Array) -> Array:
        offset, turn = complex(*self.position), arguments.direction(self.rotation)
        scale_x, scale_y = self._scales()
        axis_x, axis_y = turn * float(scale_x), turn * 1j * float(scale_y)
        depth = cells.CLIPPED if self.clip else cells.TINTED if self.opacity < 1 else cells.PLAIN
        if (offset, axis_x, axis_y, depth) == (0, 1, 1j, cells.PLAIN):
            return table
        table = table.copy() if len(table) >= depth else cells.deepened(table, depth)
        points = table.view(POINT)
        if (axis_x, axis_y) != (1, 1j):
            points[: cells.IMAGE] = cells.mapped(points[: cells.IMAGE], axis_x, axis_y)
        points[cells.POSITION] += offset
        if self.opacity < 1:
            points[cells.BLUE_ALPHA].imag *= float(self.opacity)
        if len(table) == cells.CLIPPED:
            _place_clips(points[cells.CLIP_LOW :], self.clip, offset, axis_x, axis_y)
        return table


def _place_clips(
    clips: Array, own: Sequence[float] | None, offset: complex, axis_x: complex, axis_y: complex
) -> None:
    low, high = cells.pairs(clips[0]), cells.pairs(clips[1])
    if own:
        np.maximum(low, own[:2], out=low, casting="unsafe")
        np.minimum(high, own[2:], out=high, casting="unsafe")
    bounded = np.flatnonzero((clips != cells.DEFAULTS[cells.CLIP_LOW :].view(POINT)).any(axis=0))
    first, last = clips[:, bounded].astype(complex)
    corners = np.stack([first, last, first.real + 1j * last.imag, last.real + 1j * first.imag])
    corners = (cells.mapped(corners, axis_x, axis_y) + offset).astype(POINT, order="C").view(FLOAT)
    empty = (first.real >= last.real) | (first.imag >= last.imag)
    clips[0, bounded] = corners.min(axis=0).view(POINT)
    clips[1, bounded] = np.where(empty, clips[0, bounded], corners.max(axis=0).view(POINT))
