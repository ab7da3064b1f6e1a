"""A line of the HUD, such as a score, a clock or a gauge."""

import math

from pvz.core import RenderQueue
from pvz.game.app.match import Match
from pvz.game.app.widget import LevelWidget
from pvz.game.ui import theme
from pvz.game.words import joined

HEIGHT, GAUGE, WIDEST = 22, 120, 320
GROWTH = 16  # its width goes in such steps, so that its neighbours do not shift with every digit


class Readout(LevelWidget):
    """Override `words`, `fraction` or both. It finds its own room."""

    dock = "status"
    color = theme.CREAM  # of its words

    def __init__(self, match: Match) -> None:
        super().__init__(match)
        self._words, self._width = "", 0.0
        self.kit.prepare_text(joined("", (self.words(), "0")), size=theme.SMALL, outline=theme.INK)
        theme.strip(RenderQueue(), self.kit, "groove", GAUGE)

    def words(self) -> str:
        """What it says now, in a few words."""
        return ""

    def fraction(self) -> float | None:
        """How full its gauge is, from 0 to 1; None for no gauge."""
        return None

    def update(self) -> None:
        words, fraction = self.kit.say(self.words()), self.fraction()
        if words != self._words:
            self._words, self._width = words, min(self.kit.text.measure(words, theme.SMALL)[0] + 6, WIDEST)
        width = math.ceil(self._width / GROWTH) * GROWTH + (0 if fraction is None else GAUGE + 20)
        self.size = (width, HEIGHT)
        filled = None if fraction is None else round(min(max(fraction, 0), 1) * GAUGE)
        self.paint(self._paint_line, words, filled, width, self.color)

    def _paint_line(
        self, queue: RenderQueue, words: str, filled: int | None, width: float, color: theme.Color
    ) -> None:
        right = width / 2
        if filled is not None:
            theme.groove(queue, self.kit, right - GAUGE - 10, GAUGE, filled)
            right -= GAUGE + 20
        words = theme.shortened(self.kit, words, theme.SMALL, WIDEST - 6)
        theme.lettering(queue, self.kit, words, (right - 3, 0), theme.SMALL, color, side=1)
