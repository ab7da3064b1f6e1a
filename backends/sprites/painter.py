"""Sets the state that each run needs, and draws it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from pvz.backends.gl.device import Framebuffer, Rectangle
from pvz.backends.gl.programs import MAX_PAGES, Level, Programs, Variant
from pvz.backends.gl.state import GLState
from pvz.backends.sprites.runs import Run
from pvz.backends.sprites.streams import Stream
from pvz.core.materials import MaterialState

_SAMPLERS = [(f"pvz_page{page}", f"pvz_alpha{page}") for page in range(MAX_PAGES)]


class Destination(NamedTuple):
    framebuffer: Framebuffer | None  # None is the screen
    viewport: Rectangle

    @classmethod
    def whole(cls, framebuffer: Framebuffer) -> "Destination":
        return cls(framebuffer, (0, 0, *framebuffer.texture.size))

    def rectangle(self, left: int, top: int, right: int, bottom: int) -> Rectangle:
        """A box of the picture's pixels, as GL counts it."""
        x, y, _, height = self.viewport
        return x + left, y + height - bottom, right - left, bottom - top


class Painter:
    def __init__(self, state: GLState) -> None:
        self.state = state
        self.programs = Programs(state)
        self.units = (1.0, 1.0)

    def begin(self, destination: Destination, units: tuple[float, float]) -> None:
        self.state.framebuffer(destination.framebuffer)
        self.state.viewport(destination.viewport)
        self.state.scissor(None)
        self.units = units

    def draw(self, stream: Stream, runs: Iterable[Run], materials: Sequence[MaterialState] = ()) -> None:
        """Draw runs of the quads that `stream` holds."""
        state = self.state
        for start, stop, setup in runs:
            assert stream.quads is not None
            material = materials[setup.material - 1] if setup.material else None
            level = Level.MATERIAL if material else setup.level or stream.quads.level
            sources = (material.vertex, material.fragment) if material else ()
            variant = Variant(
                level, stream.instanced, len(setup.textures), setup.textures[0].format, *sources
            )
            program = self.programs.get(variant)
            state.program(program)
            state.uniform(program, "pvz_units", self.units)
            for names, page in zip(_SAMPLERS, setup.textures, strict=False):
                for name, texture in zip(names, (page, page.alpha), strict=True):
                    if texture and name in program.uniforms:  # a material may never sample
                        state.uniform(program, name, state.texture(texture))
                        state.filter(texture, setup.nearest)
            if material:
                self.programs.set_uniforms(program, material)
            state.blending(setup.blended)
            stream.draw(start, stop, level)
