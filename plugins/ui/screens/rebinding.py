"""Giving an action another key or button."""

from functools import partial

from pvz.core import Node, RenderQueue
from pvz.game import Action, App, Side, Widget, phrase
from pvz.game.ui import Control, Dialog, theme


def reset(app: App) -> None:
    question = phrase("Give every action its first key and button again?")
    undo = partial(app.change_settings, keys={}, buttons={})
    app.push("confirm", question=question, verb=phrase("Reset"), action=undo)


class Slot(Control):
    """Shows an action's key, or its button, and asks for another."""

    area = (-46, -22, 46, 22)

    def __init__(self, app: App, action: Action, side: Side, x: float) -> None:
        super().__init__(app, (x, 0), partial(app.push, "rebind", action=action, side=side))
        self._bound, self._side = action, side
        self.tooltip = phrase("Change the key") if side == "keys" else phrase("Change the gamepad's button")

    def update(self) -> None:
        super().update()
        self.paint(self._paint, self.app.bindings.name(self._bound, self._side))

    def _paint(self, queue: RenderQueue, name: str) -> None:
        name = theme.shortened(self.kit, name or "-", theme.SMALL, 80)
        if self._side == "keys":
            theme.strip(queue, self.kit, "slip", 90)
            theme.words(queue, self.kit, name, (0, -1))
        else:
            theme.strip(queue, self.kit, "plank", 90)
            theme.lettering(queue, self.kit, name, (0, -2), theme.SMALL)


class Row(Widget):
    def __init__(self, app: App, action: Action) -> None:
        super().__init__(app)
        self.paint(self._paint, action.label)
        self.attach(Slot(app, action, "keys", 66))
        self.attach(Slot(app, action, "buttons", 162))

    def _paint(self, queue: RenderQueue, label: str) -> None:
        theme.words(queue, self.kit, label, (-200, 0), 17, side=0, width=215)


class Rebind(Dialog):
    id = "rebind"

    def __init__(self, app: App, action: Action, side: Side) -> None:
        super().__init__(app, action.label, 220)
        self._action, self._side = action, side
        self._words = self.board.add(Node((0, -28)))
        self._say(
            phrase("Press its new key.") if side == "keys" else phrase("Press its new button on the gamepad.")
        )
        self.button(phrase("Cancel"), 0, 52, app.pop, main=True)

    def _say(self, text: str) -> None:
        self._words.paint(theme.words, self.kit, text, (0, 0), 20, theme.INK, 0.5, 430)

    def capture(self, control: str, side: Side) -> bool:
        app, action = self.app, self._action
        if side != self._side or (control == "escape" and action.stands_for != control):
            return False
        chosen, losers = (
            app.bindings.changed(action, control, side),
            app.bindings.clashes(action, control, side),
        )
        if chosen is None:
            self._say(phrase("The menus need that one. Press another."))
            app.audio.play("refused")
            return True
        app.change_settings(**{side: chosen})
        for loser in losers:
            if name := app.bindings.name(loser, side):
                app.notices.append(phrase('"{action}" is now on {key}', action=loser.label, key=name))
            else:
                app.notices.append(phrase('"{action}" had that one, and now has none', action=loser.label))
        app.audio.play("toggle")
        app.pop()
        return True
