"""Opens gamepads as they are plugged in, and names their controls by place."""

from typing import Any

from pvz.backends.controls import DEAD_ZONE
from pvz.backends.desktop.sdl import sdl
from pvz.core.events import GamepadEvent

# In the order of SDL's enumerations.
_BUTTONS = (
    *("south", "east", "west", "north", "back", "guide", "start", "left_stick", "right_stick"),
    *("left_shoulder", "right_shoulder", "up", "down", "left", "right"),
)
_AXES = ("left_x", "left_y", "right_x", "right_y", "left_trigger", "right_trigger")
_FULL_TILT = 32767


class Gamepads:
    def __init__(self) -> None:
        self._open: dict[int, Any] = {}
        self._axes: dict[tuple[int, int], float] = {}
        # Should this fail, there are merely no gamepads. SDL reports those already there as added.
        sdl.SDL_InitSubSystem(sdl.SDL_INIT_GAMECONTROLLER)

    def connected(self) -> list[GamepadEvent]:
        return [GamepadEvent("connect", id) for id in self._open]

    def event(self, event: Any) -> GamepadEvent | None:
        """From any `SDL_Event`. SDL releases and centres a pad's controls before it removes the pad."""
        which = event.cdevice.which
        if event.type == sdl.SDL_CONTROLLERDEVICEADDED:
            id = sdl.SDL_JoystickGetDeviceInstanceID(which)
            if id not in self._open and (pad := sdl.SDL_GameControllerOpen(which)):
                self._open[id] = pad
                return GamepadEvent("connect", id)
        elif event.type == sdl.SDL_CONTROLLERDEVICEREMOVED and which in self._open:
            sdl.SDL_GameControllerClose(self._open.pop(which))
            return GamepadEvent("disconnect", which)
        elif event.type in (sdl.SDL_CONTROLLERBUTTONDOWN, sdl.SDL_CONTROLLERBUTTONUP):
            button, down = event.cbutton.button, event.type == sdl.SDL_CONTROLLERBUTTONDOWN
            if button < len(_BUTTONS):
                return GamepadEvent("press" if down else "release", which, _BUTTONS[button], float(down))
        elif event.type == sdl.SDL_CONTROLLERAXISMOTION:
            axis, tilt = event.caxis.axis, max(-1, event.caxis.value / _FULL_TILT)
            value = 0 if abs(tilt) < DEAD_ZONE else tilt
            if value != self._axes.get((which, axis), 0):
                self._axes[which, axis] = value
                return GamepadEvent("move", which, _AXES[axis], value)
        return None
