"""The things that are placed freely on a map."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from pvz.core.arguments import direction
from pvz.core.fit import Edges
from pvz.core.maps.tiles import FLIP_X, FLIP_Y, Tile, Tiles

if TYPE_CHECKING:
    from pvz.core.maps.elements import Element

Point = tuple[float, float]

# The library's name for each field that an object may take from its template.
_INHERITED = {
    "name": "name",
    "type": "class_",
    "class": "class_",
    "rotation": "rotation",
    "visible": "visible",
}
_SHAPES = {"ellipse", "point", "polygon", "polyline", "text", "gid"}


@dataclass(frozen=True, eq=False)
class MapObject:
    """Its positions are the map's own, with its layer's offset and its rotation applied."""

    id: int  # by which other objects' properties name it
    name: str  # as in Tiled
    kind: str  # its class in Tiled, or else its tile's
    shape: str  # "rectangle", "ellipse", "point", "polygon", "polyline", "text" or "tile"
    position: Point  # that it turns about: a shape's top left, or by default a tile's bottom left
    size: Point  # its width and height in Tiled
    rotation: float  # in degrees clockwise
    points: tuple[Point, ...]  # of a polygon or a polyline, or else the corners of its rectangle
    properties: dict[str, Any]  # its custom properties, over those of its template and its tile
    tile: Tile | None  # that it shows
    text: str  # that it shows
    visible: bool  # as in Tiled
    _gid: int = field(repr=False)

    @property
    def box(self) -> Edges:
        """The left, top, right and bottom of its points."""
        x, y = zip(*self.points, strict=True)
        return min(x), min(y), max(x), max(y)

    @property
    def centre(self) -> Point:
        """Of its box."""
        left, top, right, bottom = self.box
        return (left + right) / 2, (top + bottom) / 2


def shapes_of(tile: "Element", tiles: Tiles) -> tuple[MapObject, ...]:
    groups = tile.children("objectgroup", "objectgroup")
    return tuple(
        each for group in groups for each in read_objects(group, tiles, lambda point: point, "bottomleft")
    )


def read_objects(
    group: "Element", tiles: Tiles, shown: Callable[[complex], complex], alignment: str
) -> list[MapObject]:
    """`shown` takes the file's points to the map's. `alignment` is for tiles whose set names none."""
    objects, templates = [], dict[str, "Element"]()
    for element in group.children("object", "objects"):
        with element.reading(f"object {element.fields.get('id', '')}"):
            if (name := element.fields.get("template")) and name not in templates:
                templates[name] = _template(element, tiles)
            sources = [templates[name], element] if name else [element]
            objects.append(_object(sources, tiles, shown, alignment))
    return objects


def _template(user: "Element", tiles: Tiles) -> "Element":
    template = user.linked("template", "template")
    [element] = template.children("object", "object")
    for reference in template.children("tileset", "tileset"):  # it numbers its tile in its own way
        shift = tiles.add_set(reference) - int(reference.fields["firstgid"])
        element.fields["gid"] = int(element.fields["gid"]) + shift
    return element


def _object(
    sources: list["Element"], tiles: Tiles, shown: Callable[[complex], complex], alignment: str
) -> MapObject:
    """The last of `sources` is the object itself, and has only the fields in which it differs."""
    parsed = [source.as_object() for source in sources]
    own, shaped = parsed[-1], parsed[-1 if sources[-1].names() & _SHAPES else 0]
    values = vars(parsed[0]) | {
        _INHERITED[name]: getattr(own, _INHERITED[name]) for name in _INHERITED.keys() & sources[-1].fields
    }
    width, height = (own.size[at] or parsed[0].size[at] for at in (0, 1))
    shape, gid = type(shaped).__name__.lower(), getattr(shaped, "gid", 0)
    tile = tiles[gid] if gid else None
    properties = dict(tile.properties) if tile else {}
    for source in sources:
        source.note_unknown("object")
        properties |= source.properties()
    if shape == "text":
        sources[0].unused.add("the drawing of text objects")
    origin, turn = complex(*own.coordinates), direction(values["rotation"])
    position, corners = shown(origin), [0, 1, 1 + 1j, 1j]
    if tile and tile._tileset:
        tiles.prepare(gid := gid & (FLIP_X | FLIP_Y) | tile.id)
        width, height = width or tiles.size(gid).real, height or tiles.size(gid).imag
        named = tile._tileset.alignment if tile._tileset.alignment not in (None, "unspecified") else alignment
        across = 0 if "left" in str(named) else 1 if "right" in str(named) else 0.5
        down = 0 if "top" in str(named) else 1 if "bottom" in str(named) else 0.5
        ways = [complex((each.real - across) * width, (each.imag - down) * height) for each in corners]
    else:
        outline = [complex(each.real * width, each.imag * height) for each in corners]
        outline = [complex(*point) for point in getattr(shaped, "points", ())] or outline
        ways = [shown(origin + way) - position for way in outline]
    points = [position + way * turn for way in ways]
    if not all(abs(point) < 1e9 for point in points):
        raise ValueError("it lies out of range")
    return MapObject(
        own.id,
        values["name"],
        values["class_"] or (tile.kind if tile else ""),
        shape,
        (position.real, position.imag),
        (width, height),
        values["rotation"],
        tuple((round(point.real, 9), round(point.imag, 9)) for point in points),
        properties,
        tile,
        getattr(shaped, "text", ""),
        bool(values["visible"]),
        gid,
    )
