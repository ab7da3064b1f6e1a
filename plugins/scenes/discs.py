"""The synthetic scenes. Each is plain arrays, so that other engines can be given the same work."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pvz.core import Layer, Renderer, RenderQueue
from pvz.game import SCREEN, Catalogue, Scene

Array = NDArray[Any]
SEED = 2009


@dataclass(frozen=True)
class Group:
    """Sprites that move alike. `pose` gives their centres and their degrees at a time in seconds."""

    pictures: Array  # for each sprite, an index into the workload's
    pose: Callable[[float], tuple[Array, Array | float]]
    layer: Layer = Layer.WORLD
    still: bool = False


@dataclass(frozen=True)
class Workload:
    pictures: list[Array]
    groups: list[Group]

    def start(self, renderer: Renderer) -> Callable[[RenderQueue, float], None]:
        ids = np.array(
            [renderer.images.add(each, name=f"scenes/disc {at}") for at, each in enumerate(self.pictures)]
        )
        images = [ids[group.pictures] for group in self.groups]

        def paint(queue: RenderQueue, seconds: float) -> None:
            for group, own in zip(self.groups, images, strict=True):
                positions, degrees = group.pose(seconds)
                queue.sprites(own, positions, rotation=degrees, layer=group.layer)

        return paint


def fruit(count: int = 10_000) -> Workload:
    random = np.random.default_rng(SEED)
    return Workload(_discs(random, [16] * 6), [_still(np.arange(count) % 6, _scattered(random, count))])


def swarm(count: int = 10_000) -> Workload:
    random = np.random.default_rng(SEED)
    return Workload(_discs(random, [16] * 6), [_roaming(random, np.arange(count) % 6, spin=180)])


def icons() -> Workload:
    random = np.random.default_rng(SEED)
    return Workload(_discs(random, [32] * 64), [_roaming(random, random.integers(64, size=3000), spin=0)])


def lawn() -> Workload:
    random = np.random.default_rng(SEED)
    pictures = [*_discs(random, random.integers(12, 41, 120).tolist()), _grass(random)]
    homes = (_scattered(random, 70).repeat(12, axis=0) + random.normal(0, 14, (840, 2))).astype(np.float32)
    phases = random.uniform(0, 2 * np.pi, 840).astype(np.float32)

    def sway(seconds: float) -> tuple[Array, Array]:
        swing = np.sin(phases + 3 * seconds)
        positions = homes.copy()
        positions[:, 0] += 4 * swing
        return positions, 15 * swing

    slots = np.arange(100)
    toolbar = np.column_stack([20 + slots % 25 * 31.5, 22 + slots // 25 * 18])
    return Workload(
        pictures,
        [
            _still(np.array([120]), np.array([SCREEN]) / 2, Layer.BACKGROUND),
            Group(random.integers(120, size=840), sway),
            _roaming(random, random.integers(120, size=60), spin=0),
            _still(random.integers(120, size=100), toolbar, Layer.UI),
        ],
    )


def _scattered(random: np.random.Generator, count: int) -> Array:
    return (random.random((count, 2)) * SCREEN).astype(np.float32)


def _still(pictures: Array, positions: Array, layer: Layer = Layer.WORLD) -> Group:
    positions = positions.astype(np.float32)
    return Group(pictures, lambda seconds: (positions, 0), layer, still=True)


def _roaming(random: np.random.Generator, pictures: Array, spin: float) -> Group:
    """Each sprite crosses the screen in a line and wraps round, turning at up to `spin` degrees a second."""
    count = len(pictures)
    starts, speeds = (
        random.random((count, 2), np.float32),
        random.uniform(-0.15, 0.15, (count, 2)).astype(np.float32),
    )
    spins = random.uniform(-spin, spin, count).astype(np.float32)
    screen = np.full((count, 2), SCREEN, np.float32)

    def pose(seconds: float) -> tuple[Array, Array | float]:
        laps = starts + speeds * seconds
        return (laps - np.floor(laps)) * screen, spins * (1 + seconds) if spin else 0

    return Group(pictures, pose)


def _discs(random: np.random.Generator, sides: list[int]) -> list[Array]:
    """Soft-edged, and lit from one side so that turning shows."""
    discs = []
    for side in sides:
        x, y = np.meshgrid(*[(np.arange(side) + 0.5) / side * 2 - 1] * 2)
        shade = (0.8 - 0.2 * (x + y) / 2)[..., None] * random.integers(70, 256, 3)
        alpha = np.clip((1 - np.hypot(x, y)) * 3, 0, 1) * 255
        discs.append(np.dstack([shade, alpha]).astype(np.uint8))
    return discs


def _grass(random: np.random.Generator) -> Array:
    x, y = np.meshgrid(*map(np.arange, SCREEN))
    shade = 0.85 + 0.1 * ((x // 80 + y // 100) % 2) + 0.05 * random.random(x.shape)
    return np.dstack([shade[..., None] * (96, 170, 72), np.full(x.shape, 255)]).astype(np.uint8)


def _scene(make: Callable[[], Workload], about: str) -> Scene:
    def start(renderer: Renderer, content: Catalogue) -> Callable[[RenderQueue, float], None]:
        return make().start(renderer)

    return Scene(make.__name__, about, start)


SCENES = (
    _scene(fruit, "10,000 still discs of 16 px from 6 images"),
    _scene(swarm, "10,000 moving and turning discs of 16 px from 6 images"),
    _scene(icons, "3,000 moving discs of 32 px from 64 images"),
    _scene(lawn, "A background, 840 swaying, 60 moving and 100 still discs from 120 images"),
)
