"""The backend without GL: a C kernel draws what the planner says has changed."""

import numpy as np

from pvz.core import (
    Backend,
    Costs,
    Feature,
    Frame,
    FrameStats,
    Plan,
    Planner,
    Target,
    TextureUse,
    Unsupported,
)
from pvz.core.cells import Pixels, Size
from pvz.core.images import Box
from pvz.core.surface import Shown

try:
    from pvz.backends.software.painter import BLACK, CLEAR, Canvas, Painter

    MISSING = ""
except ImportError:
    MISSING = (
        "its C module was not built; it needs a 64-bit x86 or Arm processor, and a C compiler and"
        " Python's headers when pvz is installed"
    )

# Measured with AVX2 on two cores. `pixel` is for each one of a sprite's bounds.
COSTS = Costs(pixel=0.6, copy=0.12, clear=0.06, sprite=60, draw=8000)
MOST_UNSHOWN = 32  # rectangles; more pile up only when frames are drawn and not shown


class Software(Backend):
    name = "software"
    features = frozenset({Feature.OFFSCREEN, Feature.NEAREST, Feature.MULTIPLY, Feature.CANVASES})

    def __init__(self, target: Target) -> None:
        if MISSING:
            raise Unsupported(MISSING)
        super().__init__(target)
        self._canvases: dict[int, Canvas] = {}
        self._painter = Painter(target.images, target.bgra, self._canvases)
        self._backdrop: tuple[object, Canvas] | None = None
        self._unshown: list[Box] | None = None  # what has changed since `shown`; None for all
        self._start_picture(target.size)

    def draw(self, frame: Frame) -> FrameStats:
        if self.target.bgra != self._painter.bgra:
            self._painter.textures.forget_removed()
            for canvas in self._canvases.values():
                canvas.pixels[:] = canvas.pixels.take([2, 1, 0, 3], axis=2)
            self._painter = Painter(self.target.images, self.target.bgra, self._canvases)
            self._start_picture(frame.size)
        elif frame.size != self._canvas.size:
            self._start_picture(frame.size)
        textures = self._painter.textures
        textures.forget_removed()
        plan = self._planner.plan(frame)
        ground, first = self._ground(frame, plan)
        patches = plan.patches
        for box, sprites in patches:
            self._painter.paint(self._canvas, frame, sprites[sprites.searchsorted(first) :], ground, box)
        if plan.partial and self._unshown is not None and len(self._unshown) < MOST_UNSHOWN:
            self._unshown += [patch.box for patch in patches]
        else:
            self._unshown = None
        return FrameStats(
            culled=len(plan.culled),
            draw_calls=len(patches),
            texture_uploads=textures.made,
            uploaded_bytes=textures.made_bytes,
        )

    def read_pixels(self) -> Pixels:
        return self._in_rgba(self._canvas)

    def shown(self) -> Shown:
        boxes, self._unshown = self._unshown, []
        changed = None if boxes is None else np.array(boxes, np.intp).reshape(-1, 4)
        return Shown(self._canvas.pixels, changed, self._painter.bgra)

    def draw_offscreen(self, frame: Frame, size: Size) -> Pixels:
        canvas = Canvas(size)
        self._painter.textures.forget_removed()
        self._painter.paint(canvas, frame, np.arange(len(frame)), CLEAR)
        return self._in_rgba(canvas)

    def draw_canvas(self, image: int, frame: Frame, ground: tuple[float, ...] | None) -> FrameStats:
        painter, canvas = self._painter, self._canvas_of(image)
        painter.textures.forget_removed()
        painter.textures.pop(image, None)
        beneath: Canvas | int = canvas
        if ground:
            levels = [round(255 * ground[at]) for at in ((2, 1, 0, 3) if painter.bgra else range(4))]
            beneath = int.from_bytes(levels, "little")
        painter.paint(canvas, frame, np.arange(len(frame)), beneath)
        return FrameStats(draw_calls=1)

    def read_canvas(self, image: int) -> Pixels:
        return self._in_rgba(self._canvas_of(image))

    def texture_use(self) -> TextureUse:
        textures = self._painter.textures
        return TextureUse(
            textures=len(textures),
            bytes=textures.bytes + sum(each.memory.nbytes for each in self._canvases.values()),
        )

    def _canvas_of(self, image: int) -> "Canvas":
        if image not in self._canvases:
            self._canvases[image] = Canvas(self.target.images.stored(image).whole[2:])
        return self._canvases[image]

    def _start_picture(self, size: Size) -> None:
        self._canvas, self._planner = Canvas(size), Planner(COSTS, self.target.off, layers=True)
        self._unshown = None

    def _ground(self, frame: Frame, plan: Plan) -> tuple["Canvas | int", int]:
        """What to draw on, and how many sprites it stands in for.

        Of the planner's layers, only the backdrop is kept: one that is blended would round differently.
        """
        layer = next((layer for layer in plan.layers if layer.opaque), None)
        if layer is None:
            self._backdrop = None
            return BLACK, 0
        if not (self._backdrop and self._backdrop[0] is layer.picture):
            canvas = Canvas(frame.size)
            self._painter.paint(canvas, frame, np.arange(layer.stop), BLACK)
            self._backdrop = layer.picture, canvas
        return self._backdrop[1], layer.stop

    def _in_rgba(self, canvas: "Canvas") -> Pixels:
        return canvas.pixels.take([2, 1, 0, 3], axis=2) if self._painter.bgra else canvas.pixels.copy()
