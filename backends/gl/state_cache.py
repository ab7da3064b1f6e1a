"""GL state that remembers what it has set, so that no redundant call reaches the device."""

from collections import OrderedDict
from typing import Any

from pvz.backends.gl.device import (
    BLACK,
    Attribute,
    Buffer,
    Color,
    Device,
    Framebuffer,
    Program,
    Rectangle,
    Texture,
    Uniform,
)
from pvz.backends.gl.state import GLState
from pvz.core.cells import Size

_UNKNOWN: Any = object()


class StateCache(GLState):
    def restore(self) -> None:
        super().restore()
        self._program = self._buffer = self._attributes = self._framebuffer = self._unit = _UNKNOWN
        self._viewport = self._scissor = self._scissoring = self._blending = self._clear_color = _UNKNOWN
        self._multiply = False
        self._uniforms: dict[Program, dict[str, Uniform]] = {}
        self._pointers: dict[int, Attribute] = {}
        self._nearest: dict[Texture, bool] = {}
        self._units: OrderedDict[Texture, int] = OrderedDict()  # least recently used first
        self._free_units = list(reversed(range(self.device.capabilities.texture_units)))
        self.device.bind_indices(self._indices)
        self.device.set_blend_function(False)

    def replay(self, device: Device) -> None:
        device.bind_indices(self._indices)
        device.set_blend_function(self._multiply)
        for program, values in self._uniforms.items():
            device.use_program(program)
            for name, value in values.items():
                device.set_uniform(program, name, value)
        for texture, unit in self._units.items():
            device.select_unit(unit)
            device.bind_texture(texture)
        for location, attribute in self._pointers.items():
            device.bind_buffer(attribute.buffer)
            device.point_attribute(attribute)
            device.enable_attribute(location, location in self._enabled)
            if attribute.divisor:
                device.set_divisor(location, attribute.divisor)
        settings: list[tuple[Any, Any]] = [
            (device.use_program, self._program),
            (device.bind_buffer, self._buffer),
            (device.bind_vertex_array, self._attributes if self.device.vertex_arrays else _UNKNOWN),
            (device.select_unit, self._unit),
            (device.bind_framebuffer, self._framebuffer),
            (device.set_viewport, self._viewport),
            (device.set_scissor, self._scissor),
            (device.enable_scissor, self._scissoring),
            (device.enable_blending, self._blending),
            (device.set_clear_color, self._clear_color),
        ]
        for operation, setting in settings:
            if setting is not _UNKNOWN:
                operation(setting)

    def delete(self, thing: Program | Buffer | Texture | Framebuffer) -> None:
        super().delete(thing)
        if isinstance(thing, Texture):
            self._nearest.pop(thing, None)
            if thing in self._units:
                self._free_units.append(self._units.pop(thing))
        elif thing is self._framebuffer:
            self._framebuffer = None  # GL falls back to the screen
        elif isinstance(thing, Program):
            self._uniforms.pop(thing, None)

    def new_framebuffer(self, size: Size) -> Framebuffer:
        self._framebuffer = _UNKNOWN
        return super().new_framebuffer(size)

    def filter(self, texture: Texture, nearest: bool) -> None:
        if self._nearest.get(texture) is not nearest:
            self._nearest[texture] = nearest
            super().filter(texture, nearest)

    def texture(self, texture: Texture) -> int:
        units = self._units
        if texture in units:
            units.move_to_end(texture)
            return units[texture]
        unit = units[texture] = self._free_units.pop() if self._free_units else units.popitem(last=False)[1]
        self._select_unit(unit)
        self.device.bind_texture(texture)
        return unit

    def program(self, program: Program) -> None:
        if program is not self._program:
            self._program = program
            self._uniforms.setdefault(program, {})
            self.device.use_program(program)

    def uniform(self, program: Program, name: str, value: Uniform) -> None:
        values = self._uniforms[program]
        if values.get(name) != value:
            values[name] = value
            self.device.set_uniform(program, name, value)

    def attributes(self, attributes: tuple[Attribute, ...]) -> None:
        if attributes is self._attributes:
            return
        old, self._attributes = self._attributes, attributes
        if self.device.vertex_arrays:
            if attributes != old:
                self.device.bind_vertex_array(attributes)
            return
        for attribute in attributes:
            location, known = attribute.location, self._pointers.get(attribute.location)
            if location not in self._enabled:
                self.device.enable_attribute(location, True)
            if attribute != known:
                self._pointers[location] = attribute
                self._bind_buffer(attribute.buffer)
                self.device.point_attribute(attribute)
                if attribute.divisor != (known.divisor if known else 0):
                    self.device.set_divisor(location, attribute.divisor)
        self._disable_others(attributes)

    def framebuffer(self, framebuffer: Framebuffer | None) -> None:
        if framebuffer is not self._framebuffer:
            self._framebuffer = framebuffer
            self.device.bind_framebuffer(framebuffer)

    def viewport(self, viewport: Rectangle) -> None:
        if viewport != self._viewport:
            self._viewport = viewport
            self.device.set_viewport(viewport)

    def scissor(self, rectangle: Rectangle | None) -> None:
        if (rectangle is not None) is not self._scissoring:
            self._scissoring = rectangle is not None
            self.device.enable_scissor(self._scissoring)
        if rectangle and rectangle != self._scissor:
            self._scissor = rectangle
            self.device.set_scissor(rectangle)

    def blending(self, enabled: bool, multiply: bool = False) -> None:
        if enabled is not self._blending:
            self._blending = enabled
            self.device.enable_blending(enabled)
        if multiply is not self._multiply:
            self._multiply = multiply
            self.device.set_blend_function(multiply)

    def clear(self, color: Color = BLACK) -> None:
        if color != self._clear_color:
            self._clear_color = color
            self.device.set_clear_color(color)
        self.device.clear()

    def _bind_buffer(self, buffer: Buffer) -> None:
        if buffer is not self._buffer:
            self._buffer = buffer
            self.device.bind_buffer(buffer)

    def _select(self, texture: Texture) -> None:
        self._select_unit(self.texture(texture))

    def _select_unit(self, unit: int) -> None:
        if unit != self._unit:
            self._unit = unit
            self.device.select_unit(unit)
