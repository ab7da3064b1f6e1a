"""Turns what the page reports into the engine's events."""

import json
import string
from pathlib import Path
from typing import Any

import pvz_page as page

from pvz.backends.controls import DEAD_ZONE, PUNCTUATION
from pvz.core.events import DropEvent, Event, GamepadEvent, KeyEvent, PointerEvent, TextEvent, WindowEvent

# The places of the W3C's standard gamepad. It counts the triggers among the buttons.
_CONTROLS = (
    *("south", "east", "west", "north", "left_shoulder", "right_shoulder", "left_trigger", "right_trigger"),
    *("back", "start", "left_stick", "right_stick", "up", "down", "left", "right", "guide"),
    *("left_x", "left_y", "right_x", "right_y"),
)
# `KeyboardEvent.code`, in lower case, where our name differs.
_RENAMED = {
    **{f"key{letter}": letter for letter in string.ascii_lowercase},
    **{f"digit{digit}": digit for digit in string.digits},
    **{f"arrow{way}": way for way in ("left", "right", "up", "down")},
    **{
        f"numpad{key}": f"num_{key}"
        for key in (*string.digits, "add", "subtract", "multiply", "divide", "decimal", "equal")
    },
    **{
        code + side: side[0] + name
        for side in ("left", "right")
        for code, name in {"shift": "shift", "control": "ctrl", "alt": "alt", "meta": "windows"}.items()
    },
    "numpadenter": "enter",
    "quote": "apostrophe",
    "backquote": "quoteleft",
    "contextmenu": "menu",
    "printscreen": "print",
}


class Inputs:
    def __init__(self) -> None:
        self._held: dict[str, str] = {}
        self._controls: dict[tuple[int, str], float] = {}

    def take(self) -> tuple[list[Event], bool]:
        """The events, and whether the canvas must be measured again."""
        if not (text := page.takeEvents()):
            return [], False
        reports = json.loads(text)
        return [event for report in reports if (event := self._translate(report))], ["resize"] in reports

    def _translate(self, report: list[Any]) -> Event | None:
        match report:
            case ["pointer", action, x, y, button, scroll, id, kind]:
                return PointerEvent(action, (x, y), button, scroll, id, kind)
            case ["key", code, symbol, pressed, modifiers]:
                if pressed == (code in self._held):
                    return None
                name = (
                    self._held.setdefault(code, _key_name(code, symbol)) if pressed else self._held.pop(code)
                )
                return KeyEvent(name, pressed, frozenset(modifiers))
            case ["text", text]:
                return TextEvent(text)
            case ["window", change]:
                return WindowEvent(change)
            case ["file", path]:
                return DropEvent(Path(path))
            case ["pad", action, id]:
                return GamepadEvent(action, id)
            case ["control", id, index, value]:
                return self._moved(id, _CONTROLS[index], value)
        return None

    def _moved(self, id: int, control: str, value: float) -> GamepadEvent | None:
        is_axis = control.endswith(("_x", "_y", "_trigger"))
        value = (0 if abs(value) < DEAD_ZONE else value) if is_axis else float(value > 0.5)
        if value == self._controls.get((id, control), 0):
            return None
        self._controls[id, control] = value
        return GamepadEvent("move" if is_axis else "press" if value else "release", id, control, value)


def _key_name(code: str, symbol: str) -> str:
    """`symbol` is what the key gives on this layout with no modifier, or empty if that is not known."""
    if len(symbol) == 1 and " " < symbol < "\u0250" and not code.startswith(("Digit", "Numpad")):
        return PUNCTUATION.get(symbol, symbol.lower())
    return _RENAMED.get(code.lower(), code.lower())
