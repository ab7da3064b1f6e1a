"""The picture that a queue defines, computed in numpy with no GL and none of the engine's geometry."""

import math
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np

from pvz.core.cells import Array, Pixels, Size
from pvz.core.viewing import NUDGE

Sprite: TypeAlias = dict[str, Any]  # the arguments of `queue.sprite`

LUMA = np.array([0.299, 0.587, 0.114])


def paint(
    canvas: Array,
    pixels: Pixels,
    transform: Any,
    color: Sequence[float] = (1, 1, 1, 1),
    grey: float = 0,
    flash: float = 0,
    blend: int = 0,
    clip: Any = None,
    nearest: bool = False,
) -> None:
    """Blend one image onto a float RGB canvas. `transform` takes its pixels to the canvas's."""
    height, width = pixels.shape[:2]
    transform = np.asarray(transform, float)
    if abs(np.linalg.det(transform[:, :2])) < 1e-12:
        return
    corners = transform @ [[0, width, 0, width], [0, 0, height, height], [1, 1, 1, 1]]
    low, high = np.floor(corners.min(axis=1)), np.ceil(corners.max(axis=1))
    if clip is not None:
        edges = np.ceil(np.asarray(clip, float) - 0.5)
        low, high = np.maximum(low, edges[:2]), np.minimum(high, edges[2:])
    (left, top), (right, bottom) = np.clip([low, high], 0, canvas.shape[1::-1]).astype(int)
    if left >= right or top >= bottom:
        return
    centres = np.stack(np.meshgrid(np.arange(left, right), np.arange(top, bottom)), axis=-1) + 0.5
    u, v = np.moveaxis((centres - transform[:, 2]) @ np.linalg.inv(transform[:, :2]).T, -1, 0)
    covered = (u >= 0) & (u < width) & (v >= 0) & (v < height)

    texels = pixels / 255
    texels[..., :3] *= texels[..., 3:]
    if nearest:  # at a texel's centre, the filter gives that texel alone
        u, v = np.floor(u) + 0.5, np.floor(v) + 0.5
    source = _bilinear(texels, u, v) * [*color[:3], 1] * color[3] * covered[..., None]
    rgb, alpha = source[..., :3], source[..., 3:]
    rgb = rgb + ((rgb @ LUMA)[..., None] - rgb) * grey
    rgb = np.clip(rgb + (alpha - rgb) * flash, 0, 1)
    beneath = canvas[top:bottom, left:right]
    blended = beneath * (rgb + 1 - alpha) if blend == 2 else rgb + beneath * (1 if blend else 1 - alpha)
    beneath[:] = np.round(np.minimum(1, blended) * 255) / 255


def _bilinear(texels: Array, u: Array, v: Array) -> Any:
    def texel(x: Array, y: Array) -> Any:
        return texels[np.clip(y, 0, len(texels) - 1), np.clip(x, 0, texels.shape[1] - 1)]

    x, y = np.floor(u - 0.5).astype(int), np.floor(v - 0.5).astype(int)
    across, down = (u - 0.5 - x)[..., None], (v - 0.5 - y)[..., None]
    upper = texel(x, y) * (1 - across) + texel(x + 1, y) * across
    lower = texel(x, y + 1) * (1 - across) + texel(x + 1, y + 1) * across
    return upper * (1 - down) + lower * down


def as_pixels(canvas: Array) -> Pixels:
    return np.dstack([canvas * 255, np.full(canvas.shape[:2], 255)]).round().astype(np.uint8)


def rasterise(
    size: Size,
    images: Mapping[int, tuple[Pixels, float]],
    sprites: Iterable[Sprite],
    ratio: float = 1,
    nearest: Collection[int] = (),
) -> Pixels:
    """`images` maps ids to their pixels and density; `ratio` is the framebuffer's pixels to a unit.

    The images in `nearest` have no filter.
    """
    canvas = np.zeros((round(size[1] * ratio), round(size[0] * ratio), 3))
    for sprite in sorted(sprites, key=lambda sprite: (sprite.get("layer", 1), sprite.get("z", 0))):
        pixels, density = images[sprite["image"]]
        angle = math.radians(sprite.get("rotation", 0))
        turn = np.array([[math.cos(angle), -math.sin(angle)], [math.sin(angle), math.cos(angle)]])
        linear = turn * np.broadcast_to(sprite.get("scale", 1), 2) / density
        corner = sprite["position"] - linear @ np.multiply(sprite.get("anchor", 0.5), pixels.shape[1::-1])
        style = {key: sprite[key] for key in ("color", "grey", "flash", "blend") if key in sprite}
        clip = sprite.get("clip") and np.multiply(sprite["clip"], ratio)
        crisp = sprite["image"] in nearest
        transform = np.column_stack([linear * ratio, corner * ratio - NUDGE * crisp])
        paint(canvas, pixels, transform, clip=clip, nearest=crisp, **style)
    return as_pixels(canvas)
