"""The ways in which users write one scene. Every engine is given the same numbers in the same form."""

from dataclasses import dataclass, replace

import numpy as np

from pvz.game import SCREEN
from pvz.plugins.scenes import discs

TRAITS = {
    "off-screen": "The moving sprites spread over twice the window's area",
    "layers": "`layer` is an array",
    "z": "`z` is an array, in no order",
    "colours": "`color` is an array",
    "float64": "Positions and angles are float64",
    "calls": "Each large group takes 16 calls",
    "count": "Up to a tenth of the moving sprites come and go in each frame",
    "lists": "Everything is a Python list",
}
VARIATIONS = {"plain": (), **{trait: (trait,) for trait in TRAITS}, "together": tuple(TRAITS)[:-1]}
CALLS, LISTED_FRAMES = 16, 8


@dataclass(frozen=True)
class Group:
    """`pose(frame)` gives the centres of the first so many sprites, and their degrees or None."""

    pictures: np.ndarray
    pose: object
    layer: int
    still: bool
    z: np.ndarray | None


@dataclass(frozen=True)
class Work:
    pictures: list
    groups: list
    tints: np.ndarray | None  # for each picture
    traits: tuple

    def prepared(self):
        """What a careful user of a peer would do just once: tint the pictures, and sort by `z`."""
        pictures = self.pictures
        if self.tints is not None:
            pictures = [
                (each * tint).round().astype(np.uint8)
                for each, tint in zip(pictures, self.tints, strict=True)
            ]
        return replace(self, pictures=pictures, groups=list(map(_sorted, self.groups)), tints=None)


def work(scene, variation):
    base, traits, random = getattr(discs, scene)(), VARIATIONS[variation], np.random.default_rng(0)
    groups = []
    for at, group in enumerate(base.groups):
        count, z = len(group.pictures), None
        if "z" in traits:
            # Those that may go stay last, so that the rest keep their places in the order.
            z = np.arange(count) + 600.0
            z[: count - count // 10] = random.uniform(0, 600, count - count // 10)
            z += 20_000 * at
        groups.append(Group(group.pictures, _pose(group, traits), group.layer, group.still, z))
    tints = None
    if "colours" in traits:
        tints = np.c_[random.uniform(0.6, 1, (len(base.pictures), 3)), np.ones(len(base.pictures))]
    return Work(base.pictures, groups, tints, traits)


def _pose(group, traits):
    count = len(group.pictures)
    margin = np.full((count, 2), SCREEN, np.float32) * np.float32(2**0.5 - 1) / 2

    def pose(frame):
        positions, degrees = group.pose(frame / 60)
        arrays = [positions, degrees] if isinstance(degrees, np.ndarray) else [positions]
        if "off-screen" in traits and not group.still:
            arrays[0] = positions * 2**0.5 - margin
        if "count" in traits and not group.still:
            arrays = [each[: count - frame * 37 % (count // 10)] for each in arrays]
        if "float64" in traits:
            arrays = [each.astype(float) for each in arrays]
        if "lists" in traits:
            arrays = [each.tolist() for each in arrays]
        return (*arrays, None)[:2]

    return _kept(pose, 1 if group.still else LISTED_FRAMES) if group.still or "lists" in traits else pose


def _kept(pose, frames):
    """Made in advance, since a program that keeps lists does not make them from arrays."""
    poses = [pose(frame) for frame in range(frames)]
    return lambda frame: poses[frame % frames]


def _sorted(group):
    if group.z is None:
        return group
    order = group.z.argsort()

    def pose(frame):
        return [None if each is None else each.take(order[: len(each)], 0) for each in group.pose(frame)]

    return replace(group, pictures=group.pictures[order], pose=pose, z=None)
