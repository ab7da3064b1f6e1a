"""The images that a renderer can draw, kept as they were added so that any backend can take them."""

from collections.abc import Callable, Iterator, Sequence
from numbers import Integral, Real
from typing import NamedTuple, TypeAlias

import numpy as np

from pvz.core.cells import FLOAT, POINT, Array, Pixels, Size
from pvz.core.errors import PvzError

MAX_SIDE = 16384

Box: TypeAlias = tuple[int, int, int, int]  # left, top, right and bottom, in pixels


class Stored(NamedTuple):
    """An image as it was added."""

    id: int
    pixels: Pixels
    density: float
    name: str
    box: Box  # round all that shows, with one clear texel on each side for the filter
    peak: float  # the highest alpha, from 0 to 1
    opaque: bool  # in every pixel

    @property
    def whole(self) -> Box:
        return 0, 0, self.pixels.shape[1], self.pixels.shape[0]


class Measures(NamedTuple):
    """Read-only arrays with an entry for each slot. A complex number is `x + y * 1j`, in units."""

    sizes: Array  # complex
    corners: Array  # complex: the top left of `Stored.box`
    extents: Array  # complex: its size
    densities: Array
    peaks: Array
    opaque: Array


class Images:
    """Images by id. Ids are never reused; the *slots* that index per-image tables are."""

    def __init__(self) -> None:
        self._max_side = MAX_SIDE
        self._before_change: Callable[[], object] = lambda: None
        self.version = 0  # rises whenever an image is added or removed
        self._slots: list[Stored | None] = []
        self._free_slots: list[int] = []
        self._slot_of = np.full(256, -1, np.intp)
        self._table = Measures(*(np.zeros(0, kind) for kind in (POINT, POINT, POINT, FLOAT, FLOAT, bool)))
        self._measures: Measures | None = None
        self._next_id = 1  # 0 is for the renderer's test draw, so ids agree between renderers

    def add(self, pixels: Pixels, *, density: float = 1, name: str = "") -> int:
        """Copy `(height, width, 4)` uint8 pixels with straight alpha; `density` is pixels to a unit.

        The analyser calls the image by its `name`.
        """
        if not isinstance(pixels, np.ndarray) or pixels.dtype != np.uint8:
            found = pixels.dtype if isinstance(pixels, np.ndarray) else type(pixels).__name__
            raise PvzError(f"pixels must be a numpy array of uint8, not {found}")
        if pixels.ndim != 3 or pixels.shape[2] != 4 or not pixels.size:
            raise PvzError(f"pixels must have shape (height, width, 4), not {pixels.shape}")
        self._check_size("pixels", (pixels.shape[1], pixels.shape[0]))
        self._check_density(density)
        self._store(self._next_id, pixels, float(density), str(name))
        self._next_id += 1
        return self._next_id - 1

    def remove(self, id: int) -> None:
        """Free an image. Its id is never used again."""
        slot = self._slot(id)
        self._before_change()
        self._slots[slot] = None
        self._free_slots.append(slot)
        self._slot_of[int(id)] = -1
        self._changed()

    def name(self, id: int) -> str:
        """What the analyser calls an image."""
        return self.stored(id).name or f"image {id}"

    def stored(self, id: int) -> Stored:
        """An image with all that is known about it, for a backend."""
        stored = self._slots[self._slot(id)]
        assert stored
        return stored

    @property
    def slots(self) -> Sequence[Stored | None]:
        """The image in each slot, or None where it is free."""
        return self._slots

    @property
    def measures(self) -> Measures:
        """A snapshot, so that a frame keeps its shape after its images have gone."""
        if self._measures is None:
            self._measures = Measures(*(frozen(column.copy()) for column in self._table))
        return self._measures

    def __getitem__(self, id: int) -> Pixels:
        return self.stored(id).pixels

    def __contains__(self, id: object) -> bool:
        return isinstance(id, Integral) and 0 <= int(id) < self._next_id and self._slot_of[int(id)] >= 0

    def __iter__(self) -> Iterator[int]:
        return iter(sorted(stored.id for stored in self._slots if stored))

    def __len__(self) -> int:
        return len(self._slots) - len(self._free_slots)

    def _check_size(self, name: str, size: Size) -> None:
        if max(size) > self._max_side:
            raise PvzError(
                f"{name} makes an image of {size[0]}x{size[1]}, but the limit here is"
                f" {self._max_side} a side; split it or scale it down"
            )

    def _check_density(self, density: float) -> None:
        if not (isinstance(density, Real) and 1e-9 < float(density) < 1e9):
            raise PvzError(f"density must be a positive number, from 1e-9 to 1e9, not {density!r}")

    def _store(self, id: int, pixels: Pixels, density: float, name: str = "") -> None:
        self._before_change()
        copy = frozen(np.array(pixels, order="C"))
        if not self._free_slots:
            self._free_slots.append(len(self._slots))
            self._slots.append(None)
        if id + 1 >= len(self._slot_of):  # the last entry stays -1, to catch ids past the end
            self._slot_of = np.pad(self._slot_of, (0, len(self._slot_of)), constant_values=-1)
        self._slot_of[id] = slot = self._free_slots.pop()
        self._slots[slot] = image = Stored(id, copy, density, name, *_coverage(copy))
        self._measure(slot, image)
        self._changed()

    def _slot(self, id: int) -> int:
        if id not in self:
            was_added = isinstance(id, Integral) and 0 < id < self._next_id
            raise PvzError(
                f"image {id} was removed" if was_added else f"image {id!r} is not an id from images.add"
            )
        return int(self._slot_of[int(id)])

    def _measure(self, slot: int, image: Stored) -> None:
        if slot >= len(self._table.sizes):
            self._table = Measures(*(np.pad(column, (0, slot + 16)) for column in self._table))
        low, high = complex(*image.box[:2]), complex(*image.box[2:])
        lengths = (length / image.density for length in (complex(*image.whole[2:]), low, high - low))
        for column, value in zip(
            self._table, (*lengths, image.density, image.peak, image.opaque), strict=True
        ):
            column[slot] = value

    def _changed(self) -> None:
        self.version += 1
        self._measures = None

    def _slots_of(self, ids: Array) -> Array:
        slots = self._slot_of.take(ids, mode="clip")
        if len(slots) and slots.item(slots.argmin()) < 0:
            self._slot(int(ids[slots.argmin()]))
        return frozen(slots)


def frozen(array: Array) -> Array:
    array.setflags(write=False)
    return array


def _coverage(pixels: Pixels) -> tuple[Box, float, bool]:
    """The last three fields of `Stored`."""
    height, width = pixels.shape[:2]
    texels = pixels.view("<u4")[..., 0]  # alpha is the top byte, so the greatest texel has the most
    if texels.min() >> 24 == 255:
        return (0, 0, width, height), 1, True
    column_peaks = texels.max(axis=0) >> 24
    columns, rows = column_peaks.nonzero()[0], (texels.max(axis=1) >> 24).nonzero()[0]
    if not len(rows):
        return (0, 0, 1, 1), 0, False
    left, top, right, bottom = int(columns[0]) - 1, int(rows[0]) - 1, int(columns[-1]) + 2, int(rows[-1]) + 2
    box = max(0, left), max(0, top), min(width, right), min(height, bottom)
    return box, int(column_peaks.max()) / 255, False


def premultiplied(pixels: Pixels) -> Pixels:
    """Rounded to the nearest. Red and blue are multiplied together, as two halves of one word."""
    words = np.ascontiguousarray(pixels).view("<u4")
    alpha = words >> 24
    if alpha.min(initial=255) == 255:
        return words.view(np.uint8)
    red_blue, green = (words & 0xFF00FF) * alpha + 0x800080, (words >> 8 & 0xFF) * alpha + 0x80
    red_blue += red_blue >> 8 & 0xFF00FF
    green += green >> 8
    result: Pixels = (red_blue >> 8 & 0xFF00FF | green & 0xFF00 | alpha << 24).view(np.uint8)
    return result


def shrunk(pixels: Pixels, factor: int) -> Pixels:
    """Each square of `factor` pixels as their mean, weighted by alpha."""
    if factor == 1:
        return pixels
    sums: Array = premultiplied(pixels)
    for axis in (0, 1):
        starts = np.arange(0, pixels.shape[axis], factor)
        counts = np.diff(starts, append=pixels.shape[axis]).reshape(-1, *[1] * (2 - axis))
        sums = np.add.reduceat(sums, starts, axis, np.float32) / counts
    return unpremultiplied(np.rint(sums).astype(np.uint8))


def unpremultiplied(pixels: Pixels) -> Pixels:
    """The inverse of `premultiplied`. Light that was added to nothing gets enough alpha to hold it."""
    alpha = pixels.max(axis=2, keepdims=True).astype(np.uint16)
    straight = (pixels * np.uint16(255) + alpha // 2) // np.maximum(alpha, 1)
    straight[..., 3:] = alpha
    result: Pixels = straight.astype(np.uint8)
    return result
