"""Where a frame's sprites fall. Nothing is worked out until it is asked for."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from pvz.core import cells, compiled
from pvz.core.cells import FLOAT, POINT, Array
from pvz.core.frame import Frame, Looks
from pvz.core.images import frozen
from pvz.core.queue import Blend
from pvz.core.viewing import NUDGE

LARGE = 1 / 8  # of the screen
SLACK = NUDGE + 1e-3  # pixels by which a ground may be out of place


class Ground(NamedTuple):
    """A large, upright, opaque sprite with nothing beneath it, which therefore needs no blending."""

    sprite: int
    area: float  # of its bounds, in pixels
    covers_screen: bool  # so that nothing need be cleared
    aligned: bool  # a texel to a pixel, so that it needs no filter either


class Shapes:
    """What a layout takes from the sprites' `Looks`, and so keeps for as long as they only move."""

    def __init__(self, looks: Looks, trim: bool, has_materials: bool) -> None:
        self.looks, self.trim = looks, trim
        self.custom: Array | None = None  # which have a material, and so may draw anything anywhere
        if has_materials and looks.styles is not None:
            self.custom = frozen(looks.styles[1].imag > 0)

    @cached_property
    def rectangles(self) -> Array:
        """`(2, n)` complex, in the image's units: each quad's first corner from the anchor, and its size."""
        measures, slots = self.looks.measures, self.looks.slots
        sizes, rectangles = measures.sizes.take(slots), np.empty((2, len(slots)), POINT)
        if self.trim:
            rectangles[0], rectangles[1] = measures.corners.take(slots), measures.extents.take(slots)
            if self.custom is not None:
                rectangles[0, self.custom], rectangles[1, self.custom] = 0, sizes[self.custom]
        else:
            rectangles[0], rectangles[1] = 0, sizes
        rectangles[0].view(FLOAT)[:] -= self.looks.anchors.view(FLOAT) * sizes.view(FLOAT)
        return frozen(rectangles)

    @cached_property
    def factors(self) -> Array:
        """`(2, 2, 2n)`: what the floats of the two axes are multiplied by, for the corner and the edges."""
        apart = self.rectangles.view(FLOAT).reshape(2, -1, 2).transpose(0, 2, 1)
        return frozen(np.multiply(apart, 1 + 1j, dtype=POINT, order="C").view(FLOAT))

    @cached_property
    def strength(self) -> Array:
        """The highest alpha that each sprite has, from 0 to 1."""
        looks = self.looks
        peaks = looks.measures.peaks.take(looks.slots)
        return frozen(peaks if looks.tints is None else peaks * looks.tints[1].imag.clip(0, 1))

    @cached_property
    def opaque(self) -> Array:
        """Which sprites wholly replace what is beneath them."""
        looks = self.looks
        opaque = looks.measures.opaque.take(looks.slots)
        if looks.tints is not None:
            opaque &= looks.tints[1].imag >= 1
        if looks.styles is not None:
            opaque &= looks.styles[1] == Blend.NORMAL.value  # and no material
        return frozen(opaque)

    @cached_property
    def invisible(self) -> Array:
        """The indices of the sprites that are wholly clear."""
        return frozen((self.strength == 0).nonzero()[0])


class Layout:
    """A frame's geometry, as read-only arrays with a column for each sprite."""

    def __init__(self, frame: Frame, trim: bool = True, last: "Layout | None" = None) -> None:
        """With `trim`, a quad spans only the `box` of its image. `last` lends what has not changed."""
        self.frame = frame  # that it lays out
        self._unviewed: Array | None = None
        if last and last.frame.looks is frame.looks:
            self.shapes: Shapes = last.shapes  # what of the layout holds while sprites only move
            if frame.views and frame._pose_data == last.frame._pose_data and frame.scale == last.frame.scale:
                self._unviewed = last._unviewed
        else:
            self.shapes = Shapes(frame.looks, trim, bool(frame.materials))

    @cached_property
    def quads(self) -> Array:
        """`(3, n)` complex, in units: the first corner, the edge across and the edge down."""
        return self._quads_of(self.frame.pose) if self.frame.views else self.unviewed

    @property
    def unviewed(self) -> Array:
        """`quads` before the frame's `views` apply. It is the same array while only those change."""
        if self._unviewed is None:
            self._unviewed = self._quads_of(self.frame.unviewed)
        return self._unviewed

    def _quads_of(self, pose: Array) -> Array:
        looks = self.frame.looks
        if compiled.loops and self.shapes.custom is None:
            sizes, corners, extents = looks.measures[:3]
            if not self.shapes.trim:
                corners, extents = np.zeros_like(sizes), sizes
            quads = compiled.loops.quads(pose, looks.anchors, sizes, corners, extents, looks.slots)
            return np.ndarray(pose.shape, POINT, quads)
        floats = pose.view(FLOAT)
        axes, products = floats[cells.AXIS_X :], np.empty((4, floats.shape[1]), FLOAT)
        # Arrays of one shape take numpy's short path; broadcasting costs more than a second call.
        np.multiply(axes, self.shapes.factors[0], products[:2])
        np.multiply(axes, self.shapes.factors[1], products[2:])
        corner = products[1]
        corner += products[0]
        corner += floats[cells.POSITION]
        return frozen(products[1:].view(POINT))

    @cached_property
    def bounds(self) -> Array:
        """`(4, n)`: left, top, right and bottom in pixels, within the screen and the sprite's clip.

        A sprite that cannot show has no area, but one with a material may draw outside its bounds.
        """
        frame, shapes = self.frame, self.shapes
        if compiled.loops:
            bounds = np.empty((4, len(frame)), FLOAT)
            compiled.loops.bounds(bounds, self.quads, frame.scale, frame.size)
        else:
            bounds = reach(self.quads, frame.scale)
            for axis, side in enumerate(frame.size):  # these two take a NaN for the screen's edge
                np.fmax(bounds[axis], 0, out=bounds[axis])
                np.fmin(bounds[axis + 2], side, out=bounds[axis + 2])
        if frame.looks.clips is not None:
            sprites, boxes = frame.clipped
            bounds[:, sprites] = confined(bounds.take(sprites, 1), boxes.T)
        if len(shapes.invisible):
            bounds[:, shapes.invisible] = 0
        return frozen(bounds)

    @cached_property
    def areas(self) -> Array:
        """Of `bounds`."""
        sides = np.maximum(self.bounds[2:] - self.bounds[:2], 0)
        return frozen(sides[0] * sides[1])

    def boxes(self, sprites: Array) -> Array:
        """`(k, 4)`: the whole pixels that the sprites at these indices can touch."""
        bounds = self.bounds.take(sprites, 1)
        return np.concatenate([np.floor(bounds[:2]), np.ceil(bounds[2:])]).T.astype(np.intp)

    def ground(self, first: int) -> Ground | None:
        """If `first`, the first sprite to be drawn, is one. This takes no array but the sprite's own."""
        frame, looks = self.frame, self.frame.looks
        if (
            first >= len(frame)
            or not looks.measures.opaque[looks.slots[first]]
            or not self.shapes.opaque[first]
        ):
            return None
        (scale_x, scale_y), slot = frame.scale, looks.slots[first]
        size, anchor = complex(looks.measures.sizes[slot]), complex(looks.anchors[first])
        position, axis_x, axis_y = (
            complex(point.real * scale_x, point.imag * scale_y) for point in frame.pose[:, first].tolist()
        )
        across, down = axis_x * size.real, axis_y * size.imag
        corner = position - across * anchor.real - down * anchor.imag
        if across.imag or down.real:
            return None
        xs, ys = (
            sorted((corner.real, corner.real + across.real)),
            sorted((corner.imag, corner.imag + down.imag)),
        )
        clip = [0, 0, *frame.size]
        if looks.clips is not None and first in frame.clipped.sprites:
            clip = frame.clipped.boxes[frame.clipped.sprites.searchsorted(first)].tolist()
        width = min(xs[-1], clip[2]) - max(xs[0], clip[0])
        height = min(ys[-1], clip[3]) - max(ys[0], clip[1])
        if not (width > 0 and width * height >= LARGE * frame.size[0] * frame.size[1]):
            return None
        texels = size * float(looks.measures.densities[slot])
        offsets = ((edge + 0.5) % 1 - 0.5 for edge in (corner.real, corner.imag))
        misfit = max(map(abs, (across.real - texels.real, down.imag - texels.imag, *offsets)))
        covers = max(frame.size[0] - width, frame.size[1] - height) < SLACK
        return Ground(first, width * height, covers, misfit < SLACK)


def reach(quads: Array, scale: tuple[float, float] = (1, 1)) -> Array:
    """`(4, n)`: the left, top, right and bottom of each quad, times `scale`."""
    corner, across, down = quads.view(FLOAT)
    far = across + down
    low, high = np.minimum(across, down), np.maximum(across, down)
    np.minimum(low, np.minimum(far, 0), out=low)
    np.maximum(high, np.maximum(far, 0), out=high)
    low += corner
    high += corner
    edges = np.empty((4, quads.shape[1]), FLOAT)
    for edge, own, factor in zip(
        edges, (low[0::2], low[1::2], high[0::2], high[1::2]), scale * 2, strict=True
    ):
        np.multiply(own, factor, edge)
    return edges


def confined(bounds: Array, limits: Array) -> Array:
    """Where each of `(4, n)` bounds meets its limits."""
    return np.concatenate([np.maximum(bounds[:2], limits[:2]), np.minimum(bounds[2:], limits[2:])])


def upright(quads: Array) -> Array:
    result: Array = (quads[1].imag == 0) & (quads[2].real == 0)
    return result
