"""A whole render backend in numpy. `pvz conform soft` checks it."""

import numpy as np
from numpy.typing import NDArray

from pvz.core import Backend, Blend, Costs, Feature, Frame, FrameStats, Planner, Registry, Target, hookimpl

Floats = NDArray[np.float32]

LUMA = np.array([0.299, 0.587, 0.114], np.float32)
COSTS = Costs(pixel=150, copy=150, sprite=80_000)  # in nanoseconds


class Soft(Backend):
    name = "soft"
    features = frozenset({Feature.NEAREST, Feature.MULTIPLY})

    def __init__(self, target: Target) -> None:
        super().__init__(target)
        self._textures: dict[int, Floats] = {}
        self._canvas: Floats = np.zeros((0, 0, 3), np.float32)
        self._planner = Planner(COSTS, target.off)

    def draw(self, frame: Frame) -> FrameStats:
        width, height = frame.size  # a window's may change between frames
        if self._canvas.shape[:2] != (height, width):
            self._canvas = np.zeros((height, width, 3), np.float32)
        # An id is never reused, so a texture stays right until its image is removed.
        self._textures = {id: texels for id, texels in self._textures.items() if id in self.target.images}
        plan = self._planner.plan(frame)
        stats = FrameStats(culled=len(plan.culled))
        for (
            box,
            sprites,
        ) in plan.patches:  # only the rectangles that changed, with the sprites that show there
            self._canvas[box[1] : box[3], box[0] : box[2]] = 0
            for sprite in sprites:
                stats.draw_calls += self._draw_sprite(frame, sprite, box)
        return stats

    def read_pixels(self) -> NDArray[np.uint8]:
        pixels = np.full((*self._canvas.shape[:2], 4), 255, np.uint8)
        pixels[..., :3] = self._canvas * 255 + 0.5
        return pixels

    def _texture(self, id: int) -> Floats:
        """Premultiplied, with the edge repeated once, so that sampling clamps."""
        if id not in self._textures:
            texels = self.target.images[id].astype(np.float32) / 255
            texels[..., :3] *= texels[..., 3:]
            self._textures[id] = np.pad(texels, ((1, 1), (1, 1), (0, 0)), "edge")
        return self._textures[id]

    def _draw_sprite(self, frame: Frame, sprite: int, box: tuple[int, int, int, int]) -> bool:
        image = int(frame.images[sprite])
        texels = self._texture(image)
        height, width = texels.shape[0] - 2, texels.shape[1] - 2
        (a, b, x), (c, d, y) = frame.transforms[sprite].tolist()
        xs, ys = (
            (0, a * width, b * height, a * width + b * height),
            (0, c * width, d * height, c * width + d * height),
        )
        left, top, right, bottom = frame.clips[sprite].tolist()
        left, right = max(left, box[0], int(x + min(xs))), min(right, box[2], int(x + max(xs) + 0.5))
        top, bottom = max(top, box[1], int(y + min(ys))), min(bottom, box[3], int(y + max(ys) + 0.5))
        area = a * d - b * c
        if left >= right or top >= bottom or not area:
            return False

        # Take each pixel's centre back into the image.
        across, down = np.arange(left, right) + (0.5 - x), np.arange(top, bottom)[:, None] + (0.5 - y)
        u, v = (d * across - b * down) / area, (a * down - c * across) / area
        inside = (u >= 0) & (u < width) & (v >= 0) & (v < height)
        if self.target.images.stored(image).nearest:
            u, v = np.floor(u) + 0.5, np.floor(v) + 0.5
        sampled = _bilinear(texels, u[inside] + 0.5, v[inside] + 0.5)

        *tint, opacity = frame.colors[sprite]
        rgb, alpha = sampled[:, :3] * tint * opacity, sampled[:, 3:] * opacity
        if grey := frame.greys[sprite]:
            rgb += ((rgb @ LUMA)[:, None] - rgb) * grey
        if flash := frame.flashes[sprite]:
            rgb += (alpha - rgb) * flash
        beneath = self._canvas[top:bottom, left:right]
        if frame.blends[sprite] == Blend.MULTIPLY:
            rgb = rgb.clip(0, 1) * beneath[inside]
        kept = 1 if frame.blends[sprite] == Blend.ADD else 1 - alpha
        beneath[inside] = (rgb + beneath[inside] * kept).clip(0, 1)
        return True


def _bilinear(texels: Floats, u: NDArray[np.float64], v: NDArray[np.float64]) -> Floats:
    column, row = u.astype(int), v.astype(int)
    across, down = (u - column).astype(np.float32)[:, None], (v - row).astype(np.float32)[:, None]
    upper = texels[row, column] * (1 - across) + texels[row, column + 1] * across
    lower = texels[row + 1, column] * (1 - across) + texels[row + 1, column + 1] * across
    return upper * (1 - down) + lower * down


@hookimpl
def pvz_register_backends(registry: Registry) -> None:
    registry.add(Soft)
