"""Rasterises an SVG file, whole or group by group."""

import base64
import hashlib
import math
import re
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from urllib.parse import unquote, unquote_to_bytes
from xml.etree import ElementTree

import numpy as np

from pvz.core.art import rasteriser
from pvz.core.art.loading import Steps, hurried, share, spans
from pvz.core.art.rasters import WHOLE, Raster, cached
from pvz.core.art.svg_cost import MAX_STEPS, Cost, Picture, TooCostly, estimate
from pvz.core.art.svg_shapes import Box
from pvz.core.cells import Pixels
from pvz.core.errors import PvzError
from pvz.core.files import MAX_TEXT_BYTES, is_installed, named_by, parse_xml, read_bytes

SVG = "{http://www.w3.org/2000/svg}"
MAX_SIDE = 8192
MAX_GROUPS = 500
MAX_IMAGE_DEPTH = 2
# What comes before the path in file:///home/me and in file:///C:/Users/me.
_FILE_SCHEME = re.compile(r"^file://(localhost)?(/(?=[A-Za-z]:))?")
MAX_IMAGE_PIXELS = 2**27  # of all the pictures within one drawing
# Pixels to a step, for some 30 ms. A group leaves most of its file's pixels clear, and those cost little.
STEP_PIXELS, GROUP_STEP_PIXELS = 32_000, 90_000
# These filters would read outside a band.
_SPREADING = (
    *("feGaussianBlur", "feDropShadow", "feMorphology", "feOffset", "feConvolveMatrix", "feTile"),
    *("feDisplacementMap", "feDiffuseLighting", "feSpecularLighting"),
)
_PIXELS = {"": 1, "px": 1, "pt": 96 / 72, "pc": 16, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4}


class Drawing:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._source = read_bytes(path)
        self._root = _parse(path, self._source)
        self._pictures: dict[ElementTree.Element, Picture] = {}
        self._wholes: dict[float, Pixels] = {}  # by density, for a rasteriser that draws no parts
        self._work = 0.0  # as estimated for the density that `affordable` last gave

    def groups(self) -> list[str]:
        """The ids of the top-level groups, in drawing order."""
        names = [group.attrib["id"] for group in _groups(self._root)]
        if len(names) > MAX_GROUPS:
            raise PvzError(f"{self.path} has {len(names):,} top-level groups; the limit is {MAX_GROUPS}")
        if twice := [name for name in names if names.count(name) > 1]:
            raise PvzError(f"{self.path} has two groups with the id {twice[0]!r}; rename one")
        return names

    def cost(self, split: bool) -> Cost:
        """Of `rasters` at a density of 1. This raises what that would, and draws nothing."""
        _embed_images(self.path, self._root, self._pictures)
        self._check_size(*self.view()[2:])
        return self._cost(1, split)

    def bounds(self) -> tuple[float, float, float, float]:
        left, top, width, height = self.view()
        self._check_size(width, height)
        return left, top, left + width, top + height

    def rasters(self, density: float, split: bool) -> Steps[dict[str, Raster]]:
        """With `split`, each top-level group, cropped to what it covers; otherwise the whole file."""
        return cached(self._key(density, split), self._whole_file(density, split))

    def tile(self, density: float, pixels: tuple[int, int, int, int]) -> Steps[Raster]:
        """A rectangle of the file, given in pixels from its point (0, 0)."""
        left, top, right, bottom = pixels
        corner, size = (left / density, top / density), (right - left, bottom - top)
        making = self._all_groups(corner, size, density)
        return (yield from cached(self._key(density, pixels), making))[WHOLE]

    @cached_property
    def _digest(self) -> str:
        return hashlib.sha256(
            _embed_images(self.path, self._root, self._pictures).encode() + self._source
        ).hexdigest()

    def _key(self, *details: object) -> str:
        words = f"3 {rasteriser.current().version} {self._digest} {details}"
        return hashlib.sha256(words.encode()).hexdigest()[:32]

    def at_own_size(self) -> Pixels:
        """As a browser shows it: at its width and height, or else a pixel to a unit of its viewBox."""
        _embed_images(self.path, self._root, self._pictures)
        *_, across, down = view = self.view()
        width, height = self._length("width"), self._length("height")
        size = width or across * (height or down) / down, height or down * (width or across) / across
        self._check_size(*size)
        self._cost(max(size[0] / across, size[1] / down), split=False)
        columns, rows = (str(max(1, round(side))) for side in size)
        self._root.attrib.update(viewBox=" ".join(map(str, view)), width=columns, height=rows)
        return self._render(_written(self._root))

    def _length(self, name: str) -> float:
        """In pixels; 0 for one that is missing or relative."""
        found = re.fullmatch(r"(\d*\.?\d+(?:e[-+]?\d+)?)([a-z]*)", self._root.get(name, "").strip().lower())
        return float(found[1]) * _PIXELS.get(found[2], 0) if found else 0

    def view(self) -> tuple[float, float, float, float]:
        """Its left, top, width and height, in units."""
        box = self._root.get("viewBox") or f"0 0 {self._length('width')} {self._length('height')}"
        try:
            left, top, width, height = map(float, box.replace(",", " ").split())
            if min(width, height) > 0 and math.isfinite(left + top + width + height):
                return left, top, width, height
        except ValueError:
            pass
        raise PvzError(f'{self.path} needs a viewBox of four numbers, such as "0 0 80 100"')

    def _check_size(self, width: float, height: float) -> None:
        if not max(width, height) <= MAX_SIDE:
            raise PvzError(f"{self.path} is {width:.0f}x{height:.0f}; the limit is {MAX_SIDE} a side")

    def _cost(self, density: float, split: bool) -> Cost:
        left, top, width, height = self.view()
        view, groups = Box(left, top, left + width, top + height), len(self.groups()) if split else 0
        try:
            return estimate(self._root, self._pictures, view, density, groups)
        except TooCostly as error:
            raise PvzError(f"{self.path} cannot be drawn: {error}") from None

    def affordable(self, density: float, split: bool) -> float:
        """What loads in a small window must not fail in a large one, so it is drawn less finely there."""
        if is_installed(self.path):  # a test vouches for the game's own, which spares each first start
            return density
        while density > 1:
            with suppress(PvzError):
                self._work = self._cost(density, split).steps
                return density
            density = max(density / 2, 1)
        self._work = self._cost(density, split).steps
        return density

    def _whole_file(self, density: float, split: bool) -> Steps[dict[str, Raster]]:
        left, top, width, height = self.view()
        self._check_size(width, height)
        density = self.affordable(min(density, MAX_SIDE / max(width, height)), split)
        size = math.ceil(width * density), math.ceil(height * density)
        return (yield from (self._each_group if split else self._all_groups)((left, top), size, density))

    def _all_groups(
        self, corner: tuple[float, float], size: tuple[int, int], density: float
    ) -> Steps[dict[str, Raster]]:
        elements, codec = list(map(_written, self._root)), rasteriser.current()
        if size[0] * size[1] > STEP_PIXELS and not (hurried() or self._has("text")):
            for pixels in codec.svg_later(self._band(elements, corner, size, density)):
                if pixels is not None:
                    return {WHOLE: Raster(pixels, *corner, density)}
                yield None
                if hurried():
                    break
        if codec.draws_parts:
            pixels = yield from self._in_bands(elements, corner, size, density, STEP_PIXELS)
        else:
            pixels = self._cut_from_whole(elements, corner, size, density)
        return {WHOLE: Raster(pixels, *corner, density)}

    def _cut_from_whole(
        self, elements: list[str], corner: tuple[float, float], size: tuple[int, int], density: float
    ) -> Pixels:
        left, top, width, height = self.view()
        x, y = (math.ceil(round(gap * density, 3)) for gap in (corner[0] - left, corner[1] - top))
        if density not in self._wholes:
            start = corner[0] - x / density, corner[1] - y / density
            all_of_it = math.ceil(width * density) + 1, math.ceil(height * density) + 1
            self._wholes[density] = self._render(self._band(elements, start, all_of_it, density))
        return self._wholes[density][y : y + size[1], x : x + size[0]].copy()

    def _each_group(
        self, corner: tuple[float, float], size: tuple[int, int], density: float
    ) -> Steps[dict[str, Raster]]:
        groups = _groups(self._root)
        shared = [element for element in self._root if element not in groups]
        common, rasters = list(map(_written, shared)), {}
        needed = {group: _written(group) for group in _with_referents(groups, shared)}
        most = GROUP_STEP_PIXELS if len(groups) > 1 else STEP_PIXELS  # a lone group fills its file
        for index, (name, group) in enumerate(zip(self.groups(), groups, strict=True)):
            # Parked under <defs>, the other groups draw nothing but can still be referred to.
            parked = "".join(text for other, text in needed.items() if other is not group)
            elements = [*common, f'<defs xmlns="{SVG[1:-1]}">{parked}</defs>', _written(group)]
            bands = self._in_bands(elements, corner, size, density, most)
            pixels, x, y = _cropped((yield from share(bands, index, len(groups))))
            rasters[name] = Raster(pixels, corner[0] + x / density, corner[1] + y / density, density)
        return rasters

    def _in_bands(
        self,
        elements: list[str],
        corner: tuple[float, float],
        size: tuple[int, int],
        density: float,
        most: float,
    ) -> Steps[Pixels]:
        """Draw the elements, `most` pixels to a step."""
        (left, top), (columns, rows) = corner, size
        whole = hurried() or self._has(*_SPREADING) or not rasteriser.current().draws_parts
        # A band may repeat all the work, so a drawing near the limit gets fewer.
        bands = spans(rows, rows if whole else max(most / columns, rows * self._work / MAX_STEPS))
        drawn = []
        for start, stop in bands:
            text = self._band(elements, (left, top + start / density), (columns, stop - start), density)
            drawn.append(self._render(text))
            yield len(drawn) / len(bands)
        return np.concatenate(drawn)

    def _band(
        self, elements: list[str], corner: tuple[float, float], size: tuple[int, int], density: float
    ) -> str:
        """An SVG of so many pixels of the elements, from a corner."""
        root = ElementTree.Element(self._root.tag, self._root.attrib)
        # Percentages go by the nearest <svg>, which must keep the file's size while the outer one moves.
        width, height = map(str, self.view()[2:])
        ElementTree.SubElement(root, root.tag, width=width, height=height, overflow="visible").text = "@"
        view = f"{corner[0]} {corner[1]} {size[0] / density} {size[1] / density}"
        root.attrib.update(viewBox=view, width=str(size[0]), height=str(size[1]))
        opening, _, closing = _written(root).rpartition("@")
        return "".join([opening, *elements, closing])

    def _has(self, *tags: str) -> bool:
        return any(next(self._root.iter(SVG + tag), None) is not None for tag in tags)

    def _render(self, text: str) -> Pixels:
        try:
            return rasteriser.current().svg(text, lettered=self._has("text"))
        except ValueError as error:
            raise PvzError(f"{self.path} cannot be drawn: {error}") from None


def _written(element: ElementTree.Element) -> str:
    return ElementTree.tostring(element, encoding="unicode")


def _cropped(pixels: Pixels) -> tuple[Pixels, int, int]:
    """What is drawn, and its left and top. A clear border lets the filter fade the edges out."""
    alpha = np.ascontiguousarray(pixels[..., 3])
    rows, columns = np.flatnonzero(alpha.max(axis=1)).tolist(), np.flatnonzero(alpha.max(axis=0)).tolist()
    x0, y0, x1, y1 = (columns[0], rows[0], columns[-1] + 1, rows[-1] + 1) if rows else (0, 0, 0, 0)
    return np.pad(pixels[y0:y1, x0:x1], ((1, 1), (1, 1), (0, 0))), x0 - 1, y0 - 1


def _parse(path: Path, source: bytes) -> ElementTree.Element:
    root = parse_xml(path, source)
    if root.tag not in ("svg", f"{SVG}svg"):
        raise PvzError(f"{path} is not SVG: it holds <{root.tag}>, not <svg>")
    for element in root.iter():
        if not element.tag.startswith("{"):  # SVG copied from a web page has no namespace
            element.tag = SVG + element.tag
    return root


def _groups(root: ElementTree.Element) -> list[ElementTree.Element]:
    return root.findall(f"{SVG}g[@id]")


def _with_referents(
    groups: list[ElementTree.Element], shared: list[ElementTree.Element]
) -> list[ElementTree.Element]:
    """The groups that hold something that is referred to, or a style sheet. Parsing the rest is wasted."""
    elements = [each for element in (*groups, *shared) for each in element.iter()]
    words = " ".join(text for each in elements for text in (*each.attrib.values(), each.text or ""))
    named = set(re.findall(r"#([^\s)'\"]+)", words))
    return [
        group
        for group in groups
        if any(each.tag == f"{SVG}style" or each.get("id") in named for each in group.iter())
    ]


def _embed_images(
    path: Path, root: ElementTree.Element, pictures: dict[ElementTree.Element, Picture], depth: int = 0
) -> str:
    """Put every linked picture into the tree, checked, so that resvg opens no file. Gives their data."""
    ids, embedded, pixels = None, "", 0
    for element in (*root.iter(f"{SVG}image"), *root.iter(f"{SVG}feImage")):
        ids = ids or {f"#{each.get('id')}" for each in root.iterfind(".//*[@id]")}
        for key, link in element.items():
            if key.rpartition("}")[2] == "href" and not (element.tag == f"{SVG}feImage" and link in ids):
                address, pictures[element] = _data_address(path, link.strip(), pictures, depth)
                element.set(key, address)
                pixels += pictures[element].pixels
                if pixels > MAX_IMAGE_PIXELS:
                    raise PvzError(f"{path}: its pictures pass the limit of {MAX_IMAGE_PIXELS:,} pixels")
                embedded += address
                if len(embedded) > 2 * MAX_TEXT_BYTES:
                    raise PvzError(f"{path}: its pictures pass the limit of {MAX_TEXT_BYTES // 2**19} MiB")
    return embedded


def _data_address(
    path: Path, link: str, pictures: dict[ElementTree.Element, Picture], depth: int
) -> tuple[str, Picture]:
    if link.startswith("data:"):
        kind, _, text = link.partition(",")
        name, data, is_svg = f"embedded in {path}", unquote_to_bytes(text), "svg" in kind
        try:
            data = base64.b64decode(data + b"==") if kind.endswith(";base64") else data
        except ValueError:
            raise PvzError(f"{path}: an embedded picture is not valid base64") from None
    elif re.match(r"(?!file:)\w+://", link):
        raise PvzError(f"{path} links to {link:.200}; save that picture beside it and link to the file")
    else:
        file = named_by(path, unquote(_FILE_SCHEME.sub("", link)))
        name, data, is_svg = str(file), read_bytes(file), file.suffix.lower() == ".svg"
        path = file if is_svg else path
    if is_svg:
        if depth == MAX_IMAGE_DEPTH:
            raise PvzError(f"{path} is a picture within pictures, past the limit of {MAX_IMAGE_DEPTH} deep")
        inner = _parse(path, data)
        _embed_images(path, inner, pictures, depth + 1)
        within = sum(pictures[each].pixels for each in inner.iter() if each in pictures)
        text = base64.b64encode(ElementTree.tostring(inner)).decode()
        return f"data:image/svg+xml;base64,{text}", Picture(len(data) + within, inner)
    codec = rasteriser.current()
    pixels = codec.decode(name, data)
    text = base64.b64encode(codec.png(pixels)).decode()
    return f"data:image/png;base64,{text}", Picture(max(pixels.size // 4, len(data)))
