"""Drawing into images: once, or again and again into a canvas that keeps what it holds."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from pvz.core import arguments
from pvz.core.backend import Backend, Feature, FrameStats
from pvz.core.cells import Pixels, Size
from pvz.core.errors import PvzError
from pvz.core.fit import Edges
from pvz.core.frame import Frame
from pvz.core.images import Images, unpremultiplied
from pvz.core.queue import Blend, RenderQueue
from pvz.core.selection import drawable, require

if TYPE_CHECKING:
    from pvz.core.renderer import Renderer


class Canvas:
    """Made by `renderer.canvas`. It starts clear, and `images.remove(canvas.image)` frees it."""

    def __init__(self, renderer: "Renderer", image: int, size: Size) -> None:
        stored = renderer.images.stored(image)
        self.image = image  # its id, for sprites
        self.images = renderer.images  # that can be drawn into it
        self.size = size  # in units
        self.scale = stored.density  # its pixels to a unit
        self._renderer, self._texels = renderer, stored.whole[2:]
        self._last: Frame | None = None

    @property
    def view(self) -> Edges:
        """Its left, top, right and bottom, for a `Camera`."""
        return 0, 0, *self.size

    def draw(self, queue: RenderQueue, *, clear: Sequence[float] | None = None) -> FrameStats:
        """Draw `queue` over what it holds, or with `clear` over that colour alone."""
        backend, ground = self._backend(), None
        if clear is not None:
            *color, opacity = (min(max(value, 0), 1) for value in arguments.color("clear", clear))
            ground = (*(value * opacity for value in color), opacity)
        queue = arguments.instance("queue", queue, RenderQueue)
        units = self._texels[0] / self.scale, self._texels[1] / self.scale
        frame = drawable(backend, Frame(queue, self.images, units, self._texels, self._last))
        if self.image in dict(frame.canvases):
            raise PvzError(
                "a canvas cannot be drawn into itself; draw it into a second one, and swap the two"
            )
        self._last = frame
        self.images._revisions[self.image] += 1
        stats = backend.draw_canvas(self.image, frame, ground)
        stats.sprites = len(frame)
        return stats

    def read_pixels(self) -> Pixels:
        """What it holds, as `images.add` takes it. This waits for the driver."""
        return unpremultiplied(self._backend().read_canvas(self.image))

    def _backend(self) -> Backend:
        self.images.stored(self.image)
        return self._renderer._idle()


def make_canvas(renderer: "Renderer", size: Sequence[int], density: float, filter: str, name: str) -> Canvas:
    require(renderer._idle(), Feature.CANVASES)
    units, density = arguments.size("size", size), arguments.number("density", density)
    texels = _texels(renderer.images, units, density)
    return Canvas(renderer, renderer.images._add_canvas(texels, float(density), str(name), filter), units)


def render_image(renderer: "Renderer", queue: RenderQueue, size: Sequence[int], density: float) -> int:
    backend, images, units = renderer._idle(), renderer.images, arguments.size("size", size)
    require(backend, Feature.OFFSCREEN)
    queue, density = arguments.instance("queue", queue, RenderQueue), arguments.number("density", density)
    texels = _texels(images, units, density)
    frame = drawable(backend, Frame(queue, images, (texels[0] / density, texels[1] / density), texels, None))
    return images.add(unpremultiplied(backend.draw_offscreen(frame, texels)), density=density)


def _texels(images: Images, units: Size, density: float) -> Size:
    images._check_density(density)
    texels = max(1, round(units[0] * density)), max(1, round(units[1] * density))
    images._check_size("size", texels)
    return texels


def carry_over(images: Images, old: Backend, new: Backend) -> None:
    """Give a new backend what each canvas holds: its alpha as black, and then its colours as light."""
    for id in list(images._revisions):
        require(new, Feature.CANVASES)
        pixels, queue = old.read_canvas(id), RenderQueue()
        size = pixels.shape[1], pixels.shape[0]
        parts = pixels & np.array([0, 0, 0, 255], np.uint8), pixels | np.array([0, 0, 0, 255], np.uint8)
        ids = [images.add(part, filter="nearest") for part in parts]
        try:
            queue.sprites(ids, [(0, 0)] * 2, anchor=(0, 0), blend=[Blend.NORMAL, Blend.ADD])
            new.draw_canvas(id, Frame(queue, images, size, size, None), (0, 0, 0, 0))
        finally:
            for part in ids:
                images.remove(part)
