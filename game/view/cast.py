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
_TIME_AND_PLACE = struct.Struct("d2qd2f").pack
_WORLD = float(Layer.WORLD)


def packed(style: Style) -> bytes:
    """As `Cast.add` can take it too, which is quicker for one that is used in many frames."""
    return _STYLE(_WORLD, *style)


_PLAIN = packed(PLAIN)


def stance(clip: int, flags: int, x: float, y: float, z: float, style: Style = PLAIN) -> bytes:
    """All that shows a character but the time, to keep for as long as it holds."""
    return _PLACE(clip, flags, z, x, y) + (_PLAIN if style is PLAIN else packed(style))


def tilt(stage: Stage, x: float) -> float:
    """Degrees clockwise by which the ground slopes."""
    return math.degrees(math.atan2(stage.ground(0, int(x) + 40) - stage.ground(0, int(x) - 40), 80))


class Cast:
    def __init__(self) -> None:
        self.records: list[bytes] = []  # two for each character, which join into its `ACTOR`
        self._floors: dict[int, float] = {}
        self._spots: list[tuple[float, float]] = []  # of the shadows
        self._sizes: list[float] = []

    def add(
        self,
        clip: int,
        flags: int,
        seconds: float,
        x: float,
        y: float,
        z: float,
        style: Style | bytes = PLAIN,
    ) -> None:
        rest = _PLAIN if style is PLAIN else style if type(style) is bytes else _STYLE(_WORLD, *style)
        self.records += _TIME_AND_PLACE(seconds, clip, flags, z, x, y), rest

    def bury(self, floor: float) -> None:
        """Hide whatever of the last character lies below `floor`."""
        self._floors[len(self.records) // 2 - 1] = floor

    def shade(self, x: float, ground: float, size: float, height: float) -> None:
        """Put a shadow on the ground, the smaller the higher the thing that casts it."""
        self._spots.append((x, ground))
        self._sizes.append(size / (1 + height / HALF_SHADOW_HEIGHT) / 3)

    def draw(self, queue: RenderQueue, kit: Kit) -> None:
        actors, clip = np.frombuffer(b"".join(self.records), ACTOR), None
        if self._floors:
            clip = np.tile([-np.inf, -np.inf, np.inf, np.inf], (len(actors), 1))
            clip[list(self._floors), 3] = list(self._floors.values())
        if len(actors):
            kit.puppets._draw(queue, actors, clip)
        if self._spots:
            shadow = kit.art.picture(MARKS, "shadow").image
            queue.sprites(shadow, self._spots, scale=self._sizes, z=Depth.GROUND + 0.5)
