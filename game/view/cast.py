"""Gathers every character of a frame, so that one call draws them all."""

import numpy as np

from pvz.core import Puppets, RenderQueue

# Depths within the board, back to front. Each row has its own run of the middle ones.
GROUND = -1
OBSTACLE, PLANT, ZOMBIE, GIANT, PROJECTILE, MOWER, PARTICLE, ROW = range(8)
OVERHEAD = 1000
PICKUP = 2000

# Rotation, scale in x and y, red, green, blue, opacity, grey and flash.
Style = tuple[float, float, float, float, float, float, float, float, float]
PLAIN: Style = (0, 1, 1, 1, 1, 1, 1, 0, 0)
_WIDTH = 4 + len(PLAIN)


class Cast:
    def __init__(self) -> None:
        self._whole: list[int] = []
        self._numbers: list[float] = []
        self._floors: dict[int, float] = {}

    def add(
        self, clip: int, flags: int, seconds: float, x: float, y: float, z: float, style: Style = PLAIN
    ) -> None:
        self._whole += (clip, flags)
        self._numbers += (seconds, x, y, z)
        self._numbers += style

    def bury(self, floor: float) -> None:
        """Hide whatever of the last character lies below `floor`."""
        self._floors[len(self._whole) // 2 - 1] = floor

    def draw(self, queue: RenderQueue, puppets: Puppets) -> None:
        whole = np.array(self._whole, np.int64).reshape(-1, 2)
        table = np.fromiter(self._numbers, float, len(self._numbers)).reshape(-1, _WIDTH)
        clip = None
        if self._floors:
            clip = np.tile([-np.inf, -np.inf, np.inf, np.inf], (len(table), 1))
            clip[list(self._floors), 3] = list(self._floors.values())
        puppets.draw(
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
