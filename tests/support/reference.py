"""The contract's picture, computed in numpy with no GL and none of the engine's geometry."""

import math

import numpy as np

LUMA = np.array([0.299, 0.587, 0.114])


def paint(canvas, pixels, transform, color=(1, 1, 1, 1), grey=0, flash=0, blend=0, clip=None):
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
    source = _bilinear(texels, u, v) * [*color[:3], 1] * color[3] * covered[..., None]
    rgb, alpha = source[..., :3], source[..., 3:]
    rgb = rgb + ((rgb @ LUMA)[..., None] - rgb) * grey
    rgb = np.clip(rgb + (alpha - rgb) * flash, 0, 1)
    beneath = canvas[top:bottom, left:right]
    beneath[:] = np.round(np.minimum(1, rgb + beneath * (1 if blend else 1 - alpha)) * 255) / 255


def _bilinear(texels, u, v):
    def texel(x, y):
        return texels[np.clip(y, 0, len(texels) - 1), np.clip(x, 0, texels.shape[1] - 1)]

    x, y = np.floor(u - 0.5).astype(int), np.floor(v - 0.5).astype(int)
    across, down = (u - 0.5 - x)[..., None], (v - 0.5 - y)[..., None]
    upper = texel(x, y) * (1 - across) + texel(x + 1, y) * across
    lower = texel(x, y + 1) * (1 - across) + texel(x + 1, y + 1) * across
    return upper * (1 - down) + lower * down


def as_pixels(canvas):
    return np.dstack([canvas * 255, np.full(canvas.shape[:2], 255)]).round().astype(np.uint8)


def rasterise(size, images, sprites, ratio=1):
    """Draw `sprites`, dicts of `queue.sprite`'s arguments. `images` maps ids to (pixels, density)."""
    canvas = np.zeros((round(size[1] * ratio), round(size[0] * ratio), 3))
    for sprite in sorted(sprites, key=lambda sprite: (sprite.get("layer", 1), sprite.get("z", 0))):
        pixels, density = images[sprite["image"]]
        angle = math.radians(sprite.get("rotation", 0))
        turn = np.array([[math.cos(angle), -math.sin(angle)], [math.sin(angle), math.cos(angle)]])
        linear = turn * np.broadcast_to(sprite.get("scale", 1), 2) / density
        corner = sprite["position"] - linear @ np.multiply(sprite.get("anchor", 0.5), pixels.shape[1::-1])
        style = {key: sprite[key] for key in ("color", "grey", "flash", "blend") if key in sprite}
        clip = sprite.get("clip") and np.multiply(sprite["clip"], ratio)
        paint(canvas, pixels, np.column_stack([linear, corner]) * ratio, clip=clip, **style)
    return as_pixels(canvas)


def rasterise_frame(size, images, frame):
    """Draw a frame from nothing but what the backend interface offers."""
    canvas = np.zeros((size[1], size[0], 3))
    columns = frame.transforms, frame.colors, frame.greys, frame.flashes, frame.blends, frame.clips
    for image, *rest in zip(frame.images, *columns, strict=True):
        paint(canvas, images[image], *rest)
    return as_pixels(canvas)
