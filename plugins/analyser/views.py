"""Ways to see a frame's workings over its picture."""

import colorsys
import math

import numpy as np

from pvz.core import Renderer
from pvz.game import SCREEN
from pvz.plugins.analyser import display
from pvz.plugins.analyser.pen import BAD, DIM, GOOD, GROUND, TRACK, Pen

LEFT = display.LEFT + display.WIDTH + 12
CAPTION = LEFT, SCREEN[1] - 30
MAX_PAGES = 9
ATLAS_SECONDS = 2  # between looks at the pages, which are slow to put together
# Each hue is a golden angle on from the last, so that neighbouring draws never look alike.
# From blue through red to orange: green would not show on a lawn.
_HUES = (0.58 + 0.52 * (0.382 * at % 1) for at in range(34))
BATCH_COLORS = np.array([(*colorsys.hsv_to_rgb(hue, 0.8, 1), 0.3) for hue in _HUES])


class View:
    name = "none"
    traces = False  # and so is painted for every frame

    def __init__(self, pen: Pen, renderer: Renderer) -> None:
        self._pen, self._renderer, self._diagnostics = pen, renderer, renderer.diagnostics
        self._images: list[int] = []

    def paint(self, now: float) -> None:
        pass

    def release(self) -> None:
        while self._images:
            self._pen.images.remove(self._images.pop())


class Atlas(View):
    name = "atlas"

    def __init__(self, pen: Pen, renderer: Renderer) -> None:
        super().__init__(pen, renderer)
        self._labels: list[tuple[str, str, float]] = []
        self._seen, self._count, self._columns, self._side = -math.inf, 0, 1, 0

    def paint(self, now: float) -> None:
        if now > self._seen + ATLAS_SECONDS:
            self._seen = now
            self._look()
        pen, side = self._pen, self._side
        pen.box(0, 0, *SCREEN, GROUND)
        for at, (image, (name, size, occupancy)) in enumerate(zip(self._images, self._labels, strict=True)):
            x, y = LEFT + at % self._columns * (side + 36), 12 + at // self._columns * (side + 44)
            pen.box(x, y, side, side, TRACK)
            pen.picture(image, (x, y))
            pen.box(x, y + side + 2, side * occupancy, 4, GOOD)
            pen.words(name if 7 * len(name) < side else name[: side // 7] + "...", x, y + side + 8)
            pen.words(f"{size}, {occupancy:.0%} full", x, y + side + 22, DIM)
        shown = f"The largest {MAX_PAGES} of {self._count:,}" if self._count > MAX_PAGES else self._count
        pen.caption(f"{shown} textures" if self._count else "This backend shows no textures", *CAPTION)

    def _look(self) -> None:
        self.release()
        pages = self._diagnostics.pages()
        self._count, pages = len(pages), pages[:MAX_PAGES]
        self._columns = max(1, math.ceil(math.sqrt(len(pages))))
        self._side = (SCREEN[0] - LEFT) // self._columns - 40
        self._labels = [(page.name, "{}x{}".format(*page.size), page.occupancy) for page in pages]
        for page in pages:
            picture = page.thumbnail(self._side * self._renderer.scale)
            self._images.append(self._pen.images.add(picture, density=max(picture.shape[:2]) / self._side))


class Overdraw(View):
    name = "overdraw"
    traces = True

    def paint(self, now: float) -> None:
        self.release()
        pen, scale = self._pen, self._renderer.scale
        cell = math.ceil(2 * scale)
        if (heat := self._diagnostics.heat_map(cell)) is None:
            return
        self._images.append(pen.images.add(heat, density=scale / cell))
        pen.picture(self._images[0], self._renderer.view[:2], color=(1, 1, 1, 0.93))
        x, y = CAPTION
        pen.box(x, y, 96 + 38 * len(self._diagnostics.HEAT), 22, GROUND)
        pen.words("Times drawn", x + 8, y + 3)
        for at, (times, colour) in enumerate(self._diagnostics.HEAT.items()):
            red, green, blue = (level / 255 for level in bytes.fromhex(colour))
            pen.box(x + 92 + 38 * at, y + 5, 12, 12, (red, green, blue, 1))
            pen.words(str(times), x + 108 + 38 * at, y + 3)


class Batches(View):
    name = "batches"
    traces = True

    def paint(self, now: float) -> None:
        if not (trace := self._diagnostics.trace):
            return
        corner, across, down = trace.quads / self._renderer.scale
        turn = np.angle(across)
        self._pen.boxes(
            np.column_stack([corner.real, corner.imag]) + self._renderer.view[:2],
            np.column_stack([abs(across), (down * np.exp(-1j * turn)).imag]),
            rotation=np.degrees(turn),
            color=BATCH_COLORS[trace.draws % len(BATCH_COLORS)],
            clip=trace.clips / self._renderer.scale + self._renderer.view[:2] * 2,
        )
        self._pen.caption(f"A colour for each draw: {len(np.unique(trace.draws)):,}", *CAPTION)


class DirtyRectangles(View):
    name = "dirty rectangles"
    traces = True

    def paint(self, now: float) -> None:
        if not (trace := self._diagnostics.trace):
            return
        pen = self._pen
        boxes = np.array([(0, 0, *trace.size)] if trace.dirty is None else trace.dirty) / self._renderer.scale
        boxes += self._renderer.view[:2] * 2
        area = 0
        for left, top, right, bottom in boxes.tolist():
            width, height = right - left, bottom - top
            area += width * height
            pen.box(left, top, width, height, (*BAD[:3], 0.18))
            corners = [(left, top), (left, top), (right - 2, top), (left, bottom - 2)]
            pen.boxes(corners, [(width, 2), (2, height), (2, height), (width, 2)], color=BAD)
        share = area * self._renderer.scale**2 / math.prod(trace.size)
        some = f"Dirty rectangles: {len(boxes)}, with {share:.0%} of the screen"
        pen.caption("The whole frame is redrawn" if trace.dirty is None else some, *CAPTION)


VIEWS = (View, Atlas, Overdraw, Batches, DirtyRectangles)
