"""Seeded scenes for the software backend's kernel, and ways to draw them."""

from dataclasses import dataclass, replace

import numpy as np
import pytest

from pvz.core.conformance.reference import as_pixels, paint
from support.pictures import disc, gradient, solid

kernel = pytest.importorskip("pvz.backends.software._kernel", exc_type=ImportError)

BLACK, UNTOUCHED = 0xFF000000, 77
EXTREMES = [np.nan, np.inf, 3e38, 1e30, 1e15, 2**31, 65536, 32768, 1e4, 1, 0.5, 1e-4, 1e-7, 1e-30, 1e-45, 0]


@dataclass
class Scene:
    size: tuple[int, int]
    images: list[np.ndarray]
    ids: np.ndarray
    transforms: np.ndarray
    colors: np.ndarray
    greys: np.ndarray
    flashes: np.ndarray
    blends: np.ndarray
    clips: np.ndarray
    nearest: bool = False

    @property
    def arrays(self):
        """Rows of pairs, for a frame with a unit to a pixel and every anchor at the corner."""
        zeros = np.zeros(len(self.ids))
        pose = self.transforms[..., [2, 0, 1]].transpose(2, 0, 1)
        fours = self.colors, np.column_stack([self.greys, self.flashes, self.blends, zeros]), self.clips
        rows = pose, np.c_[zeros, zeros], *(each.reshape(-1, 2, 2).transpose(1, 0, 2) for each in fours)
        return self.ids, *(np.ascontiguousarray(each, np.float32) for each in rows)

    def draw(self, instructions, patches=None, threads=1, bgra=False):
        """The canvas with its spare pixels, which held UNTOUCHED."""
        canvas = np.full((self.size[1], self.size[0] + kernel.SPARE, 4), UNTOUCHED, np.uint8)
        textures = {
            id: kernel.texture(each, each.shape[1::-1], 1, bgra, self.nearest)
            for id, each in enumerate(self.images)
        }
        rest = self.arrays, (1, 1), np.arange(len(self.ids)), textures, instructions, threads
        for patch in patches or [(0, 0, *self.size)]:
            kernel.draw(canvas, self.size, bgra, patch, None, BLACK, *rest)
        return canvas

    def picture(self, instructions, **options):
        return self.draw(instructions, **options)[:, : self.size[0]]

    def reference(self):
        canvas = np.zeros((*self.size[::-1], 3))
        styles = self.colors, self.greys, self.flashes, self.blends, self.clips
        for id, *rest in zip(self.ids, self.transforms, *styles, strict=True):
            paint(canvas, self.images[id], *rest, self.nearest)
        return as_pixels(canvas)


def plain_scene(size, images, transforms):
    """One sprite for each transform, of the images in turn."""
    count, zeros = len(transforms), np.zeros(len(transforms), np.float32)
    return Scene(
        size,
        images,
        np.arange(count) % len(images),
        np.array(transforms, np.float32),
        np.ones((count, 4), np.float32),
        zeros,
        zeros.copy(),
        np.zeros(count, np.int64),
        np.tile([0, 0, *size], (count, 1)),
    )


def likely_scene(seed, size=(301, 139), count=70):
    """Every way of sampling with every way of shading, on a canvas of several tiles and bands."""
    random = np.random.default_rng(seed)
    noise = random.integers(0, 256, (19, 27, 4), np.uint8)
    images = [gradient(random, 290, 70, opaque=True), disc(37, (250, 90, 20), margin=3), noise]
    images += [gradient(random, 9, 80), solid((0, 90, 255), 1), solid((9, 9, 9, 0), 5)]
    transforms = []
    for kind in random.integers(4, size=count):
        linear = [np.eye(2), np.eye(2), np.diag(random.uniform(-3, 3, 2)), random.normal(0, 1, (2, 2))][kind]
        corner = random.uniform(-30, size)
        # A quarter off the grid, so that no upright edge lies along pixel centres.
        transforms.append(
            np.column_stack([linear, corner.round() + (kind > 0) * random.uniform(-0.25, 0.25, 2)])
        )
    scene = plain_scene(size, images, transforms)

    def some(share):
        return random.random(count) < share

    for colors, share in (((0, 1), 0.4), ((-0.5, 2), 0.1)):
        chosen = some(share)
        scene.colors[chosen, :3] = random.uniform(*colors, (chosen.sum(), 3))
    scene.colors[some(0.3), 3] = 0.6
    scene.greys[some(0.2)], scene.flashes[some(0.2)], scene.blends[some(0.15)] = 0.7, 0.4, 1
    scene.blends[some(0.1)] = 2
    scene.clips[some(0.2)] = (13, 21, size[0] - 30, size[1] - 9)
    return scene


def extreme_scene(seed):
    """A likely scene in which any number may be absurd, as may the size of the canvas and of an image."""
    random = np.random.default_rng(seed)
    sizes = [(1, 1), (7, 65), (257, 3), (16384, 2), (2, 16384), (130, 130), (520, 200)]
    scene = likely_scene(seed, sizes[seed % len(sizes)], count=120)
    for at, shape in enumerate([(1, 16384), (16384, 1), (1, 1), (700, 900) if seed % 8 == 0 else (2, 3)]):
        scene.images[at + 1] = random.integers(0, 256, (*shape, 4), np.uint8)
    for array in (scene.transforms, scene.colors, scene.greys, scene.flashes):
        chosen = random.random(array.shape) < random.choice([0.03, 0.15, 0.5])
        array[chosen] = random.choice(EXTREMES, chosen.sum()) * random.choice([-1, 1], chosen.sum())
    # Anchored in the middle, huge and tiny sprites stay on the canvas.
    for id, transform in zip(scene.ids[::3], scene.transforms[::3], strict=True):
        with np.errstate(all="ignore"):
            middle = np.divide(scene.images[id].shape[1::-1], 2)
            transform[:, 2] = random.uniform(0, scene.size) - transform[:, :2] @ middle
    edges = random.choice([np.nan, -np.inf, -1, 0, 1, 100, 40000, 1e30], scene.clips.shape)
    clips = np.where(random.random(edges.shape) < 0.1, edges, scene.clips)
    return replace(
        scene,
        clips=clips,
        blends=random.choice([0, 0, 0, 1, 2, -7, 2**40], len(edges)),
        nearest=seed % 3 == 2,
    )
