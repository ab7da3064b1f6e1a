"""Named actions, and the keys and buttons that the player has given them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from pvz.game.storage import Settings
from pvz.game.words import phrase, verbatim

Device = Literal["mouse", "touch", "keyboard", "gamepad"]  # what a player can play with
Side = Literal["keys", "buttons"]  # of the keyboard, or of a gamepad

# Buttons go by their place, and are shown with the letters that most pads for computers bear.
_BUTTON_NAMES = {
    **{"south": "A", "east": "B", "west": "X", "north": "Y", "start": "Start", "back": "Select"},
    **{"left_shoulder": "LB", "right_shoulder": "RB", "left_trigger": "LT", "right_trigger": "RT"},
    **{"left_stick": "L3", "right_stick": "R3", "guide": "Home"},
}
_WORDS = {
    "up": phrase("Up"),
    "down": phrase("Down"),
    "left": phrase("Left"),
    "right": phrase("Right"),
    **{f"stick_{way}": phrase("Stick") for way in ("up", "down", "left", "right")},
    "space": phrase("Space"),
    "enter": phrase("Enter"),
    "escape": phrase("Esc"),
    "pageup": phrase("Page Up"),
    "pagedown": phrase("Page Down"),
}


@dataclass(frozen=True)
class Action:
    """What a key or a gamepad's button does. `Widget.perform` gets its id; the options rebind it."""

    id: str  # unique among actions
    label: str  # in the options, and on an `ActionButton`
    keys: tuple[str, ...] = ()  # until the player chooses another
    buttons: tuple[str, ...] = ()  # of a gamepad, likewise; a trigger counts as one
    # Where it is used. Two actions may share a key unless one's scope holds the other's, as "level" holds
    # "level/slots", and "" holds all.
    scope: str = "level"
    repeats: bool = False  # while it is held
    stands_for: str = ""  # a key that always does it, and as which it also comes to `Widget.key`

    def _fixed(self, side: Side) -> tuple[str, ...]:
        """What does it whatever the player binds, so that the menus can always be steered."""
        if side == "keys":
            return (self.stands_for,) if self.stands_for else ()
        return (f"stick_{self.stands_for}",) if self.stands_for in ("up", "down", "left", "right") else ()

    def _overlaps(self, other: "Action") -> bool:
        wide, narrow = sorted((self.scope, other.scope), key=len)
        return not wide or f"{narrow}/".startswith(f"{wide}/")


class Bindings:
    """Which key and which button does each action, under some settings."""

    def __init__(self, actions: Mapping[str, Action], settings: Settings) -> None:
        self._actions, self._settings = actions, settings

    def of(self, action: Action, side: Side) -> tuple[str, ...]:
        """An action's "keys" or "buttons"."""
        chosen: Mapping[str, tuple[str, ...]] = getattr(self._settings, side)
        controls: tuple[str, ...] = chosen.get(action.id, getattr(action, side))
        return tuple(dict.fromkeys(controls + action._fixed(side)))

    def name(self, action: Action, side: Side) -> str:
        """The first of those as the player knows it, or "" if there is none."""
        return next((_control_name(control, side) for control in self.of(action, side)), "")

    def actions(self, control: str, side: Side) -> list[Action]:
        """All that a key or button does."""
        return [action for action in self._actions.values() if control in self.of(action, side)]

    def clashes(self, action: Action, control: str, side: Side) -> list[Action]:
        """The other actions that would have to give a key or button up for this one."""
        return [each for each in self.actions(control, side) if each is not action and each._overlaps(action)]

    def changed(self, action: Action, control: str, side: Side) -> dict[str, tuple[str, ...]] | None:
        """The setting `side` with a control given to an action, whose old one goes to those that clash.

        None if that would take away the last way to steer through the menus.
        """
        chosen = dict(getattr(self._settings, side)) | {action.id: (control,)}
        old = [each for each in self.of(action, side) if each not in action._fixed(side)]
        for other in self.clashes(action, control, side):
            kept = [each for each in self.of(other, side) if each not in (control, *other._fixed(side))]
            spare = [each for each in old if each != control and self.clashes(other, each, side) == [action]]
            chosen[other.id] = tuple(kept or spare[:1])
            if control in other._fixed(side) or (
                other.stands_for and not other._fixed(side) + chosen[other.id]
            ):
                return None
        return chosen


def _control_name(control: str, side: Side) -> str:
    if side == "buttons" and control in _BUTTON_NAMES:
        return verbatim(_BUTTON_NAMES[control])
    return _WORDS.get(control) or verbatim(control.replace("_", " ").title())
