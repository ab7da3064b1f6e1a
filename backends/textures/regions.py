"""A flat table of where each image lies on a texture, kept in step with the renderer's images."""

from abc import ABC, abstractmethod

import numpy as np

from pvz.backends.gl.device import CLEAR, AllocationError, Framebuffer, Texture
from pvz.backends.gl.state import GLState
from pvz.core.backend import TextureUse
from pvz.core.cells import POINT
from pvz.core.errors import Unsupported
from pvz.core.images import Box, Images, Stored

# Rows of `Regions.table`, whose columns are image slots. Each cell is a pair.
UV_LOW, UV_HIGH = 0, 1  # of the part that is stored
TEXTURE = 2  # the index in `textures`
CORNER, EXTENT = 3, 4  # of that part within the image, in units
SIZE = 5  # of the whole image, in units
TEXEL = 6  # the size of one, in texture coordinates


class Regions(ABC):
    def __init__(self, state: GLState) -> None:
        self.table = np.zeros((TEXEL + 1, 0), POINT)
        self.textures: dict[int, Texture] = {}
        self.canvases: dict[int, Framebuffer] = {}  # by image id
        self._state = state
        self._version = -1
        self._known: dict[int, int] = {}  # image ids by slot

    def sync(self, images: Images) -> None:
        """Upload what was added since the last frame, and free what was removed."""
        if images.version == self._version:
            return
        present = {slot: image for slot, image in enumerate(images.slots) if image}
        if len(images.slots) > self.table.shape[1]:
            self.table = np.pad(self.table, ((0, 0), (0, len(images.slots))))
        for slot, known in list(self._known.items()):
            if slot not in present or present[slot].id != known:
                if known in self.canvases:
                    del self.textures[int(self.table[TEXTURE, slot].real)]
                    self._state.delete(self.canvases.pop(known))
                else:
                    self._remove(slot)
                del self._known[slot]
        try:
            for slot, image in present.items():
                if image.canvas and slot not in self._known:
                    self._add_canvas(slot, image)
            self._add({slot: image for slot, image in present.items() if slot not in self._known})
        except AllocationError as error:
            raise Unsupported(f"the images do not fit on the GPU ({error}); remove some") from None
        self._version = images.version

    @property
    def formats_differ(self) -> bool:
        """Whether there are canvases, which are never compressed, beside textures that are."""
        return bool(self.canvases) and any(texture.format != "RGBA" for texture in self.textures.values())

    def use(self) -> TextureUse:
        sizes = [texture.size for texture in self.textures.values()]
        return TextureUse(textures=len(sizes), bytes=sum(4 * width * height for width, height in sizes))

    @abstractmethod
    def _add(self, images: dict[int, Stored]) -> None:
        """Store each image and `_record` it."""

    @abstractmethod
    def _remove(self, slot: int) -> None: ...

    def _free_index(self, slot: int) -> int:
        """For a texture that holds the image in this slot alone."""
        return slot

    def _add_canvas(self, slot: int, image: Stored) -> None:
        state, index = self._state, self._free_index(slot)
        framebuffer = self.canvases[image.id] = state.new_framebuffer(image.whole[2:])
        framebuffer.texture.nearest, self.textures[index] = image.nearest, framebuffer.texture
        state.filter(framebuffer.texture, image.nearest)
        state.framebuffer(framebuffer)
        state.scissor(None)
        state.clear(CLEAR)
        self._record(slot, image, image.whole, index, (0, 0))
        self.table[:TEXTURE, slot] = 1j, 1  # what was drawn to has its bottom row first

    def _record(self, slot: int, image: Stored, box: Box, texture: int, at: tuple[int, int]) -> None:
        """Note that the `box` of an image lies on a texture with its top left corner `at`."""
        width, height = self.textures[texture].size
        extent = complex(box[2] - box[0], box[3] - box[1])
        self.table[:, slot] = (
            complex(at[0] / width, at[1] / height),
            complex((at[0] + extent.real) / width, (at[1] + extent.imag) / height),
            texture,
            complex(*box[:2]) / image.density,
            extent / image.density,
            complex(image.pixels.shape[1], image.pixels.shape[0]) / image.density,
            complex(1 / width, 1 / height),
        )
        self._known[slot] = image.id
