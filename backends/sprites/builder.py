"""Turns frames into quads for the atlas backends, redoing only what changed."""

import numpy as np

from pvz.backends.gl.programs import Level
from pvz.backends.sprites import visibility
from pvz.backends.sprites.paint import CLIP, DEFAULTS, REGION, TINT, Paint
from pvz.backends.sprites.quads import Quads
from pvz.backends.sprites.runs import Run, between, plan_runs
from pvz.backends.textures import regions
from pvz.backends.textures.regions import Regions
from pvz.core.cells import Array
from pvz.core.frame import Frame

LARGE = 1 / 8  # of the screen: from here, skipping the blend is worth a draw of its own


class QuadBuilder:
    def __init__(self, textures: Regions, pages_a_draw: int, off: frozenset[str]) -> None:
        self._textures, self._off = textures, off
        self._pages_a_draw = 1 if "units" in off else pages_a_draw
        self._runs: list[Run] = []
        self._screen = visibility.Screen()
        self._opening: tuple[object, list[Run], bool] = None, [], False
        self._paint: Paint | None = None

    def build(self, frame: Frame) -> tuple[Quads, Array]:
        """The quads, and the indices of the culled. Those collapse in place, so that indices stay put."""
        paint = self._paint_of(frame)
        shape = paint.place(frame._pose)
        bounds = self._screen.bounds_of(shape, frame._units)
        quads = Quads(shape, paint.table, paint.level, self._runs, bounds, paint)
        if paint.clips is not None:
            self._clip(quads, paint, bounds)
        hidden = self._hidden(paint, shape, bounds)
        culled = hidden.nonzero()[0]
        if len(culled):
            bounds[:, culled] = 0
            if "culling" in self._off:
                culled = culled[:0]
            shape[:, culled] = 0
        if len(paint.opaque) and "opaque" not in self._off:
            first = int(hidden.argmin()) if len(culled) and hidden[0] else 0
            # By its pose, not its shape: a cropped quad keeps its shape while its image scrolls.
            opening = paint, quads.level, first, frame._pose[:, first].tobytes()
            if opening != self._opening[0]:
                self._open(quads, paint, bounds, frame, first)
                self._opening = opening, quads.runs, quads.covers_screen
            _, quads.runs, quads.covers_screen = self._opening
        return quads, culled

    def _paint_of(self, frame: Frame) -> Paint:
        paint = self._paint
        if (
            paint is None
            or paint.looks is not frame._looks
            or paint.size != frame._size
            or "static" in self._off
        ):
            least = Level.EFFECTS if "shaders" in self._off else Level.PLAIN
            self._paint = paint = Paint(frame, self._textures, least)
            apart = len(self._textures.textures) > 1 and self._opens_with_backdrop(paint, frame)
            self._runs = plan_runs(paint, self._textures.textures, self._pages_a_draw, apart)
        return paint

    def _opens_with_backdrop(self, paint: Paint, frame: Frame) -> bool:
        if not len(paint.opaque) or paint.opaque[0] != 0:
            return False
        size = complex(self._textures.table[regions.SIZE, paint.looks.slots[0]])
        return size.real * size.imag >= LARGE * frame._units[0] * frame._units[1]

    def _clip(self, quads: Quads, paint: Paint, bounds: Array) -> None:
        """Crop upright quads that cross their clip rectangle; leave turned ones to the shader."""
        assert paint.clips is not None
        unclipped = bounds.copy()
        visibility.confine(bounds, paint.clips)
        crossing = np.logical_or.reduce(bounds != unclipped)
        if "culling" not in self._off:
            crossing &= ~visibility.empty(bounds)
        if paint.materials is not None:
            crossing &= paint.materials == 0
        which = crossing.nonzero()[0]
        if not len(which):
            return
        if (
            visibility.upright(quads.shape.take(which, 1)).all()
            and not visibility.empty(bounds.take(which, 1)).any()
        ):
            quads.paint = quads.paint.copy()
            visibility.crop(quads.shape, quads.paint, bounds, which)
        else:
            quads.level = Level.CLIPPED
            quads.paint = paint.full_table

    def _hidden(self, paint: Paint, shape: Array, bounds: Array) -> Array:
        hidden = visibility.empty(bounds)
        if paint.invisible is not None:
            hidden |= paint.invisible
        if paint.can_cover and "culling" not in self._off:
            hidden |= visibility.covered(shape, bounds, paint.opaque)
        if paint.materials is not None:
            hidden &= paint.materials == 0
        return hidden

    def _open(self, quads: Quads, paint: Paint, bounds: Array, frame: Frame, first: int) -> None:
        """Draw the first visible quad, if it is large and opaque, in the cheapest way that it allows."""
        low, high = bounds[:, first].tolist()
        screen, size = complex(*frame._units), high - low
        if size.real * size.imag < LARGE * screen.real * screen.imag or first not in paint.opaque:
            return
        corner, across, down = quads.shape[:, first].tolist()
        is_upright = across.imag == down.real == 0
        if quads.level == Level.CLIPPED and quads.paint[CLIP:REGION, first].tolist() != [0, screen]:
            return  # the shader clips by drawing nothing, which takes blending
        setup = next(run.setup for run in quads.runs if run.stop > first)._replace(blended=False)
        styles = quads.paint[TINT : paint.level, first]
        if "shaders" not in self._off and styles.tobytes() == DEFAULTS[TINT : paint.level].tobytes():
            setup = setup._replace(level=Level.PLAIN)
        if is_upright and len(setup.textures) == 1:
            (scale_x, scale_y), (width, height) = frame._scale, setup.textures[0].size
            _, uv_low, uv_high = quads.paint[:TINT, first].tolist()
            texels = uv_high - uv_low
            misfits = (
                across.real * scale_x - texels.real * width,
                down.imag * scale_y - texels.imag * height,
                (corner.real * scale_x - uv_low.real * width + 0.5) % 1 - 0.5,
                (corner.imag * scale_y - uv_low.imag * height + 0.5) % 1 - 0.5,
            )
            # A texel to a pixel needs no filter.
            setup = setup._replace(nearest=max(map(abs, misfits)) < 1e-3)
        quads.runs = [Run(first, first + 1, setup), *between(quads.runs, first + 1, len(quads))]
        quads.covers_screen = is_upright and abs(size - screen) < 1e-3
