"""Turns frames into quads for the atlas backends, redoing only what changed."""

from pvz.backends.gl.costs import GLCosts
from pvz.backends.gl.programs import Level
from pvz.backends.sprites.cropping import crop
from pvz.backends.sprites.paint import CLIP, DEFAULTS, REGION, TINT, Paint
from pvz.backends.sprites.quads import Quads
from pvz.backends.sprites.runs import Run, between, plan_runs
from pvz.backends.textures.regions import Regions
from pvz.core.planning import Ground, Layout

CROPPING = 60_000  # nanoseconds
BLENDING, CLIPPING = 0.2, 0.15  # what each adds to a pixel's cost


class QuadBuilder:
    def __init__(self, textures: Regions, pages_a_draw: int, off: frozenset[str], costs: GLCosts) -> None:
        self._textures, self._off, self._costs = textures, off, costs
        self._pages_a_draw = 1 if "units" in off else pages_a_draw
        self._paint: Paint | None = None
        self._runs: list[Run] = []
        self._area = 0.0  # of the sprites, when the runs were chosen

    def build(self, layout: Layout, ground: Ground | None = None) -> Quads:
        frame, costs, paint = layout.frame, self._costs, self._paint_of(layout)
        quads = Quads(layout.unviewed, paint.table, paint.level, self._runs)
        if paint.clipped:
            worth_cropping = CLIPPING * costs.pixel * frame.size[0] * frame.size[1] > CROPPING
            clipped, views = frame.clipped.sprites, frame.looks.views
            in_world = views is not None and views.take(clipped).any()  # while their clips are on the screen
            if in_world or not (worth_cropping and crop(quads, paint, clipped)):
                quads.level, quads.paint = Level.CLIPPED, paint.full_table
        if ground and BLENDING * costs.pixel * ground.area > costs.rebind:
            self._set_apart(quads, paint, ground, complex(*frame.units))
        return quads

    def _paint_of(self, layout: Layout) -> Paint:
        frame, costs, paint, textures = layout.frame, self._costs, self._paint, self._textures.textures
        weighs_pages = costs.sampler > 0 and min(len(textures), self._pages_a_draw) > 1
        area = float(layout.areas.sum()) if weighs_pages else 0
        if (
            paint is None
            or paint.looks is not frame.looks
            or paint.size != frame.size
            or not self._area / 2 <= area <= self._area * 2
            or "static" in self._off
        ):
            least = Level.EFFECTS if "shaders" in self._off else Level.PLAIN
            one_draw = not (weighs_pages or self._textures.formats_differ)
            self._paint = paint = Paint(frame, self._textures, least, self._pages_a_draw if one_draw else 0)
            dear = layout.areas * (costs.sampler / costs.rebind) if weighs_pages else None
            self._runs, self._area = plan_runs(paint, textures, self._pages_a_draw, dear), area
        return paint

    def _set_apart(self, quads: Quads, paint: Paint, ground: Ground, screen: complex) -> None:
        """Give the ground a draw of its own, in the cheapest way that it allows."""
        at = ground.sprite
        if quads.level == Level.CLIPPED and quads.paint[CLIP:REGION, at].tolist() != [0, screen]:
            return  # the shader clips by drawing nothing, which takes blending
        setup = next(run.setup for run in quads.runs if run.stop > at)
        setup = setup._replace(blended=False, nearest=ground.aligned)
        styles = quads.paint[TINT : paint.level, at]
        if "shaders" not in self._off and styles.tobytes() == DEFAULTS[TINT : paint.level].tobytes():
            setup = setup._replace(level=Level.PLAIN)
        runs = quads.runs
        quads.runs = [*between(runs, 0, at), Run(at, at + 1, setup), *between(runs, at + 1, len(quads))]
