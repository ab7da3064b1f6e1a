"""A texture for each image."""

from pvz.backends.textures.regions import Regions, whole
from pvz.core.images import Stored, premultiplied


class SeparateTextures(Regions):
    def _add(self, images: dict[int, Stored]) -> None:
        for slot, image in images.items():
            box = whole(image.pixels)
            self.textures[slot] = self._state.new_texture(box[2:], premultiplied(image.pixels))
            self._record(slot, image, box, slot, (0, 0), 1)

    def _remove(self, slot: int) -> None:
        self._state.delete(self.textures.pop(slot))
