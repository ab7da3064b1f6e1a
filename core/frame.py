"""A queue frozen in drawing order: what a backend is asked to draw."""

from functools import cached_property

import numpy as np

from pvz.core import cells
from pvz.core.cells import CELL, FLOAT, POINT, Array, Size
from pvz.core.images import Images
from pvz.core.materials import Material
from pvz.core.queue import RenderQueue


class Looks:
    """All about a frame's sprites but where they are.

    It is handed on from frame to frame while it stays the same, so `is` tells a backend that
    whatever it derived from the last one still holds.
    """

    def __init__(self, data: bytes, depth: int, images: Images) -> None:
        self.data, self.depth = data, depth
        self.images_version = images._version
        self._table = np.frombuffer(data, CELL).reshape(depth - cells.IMAGE, -1)
        self.ids = self._table[0].view(np.int64)
        self.slots = images._slots_of(self.ids)

    def rows(self, first: int, count: int = 1) -> Array:
        """Rows of cells, by their numbers in `cells`; defaults if the frame is not that deep."""
        if first >= self.depth:
            return cells.DEFAULTS[first : first + count].repeat(len(self.ids), axis=1)
        return self._table[first - cells.IMAGE :][:count]


class Frame:
    """The public attributes are arrays with an entry for each sprite, computed on demand."""

    def __init__(
        self, queue: RenderQueue, images: Images, units: tuple[float, float], size: Size, last: "Frame | None"
    ) -> None:
        table, self._interface_start = queue._ordered()
        self._images, self._units, self._size = images, units, size
        self._scale = size[0] / units[0], size[1] / units[1]
        # As bytes, the cells are both a snapshot and comparable by memcmp.
        self._pose_data = table[: cells.IMAGE].tobytes()
        self._pose = np.ndarray((cells.IMAGE, table.shape[1]), POINT, self._pose_data)
        looks = table[cells.IMAGE :].tobytes()
        if (
            last is not None
            and (last._looks.depth, last._looks.images_version) == (len(table), images._version)
            and last._looks.data == looks
        ):
            self._looks: Looks = last._looks
        else:
            self._looks = Looks(looks, len(table), images)
        self._materials = tuple(map(Material._state, queue._materials))
        self._commands = queue._ordered_commands() if queue._commands else []

    def __len__(self) -> int:
        return len(self._looks.ids)

    @property
    def images(self) -> Array:
        ids: Array = self._looks.ids
        return ids

    @cached_property
    def colors(self) -> Array:
        return cells.quadruples(self._looks.rows(cells.RED_GREEN, 2))

    @cached_property
    def greys(self) -> Array:
        return cells.pairs(self._looks.rows(cells.EFFECTS)[0])[:, 0]

    @cached_property
    def flashes(self) -> Array:
        return cells.pairs(self._looks.rows(cells.EFFECTS)[0])[:, 1]

    @cached_property
    def blends(self) -> Array:
        return cells.pairs(self._looks.rows(cells.STYLE)[0])[:, 0].astype(np.int64)

    @cached_property
    def clips(self) -> Array:
        """`(n, 4)`: left, top, right and bottom, in whole pixels of the framebuffer."""
        edges = cells.quadruples(self._looks.rows(cells.CLIP_LOW, 2)) * np.array(self._scale * 2)
        whole: Array = np.minimum(np.maximum(np.ceil(edges - 0.5), 0), self._size * 2).astype(np.int64)
        whole[:, 2:] = np.maximum(whole[:, 2:], whole[:, :2])
        return whole

    @cached_property
    def transforms(self) -> Array:
        """`(n, 2, 3)`: takes `(x, y, 1)` in the image's pixels to the framebuffer's."""
        ids, which = np.unique(self.images, return_inverse=True)
        stored = [self._images._stored(id) for id in ids.tolist()]
        facts = np.array([(*image.pixels.shape[:2], image.density) for image in stored]).reshape(-1, 3)
        height, width, density = facts[which].T
        anchor = self._looks.rows(cells.ANCHOR)[0].view(POINT)
        across, down = self._pose[cells.AXIS_X] / density, self._pose[cells.AXIS_Y] / density
        corner = self._pose[cells.POSITION] - across * anchor.real * width - down * anchor.imag * height
        columns = np.stack([across, down, corner], axis=1)
        scale_x, scale_y = self._scale
        return np.stack([columns.real * scale_x, columns.imag * scale_y], axis=1).astype(FLOAT)

    def _repeats(self, last: "Frame") -> bool:
        """Whether this frame is certain to give the same picture as `last`."""
        return (
            self._looks is last._looks
            and self._pose_data == last._pose_data
            and self._size == last._size
            and self._materials == last._materials
            and not (self._commands or last._commands)
        )
