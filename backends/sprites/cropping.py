"""Clips upright quads by moving their corners, so that no shader or scissor has to."""

import numpy as np

from pvz.backends.sprites.paint import CLIP, REGION, TINT, UV_LOW, Paint
from pvz.backends.sprites.quads import Quads
from pvz.core.cells import FLOAT, POINT, Array, quadruples
from pvz.core.planning.layout import confined, reach, upright


def crop(quads: Quads, paint: Paint, clipped: Array) -> bool:
    """Crop the quads at the indices `clipped`. If a turned one crosses its clip, do nothing and say False."""
    if paint.materials is not None:
        clipped = clipped[paint.materials[clipped] == 0]
    shape, clips = quads.shape.take(clipped, 1), paint.full_table[CLIP:REGION].take(clipped, 1)
    bounds = reach(shape)
    inside = confined(bounds, quadruples(clips).T)
    gone = (inside[0] >= inside[2]) | (inside[1] >= inside[3])
    crossing = np.logical_or.reduce(inside != bounds) & ~gone
    if not upright(shape)[crossing].all():
        return False
    quads.shape = quads.shape.copy()
    quads.shape[:, clipped[gone]] = 0
    if len(which := clipped[crossing]):
        corner, across, down = shape.compress(crossing, 1).view(FLOAT)
        low, high = clips.compress(crossing, 1).view(FLOAT)
        size = across + down
        ends = np.minimum(np.maximum(np.stack([corner, corner + size]), low), high)
        uv_low, uv_high = quads.paint[UV_LOW:TINT].take(which, 1).view(FLOAT)
        quads.paint = quads.paint.copy()
        quads.paint[UV_LOW:TINT, which] = (uv_low + (ends - corner) / size * (uv_high - uv_low)).view(POINT)
        first, last = ends.view(POINT)
        quads.shape[:, which] = first, (last - first).real, 1j * (last - first).imag
    return True
