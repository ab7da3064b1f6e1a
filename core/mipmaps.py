"""Pre-shrunk copies of an image, and which of them a sprite takes. A backend sees only ordinary images."""

from collections.abc import Sequence

import numpy as np

from pvz.core import cells, viewing
from pvz.core.camera import View
from pvz.core.cells import POINT
from pvz.core.images import Images

SLACK = 1.001  # so that a sprite of exactly half size does not change copies as it turns


def picked(
    pose: bytes, looks: bytes, count: int, images: Images, scale: float, views: Sequence[View]
) -> tuple[bytes, bytes]:
    """Give each sprite under half size the largest copy that it shrinks by no more than half."""
    tagged = np.frombuffer(looks, np.int64, count)
    ids, numbers = viewing.split(tagged) if views else (tagged, None)
    slots, measures = images._slots_of(ids), images.measures
    copies = measures.copies.take(slots)
    if not len(sprites := copies.nonzero()[0]):
        return pose, looks
    points, slots = np.frombuffer(pose, POINT).reshape(cells.IMAGE, count).copy(), slots[sprites]
    pixels = np.abs(points[cells.AXIS_X :, sprites]).min(axis=0) * (scale * SLACK) / measures.densities[slots]
    if numbers is not None:
        pixels *= np.abs([1, *(view.turn for view in views)]).take(numbers[sprites], mode="clip")
    levels = np.clip(-np.frexp(pixels)[1], 0, copies[sprites])
    if not levels.any():
        return pose, looks
    # Half of an odd side is rounded up, so the copy is drawn a little smaller to take the same place.
    wanted, found = measures.sizes[slots], measures.sizes[images._slots_of(ids[sprites] + levels)]
    points[cells.AXIS_X, sprites] *= wanted.real / found.real
    points[cells.AXIS_Y, sprites] *= wanted.imag / found.imag
    table = np.frombuffer(looks, np.int64).copy()
    table[sprites] += levels
    return points.tobytes(), table.tobytes()
