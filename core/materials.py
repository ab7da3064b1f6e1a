"""Custom shaders, and the uniforms that they are drawn with."""

from collections.abc import Sequence
from dataclasses import dataclass
from os import PathLike
from typing import NamedTuple

from pvz.core import arguments
from pvz.core.errors import PvzError
from pvz.core.files import read_text


class Source(NamedTuple):
    file: str
    text: str


class Shader:
    """GLSL ES 1.00 files that define `vec4 shade(vec2 uv)` and `vec2 place(vec2 position, vec2 uv)`."""

    def __init__(
        self, fragment: str | PathLike[str] | None = None, vertex: str | PathLike[str] | None = None
    ) -> None:
        self.fragment = None if fragment is None else _read("fragment", fragment)  # its source, if it has one
        self.vertex = None if vertex is None else _read("vertex", vertex)  # the same


def _read(name: str, path: str | PathLike[str]) -> Source:
    return Source(str(path), read_text(arguments.path(name, path)))


@dataclass(frozen=True)
class MaterialState:
    """A material as it was when a frame was drawn."""

    vertex: Source | None
    fragment: Source | None
    uniforms: tuple[tuple[str, tuple[float, ...]], ...]
    origin: complex  # the frame's, as `place` works in the queue's own coordinates


class Material:
    """A shader with values for its uniforms. `uniforms` may be changed between frames."""

    def __init__(self, shader: Shader, **uniforms: float | Sequence[float]) -> None:
        self.shader = arguments.instance("shader", shader, Shader)  # that draws its sprites
        self.uniforms = uniforms  # by name; they may change between frames

    def _state(self, origin: complex) -> MaterialState:
        values = []
        for name, value in self.uniforms.items():
            array = arguments.finite(f"uniform {name!r}", value).reshape(-1)
            if not 1 <= len(array) <= 4:
                raise PvzError(f"uniform {name!r} must be 1 to 4 numbers, not {len(array)}")
            values.append((name, tuple(array.tolist())))
        return MaterialState(self.shader.vertex, self.shader.fragment, tuple(values), origin)
