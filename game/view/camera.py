"""The camera: shakes and closes in, and never shows past the edge of the stage."""

import math

from pvz.core import Node
from pvz.core.art.rasters import Box
from pvz.game.scenes import SCREEN

SHAKE_SECONDS = 0.45


class Camera:
    """It moves two nodes alike, because the stage and what stands on it are in different layers."""

    def __init__(self) -> None:
        # The nodes of the stage's picture and of all that stands on it.
        self.scenery, self.board = Node(), Node()
        self.zoom = 1.0  # 1 shows the whole lawn
        self.focus = (SCREEN[0] / 2, SCREEN[1] / 2)  # the point that stays put under `zoom`
        self._pan = 0.0
        self._strength = self._struck = 0.0

    def shake(self, pixels: float, now: float) -> None:
        self._strength, self._struck = max(pixels, self._amplitude(now)), now

    def close_in(self, point: tuple[float, float], zoom: float, part: float, view: Box, left: float) -> None:
        """Go `part` of the way to having a point in the middle of `view`, showing nothing beyond `left`."""
        self.zoom, self.focus = 1 + (zoom - 1) * part, (view[0], min(max(point[1], view[1]), view[3]))
        wanted = ((view[2] - view[0]) / 2) - (point[0] - view[0]) * zoom
        self._pan = min(max(wanted, 0), max(view[0] - left, 0) * self.zoom) * part

    def update(self, now: float) -> None:
        amplitude = self._amplitude(now)
        spare = 2 * amplitude / SCREEN[1]
        x = (
            self._pan
            + self.focus[0] * (1 - self.zoom)
            - spare * SCREEN[0] / 2
            + amplitude * math.sin(now * 83)
        )
        y = self.focus[1] * (1 - self.zoom) - spare * SCREEN[1] / 2 + amplitude * math.cos(now * 67)
        for node in (self.scenery, self.board):
            node.position, node.scale = (x, y), self.zoom + spare

    def _amplitude(self, now: float) -> float:
        return self._strength * min(max(1 - (now - self._struck) / SHAKE_SECONDS, 0), 1)
