"""Images, random sprites and the meaning of "the same picture"."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from pvz.core.cells import Array, Pixels, Size
from pvz.core.conformance.reference import Sprite
from pvz.core.queue import RenderQueue

TOLERANCE = 3  # of 255


class WrongPicture(AssertionError):
    def __init__(self, message: str, pictures: tuple[Pixels, Pixels] | None = None) -> None:
        super().__init__(message)
        self.pictures = pictures


def solid(color: Iterable[int], width: int, height: int | None = None) -> Pixels:
    return np.full((height or width, width, 4), (*color, 255)[:4], np.uint8)


def disc(side: int, color: Iterable[int] = (255, 255, 255), margin: int = 0) -> Pixels:
    """A soft disc on transparent black."""
    axis = np.linspace(-1, 1, side)
    pixels = solid(color, side)
    pixels[..., 3] = np.clip((1 - np.hypot(*np.meshgrid(axis, axis))) * 3, 0, 1) * 255
    pixels[pixels[..., 3] == 0] = 0
    return np.pad(pixels, ((margin, 2 * margin), (2 * margin, margin), (0, 0)))


def gradient(random: np.random.Generator, width: int, height: int, opaque: bool = False) -> Pixels:
    """Smooth, with four different corners, so that any flip or shift shows."""
    corners = random.uniform(0, 255, (2, 2, 4))
    across, down = np.linspace(0, 1, width)[None, :, None], np.linspace(0, 1, height)[:, None, None]
    rows = corners[:, 0, None, None] * (1 - across) + corners[:, 1, None, None] * across
    pixels: Pixels = (rows[0] * (1 - down) + rows[1] * down).astype(np.uint8)
    if opaque:
        pixels[..., 3] = 255
    return pixels


def random_images(random: np.random.Generator) -> list[tuple[Pixels, float]]:
    """(pixels, density) pairs: opaque, translucent, trimmable, empty and dense."""
    return [
        (gradient(random, 40, 30, opaque=True), 1),
        (gradient(random, 17, 23), 1),
        (disc(16, random.integers(0, 256, 3), margin=5), 1),
        (disc(31, random.integers(0, 256, 3)), 2),
        (solid((9, 9, 9, 0), 6), 1),
        (solid(random.integers(0, 256, 3), 1), 0.1),
    ]


def random_sprite(
    random: np.random.Generator, ids: Sequence[int], size: Size, richness: float = 0.35
) -> Sprite:
    corner = random.uniform(-10, size) * 0.7
    options: dict[str, Any] = {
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


def queue_of(sprites: Iterable[Sprite]) -> RenderQueue:
    queue = RenderQueue()
    for sprite in sprites:
        queue.sprite(**sprite)
    return queue


def wrong_pixels(actual: Pixels, expected: Pixels) -> Array:
    wrong: Array = np.abs(actual.astype(int) - expected).max(axis=2) > TOLERANCE
    return wrong


def comparison(actual: Pixels, expected: Pixels) -> Pixels:
    """Side by side: what was drawn, what was expected, and in magenta where they differ."""
    marks = np.where(wrong_pixels(actual, expected)[..., None], (255, 0, 255, 255), (40, 40, 40, 255))
    return np.hstack([actual, expected, marks.astype(np.uint8)])


def assert_same(actual: Pixels, expected: Pixels, share: float = 0.999) -> None:
    if actual.shape != expected.shape:
        raise WrongPicture(f"the picture's shape is {actual.shape}, not {expected.shape}")
    wrong = wrong_pixels(actual, expected)
    if 1 - wrong.mean() < share:
        y, x = np.argwhere(wrong)[0]
        raise WrongPicture(
            f"{wrong.sum():,} of {wrong.size:,} pixels are off by more than {TOLERANCE}/255;"
            f" ({x}, {y}) is {actual[y, x].tolist()}, not {expected[y, x].tolist()}",
            (actual, expected),
        )
