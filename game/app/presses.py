"""Keys and gamepads: their presses become actions, and those that are held repeat."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from pvz.core import GamepadEvent, KeyEvent
from pvz.game.app.actions import Action, Side
from pvz.game.words import phrase

if TYPE_CHECKING:
    from pvz.game.app.application import App

REPEAT_DELAY, REPEAT_EVERY = 0.3, 0.09  # seconds
PUSHED, LET_GO = 0.6, 0.4  # apart, so that a stick held near either does not chatter
_AXES = {  # the buttons that each stands for, at -1 and at 1
    "left_x": ("stick_left", "stick_right"),
    "left_y": ("stick_up", "stick_down"),
    "left_trigger": ("", "left_trigger"),
    "right_trigger": ("", "right_trigger"),
}


@dataclass(frozen=True)
class Press:
    side: Side
    control: str
    modifiers: frozenset[str] = frozenset()


class Presses:
    def __init__(self, app: App) -> None:
        self._app = app
        self._pad: int | None = None  # the one that was used last
        self._tilted: dict[tuple[int, str], str] = {}  # by pad and axis, the button that it is holding
        self._held: dict[tuple[Side, str], tuple[Press, float]] = {}  # with when each next repeats

    def forget(self) -> None:
        self._held.clear()

    def key(self, event: KeyEvent) -> None:
        if event.pressed:
            self._app.device = "keyboard"
            self._press(Press("keys", event.key, event.modifiers))
        else:
            self._held.pop(("keys", event.key), None)

    def pad(self, event: GamepadEvent) -> None:
        if event.action == "disconnect":
            self._unplug(event.id)
        elif event.action in ("press", "release"):
            self._button(event.id, event.control, event.action == "press")
        elif event.control in _AXES:
            axis, button = (event.id, event.control), _AXES[event.control][event.value > 0]
            if axis in self._tilted and (self._tilted[axis] != button or abs(event.value) < LET_GO):
                self._button(event.id, self._tilted.pop(axis), False)
            if axis not in self._tilted and abs(event.value) > PUSHED:
                self._tilted[axis] = button
                self._button(event.id, button, True)

    def update(self) -> None:
        now = self._app.now
        for name, (press, due) in list(self._held.items()):
            if now >= due and name in self._held and not self._app._next:
                self._held[name] = press, now + REPEAT_EVERY
                self._app.wake()
                self._offer(press, self._actions(press))

    def _button(self, pad: int, button: str, down: bool) -> None:
        if down:
            self._pad, self._app.device, self._app.keyboard = pad, "gamepad", True
            self._press(Press("buttons", button))
        else:
            self._held.pop(("buttons", button), None)

    def _unplug(self, pad: int) -> None:
        app = self._app
        self._tilted = {axis: button for axis, button in self._tilted.items() if axis[0] != pad}
        if pad == self._pad and app.device == "gamepad":
            self.forget()
            app.device = "keyboard"
            app.notices.append(phrase("The gamepad was disconnected"))
            app._interrupt()

    def _actions(self, press: Press) -> list[Action]:
        typed = press.side == "keys" and (len(press.control) == 1 or press.control in ("space", "backspace"))
        if typed and self._app.screens[-1]._takes_text():
            return []
        return self._app.bindings.actions(press.control, press.side)

    def _press(self, press: Press) -> None:
        app = self._app
        if press.control == "enter" and "alt" in press.modifiers:
            app.change_settings(fullscreen=not app.renderer.fullscreen)
        elif press.control == "q" and "ctrl" in press.modifiers:
            app.quit()
        elif app._is_meant() and not app.screens[-1].capture(press.control, press.side):
            actions = self._actions(press)
            if press.control == "backspace" or any(action.repeats for action in actions):
                self._held[press.side, press.control] = press, app.now + REPEAT_DELAY
            self._offer(press, actions)

    def _offer(self, press: Press, actions: list[Action]) -> None:
        app, key = self._app, press.control if press.side == "keys" else ""
        # A key that the player chose comes before any use that a widget has for it by its name.
        chosen = [action for action in actions if key != action.stands_for and action.id in app.settings.keys]
        if not (key and chosen and app._offer(chosen, "", press.modifiers)):
            app._offer(actions, key, press.modifiers)
