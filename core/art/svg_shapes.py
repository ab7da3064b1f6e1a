"""Where an SVG element lies and how long its outline is, roughly, without drawing it."""

import math
import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple
from xml.etree.ElementTree import Element

_NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"
_UNITS = {"pt": 96 / 72, "pc": 16, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4, "em": 16, "ex": 8}
_HUGE = 1e15  # larger numbers count as this, which keeps products finite
_ARGUMENTS = {"m": 2, "l": 2, "t": 2, "h": 1, "v": 1, "s": 4, "q": 4, "c": 6, "a": 7}
# The two flags of an arc need nothing between them and the next number.
_ARC = re.compile(r"[\s,]*".join([*[f"((?>{_NUMBER}))"] * 3, "([01])", "([01])", *[f"((?>{_NUMBER}))"] * 2]))


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, points: Iterable[complex]) -> "Box":
        xs, ys = zip(*((point.real, point.imag) for point in points), strict=True)
        return cls(min(xs), min(ys), max(xs), max(ys))

    @property
    def width(self) -> float:
        return max(self.right - self.left, 0)

    @property
    def height(self) -> float:
        return max(self.bottom - self.top, 0)

    @property
    def area(self) -> float:
        return self.width * self.height

    def grown(self, by: float) -> "Box":
        return Box(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def joined(self, other: "Box") -> "Box":
        return Box(*map(min, self[:2], other[:2]), *map(max, self[2:], other[2:]))

    def within(self, other: "Box") -> "Box":
        return Box(*map(max, self[:2], other[:2]), *map(min, self[2:], other[2:]))


NOWHERE = Box(math.inf, math.inf, -math.inf, -math.inf)


class Affine(NamedTuple):
    """Where the two unit vectors and the origin land."""

    across: complex = 1
    down: complex = 1j
    origin: complex = 0

    @property
    def scale(self) -> float:
        return max(abs(self.across), abs(self.down))

    def of(self, point: complex) -> complex:
        return self.origin + self.across * point.real + self.down * point.imag

    def after(self, inner: "Affine") -> "Affine":
        linear = self._replace(origin=0)
        columns = linear.of(inner.across), linear.of(inner.down), self.of(inner.origin)
        return Affine(*(complex(_tamed(each.real), _tamed(each.imag)) for each in columns))

    def box(self, box: Box) -> Box:
        if box == NOWHERE:
            return box
        return Box.around(self.of(complex(x, y)) for x in box[::2] for y in box[1::2])


class Outline(NamedTuple):
    box: Box
    length: float
    corners: int


def numbers(text: str) -> list[float]:
    return [_tamed(float(each)) for each in re.findall(_NUMBER, text)]


def lengths(text: str, whole: float) -> list[float]:
    """In units, where 100% is `whole`."""
    found = re.findall(rf"({_NUMBER})(%|[a-z]*)", text)
    return [_tamed(float(n)) * (whole / 100 if unit == "%" else _UNITS.get(unit, 1)) for n, unit in found]


def length(text: str | None, whole: float, default: float = 0) -> float:
    return next(iter(lengths(text or "", whole)), default)


def transform(text: str) -> Affine:
    total = Affine()
    for name, arguments in re.findall(r"(matrix|translate|scale|rotate|skew[XY])\s*\(([^()]*)\)", text):
        given = numbers(arguments)
        a, b, c, d, e, f = (*given, 0, 0, 0, 0, 0, 0)[:6]
        turn, slant = complex(math.cos(math.radians(a)), math.sin(math.radians(a))), math.tan(math.radians(a))
        steps = {
            "matrix": Affine(complex(a, b), complex(c, d), complex(e, f)),
            "translate": Affine(origin=complex(a, b)),
            "scale": Affine(a, (b if len(given) > 1 else a) * 1j),
            "rotate": Affine(turn, turn * 1j, complex(b, c) * (1 - turn)),
            "skewX": Affine(down=slant + 1j),
            "skewY": Affine(across=1 + slant * 1j),
        }
        total = total.after(steps[name])
    return total


def fit(element: Element, width: float, height: float) -> Affine:
    """How an element's viewBox, if it has one, comes to cover a viewport."""
    view = numbers(element.get("viewBox", ""))
    if len(view) != 4 or min(view[2:]) <= 0:
        return Affine()
    scale = _tamed(max(width / view[2], height / view[3]))
    return Affine(scale, scale * 1j, -complex(*view[:2]) * scale)


def outline(element: Element, tag: str, whole: float) -> Outline | None:
    """That of the polygon through a shape's corners and control points. None if it is not a shape."""

    def get(name: str) -> float:
        return length(element.get(name), whole)

    if tag in ("path", "polygon", "polyline"):
        points = list(_points(element.get("d", "") if tag == "path" else f"M{element.get('points', '')}"))
    elif tag == "line":
        points = [complex(get("x1"), get("y1")), complex(get("x2"), get("y2"))]
    elif tag in ("circle", "ellipse"):
        across, down = get("r") or get("rx") or get("ry"), get("r") or get("ry") or get("rx")
        points = _ring(complex(get("cx") - across, get("cy") - down), 2 * across, 2 * down)
    elif tag in ("rect", "image"):
        usual = whole if tag == "image" else 0
        points = _ring(complex(get("x"), get("y")), get("width") or usual, get("height") or usual)
    else:
        return None
    if not points:
        return Outline(NOWHERE, 0, 0)
    return Outline(Box.around(points), sum(abs(b - a) for a, b in pairwise(points)), len(points))


def _ring(corner: complex, width: float, height: float) -> list[complex]:
    return [corner + step for step in (0, width, complex(width, height), height * 1j, 0)]


def _points(data: str) -> Iterator[complex]:
    pen = start = 0j
    for letter, text in re.findall(r"(?i)([mlthvsqcaz])([^mlthvsqcaz]*)", data):
        command = letter.lower()
        if command == "z":
            yield (pen := start)
            continue
        values = numbers(" ".join(map(" ".join, _ARC.findall(text))) if command == "a" else text)
        for number, group in enumerate(zip(*[iter(values)] * _ARGUMENTS[command], strict=False)):
            base = pen if letter.islower() else 0j
            if command == "h":
                points = [complex(base.real + group[0], pen.imag)]
            elif command == "v":
                points = [complex(pen.real, base.imag + group[0])]
            elif command == "a":
                end = base + complex(*group[5:])
                bulge = max(map(abs, group[:2])) * 2 if group[3] else abs(end - pen) / 2
                points = [(pen + end) / 2 + bulge * side for side in (1 + 1j, -1 - 1j)] + [end]
            else:
                points = [base + complex(x, y) for x, y in zip(group[::2], group[1::2], strict=True)]
            yield from points
            pen = points[-1]
            start = pen if command == "m" and not number else start


def _tamed(number: float) -> float:
    return min(max(number, -_HUGE), _HUGE)
