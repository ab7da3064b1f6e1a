"""Follows the state that device operations set, and puts the operations into words."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from pvz.backends.gl.device import Attribute, Buffer, Framebuffer, Program, Texture

# Operations that set state, and how many of their first arguments say which piece of it.
_SETTERS = {
    "use_program": 0,
    "set_uniform": 2,
    "bind_buffer": 0,
    "bind_indices": 0,
    "bind_vertex_array": 0,
    "enable_attribute": 1,
    "point_attribute": 0,
    "set_divisor": 1,
    "select_unit": 0,
    "bind_texture": 0,
    "set_filter": 1,
    "bind_framebuffer": 0,
    "set_viewport": 0,
    "enable_scissor": 0,
    "set_scissor": 0,
    "enable_blending": 0,
    "set_blend_function": 0,
    "set_clear_color": 0,
}


class Shadow:
    def __init__(self) -> None:
        self._values: dict[tuple[Any, ...], tuple[Any, ...]] = {}

    def __getattr__(self, operation: str) -> Callable[..., bool]:
        """So that a `GLState` can `replay` into it as into a device."""
        return lambda *arguments: self.note(operation, arguments)

    def note(self, operation: str, arguments: tuple[Any, ...]) -> bool:
        """Whether the operation sets what was already so."""
        if operation == "reset":
            self._values.clear()
        elif operation == "create_framebuffer":
            self._values.pop(("bind_framebuffer",), None)
        if operation not in _SETTERS:
            return False
        which, value = arguments[: _SETTERS[operation]], arguments[_SETTERS[operation] :]
        if operation == "bind_texture":
            which = (self.get("select_unit"),)
        elif operation == "point_attribute":
            which = (arguments[0].location,)
        known, self._values[operation, *which] = self._values.get((operation, *which)), value
        return known == value

    def get(self, operation: str, *which: object) -> Any:
        """The value last set; None if it is not known."""
        return self._values.get((operation, *which), (None,))[0]


class Wording:
    def __init__(self, names: Mapping[Program | Texture, str]) -> None:
        self._names = names
        self._buffers: dict[Buffer, int] = {}

    def of_call(self, operation: str, arguments: tuple[Any, ...]) -> str:
        shown = {"set_uniform": arguments[1:], "create_program": ()}.get(operation, arguments)
        return f"{operation}({', '.join(map(self.of, shown))})"

    def of(self, value: Any) -> str:
        if isinstance(value, Program):
            return self._names[value]
        if isinstance(value, Texture):
            return self._names.get(value) or value.holds or "a texture that is gone"
        if isinstance(value, Framebuffer):
            return self.of(value.texture)
        if isinstance(value, Buffer):
            return f"buffer {self._buffers.setdefault(value, len(self._buffers) + 1)}"
        if isinstance(value, Attribute):
            return f"{value.name} at {self.of(value.buffer)} + {value.offset}"
        if isinstance(value, bytes | np.ndarray):
            return f"{len(value) if isinstance(value, bytes) else value.nbytes:,} bytes"
        if isinstance(value, tuple):
            return f"({', '.join(map(self.of, value))})"
        return f"{value:g}" if isinstance(value, float) else str(value)
