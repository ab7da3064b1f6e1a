"""A backend under test, with a record of its images from which to work out the right picture."""

from dataclasses import astuple
from numbers import Integral

import numpy as np

from pvz.core.cells import Pixels
from pvz.core.conformance.pictures import WrongPicture, assert_same, queue_of
from pvz.core.conformance.reference import Sprite, rasterise
from pvz.core.queue import RenderQueue
from pvz.core.renderer import Renderer

SIZE = (160, 120)


class Trial:
    def __init__(self, renderer: Renderer) -> None:
        self.renderer = renderer
        self.images: dict[int, tuple[Pixels, float]] = {}
        self.nearest: set[int] = set()
        self.random = np.random.default_rng(0)

    def add(self, pixels: Pixels, density: float = 1, filter: str = "linear") -> int:
        image = self.renderer.images.add(pixels, density=density, filter=filter)
        if filter == "nearest":
            self.nearest.add(image)
        self.images[image] = pixels, density
        return image

    def remove(self, image: int) -> None:
        self.renderer.images.remove(image)
        del self.images[image]

    def resize(self, width: int, height: int) -> None:
        """Change the framebuffer as a window would, to at most `SIZE`."""
        display = self.renderer._display
        display.units, display.surface.size = self.renderer.size, (width, height)
        self.renderer.events()

    def show(self, sprites: list[Sprite], frames: int = 1, queue: RenderQueue | None = None) -> None:
        """Draw them, or a `queue` that should look the same, and compare each frame with the reference."""
        expected = self.expected(sprites)
        for _ in range(frames):
            assert_same(self.draw(queue_of(sprites) if queue is None else queue), expected)

    def expected(self, sprites: list[Sprite]) -> Pixels:
        return rasterise(self.renderer.size, self.images, sprites, self.renderer.scale, self.nearest)

    def draw(self, queue: RenderQueue) -> Pixels:
        stats = self.renderer.draw(queue)
        if not all(isinstance(count, Integral) and int(count) >= 0 for count in astuple(stats)):
            raise WrongPicture(f"draw must return counts of 0 or more, not {stats}")
        pixels = self.renderer.read_pixels()
        shape = (*self.renderer._target.size[::-1], 4)
        if not isinstance(pixels, np.ndarray) or pixels.shape != shape or pixels.dtype != np.uint8:
            found = f"{pixels.dtype} {pixels.shape}" if isinstance(pixels, np.ndarray) else type(pixels)
            raise WrongPicture(f"read_pixels must give an array of uint8 {shape}, not {found}")
        self.renderer.present()
        return pixels
