"""A queue frozen in drawing order: what a backend is asked to draw. docs/backends.md describes it.

Every array is read-only and has an entry for each sprite. A complex number is `x + y * 1j`.
"""

import itertools
from functools import cached_property
from typing import NamedTuple

import numpy as np

from pvz.core import cells, mipmaps, viewing
from pvz.core.camera import View
from pvz.core.cells import CELL, FLOAT, ID, POINT, Array, Size
from pvz.core.images import Images, frozen
from pvz.core.materials import MaterialState
from pvz.core.queue import Blend, RenderQueue

_serials = itertools.count()


class Clipped(NamedTuple):
    """The sprites that were given a clip."""

    sprites: Array  # their indices
    boxes: Array  # (k, 4): left, top, right and bottom, in whole pixels within the framebuffer


class Looks:
    """All about a frame's sprites but where they are, as views of the queue's own rows.

    It is handed on from frame to frame while it stays the same, so `is` tells a backend that
    whatever it derived from the last one still holds.
    """

    def __init__(self, data: bytes, depth: int, images: Images, viewed: bool = False) -> None:
        self._data, self._depth = data, depth
        count = len(data) // (CELL.itemsize * (depth - cells.IMAGE))
        self.ids: Array = np.ndarray(count, ID, data)
        self.views: Array | None = None  # 1 + the index in `frame.views`, or 0
        if viewed:
            self.ids, self.views = map(frozen, viewing.split(self.ids))
        self.slots = images._slots_of(self.ids)
        self.measures = images.measures  # by slot
        rows = self._rows = np.ndarray((depth - cells.IMAGE, count), POINT, data)
        self.anchors: Array = rows[cells.ANCHOR - cells.IMAGE]
        # Each pair of rows is None while no sprite uses it.
        self.tints: Array | None = None  # red and green; blue and opacity
        self.styles: Array | None = None  # grey and flash; blend and 1 + the index of the material, or 0
        self.clips: Array | None = None  # the top left corner; the bottom right, in units
        if depth >= cells.TINTED:
            self.tints = rows[cells.RED_GREEN - cells.IMAGE : cells.TINTED - cells.IMAGE]
        if depth >= cells.STYLED:
            self.styles = rows[cells.EFFECTS - cells.IMAGE : cells.STYLED - cells.IMAGE]
        if depth >= cells.CLIPPED:
            self.clips = rows[cells.CLIP_LOW - cells.IMAGE : cells.CLIPPED - cells.IMAGE]
        self._quadruples: dict[int, Array] = {}
        self._clipped: tuple[object, Clipped] | None = None

    @property
    def _table(self) -> Array:
        return self._rows.view(CELL)

    @cached_property
    def _nearest(self) -> Array | None:
        """Which sprites have no filter, if any."""
        nearest = self.measures.nearest.take(self.slots)
        return nearest if nearest.any() else None

    @cached_property
    def _growth(self) -> Array | None:
        """For `viewing.through`. Only sprites that look the same when drawn twice may overlap."""
        grows = self.measures.cutout.take(self.slots)
        if self.tints is not None:
            grows &= self.tints[1].imag >= 1
        if self.styles is not None:
            grows &= self.styles[1] == Blend.NORMAL.value
        if not grows.any():
            return None
        shares = (1 / self.measures.sizes.take(self.slots).view(FLOAT)).view(POINT)
        return np.array([shares * grows, (self.anchors - POINT.type(0.5 + 0.5j)) * grows])

    @cached_property
    def _nudged(self) -> tuple[Array, Array | None] | None:
        """1 for each sprite of pixel art that gets no nudge from a view; and their growth."""
        nudged = self._nearest
        if nudged is not None and self.views is not None:
            nudged = nudged & (self.views == 0)
        if nudged is None or not nudged.any():
            return None
        return nudged.astype(np.int64), None if self._growth is None else self._growth * nudged

    @cached_property
    def _viewed_growth(self) -> Array | None:
        return (
            self._growth
            if self._growth is None or self._nudged is None
            else self._growth * (self._nudged[0] == 0)
        )

    @cached_property
    def _multiplies(self) -> bool:
        return self.styles is not None and 1 in (self.styles[1].real == Blend.MULTIPLY.value).tobytes()

    def _columns(self, first: int) -> Array:
        """Two rows of cells as `(n, 4)` floats, or their defaults."""
        if first not in self._quadruples:
            if first < self._depth:
                rows: Array = self._table[first - cells.IMAGE :][:2]
            else:
                rows = cells.DEFAULTS[first : first + 2].repeat(len(self.ids), axis=1)
            self._quadruples[first] = frozen(cells.quadruples(rows))
        return self._quadruples[first]

    def _clipped_in(self, size: Size, scale: tuple[float, float]) -> Clipped:
        if self._clipped is None or self._clipped[0] != (size, scale):
            unclipped = cells.DEFAULTS[cells.CLIP_LOW :]
            rows = unclipped if self.clips is None else self.clips.view(CELL)
            sprites = np.logical_or.reduce(rows != unclipped).nonzero()[0]
            edges = cells.quadruples(rows.take(sprites, 1)) * np.array(scale * 2)
            boxes = np.minimum(np.maximum(np.ceil(edges - 0.5), 0), size * 2).astype(np.int64)
            boxes[:, 2:] = np.maximum(boxes[:, 2:], boxes[:, :2])
            self._clipped = (size, scale), Clipped(frozen(sprites), frozen(boxes))
        return self._clipped[1]


class Frame:
    """One frame's sprites, in drawing order. Its positions count from the queue's `origin`."""

    def __init__(
        self,
        queue: RenderQueue,
        images: Images,
        units: tuple[float, float],
        size: Size,
        last: "Frame | None",
        origin: complex = 0,
    ) -> None:
        # As bytes, the cells are both a snapshot and comparable by memcmp.
        pose, looks = (b"", b"") if last is None else (last._pose_data, last.looks._data)
        pose, looks, self.interface_start = queue._snapshot(pose, looks)
        count, depth = queue._count, queue._depth
        self.origin = origin  # the point of the queue that is at the picture's top left corner
        self.image_store = images  # that the ids refer to
        self.units = units  # the picture's size in units
        self.size = size  # and in pixels
        self.scale = size[0] / units[0], size[1] / units[1]  # pixels to a unit
        self.views: tuple[View, ...] = ()  # its cameras, each at one parallax
        if queue._cameras and count:
            shift = viewing.nudge(self.scale) - origin
            self.views = tuple([viewing.framed(view, shift, units) for _, _, view in queue._cameras])
        if count and (origin or (self.views and depth == cells.CLIPPED)):
            pose, looks = viewing.from_corner(pose, looks, count, origin, self.views)
        if images._copies and count:
            pose, looks = mipmaps.picked(pose, looks, count, images, self.scale[0], self.views)
        if (
            last is not None
            and last.looks.measures is images.measures
            and bool(last.views) == bool(self.views)
            and (last.looks._depth, last.looks._data) == (depth, looks)
        ):
            self.looks: Looks = last.looks  # all but the pose
        else:
            self.looks = Looks(looks, depth, images, bool(self.views))
        self._pose_data: bytes = pose
        self.unviewed: Array = np.ndarray((cells.IMAGE, count), POINT, pose)  # `pose` before `views` apply
        if images._nearest and self.looks._nudged:
            (nudged, growth), nudge = self.looks._nudged, View(0, 1, viewing.nudge(self.scale))
            self.unviewed = frozen(viewing.through(self.unviewed, nudged, [nudge], growth, self.scale[0]))
        if not self.views:
            self.pose = self.unviewed
        self.canvases: tuple[
            tuple[int, int], ...
        ] = ()  # each that it shows: its id, and a count of its changes
        if images._revisions:
            self.canvases = tuple(each for each in images._revisions.items() if each[0] in self.looks.ids)
        self.materials: tuple[MaterialState, ...] = ()  # as they were
        if queue._materials:
            self.materials = tuple(material._state(origin) for material in queue._materials)
        self.commands = tuple(queue._ordered_commands()) if queue._commands else ()  # in drawing order
        self._serial: int = next(_serials)
        self._last_serial = None if last is None else last._serial

    def __len__(self) -> int:
        return len(self.looks.ids)

    @cached_property
    def pose(self) -> Array:
        """`(3, n)`: position, x axis and y axis, in units."""
        looks = self.looks
        assert looks.views is not None
        return frozen(
            viewing.through(self.unviewed, looks.views, self.views, looks._viewed_growth, self.scale[0])
        )

    @property
    def images(self) -> Array:
        """Ids."""
        return self.looks.ids

    @property
    def colors(self) -> Array:
        """`(n, 4)`: red, green, blue and opacity."""
        return self.looks._columns(cells.RED_GREEN)

    @property
    def greys(self) -> Array:
        """How far each sprite is mixed towards its luma."""
        return self.looks._columns(cells.EFFECTS)[:, 0]

    @property
    def flashes(self) -> Array:
        """How far each sprite is mixed towards white."""
        return self.looks._columns(cells.EFFECTS)[:, 1]

    @cached_property
    def blends(self) -> Array:
        """Each sprite's `Blend`."""
        return frozen(self.looks._columns(cells.EFFECTS)[:, 2].astype(np.int64))

    @property
    def clipped(self) -> Clipped:
        """The indices of the sprites that have a clip, and their rows of `clips`."""
        return self.looks._clipped_in(self.size, self.scale)

    @cached_property
    def clips(self) -> Array:
        """`(n, 4)`: left, top, right and bottom, in whole pixels of the framebuffer."""
        clips = np.zeros((len(self), 4), np.int64)
        clips[:, 2], clips[:, 3] = self.size
        clips[self.clipped.sprites] = self.clipped.boxes
        return frozen(clips)

    @cached_property
    def transforms(self) -> Array:
        """`(n, 2, 3)`: takes `(x, y, 1)` in the image's pixels to the framebuffer's."""
        looks, (position, axis_x, axis_y) = self.looks, self.pose
        sizes, densities = looks.measures.sizes.take(looks.slots), looks.measures.densities.take(looks.slots)
        anchors = (looks.anchors.view(FLOAT) * sizes.view(FLOAT)).view(POINT)
        columns = axis_x / densities, axis_y / densities, position - cells.mapped(anchors, axis_x, axis_y)
        transforms = np.empty((len(self), 2, 3), FLOAT)
        for at, column in enumerate(columns):
            np.multiply(column.real, self.scale[0], transforms[:, 0, at])
            np.multiply(column.imag, self.scale[1], transforms[:, 1, at])
        return frozen(transforms)

    def part(self, start: int, stop: int) -> "Frame":
        """Some of the sprites as a frame of their own, with no commands."""
        part = Frame.__new__(Frame)
        part.origin, part.image_store, part.materials = self.origin, self.image_store, self.materials
        part.units, part.size, part.scale = self.units, self.size, self.scale
        part._pose_data = b"".join(self.pose[:, start:stop])
        part.views, part.canvases = (), self.canvases
        part.pose = part.unviewed = np.frombuffer(part._pose_data, POINT).reshape(cells.IMAGE, -1)
        rows = self.looks.ids[start:stop].tobytes() + b"".join(self.looks._table[1:, start:stop])
        part.looks = Looks(rows, self.looks._depth, self.image_store)
        part.interface_start = min(max(self.interface_start - start, 0), len(part))
        part.commands, part._serial, part._last_serial = (), next(_serials), None
        return part

    def follows(self, other: "Frame") -> bool:
        """Whether `other` was the frame just before this one, and was drawn without an error."""
        return self._last_serial == other._serial

    def repeats(self, other: "Frame") -> bool:
        """Whether this frame is certain to give the same picture as `other`."""
        return (
            self.looks is other.looks
            and self._pose_data == other._pose_data
            and (self.size, self.units, self.materials) == (other.size, other.units, other.materials)
            and (self.views, self.canvases) == (other.views, other.canvases)
            and not (self.commands or other.commands)
        )
