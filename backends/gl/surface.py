"""Opens the best context on offer with its device, or explains what is missing."""

import sys
import threading
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from pvz.backends.gl.context import VERSIONS, Context, NoDisplay, Refused
from pvz.backends.gl.device import Device
from pvz.core.cells import Pixels, Size
from pvz.core.errors import Unsupported, warn
from pvz.core.events import Event
from pvz.core.frame import Frame
from pvz.core.surface import GL_FLAVOURS, Surface

if TYPE_CHECKING:
    from pvz.backends.diagnostics.annotator import Annotator
    from pvz.backends.gl.relay import Relay

HAS_EGL = sys.platform == "linux"

_TITLES = {"core": "OpenGL 3.3", "gl21": "OpenGL 2.1", "es2": "OpenGL ES 2.0"}
_ADVICE = (
    "Needed: OpenGL 2.1 or OpenGL ES 2.0, or later.\n"
    "Install your graphics driver, or Mesa's software one. On Debian and Ubuntu:\n"
    "  sudo apt-get install libegl1 libgl1 libgles2 libgl1-mesa-dri"
)
_NO_DISPLAY = (
    "there is no display to open a window on ({})\n"
    "Needed: a desktop session, with DISPLAY set; or install xvfb and put `xvfb-run` before the command.\n"
    "This works without one: pvz render garden --out garden.png"
)

_thread = threading.local()  # `surface` is the one whose context is current


class GLSurface(Surface):
    name = "gl"

    def __init__(self, units: Size, *, gl: str, headless: bool, vsync: bool, strict: bool) -> None:
        self.swaps = 0
        self._relay: Relay | None = None
        self._annotator: Annotator | None = None
        self.hidden = headless and not HAS_EGL  # a window that is never shown stands in
        _release_current()
        refusals: dict[str, str] = {}
        for flavour in dict.fromkeys(GL_FLAVOURS if gl == "auto" else (gl, *GL_FLAVOURS)):
            try:
                self.context, self.device = _open(
                    _context_class(headless and not self.hidden), units, flavour, vsync
                )
            except Refused as error:
                if strict and gl != "auto":
                    raise Unsupported(
                        f"gl {gl!r} ({_TITLES[gl]}) cannot run: {error}; try gl 'auto'"
                    ) from None
                refusals[flavour] = str(error)
                continue
            self.gl = flavour
            break
        else:
            found = "; ".join(f"{_TITLES[flavour]}: {reason}" for flavour, reason in refusals.items())
            raise Unsupported(f"no usable OpenGL ({found})\n{_ADVICE}")
        if gl in refusals:
            warn(f"gl {gl!r} cannot run ({refusals[gl]}); using {self.gl!r}")
        _thread.surface = self
        if self.hidden:
            self.context.viewport = (0, 0, *units)
        if not headless:
            self.context.show_window()
        self.size, self.fullscreen = self.context.viewport[2:], False
        self.max_image_side = self.device.capabilities.max_texture_size

    def activate(self) -> None:
        if getattr(_thread, "surface", None) is not self:
            _release_current()
            self.context.make_current()
            _thread.surface = self

    def release_thread(self) -> None:
        if sys.platform != "linux":
            raise Unsupported("the render thread needs Linux")
        _release_current()

    def describe(self) -> dict[str, Any]:
        found = self.device.capabilities
        return {
            "driver": {"vendor": found.vendor, "renderer": found.renderer, "version": found.version_text},
            "limits": {
                "max_texture_size": found.max_texture_size,
                "texture_units": found.texture_units,
                "vertex_attributes": found.vertex_attributes,
                "instancing": found.instancing_suffix is not None,
                "framebuffers": found.framebuffers,
                "compression": found.compression,
            },
        }

    def events(self) -> list[Event]:
        if self.hidden:
            return []
        self.activate()  # pyglet makes its context current in some handlers
        size, events = self.context.size, self.context.events()
        if self.context.size != size and self.device.capabilities.software:
            self.present()  # these drivers resize their buffers only at a swap
        self.size = self.context.viewport[2:]
        return events

    def set_title(self, title: str) -> None:
        self.context.set_title(title)

    def set_fullscreen(self, fullscreen: bool) -> None:
        if not self.hidden:
            self.activate()
            self.context.set_fullscreen(fullscreen)
            self.fullscreen = self.context.fullscreen

    def show(self, pixels: Pixels) -> None:
        from pvz.backends.gl.relay import Relay  # it builds on this module

        self.activate()
        self._relay = self._relay or Relay(self)
        self._relay.show(pixels)

    def annotate(self, frame: Frame) -> None:
        from pvz.backends.diagnostics.annotator import Annotator

        self.activate()
        self._annotator = self._annotator or Annotator(self.device)
        self._annotator.draw(frame, self.context.viewport)

    def present(self) -> None:
        self.activate()
        self.context.swap()
        self.swaps += 1

    def finish(self) -> None:
        self.activate()
        self.device.finish()

    def close(self) -> None:
        self.activate()
        _thread.surface = None
        self.context.close()


def _release_current() -> None:
    # A thread cannot have an EGL and a GLX context at once.
    if surface := getattr(_thread, "surface", None):
        surface.context.release()
        _thread.surface = None


def _context_class(headless: bool) -> Callable[[Size, str, bool], Context]:
    if headless:
        from pvz.backends.gl.headless import Headless

        return Headless
    from pvz.backends.gl.window import Window

    return Window


def _open(
    context_class: Callable[[Size, str, bool], Context], units: Size, flavour: str, vsync: bool
) -> tuple[Context, Device]:
    try:
        context = context_class(units, flavour, vsync)
    except Refused:
        raise
    except NoDisplay as error:
        raise Unsupported(_NO_DISPLAY.format(error)) from None
    except Unsupported as error:
        raise Unsupported(f"no usable OpenGL: {error}\n{_ADVICE}") from None
    try:
        device = _device(flavour)
        if device.capabilities.version < VERSIONS[flavour]:
            raise Refused(f"found {device.capabilities.version_text}")
    except Exception as error:  # a missing library surfaces as whatever its loader raises
        context.close()
        raise Refused(str(error)) from error
    return context, device


def _device(flavour: str) -> Device:
    if flavour == "core":
        from pvz.backends.gl.moderngl_device import ModernGLDevice

        return ModernGLDevice()
    from pvz.backends.gl.pyopengl_device import PyOpenGLDevice

    return PyOpenGLDevice(es=flavour == "es2")
