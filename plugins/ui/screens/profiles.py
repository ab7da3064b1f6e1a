"""Choosing, naming and deleting players."""

from functools import partial

from pvz.core import KeyEvent, Node, PvzError, RenderQueue
from pvz.game import App, Profile, Widget, phrase, verbatim
from pvz.game.ui import Button, Control, Dialog, Grid, IconButton, theme

LONGEST_NAME = 24
HEADING = phrase("Your name")


class Profiles(Dialog):
    id = "profiles"

    def __init__(self, app: App) -> None:
        profiles = app.store.profiles() if app.store else []
        rows = min(max(len(profiles), 2), 4 if app.layout.compact else 6)
        height = 126 + 50 * rows
        super().__init__(app, phrase("Who is playing?"), height, 620)
        if not profiles:
            self.say(phrase("Nobody yet. Add a player, and the game will keep their progress."), 0, -26, 520)
        foot, top, lines = height / 2 - 48, 56 - height / 2, [self._line(profile) for profile in profiles]
        grid = self.board.attach(Grid(app, (0, top), lines, (1, rows), (0, 50), (0, foot - top), slots=False))
        if app.profile in profiles:
            grid.show(lines[profiles.index(app.profile)])
        x = 188 if len(profiles) > rows else 112
        self.button(phrase("New player"), -x, foot, lambda: app.push("name"), not profiles, 190)
        self.button(phrase("Back"), x, foot, app.pop, width=190)

    def _line(self, profile: Profile) -> Widget:
        app, line, current = self.app, Widget(self.app), profile is self.app.profile
        name = line.attach(
            Button(app, verbatim(profile.name), (-114, 0), partial(self._choose, profile), 336, current)
        )
        name.tooltip = phrase("Levels won: {count}", count=len(profile.won))
        line.attach(Button(app, phrase("Rename"), (146, 0), partial(app.push, "name", profile=profile), 170))
        line.attach(
            IconButton(app, "cross", (260, 0), partial(self._ask_to_delete, profile), phrase("Delete"))
        )
        if current:
            self.focus = name
        return line

    def _choose(self, profile: Profile) -> None:
        assert self.app.store
        self.app.store.choose_profile(profile)
        self.app.show("title")

    def _ask_to_delete(self, profile: Profile) -> None:
        question = phrase("Delete {name}, with all their progress?", name=verbatim(profile.name))
        self.app.push(
            "confirm", question=question, verb=phrase("Delete"), action=partial(self._delete, profile)
        )

    def _delete(self, profile: Profile) -> None:
        assert self.app.store
        try:
            self.app.store.delete_profile(profile)
        except PvzError as error:
            self.app.notices.append(str(error))
        self.app.show("title")


class Field(Control):
    """Shows the name. Pressing it brings letters onto the screen, for a player with no keyboard."""

    area = (-215, -22, 215, 22)
    swell = 0

    def key(self, event: KeyEvent) -> bool:
        return self.app.device == "gamepad" and super().key(event)

    def show(self, queue: RenderQueue, name: str) -> None:
        theme.strip(queue, self.kit, "slip", 430, color=(0.93, 0.96, 1, 1))
        size = 20 if self.kit.text.measure(verbatim(name), 20)[0] < 390 else theme.SMALL
        theme.words(queue, self.kit, verbatim(name + "_"), (0, -2), size)


class Name(Dialog):
    """Asks for the name of a new player, or for a new name for `profile`."""

    id = "name"

    def __init__(self, app: App, profile: Profile | None = None) -> None:
        super().__init__(app, HEADING, 230)
        self._profile, self._name, self._problem = profile, profile.name if profile else "", ""
        self._field = self.focus = self.board.attach(Field(app, (0, -44), self._spell))
        self._advice = self.board.add(Node())
        self._ok = self.board.attach(Button(app, phrase("OK"), (-112, 58), self._accept, 210, main=True))
        self.button(phrase("Cancel"), 112, 58, app.pop)

    def update(self) -> None:
        super().update()
        app = self.app
        app.renderer.platform.edit_text(None if app.device == "gamepad" else self._name)
        advice = {
            "gamepad": phrase("Press {key} on the name to spell it", key=app.hint("confirm")),
            "touch": phrase("Type a name, or tap it for letters"),
        }.get(app.device, phrase("Type a name, then press Enter"))
        self._field.paint(self._field.show, self._name)
        color = theme.WARNING if self._problem else theme.BROWN
        self._advice.paint(
            theme.words, self.kit, self._problem or advice, (0, 2), theme.SMALL, color, 0.5, 450
        )

    def leave(self) -> None:
        self.app.renderer.platform.edit_text(None)

    def _spell(self) -> None:
        if self.app.device in ("gamepad", "touch"):
            self.app.renderer.platform.edit_text(None)
            self.app.push("letters", heading=HEADING, text=self._name, longest=LONGEST_NAME, done=self._spelt)

    def _spelt(self, name: str) -> None:
        self._name, self._problem, self.focus = name, "", self._ok

    def type(self, text: str) -> None:
        self._name, self._problem = (self._name + text).lstrip()[:LONGEST_NAME], ""
        self.focus = self._field
        self.app.audio.play("type")

    def key(self, event: KeyEvent) -> bool:
        if event.key == "backspace":
            self._name = self._name[:-1]
            self.type("")
        elif event.key == "enter":
            self._accept()
        return event.key in ("backspace", "enter") or super().key(event)

    def _accept(self) -> None:
        store = self.app.store
        assert store
        try:
            if self._profile:
                store.rename_profile(self._profile, self._name)
            else:
                store.create_profile(self._name)
        except PvzError as error:
            self._problem = str(error)
            self.app.audio.play("refused")
        else:
            self.app.show("title")
