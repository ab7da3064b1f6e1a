"""The small interface that the backends are written over. Each operation counts itself.

Operations mirror GL's: those on a texture or buffer expect it to be bound, and those on a uniform
expect its program to be in use. `GLState` sees to that.
"""

from abc import ABC, abstractmethod
from ctypes import addressof, c_char
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeAlias

from pvz.backends.gl.capabilities import Capabilities
from pvz.core.backend import FrameStats
from pvz.core.cells import Array, Pixels, Size

Rectangle: TypeAlias = tuple[int, int, int, int]  # x, y, width, height; from the bottom left, as in GL
Uniform: TypeAlias = int | tuple[float, ...]
Data: TypeAlias = bytes | Array
Color: TypeAlias = tuple[float, ...]  # premultiplied

BLACK, CLEAR = (0, 0, 0, 1), (0, 0, 0, 0)

COMPRESSED_FORMATS = {"ETC1": 0x8D64, "ETC2": 0x9278}  # ETC1_RGB8_OES, COMPRESSED_RGBA8_ETC2_EAC


def size_and_pointer(data: Data) -> tuple[int, bytes | int]:
    """As a GL call through ctypes takes them. An array's own `ctypes` would take five times as long."""
    return (
        (len(data), data)
        if isinstance(data, bytes)
        else (data.nbytes, addressof(c_char.from_buffer(data.data)))
    )


class CompileError(Exception):
    def __init__(self, stage: str, log: str) -> None:
        super().__init__(log)
        self.stage, self.log = stage, log  # the stage is "vertex", "fragment" or "link"


class AllocationError(Exception):
    """The driver has no memory for a texture, or will not draw to it."""


@dataclass(eq=False, slots=True)
class Texture:
    size: Size
    format: str = "RGBA"
    native: Any = None
    alpha: "Texture | None" = None  # ETC1 has no alpha channel
    nearest: bool = False  # whether its images are sampled without a filter
    holds: str = ""  # which cached picture, if any


@dataclass(eq=False, slots=True)
class Framebuffer:
    texture: Texture
    native: Any


@dataclass(eq=False, slots=True)
class Buffer:
    native: Any
    _located: tuple[Data, tuple[int, bytes | int]] | None = None

    def locate(self, data: Data) -> tuple[int, bytes | int]:
        """`size_and_pointer`. A buffer is mostly filled from the same array in every frame."""
        if not self._located or self._located[0] is not data:
            self._located = data, size_and_pointer(data)
        return self._located[1]


@dataclass(eq=False, slots=True)
class Program:
    native: Any
    uniforms: dict[str, Any] = field(default_factory=dict)  # the active ones, in the device's terms


class Attribute(NamedTuple):
    """Floats in a buffer."""

    location: int
    name: str
    buffer: Buffer
    size: int
    stride: int
    offset: int
    divisor: int = 0


class Device(ABC):
    capabilities: Capabilities
    glsl: str  # "100", "120" or "330"
    vertex_arrays = False

    def __init__(self) -> None:
        self.user: object = None  # whose idea of the state is the true one
        self._draws = self._binds = self._states = self._others = self._bytes = self._texture_uploads = 0

    def take_stats(self) -> FrameStats:
        """The counts since the last call."""
        states = self._states + self._binds
        calls = self._draws + states + self._others + self._texture_uploads
        stats = FrameStats(0, 0, self._draws, self._binds, states, calls, self._bytes, self._texture_uploads)
        self._draws = self._binds = self._states = self._others = self._bytes = self._texture_uploads = 0
        return stats

    @abstractmethod
    def reset(self) -> None:
        """Undo what other code may have set and no other operation sets. Disables every attribute."""

    @abstractmethod
    def create_program(self, vertex: str, fragment: str, locations: dict[str, int]) -> Program: ...

    @abstractmethod
    def create_buffer(self) -> Buffer: ...

    @abstractmethod
    def create_indices(self, indices: Array) -> Buffer:
        """A buffer of 16-bit indices, which is left bound."""

    @abstractmethod
    def create_texture(self, size: Size, format: str) -> Texture: ...

    @abstractmethod
    def create_framebuffer(self, texture: Texture) -> Framebuffer:
        """Leaves the choice of framebuffer undefined."""

    @abstractmethod
    def delete(self, thing: Program | Buffer | Texture | Framebuffer) -> None: ...

    @abstractmethod
    def use_program(self, program: Program) -> None: ...

    @abstractmethod
    def set_uniform(self, program: Program, name: str, value: Uniform) -> None: ...

    @abstractmethod
    def uniform_width(self, program: Program, name: str) -> int | None:
        """How many floats an active uniform takes; None if it is of another type."""

    @abstractmethod
    def bind_buffer(self, buffer: Buffer) -> None: ...

    @abstractmethod
    def bind_indices(self, buffer: Buffer) -> None: ...

    @abstractmethod
    def fill_buffer(self, buffer: Buffer, data: Data) -> None:
        """Replace the storage, so that the driver need not wait for draws that use the old."""

    @abstractmethod
    def patch_buffer(self, buffer: Buffer, offset: int, data: Array) -> None: ...

    def bind_vertex_array(self, attributes: tuple[Attribute, ...]) -> None:
        """A device with `vertex_arrays` has this; one without has the three operations after it."""
        raise NotImplementedError

    def enable_attribute(self, location: int, enabled: bool) -> None:
        raise NotImplementedError

    def point_attribute(self, attribute: Attribute) -> None:
        raise NotImplementedError

    def set_divisor(self, location: int, divisor: int) -> None:
        raise NotImplementedError

    @abstractmethod
    def select_unit(self, unit: int) -> None: ...

    @abstractmethod
    def bind_texture(self, texture: Texture) -> None: ...

    @abstractmethod
    def fill_texture(self, texture: Texture, data: Array | None) -> None:
        """Give a texture its storage, clamped at the edges: pixels, compressed blocks, or nothing yet."""

    @abstractmethod
    def patch_texture(self, texture: Texture, left: int, top: int, pixels: Pixels) -> None: ...

    @abstractmethod
    def set_filter(self, texture: Texture, nearest: bool) -> None: ...

    @abstractmethod
    def bind_framebuffer(self, framebuffer: Framebuffer | None) -> None: ...

    @abstractmethod
    def set_viewport(self, viewport: Rectangle) -> None: ...

    @abstractmethod
    def enable_scissor(self, enabled: bool) -> None: ...

    @abstractmethod
    def set_scissor(self, rectangle: Rectangle) -> None: ...

    @abstractmethod
    def enable_blending(self, enabled: bool) -> None: ...

    @abstractmethod
    def set_blend_function(self, multiply: bool) -> None:
        """The source times 1, or with `multiply` the destination, plus the destination times 1 - alpha."""

    @abstractmethod
    def set_clear_color(self, color: Color) -> None: ...

    @abstractmethod
    def clear(self) -> None: ...

    @abstractmethod
    def draw(self, first_quad: int, quads: int) -> None: ...

    @abstractmethod
    def draw_instances(self, count: int) -> None:
        """The first quad, `count` times."""

    @abstractmethod
    def read(self, rectangle: Rectangle) -> Pixels:
        """Bottom row first."""

    @abstractmethod
    def finish(self) -> None: ...
