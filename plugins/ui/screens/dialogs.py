"""Notice boards that open over another screen."""

from collections.abc import Callable, Sequence
from functools import partial

from pvz.core import KeyEvent, Node, PvzError, RenderQueue
from pvz.game import App, Entity, Match, World, mode_of
from pvz.game.ui import Dialog, Setting, Slider, Switch, theme
from pvz.plugins.ui.screens.play import begin

DEFEAT = "They got in!", "A sleepwalker is in your kitchen, eating everything in the fridge."
KEYS = (
    ("1 to 0", "Pick a card"),
    ("Arrows", "Choose a cell"),
    ("Enter", "Plant or dig"),
    ("C", "Collect all"),
    ("A", "Aim a cannon"),
    ("S", "Shovel"),
    ("F", "Double speed"),
    ("Esc", "Pause"),
)


class Confirm(Dialog):
    id = "confirm"

    def __init__(self, app: App, question: str, verb: str, action: Callable[[], object]) -> None:
        super().__init__(app, "Are you sure?", 220)
        self._action = action
        self.say(question, 0, -28)
        self.button(verb, -112, 52, self._agree)
        self.button("Cancel", 112, 52, app.pop, main=True)

    def _agree(self) -> None:
        self.app.pop()
        self._action()


class Pause(Dialog):
    id = "pause"

    def __init__(self, app: App, match: Match, heading: str = "Paused") -> None:
        choices: list[tuple[str, Callable[[], object]]] = [
            ("Resume", app.pop),
            ("Restart", self._ask_to_restart),
            *((entry.label, partial(entry.action, app)) for entry in app.menu("pause")),
            ("Save and leave", lambda: app.show("title")),
        ]
        super().__init__(app, heading, 80 + 54 * max(len(choices), 5))
        self._match = match
        if match.run:
            match.run.save()
        app.audio.play("pause")
        app.audio.pause(True)
        for place, (label, action) in enumerate(choices):
            self.button(label, -112, 31 + 54 * place - 27 * len(choices), action, main=not place)
        self.board.add(Node()).paint(self._paint_keys)

    def _paint_keys(self, queue: RenderQueue) -> None:
        for line, (key, use) in enumerate(KEYS):
            y = -110 + 32 * line
            theme.piece(queue, self.kit, "tag", (56, y), scale=(1.15, 1.1))
            theme.words(queue, self.kit, key, (56, y - 1), color=theme.GREEN)
            theme.words(queue, self.kit, use, (102, y - 1), color=theme.BROWN, side=0)

    def _ask_to_restart(self) -> None:
        self.app.push("confirm", question="Start this level again?", verb="Restart", action=self._restart)

    def _restart(self) -> None:
        if begin(self.app, self._match.world.level) and self._match.run:
            self._match.run.give_way()

    def key(self, event: KeyEvent) -> bool:
        if event.key == "p":
            self.cancel()
        return event.key == "p" or super().key(event)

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
        self.say(words, *((75, -36, 270) if culprit else (0, -36)))
        self.button("Try again", -112, 92, lambda: begin(app, level), main=True)
        self.button("Main menu", 112, 92, self.cancel)

    def update(self) -> None:
        super().update()
        if self._culprit:
            self._figure.scale = (-1, 1)
            self._figure.paint(self._paint_culprit, self._culprit, self.app.now)

    def _paint_culprit(self, queue: RenderQueue, culprit: Entity, now: float) -> None:
        flags = tuple(flag for flag in culprit.flags if flag != "swimming")
        theme.portrait(queue, self.kit, culprit.kind.art, (-75, -160, 75, 0), 1, now, "eat", flags)

    def cancel(self) -> None:
        self.app.show("title")


class Halted(Dialog):
    """The level has come to its end, but something that would have had a say in it is missing."""

    id = "halted"

    def __init__(self, app: App, names: Sequence[str]) -> None:
        super().__init__(app, "Something is missing", 260)
        advice = "Bring back its plugin or mod, and play on from the last save."
        listed = theme.shortened(self.kit, ", ".join(names), 20, 400)
        self.say(f"This game cannot end without {listed}. {advice}", 0, -30)
        self.button("Main menu", 0, 72, self.cancel, main=True)

    def cancel(self) -> None:
        self.app.show("title")


class BackendChoice(Setting):
    """Steps through the backends, changing over at once and skipping those that cannot run here."""

    cue = "toggle"

    def paint_value(self, queue: RenderQueue, value: object) -> None:
        theme.strip(queue, self.kit, "slip", 200, (100, 0))
        name = f"auto ({self.app.renderer.backend})" if value == "auto" else str(value)
        theme.words(queue, self.kit, theme.shortened(self.kit, name, theme.SMALL, 150), (92, -1))
        theme.piece(queue, self.kit, "next", (182, 0), scale=0.8, color=theme.GOLD)

    def change(self) -> None:
        app = self.app
        names = ["auto", *app.content.all("backend")]
        after = names.index(app.settings.backend) + 1 if app.settings.backend in names else 0
        for name in names[after:] + names[:after]:
            try:
                app.renderer.switch(name)
            except PvzError as error:
                app.notices.append(str(error))
            else:
                app.change_settings(backend=name)
                return


class Options(Dialog):
    id = "options"

    def __init__(self, app: App) -> None:
        super().__init__(app, "Options", 410)
        for row in (
            Slider(app, "Music", "music_volume", -144),
            Slider(app, "Sounds", "sound_volume", -100),
            Switch(app, "Full screen", "fullscreen", -56, "F11 does this too"),
            Switch(app, "Collect sun and coins for me", "auto_collect", -12),
            Switch(app, "Less flashing and shaking", "reduced_flashing", 32),
            BackendChoice(app, "Renderer", "backend", 76, "All draw the same picture, at different speeds"),
        ):
            self.board.attach(row)
        self.button("Plugins and mods", -112, 146, lambda: app.push("plugins"))
        self.button("Done", 112, 146, app.pop, main=True)
