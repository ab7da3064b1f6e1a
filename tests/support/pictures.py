"""Images, random sprites and the contract's meaning of "the same picture"."""

import numpy as np

from pvz.core import RenderQueue

BACKENDS = ("naive", "cached", "batched", "instanced")
ATLAS_BACKENDS = ("batched", "instanced")
FLAVOURS = ("es2", "gl21", "core")


def solid(color, width, height=None):
    return np.full((height or width, width, 4), (*color, 255)[:4], np.uint8)


def disc(side, color=(255, 255, 255), margin=0):
    """A soft disc on transparent black."""
    axis = np.linspace(-1, 1, side)
    pixels = solid(color, side)
    pixels[..., 3] = np.clip((1 - np.hypot(*np.meshgrid(axis, axis))) * 3, 0, 1) * 255
    pixels[pixels[..., 3] == 0] = 0
    return np.pad(pixels, ((margin, 2 * margin), (2 * margin, margin), (0, 0)))


def gradient(random, width, height, opaque=False):
    """Smooth, with four different corners, so that any flip or shift shows."""
    corners = random.uniform(0, 255, (2, 2, 4))
    across, down = np.linspace(0, 1, width)[None, :, None], np.linspace(0, 1, height)[:, None, None]
    rows = corners[:, 0, None, None] * (1 - across) + corners[:, 1, None, None] * across
    pixels = (rows[0] * (1 - down) + rows[1] * down).astype(np.uint8)
    if opaque:
        pixels[..., 3] = 255
    return pixels


def random_images(random):
    """(pixels, density) pairs: opaque, translucent, trimmable, empty and dense."""
    return [
        (gradient(random, 40, 30, opaque=True), 1),
        (gradient(random, 17, 23), 1),
        (disc(16, random.integers(0, 256, 3), margin=5), 1),
        (disc(31, random.integers(0, 256, 3)), 2),
        (solid((9, 9, 9, 0), 6), 1),
        (solid(random.integers(0, 256, 3), 1), 0.1),
    ]


def random_sprite(random, ids, size, richness=0.35):
    corner = random.uniform(-10, size) * 0.7
    options = {
        "rotation": random.uniform(-400, 400),
        "scale": tuple(random.uniform(0.5, 2.5, 2) * random.choice([1, 1, -1], 2)),
        "anchor": tuple(random.uniform(-0.2, 1.2, 2)),
        "color": tuple(random.uniform(0, 1, 4)),
        "grey": random.uniform(),
        "flash": random.uniform(),
        "clip": (*corner, *(corner + random.uniform(0, size))),
        "blend": 1,
        "layer": int(random.integers(3)),
        "z": int(random.integers(-2, 3)),
    }
    chosen = {name: value for name, value in options.items() if random.uniform() < richness}
    return {
        "image": int(random.choice(ids)),
        "position": tuple(random.uniform(-15, np.add(size, 15))),
    } | chosen


def queue_of(sprites):
    queue = RenderQueue()
    for sprite in sprites:
        queue.sprite(**sprite)
    return queue


def picture(renderer, sprites):
    renderer.draw(queue_of(sprites))
    return renderer.read_pixels()


def assert_same(actual, expected, share=0.999):
    assert actual.shape == expected.shape
    close = (np.abs(actual.astype(int) - expected).max(axis=2) <= 3).mean()
    assert close >= share, f"only {close:.3%} of the pixels are within 3/255"
