"""The images that a renderer can draw, kept as they were added so that any backend can take them."""

from collections.abc import Callable, Iterator, Sequence
from numbers import Integral, Real
from typing import NamedTuple, TypeAlias

import numpy as np

from pvz.core import compiled
from pvz.core.cells import FLOAT, INDEX, MAX_SIDE, POINT, Array, Pixels, Size
from pvz.core.errors import PvzError, unknown_name

FILTERS = ("linear", "nearest", "mipmap")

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
    nearest: bool = False  # whether it is sampled without a filter
    canvas: bool = (
        False  # whether it is drawn into; its `pixels` then stay clear, as the backend has the true ones
    )
    copies: int = 0  # how many of the next ids are its pre-shrunk copies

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
    nearest: Array
    cutout: Array  # nearest, and each pixel is either clear or opaque
    copies: Array


class Images:
    """Images by id. Ids are never reused; the *slots* that index per-image tables are."""

    def __init__(self) -> None:
        self._max_side = MAX_SIDE
        self._before_change: Callable[[], object] = lambda: None
        self.version = 0  # rises whenever an image is added or removed
        self._slots: list[Stored | None] = []
        self._free_slots: list[int] = []
        self._slot_of = np.full(256, -1, np.intp)
        self._table = Measures(
            *(np.zeros(0, kind) for kind in [POINT] * 3 + [FLOAT] * 2 + [bool] * 3 + [int])
        )
        self._measures: Measures | None = None
        self._next_id = 1  # 0 is for the renderer's test draw, so ids agree between renderers
        self._copies: set[int] = set()  # the ids of the pre-shrunk ones
        self._nearest: set[int] = set()
        self._revisions: dict[int, int] = {}  # how often each canvas has been drawn into

    def add(self, pixels: Pixels, *, density: float = 1, name: str = "", filter: str = "linear") -> int:
        """Copy `(height, width, 4)` uint8 pixels with straight alpha; `density` is pixels to a unit.

        `filter` is "linear", "nearest" for pixel art, or "mipmap" for what is drawn much smaller.
        The analyser calls the image by its `name`.
        """
        if not isinstance(pixels, np.ndarray) or pixels.dtype != np.uint8:
            found = pixels.dtype if isinstance(pixels, np.ndarray) else type(pixels).__name__
            raise PvzError(f"pixels must be a numpy array of uint8, not {found}")
        if pixels.ndim != 3 or pixels.shape[2] != 4 or not pixels.size:
            raise PvzError(f"pixels must have shape (height, width, 4), not {pixels.shape}")
        self._check_size("pixels", (pixels.shape[1], pixels.shape[0]))
        self._check_density(density)
        self._check_filter(filter, FILTERS)
        id, copies = self._next_id, list(_halvings(pixels)) if filter == "mipmap" else []
        self._store(id, pixels, float(density), str(name), filter == "nearest", len(copies))
        for level, copy in enumerate(copies, 1):
            self._store(id + level, copy, float(density) / 2**level, f"{self.name(id)} at 1/{2**level}")
            self._copies.add(id + level)
        return id

    def remove(self, id: int) -> None:
        """Free an image. Its id is never used again."""
        image = self.stored(id)
        if image.id in self._copies:
            raise PvzError(f"image {id!r} is not an id from images.add")
        self._before_change()
        for each in range(image.id, image.id + image.copies + 1):
            slot, self._slot_of[each] = self._slot(each), -1
            self._slots[slot] = None
            self._free_slots.append(slot)
            self._copies.discard(each)
        self._nearest.discard(image.id)
        self._revisions.pop(image.id, None)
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
        return iter(sorted({stored.id for stored in self._slots if stored} - self._copies))

    def __len__(self) -> int:
        return len(self._slots) - len(self._free_slots) - len(self._copies)

    def _check_size(self, name: str, size: Size) -> None:
        if max(size) > self._max_side:
            raise PvzError(
                f"{name} makes an image of {size[0]}x{size[1]}, but the limit here is"
                f" {self._max_side} a side; split it or scale it down"
            )

    def _check_density(self, density: float) -> None:
        if not (isinstance(density, Real) and 1e-9 < float(density) < 1e9):
            raise PvzError(f"density must be a positive number, from 1e-9 to 1e9, not {density!r}")

    def _check_filter(self, filter: str, known: Sequence[str]) -> None:
        if not (isinstance(filter, str) and filter in known):
            raise PvzError(unknown_name("filter", str(filter), known))

    def _add_canvas(self, size: Size, density: float, name: str, filter: str) -> int:
        self._check_filter(filter, FILTERS[:2])
        id, clear = self._next_id, np.broadcast_to(np.uint8(0), (size[1], size[0], 4))
        self._enter(Stored(id, clear, density, name, (0, 0, *size), 1, False, filter == "nearest", True))
        self._revisions[id] = 0
        return id

    def _store(
        self, id: int, pixels: Pixels, density: float, name: str = "", nearest: bool = False, copies: int = 0
    ) -> None:
        copy = frozen(np.array(pixels, order="C"))
        self._enter(Stored(id, copy, density, name, *_coverage(copy), nearest, copies=copies))

    def _enter(self, image: Stored) -> None:
        self._before_change()
        id, self._next_id = image.id, max(self._next_id, image.id + 1)
        if image.nearest:
            self._nearest.add(id)
        if not self._free_slots:
            self._free_slots.append(len(self._slots))
            self._slots.append(None)
        if id + 1 >= len(self._slot_of):  # the last entry stays -1, to catch ids past the end
            self._slot_of = np.pad(self._slot_of, (0, len(self._slot_of)), constant_values=-1)
        self._slot_of[id] = slot = self._free_slots.pop()
        self._slots[slot] = image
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
        cutout = image.nearest and not image.canvas and not (image.pixels[..., 3] % 255).any()
        facts = image.density, image.peak, image.opaque, image.nearest, cutout, image.copies
        for column, value in zip(self._table, (*lengths, *facts), strict=True):
            column[slot] = value

    def _changed(self) -> None:
        self.version += 1
        self._measures = None

    def _slots_of(self, ids: Array) -> Array:
        if compiled.loops and (found := compiled.loops.slots(ids, self._slot_of)):
            return np.ndarray(len(ids), INDEX, found)
        slots = self._slot_of.take(ids, mode="clip")
        if len(slots) and slots.item(slots.argmin()) < 0:
            self._slot(int(ids[slots.argmin()]))
        return frozen(slots)


def frozen(array: Array) -> Array:
    array.setflags(write=False)
    return array


def _coverage(pixels: Pixels) -> tuple[Box, float, bool]:
    """The `box`, `peak` and `opaque` of `Stored`."""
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
    if words.min(initial=0xFFFFFFFF) >> 24 == 255:
        return words.view(np.uint8)
    if compiled.loops and np.little_endian:
        out = np.empty_like(words)
        compiled.loops.premultiply(out.ravel(), words.ravel())
        return out.view(np.uint8)
    alpha = words >> 24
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


def _halvings(pixels: Pixels) -> Iterator[Pixels]:
    """Copies down to one pixel, each with sides of half the last one's, rounded up."""
    means: Array = premultiplied(pixels)
    while means.shape[:2] != (1, 1):
        means = _halved(_halved(means).swapaxes(0, 1)).swapaxes(0, 1)
        yield unpremultiplied(np.rint(means).astype(np.uint8))


def _halved(rows: Array) -> Array:
    """Each new row is the mean of the stretch that it covers, which for an odd count cuts through rows."""
    means, between = rows[::2].astype(FLOAT), rows[1::2]
    if len(between) == len(means):
        means += between
    else:
        later = (np.arange(1, len(means), dtype=FLOAT) / len(means))[:, None, None] * between
        means[:-1] += between - later
        means[1:] += later
    means *= len(means) / len(rows)
    return means


def unpremultiplied(pixels: Pixels) -> Pixels:
    """The inverse of `premultiplied`. Light that was added to nothing gets enough alpha to hold it."""
    alpha = pixels.max(axis=2, keepdims=True).astype(np.uint16)
    straight = (pixels * np.uint16(255) + alpha // 2) // np.maximum(alpha, 1)
    straight[..., 3:] = alpha
    result: Pixels = straight.astype(np.uint8)
    return result
