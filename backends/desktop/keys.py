"""Names keys, alike on every layout and system."""

import string
from typing import Any

from pvz.backends.controls import PUNCTUATION
from pvz.backends.desktop.sdl import sdl
from pvz.core.events import KeyEvent

# Scancodes are USB's, which number the keys by their places on the US layout.
_LETTERS = dict(enumerate(string.ascii_lowercase, sdl.SDL_SCANCODE_A))
_NUMBER_ROW = dict(enumerate("1234567890", sdl.SDL_SCANCODE_1))
_MODIFIERS = {"shift": sdl.KMOD_SHIFT, "ctrl": sdl.KMOD_CTRL, "alt": sdl.KMOD_ALT}
# SDL's names, in lower case and without spaces, where ours differ.
_RENAMED = {
    **PUNCTUATION,
    **{f"keypad{digit}": f"num_{digit}" for digit in string.digits},
    **{f"{side}{key}": side[0] + key for side in ("left", "right") for key in _MODIFIERS},
    "return": "enter",
    "keypadenter": "enter",
    "keypad+": "num_add",
    "keypad-": "num_subtract",
    "keypad*": "num_multiply",
    "keypad/": "num_divide",
    "keypad.": "num_decimal",
    "keypad=": "num_equal",
    "leftgui": "lwindows",
    "rightgui": "rwindows",
    "leftwindows": "lwindows",
    "rightwindows": "rwindows",
    "leftcommand": "lcommand",
    "rightcommand": "rcommand",
    "leftoption": "loption",
    "rightoption": "roption",
    "application": "menu",
    "printscreen": "print",
}


class Keyboard:
    def __init__(self) -> None:
        self._held: dict[int, str] = {}  # the layout may change while a key is down

    def event(self, key: Any) -> KeyEvent | None:
        """From an `SDL_KeyboardEvent`. SDL itself releases every key when the focus goes."""
        scancode, pressed = key.keysym.scancode, key.type == sdl.SDL_KEYDOWN
        if pressed == (scancode in self._held):
            return None  # a repeat, or the release of a key that went down elsewhere
        if pressed:
            name = self._held[scancode] = _name(scancode, key.keysym.sym)
        else:
            name = self._held.pop(scancode)
        modifiers = frozenset(each for each, mask in _MODIFIERS.items() if key.keysym.mod & mask)
        return KeyEvent(name, pressed, modifiers)


def _name(scancode: int, symbol: int) -> str:
    """`symbol` is what the key gives on this layout with no modifier."""
    if scancode in _NUMBER_ROW:
        return _NUMBER_ROW[scancode]
    is_character = ord(" ") < symbol < sdl.SDLK_SCANCODE_MASK and chr(symbol).isprintable()
    if is_character:
        name = chr(symbol) if _has_latin_letters() else sdl.SDL_GetScancodeName(scancode).decode()
    else:
        name = sdl.SDL_GetKeyName(symbol).decode(errors="replace")
    name = (name or sdl.SDL_GetScancodeName(scancode).decode() or f"key{scancode}").lower().replace(" ", "")
    return str(_RENAMED.get(name, name))


def _has_latin_letters() -> bool:
    # By majority, as SDL gives the US letter for a key that a layout leaves dead or unassigned.
    return sum(ord("a") <= sdl.SDL_GetKeyFromScancode(code) <= ord("z") for code in _LETTERS) > 13
