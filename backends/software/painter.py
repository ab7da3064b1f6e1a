"""Hands a frame's arrays and images to the C kernel."""

import os

import numpy as np

from pvz.backends.software import _kernel
from pvz.core import Frame
from pvz.core.cells import Array, Pixels, Size
from pvz.core.images import Box, Images
from pvz.core.render_thread import hand_over

INSTRUCTION_SET = _kernel.instruction_sets()[0]
THREADS = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
BLACK, CLEAR = 0xFF000000, 0


class Canvas:
    def __init__(self, size: Size) -> None:
        self.size = width, height = size
        self.memory: Pixels = np.zeros((height, width + _kernel.SPARE, 4), np.uint8)
        self.pixels = self.memory[:, :width]


class Textures(dict[int, object]):
    """By image id. Each is made when it is first drawn, so an image that is not costs nothing."""

    def __init__(self, images: Images, bgra: bool, canvases: dict[int, Canvas]) -> None:
        self._canvases = canvases
        self._images, self._bgra, self._version = images, bgra, images.version
        self.made = self.made_bytes = 0  # since `forget_removed`

    def __missing__(self, id: int) -> object:
        image = self._images.stored(id)
        size, density = image.whole[2:], image.density
        if id in self._canvases:
            texture = _kernel.canvas_texture(self._canvases[id].memory, size, density, image.nearest)
        else:
            pixels = np.ascontiguousarray(image.pixels)  # those of an untouched canvas take no memory
            texture = _kernel.texture(pixels, size, density, self._bgra, image.nearest)
        self[id] = texture
        self.made += 1
        self.made_bytes += _kernel.size_of(texture)
        return texture

    @property
    def bytes(self) -> int:
        return sum(map(_kernel.size_of, self.values()))

    def forget_removed(self) -> None:
        self.made = self.made_bytes = 0
        if self._version != self._images.version:
            self._version = self._images.version
            present = {image.id for image in self._images.slots if image}
            for store in (self, self._canvases):
                for id in store.keys() - present:
                    del store[id]


class Painter:
    def __init__(self, images: Images, bgra: bool, canvases: dict[int, Canvas]) -> None:
        """`canvases` are the pictures of those images that are drawn into, by id."""
        self.bgra, self.textures = bgra, Textures(images, bgra, canvases)

    def paint(
        self, canvas: Canvas, frame: Frame, sprites: Array, ground: Canvas | int, box: Box | None = None
    ) -> None:
        """Draw the sprites at these indices on another canvas's picture or on a colour, within `box`."""
        beneath, color = (None, ground) if isinstance(ground, int) else (ground.memory, CLEAR)
        looks = frame.looks
        hand_over()
        _kernel.draw(
            canvas.memory,
            canvas.size,
            self.bgra,
            box or (0, 0, *canvas.size),
            beneath,
            color,
            (looks.ids, frame.pose, looks.anchors, looks.tints, looks.styles, looks.clips),
            frame.scale,
            np.ascontiguousarray(sprites, np.int64),
            self.textures,
            INSTRUCTION_SET,
            THREADS,
        )
