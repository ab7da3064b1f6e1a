"""What a window reports. Positions are in units; over a letterbox bar they lie outside the picture."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal, TypeAlias


@dataclass(frozen=True)
class PointerEvent:
    """The mouse, a finger or a pen. A finger or a pen presses the left button."""

    action: Literal["move", "press", "release", "scroll"]  # what it did
    position: tuple[float, float]  # in units
    button: Literal["left", "middle", "right"] | None = None  # that went down or up
    scroll: float = 0  # notches, positive away from the user
    id: int = 0  # 0 is the mouse; each finger has its own from press to release
    kind: Literal["mouse", "touch", "pen"] = "mouse"  # what is pointing


@dataclass(frozen=True)
class KeyEvent:
    """`key` is a lower-case name: "a", "1", "space", "escape", "enter", "left", "f11".

    It is the same with any modifier, and for a press and its release, which always comes.
    """

    key: str  # its name, such as "a", "1" or "enter"
    pressed: bool  # False for a release
    modifiers: frozenset[str] = frozenset()  # of "shift", "ctrl" and "alt"


@dataclass(frozen=True)
class TextEvent:
    """Typed text, after the keyboard layout and any input method."""

    text: str  # as the keyboard's layout made it


@dataclass(frozen=True)
class GamepadEvent:
    """A pad came or went, a button went down or up, or a stick or trigger moved."""

    action: Literal["connect", "disconnect", "press", "release", "move"]  # what happened
    id: int  # the same from connect to disconnect
    control: str = ""  # a button such as "south", "start" or "up", or an axis such as "left_x"
    value: float = 0  # -1 to 1 for a stick, positive to the right and down; 0 to 1 otherwise


@dataclass(frozen=True)
class DropEvent:
    """A file or folder was dropped on the window. Each of several has its own event."""

    path: Path  # of the file


@dataclass(frozen=True)
class ResizeEvent:
    """The renderer's `scale`, `view` or `safe_area` has changed."""

    size: tuple[int, int]  # of the framebuffer, in pixels


@dataclass(frozen=True)
class WindowEvent:
    """After "exposed", the window needs a frame even if nothing has changed."""

    change: Literal["focused", "unfocused", "shown", "hidden", "exposed"]  # what happened


@dataclass(frozen=True)
class CloseEvent:
    """The user asked for the window to close."""


# Whatever `Renderer.events` gives.
Event: TypeAlias = (
    PointerEvent | KeyEvent | TextEvent | GamepadEvent | DropEvent | ResizeEvent | WindowEvent | CloseEvent
)
