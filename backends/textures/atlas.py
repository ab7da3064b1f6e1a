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
PADDING = 2  # edge pixels are repeated this far, so that the filter never reaches a neighbour
BACKDROP_PIXELS = 640 * 480
FILL = 0.75  # the share of a page that a fresh packing can be counted on to use


class _Content:
    """Pixels as a key. A sum and a sample hash far faster than all of them would."""

    def __init__(self, pixels: Pixels) -> None:
        self._pixels = pixels
        texels = pixels.view(np.uint32).reshape(-1)
        self._hash = hash(
            (pixels.shape, int(texels.sum(dtype=np.uint32)), texels[:: len(texels) // 256 | 1].tobytes())
        )

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Content) and np.array_equal(self._pixels, other._pixels)


@dataclass(eq=False)
class _Entry:
    """One stored picture, shared by every image with its pixels."""

    key: object
    box: Box
    opaque: bool
    images: dict[int, Stored] = field(default_factory=dict)
    sheet: int | None = None
    at: tuple[int, int] = (0, 0)  # of the rectangle that it takes, padding included
    taken: Size = (0, 0)
    padding: int = 0
    squared_error: float = 0


class Atlas(Regions):
    def __init__(self, state: GLState, off: frozenset[str], compress: bool) -> None:
        super().__init__(state)
        self._off = off
        self._sheet_class = sheet_class(state, compress)
        self._side = min(PAGE_SIDE, state.device.capabilities.max_texture_size)
        self._sheets: dict[int, Sheet] = {}
        self._pages: dict[int, Packer] = {}  # the sheets that are shared
        self._entries: dict[object, _Entry] = {}
        self._entry_of: dict[int, _Entry] = {}
        self._freed_area = 0  # since the pages were last packed afresh

    def use(self) -> TextureUse:
        plain = super().use()
        stored = plain.bytes * self._sheet_class.bytes_a_pixel // 4
        samples = 4 * sum(math.prod(entry.taken) for entry in self._entries.values())
        error = math.sqrt(sum(entry.squared_error for entry in self._entries.values()) / max(1, samples))
        format = next((texture.format for texture in self.textures.values()), "RGBA")
        return TextureUse(format, plain.textures, stored, plain.bytes - stored, error)

    def _add(self, images: dict[int, Stored]) -> None:
        entries = dict.fromkeys(self._enter(slot, image) for slot, image in images.items())
        self._place_all(list(entries))
        if self._worth_compacting():
            paged = [entry for entry in self._entries.values() if entry.sheet in self._pages]
            self._pages = {index: Packer(self._side) for index in self._pages}
            self._freed_area = 0
            for entry in paged:
                entry.sheet = None
            self._place_all(paged)
        for index, page in list(self._pages.items()):
            if page.empty and len(self._pages) > 1:
                self._drop_sheet(index)
        for sheet in self._sheets.values():
            sheet.flush()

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

    def _enter(self, slot: int, image: Stored) -> _Entry:
        if slot in self._entry_of:  # left over from an upload that ran out of memory
            self._remove(slot)
        key = image.id if "sharing" in self._off else _Content(image.pixels)
        if key not in self._entries:
            self._entries[key] = _Entry(key, image.whole if "trim" in self._off else image.box, image.opaque)
        entry = self._entry_of[slot] = self._entries[key]
        entry.images[slot] = image
        return entry

    def _place_all(self, entries: list[_Entry]) -> None:
        for entry in sorted(entries, key=lambda entry: entry.box[1] - entry.box[3]):  # tallest first
            if entry.sheet is None:
                self._place(entry)
            assert entry.sheet is not None
            at = entry.at[0] + entry.padding, entry.at[1] + entry.padding
            for slot, image in entry.images.items():
                self._record(slot, image, entry.box, entry.sheet, at)

    def _place(self, entry: _Entry) -> None:
        left, top, right, bottom = entry.box
        width, height = right - left, bottom - top
        entry.padding, entry.taken = PADDING, self._aligned(width + 2 * PADDING, height + 2 * PADDING)
        # A large image only pushes small ones onto a second page; a backdrop is drawn apart anyway.
        is_backdrop = entry.opaque and width * height >= BACKDROP_PIXELS
        if is_backdrop or max(entry.taken) > self._side or math.prod(entry.taken) > self._side**2 / 3:
            entry.padding, entry.taken = 0, self._aligned(width, height)
            sheet, entry.at = self._new_sheet(entry.taken), (0, 0)
        else:
            sheet, entry.at = self._find_room(entry.taken)
        entry.sheet = sheet
        pixels = premultiplied(next(iter(entry.images.values())).pixels[top:bottom, left:right])
        padded = _extended(pixels, entry.padding, entry.taken)
        entry.squared_error = self._sheets[sheet].write(*entry.at, padded)

    def _find_room(self, size: Size) -> tuple[int, tuple[int, int]]:
        for index, page in self._pages.items():
            if at := page.place(*size):
                return index, at
        self._pages[self._new_sheet((self._side, self._side))] = Packer(self._side)
        return self._find_room(size)

    def _worth_compacting(self) -> bool:
        # Without a fair amount freed since, packing again would give the same pages as last time.
        if "compaction" in self._off or self._freed_area < self._side**2 / 4:
            return False
        area = sum(math.prod(entry.taken) for entry in self._entries.values() if entry.sheet in self._pages)
        return sum(not page.empty for page in self._pages.values()) > math.ceil(area / FILL / self._side**2)

    def _aligned(self, width: int, height: int) -> Size:
        step = self._sheet_class.alignment
        return width + -width % step, height + -height % step

    def _new_sheet(self, size: Size) -> int:
        index = next(index for index in itertools.count() if index not in self._sheets)
        self._sheets[index] = self._sheet_class(self._state, size)
        self.textures[index] = self._sheets[index].texture
        return index

    def _drop_sheet(self, index: int) -> None:
        del self._sheets[index]
        self._pages.pop(index, None)
        self._state.delete(self.textures.pop(index))


def _extended(pixels: Pixels, padding: int, size: Size) -> Pixels:
    """`pixels` with their edges repeated out to `size`."""
    texels = np.ascontiguousarray(pixels).view(np.uint32)
    rows, columns = (np.arange(-padding, side - padding) for side in size[::-1])
    return texels.take(rows, axis=0, mode="clip").take(columns, axis=1, mode="clip").view(np.uint8)
