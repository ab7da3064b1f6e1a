"""Sets GL state for a backend, and owns the GL objects that the backend made."""

from typing import TypeVar

import numpy as np

from pvz.backends.gl.device import (
    BLACK,
    AllocationError,
    Attribute,
    Buffer,
    Color,
    Data,
    Device,
    Framebuffer,
    Program,
    Rectangle,
    Texture,
    Uniform,
)
from pvz.core.cells import Array, Pixels, Size

# 16-bit indices reach 16,384 quads, but some drivers take the last index, 65535, as a restart.
MAX_QUADS = 16383

Resource = TypeVar("Resource", Program, Buffer, Texture, Framebuffer)


class GLState:
    """Passes every request to the device. `StateCache` is the one that remembers."""

    def __init__(self, device: Device) -> None:
        self.device = device
        self._owned: dict[Program | Buffer | Texture | Framebuffer, None] = {}
        self._enabled: set[int] = set()
        corners = np.arange(MAX_QUADS, dtype=np.uint16)[:, None] * 4
        self._indices = self.own(device.create_indices(corners + np.array([0, 1, 2, 2, 1, 3], np.uint16)))
        self.restore()

    def claim(self) -> None:
        if self.device.user is not self:
            self.restore()

    def restore(self) -> None:
        """Take the context back from other code, assuming nothing about what that left."""
        self.device.user = self
        self.device.reset()
        self._enabled.clear()

    def replay(self, device: Device) -> None:
        """Set on `device` all the state that is taken for granted, which here is none."""

    def own(self, thing: Resource) -> Resource:
        self._owned[thing] = None
        return thing

    def delete(self, thing: Program | Buffer | Texture | Framebuffer) -> None:
        del self._owned[thing]
        self.device.delete(thing)
        if isinstance(thing, Framebuffer):
            self.delete(thing.texture)
        elif isinstance(thing, Texture) and thing.alpha:
            self.delete(thing.alpha)

    def close(self) -> None:
        for thing in reversed(self._owned):
            self.device.delete(thing)
        self._owned.clear()
        if self.device.user is self:
            self.device.user = None

    def new_buffer(self) -> Buffer:
        return self.own(self.device.create_buffer())

    def new_texture(self, size: Size, data: Array | None = None, format: str = "RGBA") -> Texture:
        texture = self.own(self.device.create_texture(size, format))
        try:
            self.fill_texture(texture, data)
        except AllocationError:
            self.delete(texture)
            raise
        self.filter(texture, False)
        return texture

    def new_framebuffer(self, size: Size) -> Framebuffer:
        capabilities = self.device.capabilities
        if not capabilities.framebuffers or max(size) > capabilities.max_texture_size:
            raise AllocationError(f"the driver cannot draw to a texture of {size[0]}x{size[1]}")
        texture = self.new_texture(size)
        try:
            return self.own(self.device.create_framebuffer(texture))
        except AllocationError:
            self.delete(texture)
            raise

    def fill_buffer(self, buffer: Buffer, data: Data) -> None:
        self._bind_buffer(buffer)
        self.device.fill_buffer(buffer, data)

    def patch_buffer(self, buffer: Buffer, offset: int, data: Array) -> None:
        self._bind_buffer(buffer)
        self.device.patch_buffer(buffer, offset, data)

    def fill_texture(self, texture: Texture, data: Array | None) -> None:
        self._select(texture)
        self.device.fill_texture(texture, data)

    def patch_texture(self, texture: Texture, left: int, top: int, pixels: Pixels) -> None:
        self._select(texture)
        self.device.patch_texture(texture, left, top, pixels)

    def filter(self, texture: Texture, nearest: bool) -> None:
        self._select(texture)
        self.device.set_filter(texture, nearest)

    def texture(self, texture: Texture) -> int:
        """Bind a texture, and say to which unit."""
        self._select(texture)
        return 0

    def program(self, program: Program) -> None:
        self.device.use_program(program)

    def uniform(self, program: Program, name: str, value: Uniform) -> None:
        self.device.set_uniform(program, name, value)

    def attributes(self, attributes: tuple[Attribute, ...]) -> None:
        """Feed draws from these attributes alone, and the one index buffer."""
        self.device.bind_indices(self._indices)
        if self.device.vertex_arrays:
            self.device.bind_vertex_array(attributes)
            return
        self._bind_buffer(attributes[0].buffer)
        for attribute in attributes:
            self.device.enable_attribute(attribute.location, True)
            self.device.point_attribute(attribute)
        self._disable_others(attributes)

    def framebuffer(self, framebuffer: Framebuffer | None) -> None:
        self.device.bind_framebuffer(framebuffer)

    def viewport(self, viewport: Rectangle) -> None:
        self.device.set_viewport(viewport)

    def scissor(self, rectangle: Rectangle | None) -> None:
        self.device.enable_scissor(rectangle is not None)
        if rectangle:
            self.device.set_scissor(rectangle)

    def blending(self, enabled: bool, multiply: bool = False) -> None:
        self.device.enable_blending(enabled)
        self.device.set_blend_function(multiply)

    def clear(self, color: Color = BLACK) -> None:
        self.device.set_clear_color(color)
        self.device.clear()

    def _bind_buffer(self, buffer: Buffer) -> None:
        self.device.bind_buffer(buffer)

    def _select(self, texture: Texture) -> None:
        """Make `texture` the one that texture operations act on."""
        self.device.select_unit(0)
        self.device.bind_texture(texture)

    def _disable_others(self, attributes: tuple[Attribute, ...]) -> None:
        wanted = {attribute.location for attribute in attributes}
        for location in self._enabled - wanted:
            self.device.enable_attribute(location, False)
        self._enabled = wanted
