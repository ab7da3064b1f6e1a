"""What a window reports. Positions are in units; over a letterbox bar they lie outside the picture."""

from dataclasses import dataclass
from typing import Literal, TypeAlias


@dataclass(frozen=True)
class PointerEvent:
    action: Literal["move", "press", "release", "scroll"]
    position: tuple[float, float]
    button: Literal["left", "middle", "right"] | None = None
    scroll: float = 0  # notches, positive away from the user


@dataclass(frozen=True)
class KeyEvent:
    """`key` is a lower-case name: "a", "1", "space", "escape", "enter", "left", "f11"."""

    key: str
    pressed: bool
    modifiers: frozenset[str] = frozenset()  # of "shift", "ctrl" and "alt"


@dataclass(frozen=True)
class TextEvent:
    """Typed text, after the keyboard layout and any input method."""

    text: str


@dataclass(frozen=True)
class ResizeEvent:
    size: tuple[int, int]  # of the framebuffer, in pixels


@dataclass(frozen=True)
class WindowEvent:
    """After "exposed", the window needs a frame even if nothing has changed."""

    change: Literal["focused", "unfocused", "shown", "hidden", "exposed"]


@dataclass(frozen=True)
class CloseEvent:
    """The user asked for the window to close."""


Event: TypeAlias = PointerEvent | KeyEvent | TextEvent | ResizeEvent | WindowEvent | CloseEvent
