"""An atlas that images join and leave between any two frames."""

import itertools
import math
from dataclasses import dataclass, field

import numpy as np

from pvz.backends.gl.state import GLState
from pvz.backends.textures.regions import Regions
from pvz.backends.textures.sheets import Sheet, sheet_class
from pvz.core.backend import TextureUse
from pvz.core.cells import Pixels, Size
from pvz.core.images import Box, Stored, premultiplied
from pvz.core.packing import Packer

PAGE_SIDE = 2048
MAX_SQUARES = 4  # that a page grows to
MOST_UPLOADED_AGAIN = 2048**2  # pixels, for a page to grow; more would stall the frame
PADDING = 2  # edge pixels are repeated this far, so that the filter never reaches a neighbour
BACKDROP_PIXELS = 640 * 480
FILL = 0.75  # the share of a page that a fresh packing can be counted on to use


class _Content:
    """Pixels as a key. A sum and a sample hash far faster than all of them would."""

    def __init__(self, pixels: Pixels) -> None:
        self.pixels = pixels
        texels = pixels.view(np.uint32).reshape(-1)
        self._hash = hash(
            (pixels.shape, int(texels.sum(dtype=np.uint32)), texels[:: len(texels) // 256 | 1].tobytes())
        )

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Content) and np.array_equal(self.pixels, other.pixels)


@dataclass(eq=False)
class _Entry:
    """One stored picture, shared by every image with its pixels."""

    key: object
    box: Box
    opaque: bool
    nearest: bool
    images: dict[int, Stored] = field(default_factory=dict)
    sheet: int | None = None
    at: tuple[int, int] = (0, 0)  # of the rectangle that it takes, padding included
    taken: Size = (0, 0)
    padding: int = 0
    written: bool = False
    squared_error: float = 0


class Atlas(Regions):
    def __init__(self, state: GLState, off: frozenset[str], compress: bool) -> None:
        super().__init__(state)
        self._off = off
        self._sheet_class = sheet_class(state, compress)
        found = state.device.capabilities
        self._side = min(PAGE_SIDE, found.max_texture_size)
        grows = found.costs.tall_pages and "units" not in off and not compress
        self._tallest = min(found.max_texture_size, MAX_SQUARES * self._side) if grows else self._side
        self._sizes: dict[int, Size] = {}  # that each sheet needs
        self._nearest: dict[int, bool] = {}  # a filter is a texture's, so each has sheets of its own
        self._sheets: dict[int, Sheet] = {}
        self._pages: dict[int, Packer] = {}  # the sheets that are shared
        self._settled: set[int] = set()  # those of them that hold too much to grow
        self._entries: dict[object, _Entry] = {}
        self._entry_of: dict[int, _Entry] = {}
        self._freed_area = 0  # since the pages were last packed afresh

    def use(self) -> TextureUse:
        plain = super().use()
        drawn_to = sum(4 * math.prod(canvas.texture.size) for canvas in self.canvases.values())
        stored = drawn_to + (plain.bytes - drawn_to) * self._sheet_class.bytes_a_pixel // 4
        samples = 4 * sum(math.prod(entry.taken) for entry in self._entries.values())
        error = math.sqrt(sum(entry.squared_error for entry in self._entries.values()) / max(1, samples))
        format = next((sheet.texture.format for sheet in self._sheets.values()), "RGBA")
        return TextureUse(format, plain.textures, stored, plain.bytes - stored, error)

    def _add(self, images: dict[int, Stored]) -> None:
        for slot, image in images.items():
            self._enter(slot, image)
        self._place_all()
        if self._worth_compacting():
            self._pages = {index: Packer(self._side) for index in self._pages}
            self._freed_area, self._settled = 0, set()
            for entry in self._entries.values():
                if entry.sheet in self._pages:
                    entry.sheet, entry.written = None, False
            self._place_all()
        for index, page in list(self._pages.items()):
            if page.empty and (len(self._pages) > 1 or page.size[1] > self._side):
                self._drop_sheet(index)
            else:
                self._sizes[index] = page.size
        self._fit_sheets()
        for entry in self._entries.values():
            if not entry.written:
                self._write(entry)
        for slot in images:  # those that share an entry which was written before
            if slot not in self._known:
                self._note(self._entry_of[slot], slot)
        for sheet in self._sheets.values():
            sheet.flush()
        self._settled = {
            index for index in self._pages if math.prod(self._sizes[index]) > MOST_UPLOADED_AGAIN
        }

    def _remove(self, slot: int) -> None:
        entry = self._entry_of.pop(slot)
        del entry.images[slot]
        if entry.images:
            return
        del self._entries[entry.key]
        if entry.sheet in self._pages:
            self._pages[entry.sheet].free(*entry.at, entry.taken[0])
            self._freed_area += math.prod(entry.taken)
        elif entry.sheet is not None:
            self._drop_sheet(entry.sheet)

    def _enter(self, slot: int, image: Stored) -> None:
        if slot in self._entry_of:  # left over from an upload that ran out of memory
            self._remove(slot)
        key = image.id if "sharing" in self._off else (_Content(image.pixels), image.nearest)
        if key not in self._entries:
            box = image.whole if "trim" in self._off else image.box
            self._entries[key] = _Entry(key, box, image.opaque, image.nearest)
        entry = self._entry_of[slot] = self._entries[key]
        entry.images[slot] = image

    def _place_all(self) -> None:
        unplaced = [entry for entry in self._entries.values() if entry.sheet is None]
        for entry in sorted(unplaced, key=lambda entry: entry.box[1] - entry.box[3]):  # tallest first
            self._place(entry)

    def _place(self, entry: _Entry) -> None:
        left, top, right, bottom = entry.box
        width, height = right - left, bottom - top
        entry.padding, entry.taken = PADDING, self._aligned(width + 2 * PADDING, height + 2 * PADDING)
        # A large image only pushes small ones onto a second page; a backdrop is drawn apart anyway.
        is_backdrop = entry.opaque and width * height >= BACKDROP_PIXELS
        if is_backdrop or max(entry.taken) > self._side or math.prod(entry.taken) > self._side**2 / 3:
            entry.padding, entry.taken = 0, self._aligned(width, height)
            entry.sheet, entry.at = self._new_sheet(entry.taken, entry.nearest), (0, 0)
        else:
            entry.sheet, entry.at = self._find_room(entry.taken, entry.nearest)

    def _find_room(self, size: Size, nearest: bool) -> tuple[int, tuple[int, int]]:
        for index, page in self._pages.items():
            if self._nearest[index] != nearest:
                continue
            # On a taller page, coordinates are too coarse to choose texels by.
            grows = not (nearest or index in self._settled) and page.size[1] + self._side <= self._tallest
            if not (at := page.place(*size)) and grows:
                page.grow()
                at = page.place(*size)
            if at:
                return index, at
        self._pages[self._new_sheet((self._side, self._side), nearest)] = Packer(self._side)
        return self._find_room(size, nearest)

    def _fit_sheets(self) -> None:
        """Make the sheets that are missing, or whose pages have another size now."""
        for index, size in self._sizes.items():
            if index in self._sheets and self.textures[index].size == size:
                continue
            self._release(index)
            for entry in self._entries.values() if index in self._pages else ():
                entry.written &= entry.sheet != index
            self._sheets[index] = self._sheet_class(self._state, size)
            texture = self.textures[index] = self._sheets[index].texture
            for plane in (texture, texture.alpha or texture):
                plane.nearest = self._nearest[index]

    def _write(self, entry: _Entry) -> None:
        assert entry.sheet is not None
        left, top, right, bottom = entry.box
        pixels = premultiplied(next(iter(entry.images.values())).pixels[top:bottom, left:right])
        padded = _extended(pixels, entry.padding, entry.taken)
        entry.squared_error, entry.written = self._sheets[entry.sheet].write(*entry.at, padded), True
        for slot in entry.images:
            self._note(entry, slot)

    def _note(self, entry: _Entry, slot: int) -> None:
        assert entry.sheet is not None
        at = entry.at[0] + entry.padding, entry.at[1] + entry.padding
        self._record(slot, entry.images[slot], entry.box, entry.sheet, at)

    def _worth_compacting(self) -> bool:
        # Without a fair amount freed since, packing again would give the same pages as last time.
        if "compaction" in self._off or self._freed_area < self._side**2 / 4:
            return False
        area = sum(math.prod(entry.taken) for entry in self._entries.values() if entry.sheet in self._pages)
        squares = sum(page.size[1] // self._side for page in self._pages.values() if not page.empty)
        return squares > math.ceil(area / FILL / self._side**2)

    def _aligned(self, width: int, height: int) -> Size:
        step = self._sheet_class.alignment
        return width + -width % step, height + -height % step

    def _free_index(self, slot: int = 0) -> int:
        return next(
            index for index in itertools.count() if index not in self._sizes and index not in self.textures
        )

    def _new_sheet(self, size: Size, nearest: bool) -> int:
        index = self._free_index()
        self._sizes[index], self._nearest[index] = size, nearest
        return index

    def _drop_sheet(self, index: int) -> None:
        del self._sizes[index], self._nearest[index]
        self._pages.pop(index, None)
        self._settled.discard(index)
        self._release(index)

    def _release(self, index: int) -> None:
        if self._sheets.pop(index, None):
            self._state.delete(self.textures.pop(index))


def _extended(pixels: Pixels, padding: int, size: Size) -> Pixels:
    """`pixels` with their edges repeated out to `size`."""
    texels = np.ascontiguousarray(pixels).view(np.uint32)
    rows, columns = (np.arange(-padding, side - padding) for side in size[::-1])
    return texels.take(rows, axis=0, mode="clip").take(columns, axis=1, mode="clip").view(np.uint8)
