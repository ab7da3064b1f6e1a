"""How much of each texel a circle or a polygon covers, from 0 to 1."""

import math

import numpy as np

from pvz.core.cells import FLOAT, Array
from pvz.core.errors import PvzError

FINE = 32  # steps to a texel in which a polygon is given
LINES = 16  # that are scanned in each row of texels
MAX_CROSSINGS = 2**23


def circle(radius: float, band: float, whole: bool) -> Array:
    """A disc or, with `band`, a ring so wide. Unless `whole`, just its bottom right quarter."""
    side = math.ceil(radius) + 1
    centres = np.arange(-side if whole else 0, side, dtype=FLOAT) + 0.5
    depth = radius + 0.5 - np.hypot(centres, centres[:, None])
    covered: Array = depth.clip(0, 1) - ((depth - band).clip(0, 1) if band else 0)
    return covered


def polygon(fine_corners: bytes, fine_outline: int) -> Array:
    """Its inside by the non-zero rule or, with an outline, a band with round joins along its edges."""
    corners = (np.frombuffer(fine_corners, np.int32) / FINE).view(complex)
    half = fine_outline / FINE / 2
    loops = _stroked(corners, half) if half else [corners[None]]
    starts = np.concatenate([loop.ravel() for loop in loops])
    ends = np.concatenate([np.roll(loop, -1, axis=1).ravel() for loop in loops])
    return _scanned(starts, ends, math.ceil(starts.real.max()) + 2, math.ceil(starts.imag.max()) + 1)


def _stroked(corners: Array, half: float) -> list[Array]:
    """A quad for each edge and a disc for each corner. All wind the same way, which gives their union."""
    following = np.roll(corners, -1)
    normals = -1j * half * np.exp(1j * np.angle(following - corners))
    quads = np.stack([corners + normals, following + normals, following - normals, corners - normals], axis=1)
    sides = 8 + 4 * math.ceil(2 * math.sqrt(half))
    return [quads, corners[:, None] + half * np.exp(2j * np.pi / sides * np.arange(sides))]


def _scanned(starts: Array, ends: Array, width: int, height: int) -> Array:
    first, last = (np.ceil(points.imag * LINES - 0.5).astype(np.int64) for points in (starts, ends))
    counts = np.abs(last - first)
    if counts.sum() > MAX_CROSSINGS:
        raise PvzError("points make a polygon with too many long edges; split it")
    edges = np.arange(len(counts)).repeat(counts.astype(np.intp))
    lines = (np.minimum(first, last) - counts.cumsum() + counts)[edges] + np.arange(len(edges))
    start, along = starts[edges], (ends - starts)[edges]
    xs = start.real + ((lines + 0.5) / LINES - start.imag) * along.real / along.imag
    order = np.argsort(lines * width + xs)
    # Every line leaves the polygon as often as it enters, so one running sum serves them all.
    steps = np.diff((np.sign(along.imag)[order].cumsum() != 0).astype(float), prepend=0) / LINES
    columns, fractions = np.divmod(xs[order], 1)
    places = (lines[order] // LINES * width + columns).astype(np.intp)
    changes = np.bincount(
        np.concatenate([places, places + 1]),
        np.concatenate([steps * (1 - fractions), steps * fractions]),
        width * height,
    )
    return changes.reshape(height, width).cumsum(axis=1, dtype=FLOAT)
