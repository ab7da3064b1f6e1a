"""A map from Tiled, ready to draw."""

from collections.abc import Iterable
from contextlib import nullcontext
from itertools import groupby
from operator import attrgetter
from os import PathLike
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from pvz.core import arguments
from pvz.core.camera import Camera
from pvz.core.errors import PvzError, unknown_name, warn
from pvz.core.images import Images
from pvz.core.maps.lattice import Lattice
from pvz.core.maps.layers import MapLayer
from pvz.core.maps.objects import MapObject
from pvz.core.maps.tiles import Tile, Tiles
from pvz.core.maps.window import Window
from pvz.core.queue import Layer, RenderQueue


class TileMap:
    """Reads a `.tmx` or JSON map, and adds the tiles that it uses to `images`, with that `filter`."""

    def __init__(self, images: Images, path: str | PathLike[str], *, filter: str = "nearest") -> None:
        from pvz.core.maps.elements import Element, color_of  # the library is slow to import
        from pvz.core.maps.reading import Reader

        root = Element.of_file(arguments.path("path", path), "map", set())
        hexagonal = root.fields.get("orientation") == "hexagonal"
        self._tiles = Tiles(arguments.instance("images", images, Images), filter, hexagonal)
        self._windows: WeakKeyDictionary[object, dict[MapLayer, Window]] = WeakKeyDictionary()
        try:
            with root.reading():
                root.note_unknown("map")
                lattice = Lattice(root.file, root.fields)
                for reference in root.children("tileset", "tilesets"):
                    self._tiles.add_set(reference, int(reference.fields["firstgid"]))
                # Each of its tilesets' tiles, by its id.
                self.tiles: dict[int, Tile] = dict(self._tiles.by_id)
                reader = Reader(root, self._tiles, lattice)
                # From back to front, with groups opened out.
                self.layers = list(reader.layers(root, MapLayer(self._tiles, lattice)))
                spans = [(0, 0, int(root.fields["width"]), int(root.fields["height"]))]
                if reader.infinite:
                    spans = [span for layer in self.layers if (span := _span_of(layer))] or spans
                edges = list(zip(*spans, strict=True))
                left, top, right, bottom = min(edges[0]), min(edges[1]), max(edges[2]), max(edges[3])
                self.size = right - left, bottom - top  # in columns and rows
                self.tile_size = lattice.size  # the width and height of a cell
                self.bounds = lattice.box(left, top, right, bottom)  # round all cells, as a camera takes it
                self.properties: dict[str, Any] = root.properties()  # its custom properties
                color = root.fields.get("backgroundcolor")
                self.background = color_of(color) if color else None  # drawn under its first layer
        except BaseException:
            self._tiles.close()
            raise
        self._white = self._tiles.add_picture(np.full((1, 1, 4), 255, np.uint8), "background")
        if root.unused:
            warn(f"{root.file}: not supported, and left out: {', '.join(sorted(root.unused)):.500}")

    @property
    def objects(self) -> list[MapObject]:
        """Of all its layers."""
        return [each for layer in self.layers for each in layer.objects]

    def layer(self, name: str) -> MapLayer:
        """The layer of that name. Of several, `group/name` picks one."""
        found = self._named(name)
        if len(found) > 1:
            paths = ", ".join("/".join((*layer.groups, layer.name)) for layer in found)
            raise PvzError(f"{name!r} names {len(found)} layers: {paths:.200}")
        return found[0]

    def draw(
        self,
        queue: RenderQueue,
        camera: Camera | None = None,
        seconds: float = 0,
        *,
        layers: Iterable[str] | None = None,
        layer: int = Layer.WORLD,
        z: float = 0,
    ) -> None:
        """Add what `camera` sees, or else everything. `seconds` is the time for animated tiles.

        `layers` names the layers or groups to draw, in place of all that are visible.
        """
        arguments.instance("queue", queue, RenderQueue)
        seconds, chosen = arguments.number("seconds", seconds), self._chosen(layers)
        viewer = self if camera is None else arguments.instance("camera", camera, Camera)
        windows = self._windows.setdefault(viewer, {})
        if self.background and (layers is None or chosen[:1] == self._chosen(None)[:1]):
            left, top, right, bottom = camera.visible() if camera else self.bounds
            place: dict[str, Any] = {"scale": (right - left, bottom - top), "anchor": (0, 0)}
            with queue.through(camera) if camera else nullcontext():
                white = self._tiles.image(self._white)
                queue.sprite(white, (left, top), color=self.background, layer=layer, z=z, **place)
        for parallax, run in groupby((each for each in chosen if each._count), attrgetter("parallax")):
            with queue.through(camera, parallax) if camera else nullcontext():
                seen = camera._seen_by(queue._view) if camera else None
                for each in run:
                    view = seen or (self.bounds if any(each._repeats) else None)
                    if each not in windows or not windows[each].serves(view):
                        windows[each] = Window(each, view)
                    queue._add_table(windows[each].cells(seconds), layer, z)

    def close(self) -> None:
        """Remove its images, as when a game goes on to another level."""
        self._tiles.close()
        self._windows.clear()

    def _chosen(self, names: Iterable[str] | None) -> list[MapLayer]:
        if names is None:
            return [each for each in self.layers if each.visible]
        names = [names] if isinstance(names, str) or not np.iterable(names) else names
        named = {each for name in names for each in self._named(name) if each.visible or each.name == name}
        return [each for each in self.layers if each in named]

    def _named(self, name: str) -> list[MapLayer]:
        arguments.instance("a layer's name", name, str)
        found = [each for each in self.layers if f"/{name}/" in "/".join(("", *each.groups, each.name, ""))]
        if not found:
            known = {name for each in self.layers for name in (*each.groups, each.name)}
            raise PvzError(unknown_name("layer", name, known))
        return found


def _span_of(layer: MapLayer) -> tuple[int, int, int, int] | None:
    """The range of cells that holds its tiles."""
    columns, rows = (np.flatnonzero(layer._gids.any(axis)) + layer._first[axis] for axis in (0, 1))
    return (int(columns[0]), int(rows[0]), int(columns[-1]) + 1, int(rows[-1]) + 1) if len(rows) else None
