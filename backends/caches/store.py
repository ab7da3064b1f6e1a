"""A framebuffer for a cache, which may fail to exist."""

from pvz.backends.gl.device import AllocationError, Framebuffer
from pvz.backends.gl.state import GLState
from pvz.core.cells import Size


class PixelStore:
    def __init__(self, state: GLState, holds: str) -> None:
        self._state, self._holds = state, holds
        self._size: Size | None = None
        self._framebuffer: Framebuffer | None = None

    def of_size(self, size: Size) -> Framebuffer | None:
        """None if the driver refuses; it is not asked for that size again."""
        if size != self._size:
            if self._framebuffer:
                self._state.delete(self._framebuffer)
            self._size, self._framebuffer = size, None
            try:
                self._framebuffer = self._state.new_framebuffer(size)
                self._framebuffer.texture.holds = self._holds
            except AllocationError:
                return None
        return self._framebuffer
