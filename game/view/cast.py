"""Gathers every character of a frame, so that one call draws them all."""

import math
from pathlib import Path

import numpy as np

from pvz.core import RenderQueue
from pvz.game.rules.stage import Stage
from pvz.game.view.depth import Depth
from pvz.game.view.kit import Kit

MARKS = Path(__file__).with_name("marks.svg")
HALF_SHADOW_HEIGHT = 350
WADING = 38  # how far a swimmer's feet are under the waterline

# Rotation, scale in x and y, red, green, blue, opacity, grey and flash.
Style = tuple[float, float, float, float, float, float, float, float, float]
PLAIN: Style = (0, 1, 1, 1, 1, 1, 1, 0, 0)
_WIDTH = 4 + len(PLAIN)


def tilt(stage: Stage, x: float) -> float:
    """Degrees clockwise by which the ground slopes."""
    return math.degrees(math.atan2(stage.ground(0, int(x) + 40) - stage.ground(0, int(x) - 40), 80))


class Cast:
    def __init__(self) -> None:
        self._whole: list[int] = []
        self._numbers: list[float] = []
        self._floors: dict[int, float] = {}
        self._shadows: list[tuple[float, float, float]] = []

    def add(
        self, clip: int, flags: int, seconds: float, x: float, y: float, z: float, style: Style = PLAIN
    ) -> None:
        self._whole += (clip, flags)
        self._numbers += (seconds, x, y, z)
        self._numbers += style

    def bury(self, floor: float) -> None:
        """Hide whatever of the last character lies below `floor`."""
        self._floors[len(self._whole) // 2 - 1] = floor

    def shade(self, x: float, ground: float, size: float, height: float) -> None:
        """Put a shadow on the ground, the smaller the higher the thing that casts it."""
        self._shadows.append((x, ground, size / (1 + height / HALF_SHADOW_HEIGHT)))

    def draw(self, queue: RenderQueue, kit: Kit) -> None:
        if self._shadows:
            spots, shadow = np.array(self._shadows), kit.art.picture(MARKS, "shadow").image
            queue.sprites(
                shadow, spots[:, :2], scale=spots[:, 2:].repeat(2, axis=1) / 3, z=Depth.GROUND + 0.5
            )
        whole = np.array(self._whole, np.int64).reshape(-1, 2)
        table = np.fromiter(self._numbers, float, len(self._numbers)).reshape(-1, _WIDTH)
        clip = None
        if self._floors:
            clip = np.tile([-np.inf, -np.inf, np.inf, np.inf], (len(table), 1))
            clip[list(self._floors), 3] = list(self._floors.values())
        kit.puppets.draw(
            queue,
            whole[:, 0],
            table[:, 0],
            table[:, 1:3],
            flags=whole[:, 1],
            z=table[:, 3],
            rotation=table[:, 4],
            scale=table[:, 5:7],
            color=table[:, 7:11],
            grey=table[:, 11],
            flash=table[:, 12],
            clip=clip,
        )
