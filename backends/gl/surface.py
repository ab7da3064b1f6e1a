"""A platform's context joined with a device: what the GL backends draw on."""

import threading
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from pvz.backends.gl.context import VERSIONS, Context
from pvz.core.errors import Unsupported
from pvz.core.frame import Frame
from pvz.core.render_thread import hand_over
from pvz.core.surface import GL, Shown

if TYPE_CHECKING:
    from pvz.backends.diagnostics.annotator import Annotator
    from pvz.backends.gl.relay import Relay

_thread = threading.local()  # `surface` is the one whose context is current


class GLSurface(GL):
    def __init__(self, open_context: Callable[[], Context]) -> None:
        self.swaps = 0
        self._relay: Relay | None = None
        self._annotator: Annotator | None = None
        _release_current()
        self.context = context = open_context()
        try:
            self.device = context.open_device()
            found = self.device.capabilities
            if found.version < VERSIONS[context.flavour]:
                raise Unsupported(f"found {found.version_text}")
        except Exception as error:  # a missing library surfaces as whatever its loader raises
            context.close()
            raise Unsupported(str(error)) from error
        _thread.surface = self
        self.flavour, self.null = context.flavour, found.null
        self.software, self.max_image_side = found.software, found.max_texture_size

    def activate(self) -> None:
        if getattr(_thread, "surface", None) is not self:
            _release_current()
            self.context.make_current()
            _thread.surface = self

    def renew(self) -> None:
        """After the context was lost and restored. Every backend on it must be replaced."""
        self.device, self._relay, self._annotator = self.context.open_device(), None, None

    def release_thread(self) -> None:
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

    def show(self, picture: Shown) -> None:
        """Present a picture that was drawn without GL."""
        from pvz.backends.gl.relay import Relay  # it builds on this module

        self.activate()
        self._relay = self._relay or Relay(self)
        self._relay.show(picture)
        self.present()

    def annotate(self, frame: Frame) -> None:
        from pvz.backends.diagnostics.annotator import Annotator

        self.activate()
        self._annotator = self._annotator or Annotator(self.device)
        self._annotator.draw(frame, self.context.viewport)

    def present(self) -> None:
        self.activate()
        hand_over()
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
