"""Text that is put into the player's language as it is measured or drawn."""

from collections.abc import Callable, Sequence
from typing import Any

from pvz.core import Art, RenderQueue, Text
from pvz.game.words import verbatim


class TranslatedText(Text):
    def __init__(self, art: Art, say: Callable[[str], str]) -> None:
        super().__init__(art)
        self._say = say

    def measure(self, text: str, size: float = 18, width: float | None = None) -> tuple[float, float]:
        return super().measure(self._say(text), size, width)

    def wrap(self, text: str, size: float = 18, width: float | None = None) -> list[str]:
        return [verbatim(line) for line in super().wrap(self._say(text), size, width)]

    def draw(self, queue: RenderQueue, text: str, position: Sequence[float], **style: Any) -> None:
        super().draw(queue, self._say(text), position, **style)
