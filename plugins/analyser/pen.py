"""Draws with the analyser's own images, which the game's atlas never sees."""

from collections.abc import Sequence
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from pvz.core import Art, Layer, Renderer, RenderQueue, Text

Color = tuple[float, float, float, float]
GROUND: Color = (0.06, 0.07, 0.1, 0.92)
TRACK: Color = (0.19, 0.21, 0.27, 1)
INK: Color = (0.92, 0.93, 0.96, 1)
DIM: Color = (0.62, 0.65, 0.73, 1)
GOOD: Color = (0.44, 0.86, 0.63, 1)
WARNING: Color = (1, 0.82, 0.3, 1)
BAD: Color = (1, 0.45, 0.4, 1)
SMALL = 12


class Pen:
    def __init__(self, renderer: Renderer) -> None:
        self.queue = RenderQueue()
        self._renderer, self.images = renderer, renderer.diagnostics.images
        self._art = Art(self.images, renderer.scale)
        self._text = Text(self._art)
        self.white = self.images.add(np.full((1, 1, 4), 255, np.uint8))

    def begin(self) -> None:
        self._art.rescale(self._renderer.scale)
        self.queue.clear()

    def box(self, left: float, top: float, width: float, height: float, color: Color) -> None:
        self.queue.sprite(
            self.white, (left, top), anchor=(0, 0), scale=(width, height), color=color, layer=Layer.UI
        )

    def boxes(self, corners: ArrayLike, sizes: ArrayLike, **style: Any) -> None:
        self.queue.sprites(self.white, corners, anchor=(0, 0), scale=sizes, layer=Layer.UI, **style)

    def picture(self, image: int, at: Sequence[float], **style: Any) -> None:
        self.queue.sprite(image, at, anchor=(0, 0), layer=Layer.UI, **style)

    def words(
        self,
        text: str,
        x: float,
        y: float,
        color: Color = INK,
        align: Literal["left", "right"] = "left",
        size: float = SMALL,
        width: float | None = None,
    ) -> None:
        self._text.draw(self.queue, text, (x, y), size=size, color=color, align=align, width=width)

    def caption(self, text: str, x: float, y: float) -> None:
        """Words on a ground of their own."""
        room = self._renderer.size[0] - x - 24
        width, height = self._text.measure(text, SMALL, room)
        self.box(x, y, round(width) + 16, round(height) + 8, GROUND)
        self.words(text, x + 8, y + 3, width=room)
