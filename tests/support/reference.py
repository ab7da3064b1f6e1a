"""The conformance suite's rasteriser, which uses no GL and none of the engine's geometry."""

import numpy as np

from pvz.core.conformance.reference import as_pixels, paint, rasterise

__all__ = ["as_pixels", "paint", "rasterise"]


def rasterise_frame(size, images, frame):
    """Draw a frame from nothing but what the backend interface offers."""
    canvas = np.zeros((size[1], size[0], 3))
    columns = frame.transforms, frame.colors, frame.greys, frame.flashes, frame.blends, frame.clips
    for image, *rest in zip(frame.images, *columns, strict=True):
        paint(canvas, images[image], *rest)
    return as_pixels(canvas)
