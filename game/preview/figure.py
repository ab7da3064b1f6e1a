"""One character, wholly loaded, and the room that its clips take."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import numpy as np

from pvz.core import Art, Puppets, PvzError, Renderer, RenderQueue
from pvz.core.art.rig import load_rig
from pvz.core.errors import unknown_name
from pvz.game.view.kit import DRESSED, corners_of

Color = tuple[float, float, float, float]

INK: Color = (0.95, 0.94, 0.88, 1)
FAINT: Color = (0.6, 0.66, 0.64, 1)
GOLD: Color = (1, 0.82, 0.3, 1)
PANEL: Color = (0.12, 0.16, 0.17, 1)
GRASS: Color = (0.53, 0.72, 0.38, 1)
GROUND_LINE: Color = (0, 0, 0, 0.18)
WHITE_DOT = np.full((1, 1, 4), 255, np.uint8)


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    def fill(self, queue: RenderQueue, dot: int, color: Color) -> None:
        queue.sprite(dot, self[:2], scale=self[2:], anchor=(0, 0), color=color)

    def holds(self, x: float, y: float) -> bool:
        return 0 <= x - self.left < self.width and 0 <= y - self.top < self.height


class Figure:
    """Once made, it reads no file, so it can still be drawn after its files break."""

    def __init__(self, renderer: Renderer, path: Path, zoom: float) -> None:
        self.path, self._images = path, renderer.images
        self.art = Art(renderer.images, renderer.scale * zoom)
        self._puppets = Puppets(self.art)
        try:
            rig = load_rig(path)
            self.clips, self.flags = rig.clips, list(rig.flags)
            self._numbers = {name: self._puppets.clip(path, name) for name in self.clips}
        except PvzError:
            self.art.clear()
            raise

    def chosen(self, clip: str | None, flags: Iterable[str] | None) -> tuple[list[str], set[str]]:
        """The clips and flags that were asked for; by default every clip, with all gear on."""
        for what, names, known in (
            ("clip", [clip] if clip else [], self.clips),
            ("flag", flags or [], self.flags),
        ):
            for name in names:
                if name not in known:
                    raise PvzError(f"{self.path}: {unknown_name(what, name, known)}")
        return [clip] if clip else list(self.clips), set(DRESSED if flags is None else flags)

    def draw(
        self,
        queue: RenderQueue,
        clip: str,
        seconds: float,
        flags: Iterable[str],
        at: tuple[float, float],
        zoom: float,
    ) -> None:
        bits = self._puppets.flags(self.path, flags)
        self._puppets.draw(queue, self._numbers[clip], seconds, [at], flags=bits, scale=zoom)

    def extent(self, clips: Iterable[str], flags: Iterable[str]) -> Box:
        """A box, about the character's position, that holds that position and every moment of the clips."""
        queue, bits = RenderQueue(), self._puppets.flags(self.path, flags)
        for clip in clips:
            times = np.linspace(0, self.clips[clip].seconds, 32)
            self._puppets.draw(queue, self._numbers[clip], times, np.zeros((len(times), 2)), flags=bits)
        corners = corners_of(queue, self._images)
        low, high = corners.min(axis=(0, 2), initial=-1), corners.max(axis=(0, 2), initial=1)
        return Box(*low.tolist(), *(high - low).tolist())
