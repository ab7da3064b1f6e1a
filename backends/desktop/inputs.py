"""Shares SDL's one queue out among the windows, as the engine's events."""

import os
import sys
from ctypes import c_void_p, string_at
from functools import cache
from pathlib import Path
from typing import Any, Literal

from pvz.backends.desktop.chooser import chosen_files
from pvz.backends.desktop.gamepads import Gamepads
from pvz.backends.desktop.keys import Keyboard
from pvz.backends.desktop.sdl import sdl
from pvz.core.cells import Size
from pvz.core.events import CloseEvent, DropEvent, Event, PointerEvent, TextEvent, WindowEvent

_BUTTONS: dict[int, Literal["left", "middle", "right"]] = {1: "left", 2: "middle", 3: "right"}
_TOUCHES: dict[int, Literal["press", "move", "release"]] = {
    sdl.SDL_FINGERDOWN: "press",
    sdl.SDL_FINGERMOTION: "move",
    sdl.SDL_FINGERUP: "release",
}
_CHANGES: dict[int, Event] = {
    sdl.SDL_WINDOWEVENT_CLOSE: CloseEvent(),
    sdl.SDL_WINDOWEVENT_FOCUS_GAINED: WindowEvent("focused"),
    sdl.SDL_WINDOWEVENT_FOCUS_LOST: WindowEvent("unfocused"),
    sdl.SDL_WINDOWEVENT_SHOWN: WindowEvent("shown"),
    sdl.SDL_WINDOWEVENT_RESTORED: WindowEvent("shown"),
    sdl.SDL_WINDOWEVENT_MAXIMIZED: WindowEvent("shown"),  # sent alone when it was minimised from that state
    sdl.SDL_WINDOWEVENT_HIDDEN: WindowEvent("hidden"),
    sdl.SDL_WINDOWEVENT_MINIMIZED: WindowEvent("hidden"),
    sdl.SDL_WINDOWEVENT_EXPOSED: WindowEvent("exposed"),
}

_windows: dict[int, "Inputs"] = {}
_gamepads = cache(Gamepads)


class Inputs:
    """One visible window's events."""

    def __init__(self) -> None:
        self.size: Size = (1, 1)  # in pixels
        self.density = 1.0  # pixels to one of the points in which SDL reports the mouse
        self.window_changed = True  # SDL has reported something about it, so those two may be stale
        self._events: list[Event] = [*_gamepads().connected()]
        self._keyboard, self._shortcut = Keyboard(), False
        self._mouse = (0.0, 0.0)
        self._fingers: dict[tuple[int, int], int] = {}
        self._window_id = 0

    def follow(self, window_id: int) -> None:
        """Take the events of this window from now on; with 0, of none."""
        _windows.pop(self._window_id, None)
        self._window_id = window_id
        if window_id:
            _windows[window_id] = self

    def take(self) -> list[Event]:
        _pump()
        events, self._events = self._events, []
        return events

    def _add(self, event: Event | None) -> None:
        if event == WindowEvent("focused"):
            # X reports a loss just before the gain if the window opens under the pointer; that is no loss.
            self._events = [each for each in self._events if each != WindowEvent("unfocused")]
        if event:
            self._events.append(event)

    def _translate(self, event: Any) -> Event | None:
        match event.type:
            case sdl.SDL_MOUSEMOTION:
                return PointerEvent("move", self._point_at(event.motion))
            case sdl.SDL_MOUSEBUTTONDOWN:
                return PointerEvent("press", self._point_at(event.button), _BUTTONS.get(event.button.button))
            case sdl.SDL_MOUSEBUTTONUP:
                return PointerEvent(
                    "release", self._point_at(event.button), _BUTTONS.get(event.button.button)
                )
            case sdl.SDL_MOUSEWHEEL:
                return PointerEvent("scroll", self._mouse, scroll=event.wheel.preciseY)
            case sdl.SDL_KEYDOWN | sdl.SDL_KEYUP:
                self._shortcut = _is_shortcut(event.key.keysym.mod)
                return self._keyboard.event(event.key)
            case sdl.SDL_TEXTINPUT if not self._shortcut:
                return TextEvent(event.text.text.decode(errors="ignore"))
            case sdl.SDL_WINDOWEVENT:
                self.window_changed = True
                return _CHANGES.get(event.window.event)
            case sdl.SDL_DROPFILE:
                return DropEvent(Path(os.fsdecode(_take_dropped(event.drop))))
            case sdl.SDL_DROPTEXT:
                _take_dropped(event.drop)
            case sdl.SDL_FINGERDOWN | sdl.SDL_FINGERMOTION | sdl.SDL_FINGERUP:
                return self._touch(event.tfinger)
        return None

    def _point_at(self, mouse: Any) -> tuple[float, float]:
        self._mouse = (mouse.x + 0.5) * self.density, (mouse.y + 0.5) * self.density
        return self._mouse

    def _touch(self, finger: Any) -> PointerEvent | None:
        if sdl.SDL_GetTouchDeviceType(finger.touchId) > sdl.SDL_TOUCH_DEVICE_DIRECT:
            return None  # a trackpad, which moves the mouse
        key, action, taken = (finger.touchId, finger.fingerId), _TOUCHES[finger.type], self._fingers.values()
        id = self._fingers.setdefault(key, min(set(range(1, len(taken) + 2)).difference(taken)))
        if action == "release":
            del self._fingers[key]
        position = finger.x * self.size[0], finger.y * self.size[1]
        return PointerEvent(action, position, None if action == "move" else "left", id=id, kind="touch")


def _is_shortcut(modifiers: int) -> bool:
    """Whether a key types nothing. Ctrl with Alt is AltGr on Windows, and Option types on macOS."""
    if modifiers & sdl.KMOD_CTRL:
        return not modifiers & sdl.KMOD_ALT
    return bool(modifiers & sdl.KMOD_LALT) and sys.platform != "darwin"


def _pump() -> None:
    while _windows and chosen_files:
        next(iter(_windows.values()))._add(DropEvent(chosen_files.popleft()))
    event = sdl.SDL_Event()
    while sdl.SDL_PollEvent(event):
        # SDL_QUIT is Cmd+Q, the Dock's Quit and the end of a session. SDL leaves the quitting to us.
        if general := CloseEvent() if event.type == sdl.SDL_QUIT else _gamepads().event(event):
            for inputs in _windows.values():
                inputs._add(general)
        elif own := _windows.get(_window_of(event)):
            own._add(own._translate(event))


def _window_of(event: Any) -> int:
    dropped = event.type in (sdl.SDL_DROPFILE, sdl.SDL_DROPTEXT)
    part = event.tfinger if event.type in _TOUCHES else event.drop if dropped else event.window
    # A file dropped on the Dock's icon is for no window in particular.
    return int(part.windowID or (next(iter(_windows), 0) if dropped else 0))


def _take_dropped(drop: Any) -> bytes:
    address = c_void_p.from_buffer(drop, type(drop).file.offset)
    text = string_at(address)
    sdl.SDL_free(address)
    return text
