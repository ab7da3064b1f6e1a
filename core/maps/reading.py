"""Makes a map's layers from its file."""

import zlib
from collections.abc import Iterator

import numpy as np

from pvz.core.errors import PvzError
from pvz.core.maps.elements import LAYERS, Element, fractions
from pvz.core.maps.lattice import Lattice
from pvz.core.maps.layers import MapLayer
from pvz.core.maps.objects import read_objects
from pvz.core.maps.tiles import Tiles
from pvz.core.queue import Blend

MAX_CELLS = 2**26  # of all layers together
PATTERN = 128  # pixels
_BLENDS = {"normal": Blend.NORMAL, "add": Blend.ADD, "multiply": Blend.MULTIPLY}


class Reader:
    def __init__(self, root: Element, tiles: Tiles, lattice: Lattice) -> None:
        self._tiles, self._lattice, self._cells = tiles, lattice, 0
        self._origin = complex(*(float(root.fields.get(f"parallaxorigin{axis}", 0)) for axis in "xy"))
        self.infinite = bool(int(root.fields.get("infinite", 0)))

    def layers(self, parent: Element, group: MapLayer, groups: tuple[str, ...] = ()) -> Iterator[MapLayer]:
        for element in parent.children(LAYERS, "layers"):
            with element.reading(f"layer {element.fields.get('name', '')!r}"):
                element.note_unknown("layer")
                layer = self._layer(element, group, groups)
                if element.tag == "group":
                    yield from self.layers(element, layer, (*groups, layer.name))
                    continue
                # The camera's parallax is about 0, 0, and the map's about its own origin.
                x, y = layer.parallax
                layer._offset -= complex((1 - x) * self._origin.real, (1 - y) * self._origin.imag)
                if element.tag in ("layer", "tilelayer"):
                    self._add_tiles(element, layer)
                elif element.tag == "objectgroup":
                    self._add_objects(element, layer)
                elif element.tag == "imagelayer":
                    self._add_picture(element, layer)
                else:
                    element.unused.add(f"layers of type {element.tag!r}")
            yield layer

    def _layer(self, element: Element, group: MapLayer, groups: tuple[str, ...]) -> MapLayer:
        own, layer = element.as_layer(), MapLayer(self._tiles, self._lattice)
        layer.name, layer.groups, layer.kind = str(own.name or ""), groups, own.class_ or ""
        layer.properties, layer.visible = (
            group.properties | element.properties(),
            group.visible and bool(own.visible),
        )
        color = np.multiply(fractions(own.tint_color or (255,) * 4), group.color) * (1, 1, 1, own.opacity)
        layer.color = tuple(np.clip(color, 0, 1).tolist())
        layer.parallax = group.parallax[0] * own.parallax_factor.x, group.parallax[1] * own.parallax_factor.y
        layer._offset = group._offset + complex(*own.offset)
        if not np.abs([layer._offset, *layer.parallax, *layer.color]).sum() < 1e9:
            raise ValueError("its offset, parallax or opacity is out of range")
        mode = element.fields.get("mode", "normal")
        if mode not in _BLENDS or (element.tag == "group" and mode != "normal"):
            element.unused.add(f"the blend mode {mode!r} of {own.name!r}")
        layer._blend = _BLENDS.get(mode, Blend.NORMAL)
        if any(float(element.fields.get(axis, 0)) for axis in "xy"):
            element.unused.add(f"the x and y of layer {own.name!r}")
        return layer

    def _add_tiles(self, element: Element, layer: MapLayer) -> None:
        [data] = element.children("data", "") if element.xml else [element]
        chunks = data.children("chunk", "chunks")
        places = [[int(chunk.fields[name]) for name in ("x", "y", "width", "height")] for chunk in chunks]
        if not chunks and not self.infinite:
            chunks, places = [data], [[0, 0, int(element.fields["width"]), int(element.fields["height"])]]
        left, top = (min((place[at] for place in places), default=0) for at in (0, 1))
        right, bottom = (max((place[at] + place[at + 2] for place in places), default=0) for at in (0, 1))
        self._cells += max((right - left) * (bottom - top), sum(abs(w * h) for _, _, w, h in places))
        if self._cells > MAX_CELLS:
            raise PvzError(f"{element.file}: its layers span more than the limit of {MAX_CELLS:,} cells")
        gids = np.zeros((bottom - top, right - left), np.uint32)
        for chunk, (x, y, width, height) in zip(chunks, places, strict=True):
            try:
                found = chunk.gids(data, width * height)
            except zlib.error as error:
                raise ValueError(error) from None
            gids[y - top :, x - left :][:height, :width] = found.reshape(height, width)
        layer._fill(gids, (left, top))

    def _add_objects(self, element: Element, layer: MapLayer) -> None:
        lattice = self._lattice
        alignment = "bottom" if lattice.orientation == "isometric" else "bottomleft"
        layer._by_height = element.fields.get("draworder", "topdown") == "topdown"
        layer.objects = read_objects(
            element, self._tiles, lambda at: lattice.shown(at) + layer._offset, alignment
        )

    def _add_picture(self, element: Element, layer: MapLayer) -> None:
        if not (picture := element.image()):
            return
        own, pixels = element.as_layer(), self._tiles.load(picture)
        layer._repeats = own.repeat_x, own.repeat_y
        # A small pattern would otherwise take a sprite for every few pixels.
        across, down = (
            max(PATTERN // side, 1) if repeats else 1
            for repeats, side in zip(layer._repeats, pixels.shape[1::-1], strict=True)
        )
        gid = self._tiles.add_picture(np.tile(pixels, (down, across, 1)), picture[0].name)
        self._tiles.prepare(gid)
        layer._hold([(gid, layer._offset + self._tiles.size(gid) / 2, self._tiles.size(gid), 0)])
