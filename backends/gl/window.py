"""A pyglet window, letterboxed, whose input becomes the engine's events."""

import sys
from functools import cache
from typing import Any, Literal

import pyglet

from pvz.backends.gl.context import VERSIONS, Context, NoDisplay, Refused, letterbox
from pvz.core.cells import Size
from pvz.core.errors import Unsupported
from pvz.core.events import CloseEvent, Event, KeyEvent, PointerEvent, ResizeEvent, TextEvent, WindowEvent

pyglet.options.shadow_window = False  # it would ask for OpenGL 3.3
pyglet.options.debug_gl = False
pyglet.options.dpi_scaling = "scaled"

_BUTTONS: dict[int, Literal["left", "middle", "right"]] = {1: "left", 2: "middle", 4: "right"}
_KEY_NAMES = {"return": "enter", "num_enter": "enter"}


class Window(Context):
    def __init__(self, units: Size, flavour: str, vsync: bool) -> None:
        self._units = units
        self._events: list[Event] = []
        self._native = _open(units, flavour, vsync)
        self._native.push_handlers(self)
        self.size = self._native.get_framebuffer_size()
        self.viewport = letterbox(units, self.size)

    def make_current(self) -> None:
        self._native.switch_to()

    def release(self) -> None:
        # Elsewhere pyglet offers no way to, and only the render thread would need one.
        if sys.platform == "linux":
            pyglet.gl.glx.glXMakeContextCurrent(self._native.context.x_display, 0, 0, None)

    def swap(self) -> None:
        self._native.flip()

    def close(self) -> None:
        self._native.close()

    def show_window(self) -> None:
        self._native.set_visible(True)
        self._native.activate()

    def set_title(self, title: str) -> None:
        self._native.set_caption(title)

    def set_fullscreen(self, fullscreen: bool) -> None:
        self._native.set_fullscreen(fullscreen)
        self.fullscreen = fullscreen

    def events(self) -> list[Event]:
        if sys.platform == "linux":
            _dispatch_x_events(self._native)
        else:
            self._native.dispatch_events()
        self.on_resize()
        events, self._events = self._events, []
        return events

    # pyglet calls these by name. Returning True keeps its own handlers from closing the window.

    def on_resize(self, *_: int) -> None:
        size = self._native.get_framebuffer_size()
        if size != self.size:
            self.size, self.viewport = size, letterbox(self._units, size)
            self._events.append(ResizeEvent(self.viewport[2:]))

    def on_close(self) -> bool:
        self._events.append(CloseEvent())
        return True

    def on_key_press(self, symbol: int, modifiers: int) -> bool:
        self._events.append(_key_event(symbol, modifiers, pressed=True))
        return True

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self._events.append(_key_event(symbol, modifiers, pressed=False))

    def on_text(self, text: str) -> None:
        if text.isprintable():
            self._events.append(TextEvent(text))

    def on_mouse_motion(self, x: float, y: float, *_: int) -> None:
        self._events.append(PointerEvent("move", self._in_units(x, y)))

    on_mouse_drag = on_mouse_motion

    def on_mouse_press(self, x: float, y: float, button: int, _: int) -> None:
        self._events.append(PointerEvent("press", self._in_units(x, y), _BUTTONS.get(button)))

    def on_mouse_release(self, x: float, y: float, button: int, _: int) -> None:
        self._events.append(PointerEvent("release", self._in_units(x, y), _BUTTONS.get(button)))

    def on_mouse_scroll(self, x: float, y: float, _: float, notches: float) -> None:
        self._events.append(PointerEvent("scroll", self._in_units(x, y), scroll=notches))

    def on_activate(self) -> None:
        # X reports a loss just before the gain if the window opens under the pointer; that is no loss.
        self._events = [event for event in self._events if event != WindowEvent("unfocused")]
        self._events.append(WindowEvent("focused"))

    def on_deactivate(self) -> None:
        self._events.append(WindowEvent("unfocused"))

    def on_show(self) -> None:
        self._events.append(WindowEvent("shown"))

    def on_hide(self) -> None:
        self._events.append(WindowEvent("hidden"))

    def on_expose(self) -> None:
        self._events.append(WindowEvent("exposed"))

    def _in_units(self, x: float, y: float) -> tuple[float, float]:
        """The centre of the pixel that pyglet counts from the bottom left."""
        ratio = self.size[0] / max(1, self._native.get_size()[0])
        left, bottom, width, height = self.viewport
        across, up = (x * ratio + 0.5 - left) / width, (y * ratio + 0.5 - bottom) / height
        return across * self._units[0], (1 - up) * self._units[1]


def _dispatch_x_events(native: Any) -> None:
    """In a frame without input, this looks at the connection once, where pyglet would three times."""
    if not native.display.poll():
        native.dispatch_pending_events()
        return
    from pyglet.libs.x11 import xlib

    native.dispatch_events()
    # These belong to no window, so pyglet leaves them in the queue for good.
    while xlib.XCheckTypedEvent(native.context.x_display, xlib.KeymapNotify, xlib.XEvent()):
        pass


def _key_event(symbol: int, modifiers: int, pressed: bool) -> KeyEvent:
    keys = pyglet.window.key
    name = keys.symbol_string(symbol).lower().lstrip("_")
    masks = {"shift": keys.MOD_SHIFT, "ctrl": keys.MOD_CTRL, "alt": keys.MOD_ALT}
    return KeyEvent(
        _KEY_NAMES.get(name, name), pressed, frozenset(m for m, mask in masks.items() if modifiers & mask)
    )


def _open(units: Size, flavour: str, vsync: bool) -> Any:
    if flavour == "es2" and sys.platform != "linux":
        raise Refused("this system has no OpenGL ES")
    try:
        screen = pyglet.display.get_display().get_default_screen()
    except ImportError as error:
        raise Unsupported(f"found no window system library ({error})") from None
    except Exception as error:  # each platform has an exception class of its own
        raise NoDisplay(str(error)) from None
    try:
        window_class = _window_class()
    except ImportError as error:
        raise Unsupported(f"found no OpenGL library ({error})") from None
    major, minor = VERSIONS[flavour]
    template = pyglet.gl.Config(
        double_buffer=True,
        **dict.fromkeys(("red_size", "green_size", "blue_size"), 8),
        major_version=major,
        minor_version=minor,
        opengl_api="gles" if flavour == "es2" else "gl",
        forward_compatible=flavour == "core",
    )
    try:
        configs = screen.get_matching_configs(template)
        config = next((config for config in configs if config.red_size == 8), None)
        if config is None:
            raise Refused("no double-buffered 8-bit configuration")
        context = config.create_context(None)
    except Exception as error:
        raise Refused(str(error)) from None
    return window_class(
        *units, "pvz", resizable=True, visible=False, vsync=vsync, config=config, context=context
    )


@cache
def _window_class() -> Any:
    """pyglet's window without its own drawing state, which needs OpenGL 3.3 and would bypass our cache."""

    def report_size(window: Any, *_: float) -> None:
        window.dispatch_event("on_resize", *window.get_size())

    members = {
        "projection": None,
        "view": None,
        "_create_projection": lambda window: None,
        "_on_internal_resize": report_size,
        "_on_internal_scale": report_size,
    }
    base = pyglet.window.Window
    return type(base)("BareWindow", (base,), members)
