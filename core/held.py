"""What is held down now, for programs that would rather ask than follow events."""

from pvz.core.events import Event, GamepadEvent, KeyEvent, PointerEvent


class Held:
    """`renderer.held`: the state after the last event that `renderer.events` gave."""

    def __init__(self) -> None:
        self.keys: set[str] = set()  # named as in `KeyEvent`
        self.pointer: tuple[float, float] | None = None  # where the mouse or a finger last was, in units
        self.touches: dict[int, tuple[float, float]] = {}  # where each pointer that is down is, by its id
        self._buttons: set[tuple[int, str]] = set()
        self._pads: dict[int, dict[str, float]] = {}
        self._pad_buttons: set[tuple[int, str]] = set()

    @property
    def buttons(self) -> set[str]:
        """Of "left", "middle" and "right". A finger holds "left"."""
        return {button for _, button in self._buttons}

    def pad(self, id: int | None = None) -> set[str]:
        """The buttons of one gamepad, or of them all."""
        return {button for pad, button in self._pad_buttons if id in (None, pad)}

    def axis(self, control: str, id: int | None = None) -> float:
        """A stick's axis or a trigger on one gamepad, or on whichever has it furthest from rest."""
        values = (axes.get(control, 0) for pad, axes in self._pads.items() if id in (None, pad))
        return max(values, key=abs, default=0)

    def _follow(self, event: Event) -> None:
        if isinstance(event, KeyEvent):
            (self.keys.add if event.pressed else self.keys.discard)(event.key)
        elif isinstance(event, PointerEvent):
            _press_or_release(self._buttons, event.action, (event.id, event.button or ""))
            self.pointer = self.touches[event.id] = event.position
            if all(pointer != event.id for pointer, _ in self._buttons):
                del self.touches[event.id]
        elif isinstance(event, GamepadEvent):
            _press_or_release(self._pad_buttons, event.action, (event.id, event.control))
            if event.action == "move":
                self._pads.setdefault(event.id, {})[event.control] = event.value
            elif event.action == "disconnect":
                self._pads.pop(event.id, None)


def _press_or_release(held: set[tuple[int, str]], action: str, button: tuple[int, str]) -> None:
    if action == "press":
        held.add(button)
    elif action == "release":
        held.discard(button)
