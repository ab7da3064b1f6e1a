"""The parts of a Tiled file, alike for XML and JSON. The only module that knows pytiled-parser.

The library is handed one part at a time, never a file. By itself it would open other files and inflate data
without limit, fail on fields that Tiled leaves out, and drop properties of a class.
"""

import base64
import json
import zlib
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import numpy as np
from pytiled_parser import Layer, Tileset
from pytiled_parser.parsers.json import layer as json_layer
from pytiled_parser.parsers.json import tiled_object as json_object
from pytiled_parser.parsers.json import tileset as json_tileset
from pytiled_parser.parsers.tmx import layer as xml_layer
from pytiled_parser.parsers.tmx import tiled_object as xml_object
from pytiled_parser.parsers.tmx import tileset as xml_tileset
from pytiled_parser.util import parse_color

from pvz.core.cells import Array
from pvz.core.errors import PvzError, Unsupported
from pvz.core.files import named_by, parse_xml, read_bytes
from pvz.core.sheets.sheet import reading

MAX_BYTES = 128 * 2**20
XML_SUFFIXES = (".tmx", ".tsx", ".tx", ".xml")
LAYERS = "layer objectgroup imagelayer group"

# By sort: the fields and children that are read, then those that matter only in the editor.
_KNOWN = {
    "map": f"""orientation renderorder width height tilewidth tileheight hexsidelength staggeraxis
        staggerindex parallaxoriginx parallaxoriginy backgroundcolor infinite tileset tilesets layers {LAYERS}
        version tiledversion compressionlevel nextlayerid nextobjectid editorsettings""",
    "tileset": """firstgid tilewidth tileheight spacing margin objectalignment tilerendersize fillmode image
        transparentcolor tileoffset tile tiles
        version tiledversion tilecount columns imagewidth imageheight backgroundcolor grid terrains
        terraintypes wangsets transformations editorsettings""",
    "tile": "x y width height image animation objectgroup imagewidth imageheight terrain probability",
    "layer": f"""x y width height opacity visible tintcolor offsetx offsety parallaxx parallaxy mode data
        chunks encoding compression draworder object objects image transparentcolor repeatx repeaty
        layers {LAYERS}
        startx starty imagewidth imageheight locked color""",
    "object": "x y width height rotation gid visible template ellipse point polygon polyline text",
}
_EVERYWHERE = {"id", "name", "type", "class", "properties", "propertytypes"}
_PARSED_APART = {"properties", "template", "object", "objects", "objectgroup", "layers", "wangsets", "grid"}
_PARSED_APART |= {"data", "chunks", "transformations", *LAYERS.split()}


def _number(text: str) -> float:
    """Tools that write a map again may turn 16 into 16.0."""
    return int(value) if (value := float(text)).is_integer() else value


def color_of(text: str) -> tuple[float, float, float, float]:
    return fractions(parse_color(text))


def fractions(color: Any) -> tuple[float, float, float, float]:
    red, green, blue, opacity = color
    return red / 255, green / 255, blue / 255, opacity / 255


class Element:
    """`unused` gathers, over a map and the files that it names, the features that nothing acts on."""

    def __init__(self, file: Path, raw: Any, unused: set[str]) -> None:
        self.file, self.raw, self.unused, self.xml = file, raw, unused, ElementTree.iselement(raw)
        self.fields: dict[str, Any] = raw.attrib if self.xml else raw
        self.tag: str = raw.tag if self.xml else raw.get("type", "")

    @classmethod
    def of_file(cls, file: Path, tag: str, unused: set[str]) -> "Element":
        data = read_bytes(file, MAX_BYTES)
        with reading(file, advice="give a file that Tiled saved as XML or JSON"):
            root = cls(
                file,
                parse_xml(file, data)
                if file.suffix.lower() in XML_SUFFIXES
                else json.loads(data, parse_float=_number),
                unused,
            )
        if root.tag not in (tag, ""):
            raise PvzError(f"{file} holds a {root.tag!s:.40}, not a Tiled {tag}")
        return root

    def linked(self, field: str, tag: str) -> "Element":
        return self.of_file(named_by(self.file, self.fields[field]), tag, self.unused)

    def reading(self, *where: str) -> AbstractContextManager[None]:
        return reading(self.file, *where, advice="save it again from Tiled")

    def children(self, tags: str, key: str) -> list["Element"]:
        """Those with any of `tags` in XML, or under `key` in JSON."""
        if self.xml:
            found = [child for child in self.raw if child.tag in tags.split()]
        else:
            found = [self.raw[key]] if isinstance(self.raw.get(key), dict) else self.raw.get(key) or []
        return [Element(self.file, child, self.unused) for child in found]

    def tiles(self) -> list["Element"]:
        if not self.xml and isinstance(tiles := self.raw.get("tiles"), dict):  # before Tiled 1.2
            self.raw["tiles"] = [tile | {"id": int(id)} for id, tile in tiles.items()]
        return self.children("tile", "tiles")

    def names(self) -> set[str]:
        """Of its fields and children."""
        return {*self.fields, *(child.tag for child in self.raw if self.xml)}

    def note_unknown(self, sort: str) -> None:
        unknown = self.names().difference(_KNOWN[sort].split(), _EVERYWHERE)
        self.unused.update(f"the {sort} field {name!r}" for name in unknown)

    def image(self) -> tuple[Path, str | None] | None:
        """Its picture's file, and the colour that is clear in it."""
        source, clear = self.fields.get("image"), self.fields.get("transparentcolor")
        for image in self.children("image", "") if self.xml else ():
            if image.children("data", ""):
                raise Unsupported(f"{self.file}: embedded images are not supported; keep them in files")
            source, clear = image.fields.get("source"), image.fields.get("trans")
        return (named_by(self.file, source), clear) if source else None

    def properties(self) -> dict[str, Any]:
        if self.xml:
            listed = [
                Element(self.file, each, self.unused) for each in self.raw.findall("properties/property")
            ]
        elif isinstance(plain := self.raw.get("properties"), dict):  # before Tiled 1.2
            return plain
        else:
            listed = self.children("", "properties")
        return {each.fields["name"]: each._value() for each in listed}

    def gids(self, layer: "Element", count: int) -> Array:
        """The tiles of a layer's data or chunk. `layer` says how they are encoded."""
        encoding, compression = layer.fields.get("encoding"), layer.fields.get("compression")
        data = self.raw.text or "" if self.xml else self.raw["data"]
        if compression not in (None, "", "zlib", "gzip"):
            raise Unsupported(
                f"{self.file}: {compression} compression is not supported;"
                " set the map's Tile Layer Format to zlib or CSV"
            )
        if encoding == "base64":
            data = base64.b64decode(data)
            if compression:
                data = zlib.decompressobj(zlib.MAX_WBITS + 32).decompress(data, 4 * count + 4)
            gids = np.frombuffer(data, "<u4")
        elif self.xml and encoding == "csv":
            gids = np.array(data.replace(",", " ").split(), np.uint32)
        elif self.xml and not encoding:
            gids = np.array([tile.get("gid", 0) for tile in self.raw.iter("tile")], np.uint32)
        else:
            gids = np.array(data, np.uint32)
        if gids.shape != (count,):
            raise ValueError(
                f"it has {'more' if gids.size > count else gids.size} tiles where {count} belong"
            )
        return gids

    def as_layer(self) -> Layer:
        """What every sort of layer has."""
        defaults = {"name": "", "opacity": 1, "visible": 1, "offsetx": 0, "offsety": 0, "height": 0}
        group = self._bare(defaults)
        if not self.xml:
            return json_layer.parse(group | {"type": "group", "layers": []}, "utf-8")
        group.tag = "group"
        return xml_layer.parse(group, "utf-8")

    def as_object(self) -> Any:
        numbers = dict.fromkeys(("id", "x", "y", "width", "height", "rotation"), 0)
        parser: Any = xml_object if self.xml else json_object
        return parser.parse(self._bare(numbers | {"name": "", "visible": 1}), "utf-8")

    def as_tileset(self) -> Tileset:
        bare = self._bare({"name": "", "tilecount": 0, "columns": 0, "spacing": 0, "margin": 0})
        tiles = [tile._bare({}) for tile in self.tiles()]
        if not self.xml:
            return json_tileset.parse(bare | {"tiles": tiles}, 1, "utf-8")
        for offset in bare.iter("tileoffset"):
            offset.attrib = {"x": "0", "y": "0"} | offset.attrib
        bare[:] = [*bare.iter("tileoffset"), *tiles]
        return xml_tileset.parse(bare, 1, "utf-8")

    def _bare(self, defaults: dict[str, Any]) -> Any:
        fields = defaults | {name: value for name, value in self.fields.items() if name not in _PARSED_APART}
        if not self.xml:
            return fields
        bare = ElementTree.Element(self.tag, {name: str(value) for name, value in fields.items()})
        bare.extend([child for child in self.raw if child.tag not in {*_PARSED_APART, "image"}])
        return bare

    def _value(self) -> Any:
        sort, value = self.fields.get("type", "string"), self.fields.get("value")
        if self.xml and value is None:
            value = self.raw.text or ""
        match sort:
            case "int" | "object":
                return int(float(value or 0))
            case "float":
                return float(value or 0)
            case "bool":
                return value in (True, "true", "1")
            case "color":
                return color_of(value) if value else None
            case "file":
                return named_by(self.file, value) if value else None
            case "class":
                return self.properties() if self.xml else value
            case "list":
                return [item._value() for item in self.children("item", "value")]
        if sort != "string":
            self.unused.add(f"the property type {sort!r}")
        return value
