"""Works out what of each quad can show: bounds, clipping and culling."""

import numpy as np

from pvz.backends.sprites.paint import TINT, UV_HIGH, UV_LOW
from pvz.core.cells import FLOAT, POINT, Array, pairs
from pvz.core.frame import Frame

MAX_OCCLUDERS = 8  # only the largest are tried, which keeps the work linear


class Screen:
    """The screen's corners, repeated for each quad: numpy's vector loops want arrays of one shape."""

    def __init__(self) -> None:
        self._units: tuple[float, float] | None = None
        self._corners = np.zeros((3, 0), FLOAT)
        self._near, self._far = self._corners[1:]

    def bounds_of(self, shape: Array, units: tuple[float, float]) -> Array:
        """`(2, n)` complex: the low and the high corner of each quad's bounding box, within the screen."""
        floats = shape.view(FLOAT)
        corner, edges = floats[0], floats[1:]
        if self._units != units or len(self._near) != len(corner):
            self._fit(len(corner), units)
        bounds, reach = np.minimum(edges, self._zeros), np.maximum(edges, self._zeros)
        low, high = bounds[0], bounds[1]
        low += high
        low += corner
        np.add(reach[0], reach[1], high)
        high += corner
        np.maximum(low, self._near, out=low)
        np.minimum(high, self._far, out=high)
        result: Array = bounds.view(POINT)
        return result

    def _fit(self, floats: int, units: tuple[float, float]) -> None:
        if self._corners.shape[1] < floats or self._units != units:
            self._corners = np.tile(np.array([(0, 0), (0, 0), units], FLOAT), floats * 5 // 8 + 1)
        self._zeros = self._corners.reshape(-1)[: 2 * floats].reshape(2, floats)
        self._near, self._far = self._corners[1:, :floats]
        self._units = units


def confine(bounds: Array, limits: Array) -> None:
    """Shrink `bounds` to `limits`, which has the same shape."""
    floats, edges = bounds.view(FLOAT), limits.view(FLOAT)
    np.maximum(floats[0], edges[0], out=floats[0])
    np.minimum(floats[1], edges[1], out=floats[1])


def either(flags: Array) -> Array:
    """From a flag for each x and each y, whether a point has either."""
    result: Array = flags.view(np.uint16).astype(bool)
    return result


def empty(bounds: Array) -> Array:
    floats = bounds.view(FLOAT)
    return either(floats[0] >= floats[1])


def areas(bounds: Array) -> Array:
    size = bounds[1] - bounds[0]
    result: Array = size.real * size.imag
    return result


def upright(shape: Array) -> Array:
    result: Array = (shape[1].imag == 0) & (shape[2].real == 0)
    return result


def crop(shape: Array, paint: Array, bounds: Array, which: Array) -> None:
    """Clip upright quads by moving their corners to their bounds, so that no shader or scissor has to."""
    corner, across, down = shape.take(which, 1).view(FLOAT)
    low, high = bounds.take(which, 1).view(FLOAT)
    size = across + down
    ends = np.minimum(np.maximum(np.stack([corner, corner + size]), low), high)
    uv_low, uv_high = paint[UV_LOW:TINT].take(which, 1).view(FLOAT)
    paint[UV_LOW : UV_HIGH + 1, which] = (uv_low + (ends - corner) / size * (uv_high - uv_low)).view(POINT)
    first, last = ends.view(POINT)
    shape[:, which] = first, (last - first).real, 1j * (last - first).imag


def covered(shape: Array, bounds: Array, opaque: Array) -> Array:
    """Which quads lie wholly behind a later one of the `opaque`."""
    opaque = opaque[upright(shape.take(opaque, 1))]
    hidden = np.zeros(shape.shape[1], bool)
    sizes = areas(bounds.take(opaque, 1))
    for index in opaque[np.argsort(sizes, kind="stable")[-MAX_OCCLUDERS:]].tolist():
        spill = np.stack([bounds[0, index] - bounds[0, :index], bounds[1, :index] - bounds[1, index]])
        hidden[:index] |= ~either(np.logical_or.reduce(spill.view(FLOAT) > 0))
    return hidden


def in_pixels(bounds: Array, frame: Frame) -> Array:
    """For each quad that can show, the left, top, right and bottom of the pixels that it can touch."""
    floats = np.ascontiguousarray(bounds).view(FLOAT)
    shows = ~either(~(floats[0] < floats[1]))  # unlike `empty`, this drops bounds that overflowed to NaN
    low, high = (pairs(corner.compress(shows)) * frame._scale for corner in bounds)
    return np.hstack([np.floor(low), np.minimum(np.ceil(high), frame._size)]).astype(np.intp)
