"""Sets the state that each run needs, and draws it."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import NamedTuple

from pvz.backends.gl.device import Framebuffer, Program, Rectangle, Texture
from pvz.backends.gl.programs import Level, Programs, Variant
from pvz.backends.gl.state import GLState
from pvz.backends.sprites.runs import Run
from pvz.backends.sprites.streams import Stream
from pvz.core.camera import View
from pvz.core.frame import Frame
from pvz.core.materials import Source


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
        self._pixels, self._coarse = (1, 1), state.device.capabilities.coarse
        self.observer: Callable[[Stream, Run], None] | None = None  # the analyser's
        self._program_for = lru_cache(64)(self._find_program)

    def begin(self, destination: Destination, units: tuple[float, float]) -> None:
        self.state.framebuffer(destination.framebuffer)
        self.state.viewport(destination.viewport)
        self.state.scissor(None)
        self.units, self._pixels = units, destination.viewport[2:]

    def use(self, program: Program, view: View | None = None) -> None:
        self.state.program(program)
        self.state.uniform(program, "pvz_units", self.units)
        if self._coarse and "pvz_pixels" in program.uniforms:
            self.state.uniform(program, "pvz_pixels", self._pixels)
        if view:
            eye, turn, offset = view
            self.state.uniform(program, "pvz_eye_offset", (eye.real, eye.imag, offset.real, offset.imag))
            self.state.uniform(program, "pvz_turn", (turn.real, turn.imag))

    def draw(self, stream: Stream, runs: Iterable[Run], frame: Frame | None = None) -> None:
        """Draw runs of the quads that `stream` holds, with the materials and views of their `frame`."""
        state = self.state
        for start, stop, setup in runs:
            assert stream.quads is not None
            material = frame.materials[setup.material - 1] if setup.material and frame else None
            view = frame.views[setup.view - 1] if setup.view and frame else None
            level = Level.MATERIAL if material else setup.level or stream.quads.level
            sources = (material.vertex, material.fragment) if material else (None, None)
            program, samplers = self._program_for(
                level, stream.whole_quads, setup.textures, *sources, view is not None
            )
            self.use(program, view)
            for name, texture in samplers:
                state.uniform(program, name, state.texture(texture))
                state.filter(texture, setup.nearest or texture.nearest)
            if material:
                self.programs.set_uniforms(program, material)
            state.blending(setup.blended, setup.multiplies)
            if self.observer:
                self.observer(stream, Run(start, stop, setup))
            stream.draw(start, stop, level)

    def _find_program(
        self,
        level: Level,
        whole_quads: bool,
        pages: tuple[Texture, ...],
        vertex: Source | None,
        fragment: Source | None,
        viewed: bool,
    ) -> tuple[Program, list[tuple[str, Texture]]]:
        program = self.programs.get(
            Variant(level, whole_quads, len(pages), pages[0].format, vertex, fragment, viewed)
        )
        samplers = [(f"pvz_page{at}", page) for at, page in enumerate(pages)]
        samplers += [(f"pvz_alpha{at}", page.alpha) for at, page in enumerate(pages) if page.alpha]
        # A material may sample nothing, and the driver then drops the samplers.
        return program, [(name, texture) for name, texture in samplers if name in program.uniforms]
