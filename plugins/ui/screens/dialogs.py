"""Notice boards that open over another screen."""

import math
from collections.abc import Callable, Sequence
from functools import partial

from pvz.core import Node, RenderQueue
from pvz.game import App, Entity, Match, Side, World, mode_of, phrase, verbatim
from pvz.game.ui import Dialog, theme
from pvz.plugins.ui.screens.play import begin

PAUSED = phrase("Paused")
DEFEAT = phrase("They got in!"), phrase("A sleepwalker is in your kitchen, eating everything in the fridge.")
LISTED = ("previous_card", "next_card", "confirm", "collect", "shovel", "aim", "speed", "pause")
ROWS, STEP = 6, 46


class Confirm(Dialog):
    id = "confirm"

    def __init__(self, app: App, question: str, verb: str, action: Callable[[], object]) -> None:
        super().__init__(app, phrase("Are you sure?"), 220)
        self._action = action
        self.say(question, 0, -28, 450, 108)
        self.button(verb, -112, 52, self._agree)
        self.button(phrase("Cancel"), 112, 52, app.pop, main=True)

    def _agree(self) -> None:
        self.app.pop()
        self._action()


class Pause(Dialog):
    """Beside its buttons it lists the keys, where there is room and the player has any."""

    id = "pause"

    def __init__(self, app: App, match: Match, heading: str = PAUSED) -> None:
        choices: list[tuple[str, Callable[[], object]]] = [
            (phrase("Resume"), self._resume),
            (phrase("Restart"), match.retry or self._ask_to_restart),
            *((entry.label, partial(entry.action, app)) for entry in app.menu("pause")),
            (phrase("Leave") if match.retry else phrase("Save and leave"), lambda: app.show("title")),
        ]
        self._lists = len(choices) <= ROWS and app.device != "touch"
        rows = len(choices) if self._lists else math.ceil(len(choices) / 2)
        super().__init__(app, heading, 60 + STEP * ROWS if self._lists else 80 + STEP * rows, 600)
        self._match, self._keys = match, self.board.add(Node())
        if match.run:
            match.run.save()
        app.audio.play("pause")
        app.audio.pause(True)
        step = STEP + 8 * (self._lists and rows < ROWS)
        for place, (label, action) in enumerate(choices):
            row, column = (place, 0) if self._lists else divmod(place, 2)
            self.button(label, 280 * column - 140, 4 + step * (row - (rows - 1) / 2), action, not place, 250)

    def update(self) -> None:
        super().update()
        if self._lists:
            app, actions = self.app, self.app.content.all("action")
            side: Side = "buttons" if app.device == "gamepad" else "keys"
            lines = tuple((app.bindings.name(actions[name], side), actions[name].label) for name in LISTED)
            self._keys.paint(self._paint_keys, lines)

    def _paint_keys(self, queue: RenderQueue, lines: Sequence[tuple[str, str]]) -> None:
        for line, (key, use) in enumerate(lines):
            y = -108 + 32 * line
            theme.piece(queue, self.kit, "tag", (40, y), scale=(1.15, 1.1))
            theme.words(
                queue,
                self.kit,
                theme.shortened(self.kit, key or "-", theme.SMALL, 66),
                (40, y - 1),
                color=theme.GREEN,
            )
            theme.words(
                queue,
                self.kit,
                theme.shortened(self.kit, use, theme.SMALL, 190),
                (84, y - 1),
                color=theme.BROWN,
                side=0,
            )

    def _resume(self) -> None:
        self._match.paused = False
        self.app.pop()

    def _ask_to_restart(self) -> None:
        question = phrase("Start this level again?")
        self.app.push("confirm", question=question, verb=phrase("Restart"), action=self._restart)

    def _restart(self) -> None:
        if begin(self.app, self._match.world.level) and self._match.run:
            self._match.run.give_way()

    def perform(self, action: str) -> bool:
        if action == "pause":
            self._resume()
        return action == "pause"

    def leave(self) -> None:
        self.app.audio.pause(False)
        self.app.audio.play("resume")


class Lost(Dialog):
    id = "lost"
    still = False

    def __init__(self, app: App, world: World, culprit: Entity | None = None) -> None:
        level, mode = world.level, mode_of(app.content, world.level)
        heading, words = (mode and mode.summary(app, world)) or DEFEAT
        super().__init__(app, heading, 300)
        self._culprit = culprit
        self._figure = self.board.add(Node((-135, 48)))
        self.say(words, *((75, -32, 290) if culprit else (0, -32, 430)), height=170)
        self.button(phrase("Try again"), -112, 92, lambda: begin(app, level), main=True)
        self.button(phrase("Main menu"), 112, 92, self.cancel)

    def update(self) -> None:
        super().update()
        if self._culprit:
            self._figure.scale = (-1, 1)
            self._figure.paint(self._paint_culprit, self._culprit, self.app.ambient)

    def _paint_culprit(self, queue: RenderQueue, culprit: Entity, now: float) -> None:
        flags = tuple(flag for flag in culprit.flags if flag != "swimming")
        theme.portrait(queue, self.kit, culprit.kind.art, (-75, -160, 75, 0), 1, now, "eat", flags)

    def cancel(self) -> None:
        self.app.show("title")


class Halted(Dialog):
    """The level has come to its end, but something that would have had a say in it is missing."""

    id = "halted"

    def __init__(self, app: App, names: Sequence[str]) -> None:
        super().__init__(app, phrase("Something is missing"), 260)
        listed = theme.shortened(self.kit, verbatim(", ".join(names)), 20, 400)
        self.say(
            phrase(
                "This game cannot end without {things}. "
                "Bring back its plugin or mod, and play on from the last save.",
                things=listed,
            ),
            0,
            -30,
        )
        self.button(phrase("Main menu"), 0, 72, self.cancel, main=True)

    def cancel(self) -> None:
        self.app.show("title")
