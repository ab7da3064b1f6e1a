"""The conformance suite's images and comparisons, and the backends and flavours to try them on."""

from pvz.core.conformance.pictures import (
    assert_same,
    disc,
    gradient,
    queue_of,
    random_images,
    random_sprite,
    solid,
)

__all__ = ["assert_same", "disc", "gradient", "queue_of", "random_images", "random_sprite", "solid"]

BACKENDS = ("naive", "cached", "batched", "instanced")
ATLAS_BACKENDS = ("batched", "instanced")
FLAVOURS = ("es2", "gl21", "core")


def picture(renderer, sprites):
    renderer.draw(queue_of(sprites))
    return renderer.read_pixels()
