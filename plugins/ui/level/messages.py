"""What a level says to the player: the countdown, warnings, and why a move was refused."""

import string
from functools import partial

from pvz.core import Loading, RenderQueue
from pvz.game import App, LevelWidget, Match, Sow, World, joined, phrase, verbatim
from pvz.game.ui import theme

COUNTDOWN = (("ready", phrase("Ready...")), ("set", phrase("Steady...")), ("go", phrase("Grow!")))
BEAT = 0.6
WARNINGS = {
    "huge_wave": (phrase("A whole crowd is out of bed!"), 1.8),
    "final_wave": (phrase("Last wave!"), 1.4),
}
BANNER_SIZE = 44
PAGE_SECONDS, MORE = 4.5, " ..."
ALARM = (1, 0.56, 0.42, 1)


class Banner(LevelWidget):
    id = "banner"
    order = 50

    @classmethod
    def art_ahead(cls, app: App, world: World) -> Loading:
        words = [text for _, text in COUNTDOWN] + [text for text, _ in WARNINGS.values()]
        letters = dict.fromkeys(app.kit.say(joined("", words)))
        return Loading(
            *(partial(app.kit.prepare_text, each, size=BANNER_SIZE, outline=theme.INK) for each in letters)
        )

    def __init__(self, match: Match) -> None:
        super().__init__(match)
        self.position = (theme.CENTRE[0], 270)
        self._shown, self._length, self._fit = 0.0, 0.0, 1.0
        self._beats = list(COUNTDOWN) if match.delay else []
        phrases = [text for _, text in self._beats] + [text for text, _ in WARNINGS.values()]
        self.kit.prepare_text(joined(" ", phrases), size=BANNER_SIZE, outline=theme.INK)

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
            self.scale = self._fit * (1 if self.app.gentle else 1.6 - 0.6 * theme.pop(self._shown, 0.25))
            self.opacity = min(self._shown * 8, (self._length - self._shown) * 8, 1)

    def _say(self, text: str, seconds: float, color: theme.Color) -> None:
        self._shown, self._length = 0, seconds
        self._fit = min(700 / self.kit.text.measure(text, BANNER_SIZE)[0], 1)
        self.paint(self._paint, text, color)

    def _paint(self, queue: RenderQueue, text: str, color: theme.Color) -> None:
        width = self.kit.text.measure(text, BANNER_SIZE)[0]
        theme.piece(queue, self.kit, "glow", scale=(width / 75, 1.5), color=(0.12, 0.04, 0.18, 0.6))
        theme.lettering(queue, self.kit, text, (0, 0), BANNER_SIZE, color)


class Slip(LevelWidget):
    """Shows `match.hint`, a page at a time if its room is small."""

    id = "hint"
    order = 46
    dock = "message"

    def __init__(self, match: Match) -> None:
        super().__init__(match)
        self._text, self._shown = "", 0.0
        self._paged: tuple[object, list[str]] = None, []

    def update(self) -> None:
        text, (width, height) = self.kit.say(self.match.hint), self.size
        self.visible = bool(text) and self.match.playable
        if text != self._text:
            self._text, self._shown = text, 0
            if text:
                self.app.audio.play("hint")
        if not self.visible or width < 200:  # the dock has yet to say how much room there is
            return
        if self._paged[0] != (text, self.size):
            lines = max(int((height - 8) / theme.LINE), 1)
            self._paged = (text, self.size), self._pages(text, min(width, 760) - 30, lines)
        self._shown += self.app.elapsed
        pages = self._paged[1]
        self.scale = 0.9 + 0.1 * theme.pop(self._shown)
        self.paint(self._paint, pages[int(self._shown / PAGE_SECONDS) % len(pages)], self.size)

    def _pages(self, text: str, width: float, lines: int) -> list[str]:
        """Dots say that more is to come."""
        if len(pages := theme.pages(self.kit, text, width, lines)) < 2:
            return pages
        *first, last = theme.pages(self.kit, text, width - self.kit.text.measure(MORE, theme.SMALL)[0], lines)
        return [*(verbatim(page + MORE) for page in first), last]

    def _paint(self, queue: RenderQueue, text: str, room: tuple[float, float]) -> None:
        width, height = self.kit.text.measure(text, theme.SMALL)
        theme.paper(queue, self.kit, width + 30, min(height + 18, room[1]))
        theme.words(queue, self.kit, text, (0, -1))


class Refusal(LevelWidget):
    id = "refusal"
    order = 80
    SECONDS = 1.6

    def __init__(self, match: Match) -> None:
        super().__init__(match)
        self._shown = self.SECONDS
        self.kit.prepare_text(
            string.ascii_letters + string.punctuation + self.kit.language.letters + "0", size=theme.SMALL
        )
        self.kit.prepare_text("0", size=18)

    def update(self) -> None:
        layout = self.app.layout
        for event in self.match.events:
            if event.name == "refused":
                reason, move = event.data["reason"], event.data["input"]
                half = self.kit.text.measure(reason, theme.SMALL)[0] / 2 + 16
                x, y = (170, 0) if isinstance(move, Sow) and move.row < 0 else self.match.aim
                left, right = max(layout.safe[0], 0) + half * layout.zoom, layout.safe[2] - half * layout.zoom
                self.position = (round(min(max(x, left), right)), round(max(y - 62 * layout.zoom, 112)))
                self.paint(self._paint, reason, 2 * half)
                self._shown = 0
        self._shown += self.app.elapsed
        self.visible = self._shown < self.SECONDS
        if self.visible:
            self.scale = layout.zoom * theme.pop(self._shown, 0.18)
            self.opacity = min((self.SECONDS - self._shown) * 5, 1)

    def _paint(self, queue: RenderQueue, reason: str, width: float) -> None:
        theme.strip(queue, self.kit, "slip", max(width, 56))
        theme.words(queue, self.kit, reason, (0, -1), color=theme.WARNING)
