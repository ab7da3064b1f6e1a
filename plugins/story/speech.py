"""A speech bubble whose words appear as they are mumbled."""

import re

from pvz.core import Node, RenderQueue
from pvz.game import App, Sound, Voice, Widget, verbatim
from pvz.game.ui import theme
from pvz.plugins.story.script import Speaker

LETTERS_A_SECOND, SYLLABLE_SECONDS = 50, 0.14
ROWS, MARGIN = 3, 24  # that it always has room for, and about them
PITCHES = {"high": 330, "middle": 190, "low": 85}
SOUNDS = tuple(
    Sound(
        f"mumble_{voice}_{vowels}",
        f"mumble_{voice}",
        (Voice((hz, hz * rise), 0.13, attack=0.02, decay=1.5, vowels=vowels, rasp=20 / hz),),
        -31,
        vary=2.5,
    )
    for voice, hz in PITCHES.items()
    for vowels, rise in (("ma", 1.15), ("oe", 0.9), ("mu", 1))
)


def text_size(app: App) -> int:
    return 20 if app.layout.compact else 26


class Speech(Widget):
    """Its position is the middle of its top edge."""

    def __init__(self, app: App, speaker: Speaker, says: str) -> None:
        super().__init__(app)
        self._speaker, self._text = speaker, verbatim(re.sub(r"[ \t\n]+", " ", app.kit.say(says)).strip())
        self._ends = app.now + len(self._text) / LETTERS_A_SECOND
        self._next_syllable = app.now
        self._words = self.add(Node())

    @staticmethod
    def usual_height(app: App) -> float:
        return ROWS * app.kit.text.measure("", text_size(app))[1] + 2 * MARGIN

    @property
    def talking(self) -> bool:
        """A row of dots is a silence."""
        return self.app.now < self._ends and any(map(str.isalnum, self._text))

    @property
    def unfinished(self) -> bool:
        return self.talking and not self.app.gentle

    def finish(self) -> None:
        self._ends = self.app.now

    def fit(self, width: float, tail: float) -> None:
        """Take this width, and point at what is `tail` from the middle. Long words make it grow downwards."""
        text, room, usual = self.kit.text, width - 2 * MARGIN - 12, self.usual_height(self.app)
        size = text_size(self.app)
        self._size = size if len(text.wrap(self._text, size, room)) <= ROWS else 20
        self._rows = tuple(text.wrap(self._text, self._size, room))
        across, down = text.measure(self._text, self._size, room)
        height = max(down + 2 * MARGIN, usual)
        self._words.position = (round(-across / 2), round((height - down) / 2) + 4)
        self.paint(self._paint_bubble, width, height, tail)

    def update(self) -> None:
        app = self.app
        if self.talking and app.now >= self._next_syllable:
            self._next_syllable = app.now + SYLLABLE_SECONDS
            app.audio.play(f"mumble_{self._speaker.voice}")
        to_come = round((self._ends - app.now) * LETTERS_A_SECOND) if self.unfinished else 0
        self._words.paint(self._paint_words, self._rows, self._size, len(self._text) - to_come)

    def _paint_bubble(self, queue: RenderQueue, width: float, height: float, tail: float) -> None:
        kit, side = self.kit, 1 if tail > 0 else -1
        theme.paper(queue, kit, width, height, (0, height / 2))
        theme.piece(queue, kit, "speech_tail", (tail, height * 0.96), scale=(-side, 1))
        x = side * (width / 2 - 130)
        theme.strip(queue, kit, "green", 210, (x, 0))
        theme.label(queue, kit, self._speaker.name, (x, -2), 176, 20, theme.CREAM, outlined=True)

    def _paint_words(self, queue: RenderQueue, rows: tuple[str, ...], size: int, letters: int) -> None:
        pitch = self.kit.text.measure("", size)[1]
        for place, row in enumerate(rows):
            shown = verbatim(row[: max(letters, 0)])
            theme.words(queue, self.kit, shown, (0, (place + 0.5) * pitch), size, side=0)
            letters -= len(row)
