"""Estimates what an SVG costs to draw. A rasteriser cannot be stopped, and its crash ends the process.

The unit is a step, the painting of one plain pixel. The weights were measured on resvg 0.48.
"""

import math
import re
from dataclasses import dataclass, replace
from typing import NamedTuple
from xml.etree.ElementTree import Element

from pvz.core.art import svg_shapes as shapes
from pvz.core.art.svg_document import MARKERS, MAX_DEPTH, Document, heritable
from pvz.core.art.svg_document import TooCostly as TooCostly
from pvz.core.art.svg_shapes import NOWHERE, Affine, Box, Outline
from pvz.core.art.svg_styles import Style, local

MAX_STEPS = 1_000_000_000
MAX_ELEMENTS = 200_000  # with each copy that a `use` or a marker makes
MAX_REACH = 100_000_000  # curves are cut into more pieces the larger they are
MAX_LAYER = 2**27  # pixels

# Steps for each pixel of these.
CANVAS, LAYER, EDGE, GRADIENT, STOP, RESAMPLED, PRIMITIVE, OCTAVE, KERNEL_CELL = (
    3,
    2,
    9,
    3,
    0.03,
    27,
    15,
    8,
    0.5,
)
# Steps for each of these.
ELEMENT, CHARACTER, CORNER, CROSSING, DASH, GLYPH, SELECTOR = 250, 0.5, 10, 1, 300, 1400, 1

_GROUPS = ("g", "a", "switch", "svg", "symbol")
_LAYERED = {"opacity", "mask", "clip-path", "filter", "mix-blend-mode", "isolation"}


class Picture(NamedTuple):
    """What an `image` element holds."""

    pixels: int  # to decode; a byte of its file counts as one
    drawing: Element | None = None


class Cost(NamedTuple):
    steps: float
    pixels: float  # that are kept


@dataclass(frozen=True)
class _Place:
    matrix: Affine
    canvas: Box
    inherited: Style
    depth: int = 0


def estimate(root: Element, pictures: dict[Element, Picture], view: Box, density: float, groups: int) -> Cost:
    """For `view` at a `density`, drawn whole, or else once for each of its top-level `groups`."""
    matrix = Affine(density, density * 1j, -complex(view.left, view.top) * density)
    canvas, tally = matrix.box(view), _Tally()
    tally.charge(CANVAS * canvas.area * max(groups, 1), "its size, times its top-level groups")
    boxes = _Walk(root, pictures, tally, max(view.width, view.height)).run(matrix, canvas, max(groups, 1))
    return Cost(tally.steps, sum(box.within(canvas).area for box in boxes) if groups else canvas.area)


class _Tally:
    def __init__(self) -> None:
        self.steps = 0.0
        self.elements = 0
        self._causes: dict[str, float] = {}

    def charge(self, steps: float, cause: str) -> None:
        self.steps += steps
        self._causes[cause] = self._causes.get(cause, 0) + steps
        if not self.steps <= MAX_STEPS:
            raise TooCostly(
                f"it would take too long, because of {max(self._causes, key=self._causes.__getitem__)}"
            )

    def allocate(self, pixels: float, cause: str) -> None:
        if not pixels <= MAX_LAYER:
            raise TooCostly(f"{cause} has more than the limit of {MAX_LAYER:,} pixels")
        self.charge(LAYER * pixels, cause)

    def count(self, depth: int) -> None:
        self.elements += 1
        if self.elements > MAX_ELEMENTS:
            raise TooCostly(f"it has more than the limit of {MAX_ELEMENTS:,} elements, counting every copy")
        if depth > MAX_DEPTH:
            raise TooCostly(f"its groups and references are nested past the limit of {MAX_DEPTH} deep")


class _Walk:
    """Goes through one document as a rasteriser would."""

    def __init__(self, root: Element, pictures: dict[Element, Picture], tally: _Tally, whole: float) -> None:
        self.root, self.pictures, self.tally, self.whole = root, pictures, tally, whole
        self.document = Document(root)
        self.outlines: dict[Element, Outline | None] = {}

    def run(self, matrix: Affine, canvas: Box, passes: int, depth: int = 0) -> list[Box]:
        """Where each child of the root draws. The whole file is parsed in each pass."""
        parsing = _Tally()
        self._parse(self.root, parsing, 0, 0)
        self.tally.charge(parsing.steps * passes, "its elements and styles, times its top-level groups")
        style = self.document.styles.of(self.root, {})
        place = self._inside(self._moved(_Place(matrix, canvas, {}, depth), style), style)
        boxes = [self._draw(child, place) for child in self.root]
        for _ in range(passes):
            self._finish(style, canvas, place)
        return boxes

    def _parse(self, element: Element, tally: _Tally, depth: int, nesting: int) -> None:
        """Every `use` is expanded, even where nothing draws it, and every rule is tried on every copy."""
        tally.count(depth)
        text = sum(map(len, element.attrib.values())) + len(element.text or "")
        tally.charge(ELEMENT + CHARACTER * text, "its elements")
        ways = math.comb(nesting, min(self.document.styles.loosest, nesting // 2))
        tally.charge(SELECTOR * self.document.styles.rules * ways, "its style sheet")
        for child in element:
            self._parse(child, tally, depth + 1, nesting + 1)
        if local(element.tag) == "use":
            for target in self.document.linked(element, self.document.first):
                with self.document.following("use", target) as is_new:
                    if is_new:
                        self._parse(target, tally, depth + 1, len(self.document.ancestors(target)))

    def _draw(self, element: Element, place: _Place, viewport: Element | None = None) -> Box:
        tag = local(element.tag)
        if element not in self.outlines:
            self.outlines[element] = shapes.outline(element, tag, self.whole)
        outline = self.outlines[element]
        if not (outline or tag in (*_GROUPS, "use", "text")) or (tag == "symbol" and viewport is None):
            return NOWHERE
        self.tally.count(place.depth)
        style = self.document.styles.of(element, place.inherited)
        if style.get("display") == ["none"] and "none" in element.get("display", element.get("style", "")):
            return NOWHERE
        place = self._inside(self._moved(place, style), style)
        if outline:
            box = self._paint(outline, style, place)
            self._picture(element, box, place)
        elif tag == "text":
            box = self._text(element, style, place)
        elif tag == "use":
            box = self._use(element, place)
        elif tag in ("svg", "symbol"):
            sized = [element] if viewport is None else [viewport, element]
            width, height = (self._length(sized, name, self.whole) for name in ("width", "height"))
            box = self._children(element, self._under(place, shapes.fit(element, width, height)))
        else:
            box = self._children(element, place)
        return self._finish(style, box, place)

    def _children(self, element: Element, place: _Place) -> Box:
        box = NOWHERE
        for child in element:
            box = box.joined(self._draw(child, place))
        return box

    def _use(self, element: Element, place: _Place) -> Box:
        shift = Affine(origin=complex(self._length([element], "x"), self._length([element], "y")))
        for target in self.document.linked(element, self.document.first):
            with self.document.following("use", target) as is_new:
                if is_new:
                    return self._draw(target, self._under(place, shift), element)
        return NOWHERE

    def _text(self, element: Element, style: Style, place: _Place) -> Box:
        quoted = [each for span in element.iter() for each in self.document.linked(span, self.document.first)]
        glyphs = sum(len(text) for each in (element, *quoted) for text in each.itertext())
        self.tally.charge(GLYPH * glyphs, "its text")
        box = NOWHERE
        for span in element.iter():
            own = self.document.styles.of(span, style)
            size = self._largest(own, "font-size", 16)
            letters = len(span.text or "") + sum(len(child.tail or "") for child in span)
            x, y = (self._length([span, element], name) for name in "xy")
            line = Outline(Box(x, y - size, x + size * letters, y), 4 * size * letters, 0)
            box = box.joined(self._paint(line, own, place))
        return box

    def _paint(self, outline: Outline, style: Style, place: _Place) -> Box:
        scale, charge = place.matrix.scale, self.tally.charge
        width = self._largest(style, "stroke-width", 1) if _is_set(style, "stroke") else 0
        if not max(outline.box.width, outline.box.height, width) * max(scale, 1) <= MAX_REACH:
            raise TooCostly(f"a shape is larger than the limit of {MAX_REACH:,} units")
        box = place.matrix.box(outline.box).grown(width * scale / 2)
        seen = box.within(place.canvas)
        side = max(seen.width, seen.height, 1)
        edges = min(outline.length * scale, (outline.corners or outline.length) * side)
        # Edges that cross are sorted again at each crossing.
        charge(CORNER * outline.corners + EDGE * edges + CROSSING * (edges / side) ** 2, "its outlines")
        for value in style.get("stroke-dasharray", ()) if width else ():
            if sum(dashes := shapes.lengths(value, self.whole)) > 0:
                count = outline.length * len(dashes) / sum(dashes) / 2
                charge(count * (DASH + EDGE * min(width * scale, side)), "its dashes")
        filled = seen.area if "fill" not in style or _is_set(style, "fill") else 0
        for name, area in (("fill", filled), ("stroke", min(seen.area, edges * width * scale))):
            charge(area, "the area of its shapes")
            for server in self.document.named(style, name):
                self._serve(name, server, area, outline.box, place)
        for name in MARKERS:
            for marker in self.document.named(style, name):
                self._mark(
                    marker, outline.corners if name in ("marker", "marker-mid") else 1, width, box, place
                )
        return box

    def _serve(self, name: str, server: Element, area: float, shape: Box, place: _Place) -> None:
        chain = self.document.chain(server)
        source = next((each for each in chain if len(each)), server)
        if local(server.tag) != "pattern":
            self.tally.charge(area * (GRADIENT + STOP * len(source)), "its gradients")
            return
        # The tile is drawn again for each shape, at its full size however little of it shows.
        matrix = place.matrix.after(shapes.transform(_attribute(chain, "patternTransform") or ""))
        width, height = self._size(chain, _attribute(chain, "patternUnits"), shape, 0)
        tile = Box(0, 0, width * abs(matrix.across), height * abs(matrix.down))
        self.tally.allocate(tile.area, "the tile of a pattern")
        self.tally.charge(RESAMPLED * area, "its patterns")
        inner = _Place(Affine(abs(matrix.across), abs(matrix.down) * 1j), tile, {}, place.depth)
        inner = self._under(inner, shapes.fit(server, width, height))
        # resvg mends only a loop that is spelt out within the pattern itself.
        spelt_out = source is server and name not in self.document.inherited_by(server)
        self._content(
            name if spelt_out else "", source, inner, shape, _attribute(chain, "patternContentUnits")
        )

    def _mark(self, marker: Element, times: int, stroke: float, box: Box, place: _Place) -> None:
        scale = place.matrix.scale * (1 if marker.get("markerUnits") == "userSpaceOnUse" else stroke or 1)
        size = (self._length([marker], name, 3) for name in ("markerWidth", "markerHeight"))
        seen = box.within(place.canvas)
        at = Affine(scale, scale * 1j, complex(seen.left, seen.top) if seen.area else 0)
        inner = self._under(replace(place, matrix=at), shapes.fit(marker, *size))
        for _ in range(times):
            self.tally.count(place.depth)
            self._content("marker", marker, inner, NOWHERE, None)

    def _picture(self, element: Element, box: Box, place: _Place) -> None:
        if picture := self.pictures.get(element):
            seen = box.within(place.canvas)
            self.tally.charge(picture.pixels + RESAMPLED * seen.area, "its pictures")
            if picture.drawing is not None:
                self.tally.allocate(place.canvas.area, "a drawing within it")
                matrix = shapes.fit(picture.drawing, box.width, box.height)
                matrix = place.matrix if matrix == Affine() else matrix
                walk = _Walk(picture.drawing, self.pictures, self.tally, self.whole)
                walk.run(matrix, Box(0, 0, seen.width, seen.height), 1, place.depth)

    def _finish(self, style: Style, box: Box, place: _Place) -> Box:
        """What is done to an element as a whole, on a layer of its own. Gives where it draws then."""
        if not any(_is_set(style, name) for name in _LAYERED):
            return box
        # resvg cuts a layer off two canvases beyond each edge.
        limit = place.canvas.grown(2 * max(place.canvas.width, place.canvas.height))
        scale = place.matrix.scale or 1
        shape = Box(0, 0, box.width / scale, box.height / scale)
        functions = sum(len(re.findall(r"(?<!url)\(", value)) for value in style.get("filter", ()))
        self.tally.charge(4 * functions * PRIMITIVE * box.within(limit).area, "its filters")
        for each in self.document.named(style, "filter"):
            chain = self.document.chain(each)
            usual = 1.2 * (self.whole if _attribute(chain, "filterUnits") == "userSpaceOnUse" else 1)
            width, height = self._size(chain, _attribute(chain, "filterUnits"), shape, usual)
            left, top = (0, 0) if box == NOWHERE else box[:2]
            box = Box(left, top, left + width * scale, top + height * scale)
            self._filter(chain, box, shape, place)
        layer = box.within(limit)
        self.tally.allocate(layer.area, "a layer for opacity, a mask or a clip")
        for name, units in (("mask", "maskContentUnits"), ("clip-path", "clipPathUnits")):
            for each in self.document.named(style, name):
                self.tally.allocate(layer.area, "a layer for opacity, a mask or a clip")
                self._content(name, each, replace(place, canvas=layer), shape, each.get(units))
        return box

    def _filter(self, chain: list[Element], region: Box, shape: Box, place: _Place) -> None:
        self.tally.allocate(region.area, "the region of a filter")
        relative = _attribute(chain, "primitiveUnits") == "objectBoundingBox"
        scale = place.matrix.scale * (max(shape.width, shape.height) if relative else 1)
        for primitive in next((each for each in chain if len(each)), ()):
            self.tally.count(place.depth)
            tag, steps = local(primitive.tag), PRIMITIVE + LAYER * float(len(primitive))
            if tag == "feTurbulence":
                steps += OCTAVE * max(self._length([primitive], "numOctaves", 1), 0)
            elif tag == "feConvolveMatrix":
                steps += KERNEL_CELL * len(shapes.numbers(primitive.get("kernelMatrix", "")))
            elif tag == "feMorphology":
                radius = max([1, *shapes.numbers(primitive.get("radius", ""))]) * scale
                steps += KERNEL_CELL * min((2 * radius + 1) ** 2, region.area)
            self.tally.charge(steps * region.area, f"a filter's {tag:.40}")
            self._picture(primitive, region, replace(place, canvas=region))
            for target in self.document.linked(primitive, self.document.last):
                with self.document.following("", target):
                    inherited = self.document.inherited_by(target)
                    self._draw(target, _Place(place.matrix, region, inherited, place.depth + 1))

    def _content(self, link: str, source: Element, place: _Place, shape: Box, units: str | None) -> None:
        """The children of a mask, a clip, a pattern or a marker."""
        with self.document.following(link, source) as is_new:
            if is_new:
                self.tally.count(place.depth)
                style = self.document.styles.of(source, self.document.inherited_by(source))
                inner = self._moved(place, style) if link == "clip-path" else place
                if units == "objectBoundingBox":
                    inner = self._under(inner, Affine(shape.width, shape.height * 1j))
                self._children(source, self._inside(inner, style))
                self._finish(style, place.canvas, self._inside(place, style))

    def _size(self, chain: list[Element], units: str | None, shape: Box, usual: float) -> tuple[float, float]:
        """Of a tile or a region, which is by default a fraction of the shape."""
        if units == "userSpaceOnUse":
            return abs(self._length(chain, "width", usual)), abs(self._length(chain, "height", usual))
        across, down = (abs(shapes.length(_attribute(chain, name), 1, usual)) for name in ("width", "height"))
        return across * shape.width, down * shape.height

    def _length(self, chain: list[Element], name: str, default: float = 0) -> float:
        return shapes.length(_attribute(chain, name), self.whole, default)

    def _largest(self, style: Style, name: str, default: float) -> float:
        whole = 16 if name == "font-size" else self.whole
        return max(
            (abs(shapes.length(each, whole, default)) for each in style.get(name, ())), default=default
        )

    def _moved(self, place: _Place, style: Style) -> _Place:
        choices = [shapes.transform(each) for each in style.get("transform", ())]
        return self._under(place, max(choices, key=lambda each: each.scale)) if choices else place

    def _under(self, place: _Place, inner: Affine) -> _Place:
        return _Place(place.matrix.after(inner), place.canvas, place.inherited, place.depth)

    def _inside(self, place: _Place, style: Style) -> _Place:
        return _Place(place.matrix, place.canvas, heritable(style), place.depth + 1)


def _is_set(style: Style, name: str) -> bool:
    return any(value.strip() not in ("none", "1", "normal", "auto") for value in style.get(name, ()))


def _attribute(chain: list[Element], name: str) -> str | None:
    return next((each.attrib[name] for each in chain if name in each.attrib), None)
