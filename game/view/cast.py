"""Gathers every character of a frame, so that one call draws them all."""

import math
import struct
from pathlib import Path

import numpy as np

from pvz.core import Layer, RenderQueue
from pvz.core.art.posing import ACTOR
from pvz.game.rules.stage import Stage
from pvz.game.view.depth import Depth
from pvz.game.view.kit import Kit

MARKS = Path(__file__).with_name("marks.svg")
HALF_SHADOW_HEIGHT = 350
WADING = 38  # how far a swimmer's feet are under the waterline

# Rotation, scale in x and y, red, green, blue, opacity, grey and flash.
Style = tuple[float, float, float, float, float, float, float, float, float]
PLAIN: Style = (0, 1, 1, 1, 1, 1, 1, 0, 0)
# The three runs of an `ACTOR`'s fields.
at_time, _PLACE, _STYLE = (struct.Struct(fields).pack for fields in ("d", "2qd2f", "10f"))
_WORLD = float(Layer.WORLD)
_PLAIN = _STYLE(_WORLD, *PLAIN)


def stance(clip: int, flags: int, x: float, y: float, z: float, style: Style = PLAIN) -> bytes:
    """All that shows a character but the time, to keep for as long as it holds."""
    return _PLACE(clip, flags, z, x, y) + (_PLAIN if style is PLAIN else _STYLE(_WORLD, *style))


def tilt(stage: Stage, x: float) -> float:
    """Degrees clockwise by which the ground slopes."""
    return math.degrees(math.atan2(stage.ground(0, int(x) + 40) - stage.ground(0, int(x) - 40), 80))


class Cast:
    def __init__(self) -> None:
        self.records: list[bytes] = []  # for each character, `at_time` and then a `stance`
        self._floors: dict[int, float] = {}
        self._shadows: list[tuple[float, float, float]] = []

    def add(
        self, clip: int, flags: int, seconds: float, x: float, y: float, z: float, style: Style = PLAIN
    ) -> None:
        rest = _PLAIN if style is PLAIN else _STYLE(_WORLD, *style)  # as in `stance`, without a call
        self.records += at_time(seconds), _PLACE(clip, flags, z, x, y) + rest

    def bury(self, floor: float) -> None:
        """Hide whatever of the last character lies below `floor`."""
        self._floors[len(self.records) // 2 - 1] = floor

    def shade(self, x: float, ground: float, size: float, height: float) -> None:
        """Put a shadow on the ground, the smaller the higher the thing that casts it."""
        self._shadows.append((x, ground, size / (1 + height / HALF_SHADOW_HEIGHT)))

    def draw(self, queue: RenderQueue, kit: Kit) -> None:
        if self._shadows:
            spots, shadow = np.array(self._shadows), kit.art.picture(MARKS, "shadow").image
            queue.sprites(shadow, spots[:, :2], scale=spots[:, 2] / 3, z=Depth.GROUND + 0.5)
        actors, clip = np.frombuffer(b"".join(self.records), ACTOR), None
        if self._floors:
            clip = np.tile([-np.inf, -np.inf, np.inf, np.inf], (len(actors), 1))
            clip[list(self._floors), 3] = list(self._floors.values())
        if len(actors):
            kit.puppets._draw(queue, actors, clip)
