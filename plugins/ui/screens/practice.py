"""What is different in a game that the player has taken over from a replay."""

from pvz.game import App, LevelWidget, Match, phrase
from pvz.game.ui import Dialog, Readout

SECONDS_TO_SEE_THE_END = 1.5


class PracticeSign(Readout):
    id = "practice_sign"
    order = 22

    def words(self) -> str:
        return phrase("Practice: no rewards") if self.match.retry else ""


class PracticeEnd(LevelWidget):
    id = "practice_end"

    def __init__(self, match: Match) -> None:
        super().__init__(match)
        self._age = 0.0

    def update(self) -> None:
        if self.match.retry and self.world.outcome and len(self.app.screens) == 1:
            self._age += self.app.elapsed
            if self._age >= SECONDS_TO_SEE_THE_END:
                self.app.push("practised", match=self.match)


class Practised(Dialog):
    id = "practised"

    def __init__(self, app: App, match: Match) -> None:
        super().__init__(app, phrase("You won!") if match.world.outcome == "won" else phrase("You lost"), 220)
        self.say(phrase("That was practice, so nothing is gained or lost."), 0, -28, 450, 108)
        self.button(phrase("Try again"), -112, 52, match.retry or self.cancel, main=True)
        self.button(phrase("Main menu"), 112, 52, self.cancel)

    def cancel(self) -> None:
        self.app.show("title")
