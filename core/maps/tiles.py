"""A map's tilesets, and the images that it makes of them. A *gid* is a tile's number with its flips."""

from bisect import bisect_right
from dataclasses import dataclass, field
from itertools import accumulate
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from pvz.core.cells import Pixels
from pvz.core.errors import PvzError
from pvz.core.image_files import load_image
from pvz.core.images import Images
from pvz.core.sheets.grid import grid_of
from pvz.core.sheets.sheet import MAX_PIXELS

if TYPE_CHECKING:
    from pytiled_parser import Tileset

    from pvz.core.maps.elements import Element
    from pvz.core.maps.objects import MapObject

# On a hexagonal map, the third bit turns by 60 degrees instead, and the fourth by 120.
FLIP_X, FLIP_Y, DIAGONAL, THIRD_TURN = (1 << bit for bit in (31, 30, 29, 28))
NUMBER = THIRD_TURN - 1


@dataclass(eq=False)
class Tile:
    """One tile of a map's tilesets."""

    id: int  # its number in the whole map
    _tiles: "Tiles" = field(repr=False)
    _pixels: Pixels = field(repr=False)
    _name: str = field(repr=False)
    _tileset: "Tileset | None" = field(default=None, repr=False)
    _frames: list[int] = field(default_factory=list, repr=False)
    _ends: list[int] = field(default_factory=list, repr=False)  # the millisecond at which each frame is over
    kind: str = ""  # its class in Tiled
    properties: dict[str, Any] = field(default_factory=dict)  # its custom properties
    shapes: "tuple[MapObject, ...]" = ()  # from Tiled's collision editor, measured from its top left

    def image(self, seconds: float = 0) -> int:
        """The image that it shows at that time, to draw it as a sprite of your own."""
        return self._tiles.image(self._tiles.frame(self.id, seconds))


class Tiles:
    """Only the tiles in use become images. A flipped one gets its own, so that it is drawn upright."""

    def __init__(self, images: Images, filter: str, hexagonal: bool) -> None:
        self.images, self.filter, self.hexagonal = images, filter, hexagonal
        self.by_id: dict[int, Tile] = {}
        self._firsts: dict[Path, int] = {}
        self._pictures: dict[tuple[Path, str | None], Pixels] = {}
        self._added: dict[int, int] = {}

    def __getitem__(self, gid: int) -> Tile:
        if gid & NUMBER not in self.by_id:
            raise ValueError(f"tile {gid & NUMBER} is in no tileset; has a tileset's image become smaller?")
        return self.by_id[gid & NUMBER]

    def add_set(self, reference: "Element", first: int | None = None) -> int:
        """Without `first`, as for a template's, a set goes after all others unless it is there already."""
        from pvz.core.maps.objects import shapes_of

        element = reference.linked("source", "tileset") if "source" in reference.fields else reference
        file = element.file.resolve()
        if first is None and file in self._firsts:
            return self._firsts[file]
        first = self._firsts[file] = max(self.by_id, default=0) + 1 if first is None else first
        name = str(element.fields.get("name", ""))
        with element.reading(f"tileset {name!r}"):
            element.note_unknown("tileset")
            tileset, pictures = element.as_tileset(), {}
            if picture := element.image():
                size, gaps = (tileset.tile_width, tileset.tile_height), (tileset.margin, tileset.spacing)
                if min(size) <= 0 or min(gaps) < 0:
                    raise ValueError("a tile's size, the margin or the spacing is too small")
                grid = grid_of(str(picture[0]), self.load(picture), size, *gaps)
                pictures = dict(enumerate(cell for row in grid for cell in row))
            parsed, listed = tileset.tiles or {}, {int(each.fields["id"]): each for each in element.tiles()}
            for id, each in listed.items():
                each.note_unknown("tile")
                if own := each.image():
                    width, height = (int(each.fields.get(side, 0)) or None for side in ("width", "height"))
                    pictures[id] = self.load(own)[parsed[id].y :, parsed[id].x :][:height, :width]
            for id, pixels in pictures.items():
                tile = self.by_id[first + id] = Tile(first + id, self, pixels, f"{name}#{id}", tileset)
                if id in listed:
                    tile.kind, tile.properties = parsed[id].class_ or "", listed[id].properties()
                    tile.shapes, frames = shapes_of(listed[id], self), parsed[id].animation or []
                    tile._frames = [first + frame.tile_id for frame in frames]
                    tile._ends = list(accumulate(max(frame.duration, 0) for frame in frames))
        return first

    def add_picture(self, pixels: Pixels, name: str) -> int:
        """A tile of no set, such as an image layer's."""
        id = max(self.by_id, default=0) + 1
        self.by_id[id] = Tile(id, self, pixels, name)
        return id

    def prepare(self, gid: int) -> None:
        """Make its images now, so that no frame has to."""
        for id in self[gid]._frames or [gid & NUMBER]:
            self.image(gid & ~NUMBER | id)

    def frame(self, gid: int, seconds: float) -> int:
        tile = self[gid]
        if not tile._frames:
            return gid
        at = bisect_right(tile._ends, round(seconds * 1000) % tile._ends[-1]) if tile._ends[-1] else 0
        return gid & ~NUMBER | tile._frames[at]

    def image(self, gid: int) -> int:
        if gid not in self._added:
            pixels = self[gid]._pixels
            if gid & DIAGONAL and not self.hexagonal:
                pixels = pixels.swapaxes(0, 1)
            pixels = pixels[:: -1 if gid & FLIP_Y else 1, :: -1 if gid & FLIP_X else 1]
            self._added[gid] = self.images.add(pixels, name=self[gid]._name, filter=self.filter)
        return self._added[gid]

    def size(self, gid: int) -> complex:
        """Of its image."""
        height, width, _ = self[gid]._pixels.shape
        return complex(height, width) if gid & DIAGONAL and not self.hexagonal else complex(width, height)

    def fitted(self, gid: int, room: complex) -> tuple[complex, complex]:
        """Its size when shown in a rectangle of size `room`, and its offset from the middle of that."""
        own, tileset = self.size(gid), self[gid]._tileset
        assert tileset
        x, y = room.real / own.real, room.imag / own.imag
        if tileset.fill_mode == "preserve-aspect-fit":
            x = y = min(x, y)
        right, down = tileset.tile_offset or (0, 0)
        return complex(own.real * x, own.imag * y), complex(right * x, down * y)

    def close(self) -> None:
        while self._added:
            if (image := self._added.popitem()[1]) in self.images:
                self.images.remove(image)

    def load(self, picture: tuple[Path, str | None]) -> Pixels:
        from pytiled_parser.util import parse_color

        if picture not in self._pictures:
            path, clear = picture
            pixels = load_image(path)
            if clear:
                pixels = np.where(
                    (pixels[..., :3] == parse_color(clear)[:3]).all(2)[..., None], np.uint8(0), pixels
                )
            self._pictures[picture] = pixels
            if sum(each.size for each in self._pictures.values()) > 4 * MAX_PIXELS:
                raise PvzError(f"with {path}, the map's images pass the limit of {MAX_PIXELS:,} pixels")
        return self._pictures[picture]
