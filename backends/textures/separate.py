"""A texture for each image."""

from pvz.backends.textures.regions import Regions
from pvz.core.images import Stored, premultiplied


class SeparateTextures(Regions):
    def _add(self, images: dict[int, Stored]) -> None:
        for slot, image in images.items():
            box = image.whole
            self.textures[slot] = self._state.new_texture(box[2:], premultiplied(image.pixels))
            if image.nearest:
                self._state.filter(self.textures[slot], True)
            self._record(slot, image, box, slot, (0, 0))

    def _remove(self, slot: int) -> None:
        self._state.delete(self.textures.pop(slot))
