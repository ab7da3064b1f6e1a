"""Scenes that are each slow for one known reason, to try the analyser on and to check its verdicts."""

import math
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from pvz.core import Material, Renderer, RenderQueue, Shader
from pvz.game import SCREEN, Catalogue, Painter, Scene

CENTRE = np.array(SCREEN) / 2


def _disc(renderer: Renderer, name: str, colour: tuple[int, int, int], side: int) -> int:
    x, y = np.meshgrid(*[np.linspace(-1, 1, side)] * 2)
    alpha = np.clip((1 - np.hypot(x, y)) * 4, 0, 1) * 255
    pixels = np.dstack([np.full((side, side, 3), colour), alpha]).astype(np.uint8)
    return renderer.images.add(pixels, name=f"analyser/{name}")


def _spiral(count: int, seconds: float) -> NDArray[np.float64]:
    """Points spread evenly over the middle of the screen, turning."""
    steps = np.arange(count)
    points = np.sqrt((steps + 0.5) / count) * np.exp(1j * (2.39996 * steps + 0.3 * seconds))
    return np.asarray(CENTRE + 0.92 * CENTRE * np.column_stack([points.real, points.imag]))


def _rules(renderer: Renderer, content: Catalogue) -> Painter:
    bee = _disc(renderer, "bee", (250, 200, 60), 10)

    def paint(queue: RenderQueue, seconds: float) -> None:
        with renderer.diagnostics.span("rules"):
            bees = _spiral(400, seconds).tolist()
            crowding = [sum(math.dist(one, other) < 60 for other in bees) for one in bees]
        queue.sprites(bee, bees, scale=np.array(crowding) / 12)

    return paint


def _views(renderer: Renderer, content: Catalogue) -> Painter:
    seed = _disc(renderer, "seed", (150, 220, 120), 4)

    def paint(queue: RenderQueue, seconds: float) -> None:
        for x, y in _spiral(2500, seconds).tolist():
            queue.sprites(seed, [(x, y)], color=(1, 1, 1, 0.6 + 0.4 * math.sin(x / 40)))

    return paint


def _submission(renderer: Renderer, content: Catalogue) -> Painter:
    drop, leaf = _disc(renderer, "drop", (110, 190, 255), 14), _disc(renderer, "leaf", (120, 200, 90), 14)
    shimmer = Material(Shader(Path(__file__).with_name("shimmer.frag")), phase=0)

    def paint(queue: RenderQueue, seconds: float) -> None:
        shimmer.uniforms["phase"], points = 4 * seconds, _spiral(1200, seconds)
        drops, leaves = points[0::2], points[1::2]
        queue.sprites(drop, drops, z=drops[:, 1], material=shimmer)
        queue.sprites(leaf, leaves, z=leaves[:, 1])

    return paint


def _fill(renderer: Renderer, content: Catalogue) -> Painter:
    mist = _disc(renderer, "mist", (190, 210, 255), 16)

    def paint(queue: RenderQueue, seconds: float) -> None:
        queue.sprites(mist, _spiral(24, seconds), scale=40, color=(1, 1, 1, 0.12))

    return paint


def _textures(renderer: Renderer, content: Catalogue) -> Painter:
    random = np.random.default_rng(1)
    photos = [
        renderer.images.add(
            random.integers(256, size=(2048, 2048, 4), dtype=np.uint8), name=f"analyser/{name}"
        )
        for name in ("gravel", "sand", "bark", "moss")
    ]

    def paint(queue: RenderQueue, seconds: float) -> None:
        turns = 70 + np.arange(16) + seconds
        queue.sprites(np.repeat(photos, 4), _spiral(16, seconds), rotation=turns, scale=1 / 10)

    return paint


# Each id ends with the verdict that it should get.
SCENES = tuple(
    Scene(f"slow_{start.__name__.lstrip('_')}", about, start, on_request=True)
    for start, about in {
        _rules: "400 bees, each of which looks at every other",
        _views: "2,500 tiny sprites, with a call of queue.sprites for each",
        _submission: "1,200 sprites, with and without a material, sorted into one another",
        _fill: "24 veils of mist, each nearly as large as the screen",
        _textures: "16 sprites of 2048 px, drawn at a tenth of their size",
    }.items()
)
