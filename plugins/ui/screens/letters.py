"""Letters on the screen, for a player who has only a gamepad."""

from collections.abc import Callable
from functools import partial

from pvz.core import KeyEvent, Node, RenderQueue
from pvz.game import App, phrase, verbatim
from pvz.game.ui import Control, Dialog, theme

ALPHABETS = (
    "abcdefghijklmnopqrstuvwxyz0123456789-'.",
    "áàâäãåæçéèêëíìîïñóòôöõøœúùûüýÿ!?&+_#*()",
    "абвгдеёжзийклмнопрстуфхцчшщъыьэюя-'.!?_",
)
COLUMNS, STEP = 13, 46


class Letter(Control):
    area = (-22, -22, 22, 22)
    cue = "type"
    label = ""

    def update(self) -> None:
        super().update()
        self.paint(self._paint, self.label)

    def _paint(self, queue: RenderQueue, letter: str) -> None:
        theme.paper(queue, self.kit, 43, 40)
        theme.words(queue, self.kit, verbatim(letter), (0, -2), 20)


class Letters(Dialog):
    """Edits a line of up to `longest` characters, and gives it to `done`."""

    id = "letters"

    def __init__(
        self, app: App, heading: str, text: str, longest: int, done: Callable[[str], object]
    ) -> None:
        super().__init__(app, heading, 336, 650)
        self._text, self._longest, self._done = text, longest, done
        own = set(self.kit.language.letters)  # it opens at the alphabet that the language uses most
        self._alphabet = max(range(len(ALPHABETS)), key=lambda each: len(own & set(ALPHABETS[each])))
        self._capitals = not text
        self._field = self.board.add(Node((0, -116)))
        self._letters = []
        for place in range(len(ALPHABETS[0])):
            row, column = divmod(place, COLUMNS)
            at = STEP * (column - COLUMNS // 2), STEP * row - 70
            self._letters.append(self.board.attach(Letter(app, at, partial(self._add, place))))
        tools: tuple[tuple[str, Callable[[], object]], ...] = (
            (phrase("Capitals"), self._shift),
            (phrase("Space"), partial(self.type, " ")),
            (phrase("Erase"), self._erase),
            (phrase("More"), partial(self._turn, 1)),
        )
        for place, (label, action) in enumerate(tools):
            self.button(label, 150 * place - 225, 72, action, width=146)
        self.button(phrase("Done"), -112, 122, self._finish, main=True)
        self.button(phrase("Cancel"), 112, 122, app.pop)
        self.focus = self._letters[0]

    def update(self) -> None:
        super().update()
        for key, letter in zip(self._letters, ALPHABETS[self._alphabet], strict=True):
            key.label = letter.upper() if self._capitals else letter
        self._field.paint(self._paint_field, self._text)

    def _paint_field(self, queue: RenderQueue, text: str) -> None:
        theme.strip(queue, self.kit, "slip", 590, color=(0.93, 0.96, 1, 1))
        theme.words(queue, self.kit, verbatim(text + "_"), (0, -2), 20)

    def _add(self, place: int) -> None:
        self.type(self._letters[place].label)

    def type(self, text: str) -> None:
        self._text = (self._text + text).lstrip()[: self._longest]
        self._capitals = self._text[-1:] in ("", " ")

    def _erase(self) -> None:
        self._text = self._text[:-1]
        self.type("")

    def _shift(self) -> None:
        self._capitals = not self._capitals

    def _turn(self, step: int) -> None:
        self._alphabet = (self._alphabet + step) % len(ALPHABETS)

    def _finish(self) -> None:
        self.app.pop()
        self._done(self._text)

    def perform(self, action: str) -> bool:
        if action == "back" and self._text and self.app.device == "gamepad":
            self._erase()
        elif action == "pause":
            self._finish()
        else:
            return False
        return True

    def key(self, event: KeyEvent) -> bool:
        if event.key == "backspace":
            self._erase()
        elif event.key in ("pageup", "pagedown"):
            self._turn(1 if event.key == "pagedown" else -1)
        else:
            return super().key(event)
        return True
