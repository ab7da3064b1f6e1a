"""Lines, rectangles, circles and polygons. Each is a few sprites of white images, so any backend draws it."""

import math
from collections.abc import Sequence
from typing import Any, Protocol

import numpy as np
from numpy.typing import ArrayLike

from pvz.core import arguments
from pvz.core.errors import PvzError
from pvz.core.images import Images
from pvz.core.queue import WHITE, RenderQueue
from pvz.core.shapes import boxes, coverage
from pvz.core.shapes.stamps import stamp

STYLES = frozenset({"blend", "layer", "z", "clip"})
LARGEST_WHOLE_CIRCLE, LARGEST_CIRCLE = (
    32,
    1024,
)  # radii in texels; between them, a quarter is drawn four times
LARGEST_POLYGON, POLYGON_AREA = 4096, 2048**2  # texels
CIRCLE_DENSITY = 1.25  # texels to a pixel at the least, which makes up for the filter's blur
MAX_POINTS = 10_000
QUARTERS = (1, 1), (-1, 1), (1, -1), (-1, -1)


class Drawable(Protocol):
    @property
    def images(self) -> Images: ...

    @property
    def scale(self) -> float: ...


class Shapes:
    """Draws shapes with smooth edges. Each call also takes a sprite's `blend`, `layer`, `z` and `clip`."""

    def __init__(self, surface: Drawable) -> None:
        """`surface` is the renderer or the canvas for whose pixels the edges are smoothed."""
        if not isinstance(getattr(surface, "images", None), Images):
            raise PvzError(f"surface must be a renderer or a canvas, not {type(surface).__name__}")
        self._surface = surface

    def line(
        self,
        queue: RenderQueue,
        start: Sequence[float],
        end: Sequence[float],
        *,
        width: float = 1,
        color: Sequence[float] = WHITE,
        **style: Any,
    ) -> None:
        """A straight line that is cut off square at its two points."""
        first = complex(*arguments.pair("start", start))
        along = complex(*arguments.pair("end", end)) - first
        size, degrees = (
            (abs(along), _length("width", width)),
            math.degrees(math.atan2(along.imag, along.real)),
        )
        self._box(queue, first + along / 2, size, degrees, 0, color, style)

    def rectangle(
        self,
        queue: RenderQueue,
        box: Sequence[float],
        *,
        outline: float = 0,
        rotation: float = 0,
        color: Sequence[float] = WHITE,
        **style: Any,
    ) -> None:
        """`box` is its left, top, right and bottom. An `outline` of some width lies inside that."""
        left, top, right, bottom = arguments.box("box", box)
        centre, size = complex(left + right, top + bottom) / 2, (abs(right - left), abs(bottom - top))
        degrees = arguments.number("rotation", rotation)
        self._box(queue, centre, size, degrees, _length("outline", outline), color, style)

    def circle(
        self,
        queue: RenderQueue,
        centre: Sequence[float],
        radius: float,
        *,
        outline: float = 0,
        color: Sequence[float] = WHITE,
        **style: Any,
    ) -> None:
        """An `outline` of some width lies inside `radius`."""
        scale, centre = self._scale(queue, style), arguments.pair("centre", centre)
        radius, outline = _length("radius", radius), _length("outline", outline)
        if not radius:
            return
        if radius * scale < 1:  # it would fall between pixels, so it is drawn larger and fainter
            color, radius, outline = _faded(color, (radius * scale) ** 2), 1 / scale, 0
        texels = min(_step(radius * scale * CIRCLE_DENSITY, 4), LARGEST_CIRCLE)
        band = max(round(outline / radius * texels * 8), 1) / 8 if 0 < outline < radius else 0
        whole, size = texels <= LARGEST_WHOLE_CIRCLE, radius / texels
        image = stamp(self._surface.images, queue, coverage.circle, texels, band, whole)
        if whole:
            queue.sprite(image, centre, scale=size, color=color, **style)
        for x, y in () if whole else QUARTERS:
            queue.sprite(image, centre, scale=(x * size, y * size), anchor=(0, 0), color=color, **style)

    def polygon(
        self,
        queue: RenderQueue,
        points: ArrayLike,
        *,
        position: Sequence[float] = (0, 0),
        rotation: float = 0,
        outline: float = 0,
        color: Sequence[float] = WHITE,
        **style: Any,
    ) -> None:
        """All that `points` wind round, or an `outline` along its edges. They count from `position`.

        Moving and turning it is free. Each new shape is rasterised.
        """
        scale, corners = self._scale(queue, style), arguments.points("points", points).astype(complex)
        if not 3 <= len(corners) <= MAX_POINTS:
            raise PvzError(f"points must be from 3 to {MAX_POINTS:,} corners, not {len(corners):,}")
        degrees, outline = arguments.number("rotation", rotation), _length("outline", outline)
        place, images = complex(*arguments.pair("position", position)), self._surface.images
        offsets = (corners - corners[0]).view(float).reshape(-1, 2)
        low = offsets.min(axis=0)
        width, height = (offsets.max(axis=0) - low + outline + 1 / scale).tolist()
        longest = min(LARGEST_POLYGON, images._max_side) - 8
        density = min(
            _step(scale, 2), longest / max(width, height), math.sqrt(POLYGON_AREA / (width * height))
        )
        # The first corner stays on a corner of texels, so edges on whole pixels are sharp.
        margin = np.ceil((outline / 2 - low) * density) + 1
        outline_key, texels = round(outline * density * coverage.FINE), offsets * density + margin
        fine = np.rint(texels * coverage.FINE).astype(np.int32).tobytes()
        image = stamp(images, queue, coverage.polygon, fine, max(outline_key, 1) if outline else 0)
        place += (corners[0] - complex(*margin) / density) * arguments.direction(degrees)
        at = place.real, place.imag
        queue.sprite(image, at, rotation=degrees, scale=1 / density, anchor=(0, 0), color=color, **style)

    def _box(
        self,
        queue: RenderQueue,
        centre: complex,
        size: tuple[float, float],
        degrees: float,
        outline: float,
        color: Sequence[float],
        style: dict[str, Any],
    ) -> None:
        scale, images = self._scale(queue, style), self._surface.images
        columns, rows, strength = boxes.cut(size[0] * scale, size[1] * scale, outline * scale)
        color = color if strength == 1 else _faded(color, strength)
        style |= {"rotation": degrees, "anchor": (0, 0), "color": color}
        turn = arguments.direction(degrees) / scale
        for top, height, down in rows if strength else ():
            for left, width, across in columns:
                if not (across.hollow and down.hollow):
                    at = centre + complex(left, top) * turn
                    image = stamp(images, queue, boxes.piece, across, down)
                    queue.sprite(image, (at.real, at.imag), scale=(width / scale, height / scale), **style)

    def _scale(self, queue: RenderQueue, style: dict[str, Any]) -> float:
        """Pixels to a unit of what is being queued."""
        if not style.keys() <= STYLES:
            raise PvzError(f"a shape takes no argument {min(style.keys() - STYLES)!r}")
        return self._surface.scale * abs(arguments.instance("queue", queue, RenderQueue)._view.turn)


def _length(name: str, value: Any) -> float:
    if (length := arguments.number(name, value)) < 0:
        raise PvzError(f"{name} must not be negative, but is {length:g}")
    return length


def _faded(color: Sequence[float], strength: float) -> Sequence[float]:
    *rgb, opacity = arguments.color("color", color)
    return (*rgb, min(opacity, 1) * strength)


def _step(value: float, in_each_doubling: int) -> float:
    """The next of a few values, so that like sizes share an image."""
    return 2 ** (math.ceil(math.log2(value) * in_each_doubling - 1e-3) / in_each_doubling)
