"""What a level says to the player: the countdown, warnings, and why a move was refused."""

import string

from pvz.core import RenderQueue
from pvz.game import SCREEN, LevelWidget, Match, Sow
from pvz.game.ui import theme

COUNTDOWN = (("ready", "Ready..."), ("set", "Steady..."), ("go", "Grow!"))
BEAT = 0.6
WARNINGS = {"huge_wave": ("A whole crowd is out of bed!", 4.0), "final_wave": ("Last wave!", 2.2)}
BANNER_SIZE = 44
ALARM = (1, 0.56, 0.42, 1)


class Banner(LevelWidget):
    id = "banner"
    order = 50

    def __init__(self, match: Match) -> None:
        super().__init__(match)
        self.position = (theme.CENTRE[0], 270)
        self._shown, self._length = 0.0, 0.0
        self._beats = list(COUNTDOWN) if match.delay else []
        phrases = [text for _, text in self._beats] + [text for text, _ in WARNINGS.values()]
        self.kit.prepare_text(" ".join(phrases), size=BANNER_SIZE, outline=theme.INK)

    def update(self) -> None:
        if self._beats and self.match.delay <= BEAT * len(self._beats):
            cue, text = self._beats.pop(0)
            self.app.audio.play(cue)
            self._say(text, BEAT if self._beats else 1, theme.GOLD)
        for event in self.match.events:
            if event.name in WARNINGS:
                self._say(*WARNINGS[event.name], ALARM)
        self._shown += self.app.elapsed
        self.visible = self._shown < self._length
        if self.visible:
            self.scale = 1 if self.app.settings.reduced_flashing else 1.6 - 0.6 * theme.pop(self._shown, 0.25)
            self.opacity = min(self._shown * 8, (self._length - self._shown) * 8, 1)

    def _say(self, text: str, seconds: float, color: theme.Color) -> None:
        self._shown, self._length = 0, seconds
        self.paint(self._paint, text, color)

    def _paint(self, queue: RenderQueue, text: str, color: theme.Color) -> None:
        width = self.kit.text.measure(text, BANNER_SIZE)[0]
        theme.piece(queue, self.kit, "glow", scale=(width / 75, 1.5), color=(0.12, 0.04, 0.18, 0.9))
        theme.lettering(queue, self.kit, text, (0, 0), BANNER_SIZE, color)


class Refusal(LevelWidget):
    id = "refusal"
    order = 80
    SECONDS = 1.6

    def __init__(self, match: Match) -> None:
        super().__init__(match)
        self._shown = self.SECONDS
        self.kit.prepare_text(string.ascii_letters + string.punctuation + "0", size=theme.SMALL)
        self.kit.prepare_text("0", size=18)

    def update(self) -> None:
        for event in self.match.events:
            if event.name == "refused":
                reason, move = event.data["reason"], event.data["input"]
                half = self.kit.text.measure(reason, theme.SMALL)[0] / 2 + 16
                x, y = (170, 0) if isinstance(move, Sow) and move.row < 0 else self.match.aim
                self.position = (round(min(max(x, half), SCREEN[0] - half)), round(max(y - 62, 106)))
                self.paint(self._paint, reason, 2 * half)
                self._shown = 0
        self._shown += self.app.elapsed
        self.visible = self._shown < self.SECONDS
        if self.visible:
            self.scale, self.opacity = theme.pop(self._shown, 0.18), min((self.SECONDS - self._shown) * 5, 1)

    def _paint(self, queue: RenderQueue, reason: str, width: float) -> None:
        theme.strip(queue, self.kit, "slip", max(width, 56))
        theme.words(queue, self.kit, reason, (0, -1), color=theme.WARNING)
