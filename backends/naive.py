"""The baseline: a texture for each image, and for each sprite all state, one upload and one draw.

Needs OpenGL ES 2.0 or OpenGL 2.1.
"""

from typing import NamedTuple

from pvz.backends.base import GLBackend
from pvz.backends.gl.device import Color, Program, Texture
from pvz.backends.gl.programs import Level, Variant
from pvz.backends.gl.state import GLState
from pvz.backends.sprites.paint import Paint
from pvz.backends.sprites.painter import Destination
from pvz.backends.sprites.quads import Quads
from pvz.backends.sprites.wide import vertex_stream
from pvz.backends.textures.separate import SeparateTextures
from pvz.core import Frame, Layout, Target
from pvz.core.camera import View
from pvz.core.cells import Array
from pvz.core.images import Box
from pvz.core.materials import MaterialState


class Mode(NamedTuple):
    """The state that a sprite needs, but for its texture."""

    material: MaterialState | None = None
    clip: Box | None = None
    view: View | None = None
    multiplies: bool = False


class Sprites(NamedTuple):
    """A frame, with an entry in each field for each sprite."""

    vertices: Array
    textures: list[Texture]
    modes: list[Mode]

    def between(self, start: int, stop: int) -> "Sprites":
        return Sprites._make(field[start:stop] for field in self)


class Naive(GLBackend):
    name = "naive"
    state_class = GLState

    def __init__(self, target: Target) -> None:
        super().__init__(target)
        self.textures = SeparateTextures(self.state)
        self.stream = vertex_stream(self.state, static=False)
        self._plain = Variant(Level.EFFECTS, self.stream.whole_quads)

    def draw_directly(self, frame: Frame, destination: Destination, ground: Color | None) -> None:
        sprites = self._listed(frame)
        self.painter.begin(destination, frame.units)
        if ground:
            self.state.clear(ground)
        start = 0
        for command in frame.commands:
            self.draw_sprites(sprites.between(start, command.after), destination)
            self.run_command(command, destination)
            start = command.after
        self.draw_sprites(sprites.between(start, len(frame)), destination)

    def draw_sprites(self, sprites: Sprites, destination: Destination) -> None:
        state, data, size = self.state, sprites.vertices.tobytes(), sprites.vertices.strides[0]
        for at, (texture, mode) in enumerate(zip(*sprites[1:], strict=True)):
            program = self.set_state(mode, destination)
            if "pvz_page0" in program.uniforms:  # a material may sample nothing
                state.uniform(program, "pvz_page0", state.texture(texture))
            state.fill_buffer(self.stream.buffer, data[at * size : at * size + size])
            state.device.draw(0, 1)

    def set_state(self, mode: Mode, destination: Destination) -> Program:
        state, painter, (material, clip, view, multiplies) = self.state, self.painter, mode
        variant = self._plain._replace(viewed=True) if view else self._plain
        if material:
            variant = variant._replace(
                level=Level.MATERIAL, vertex=material.vertex, fragment=material.fragment
            )
        program = painter.programs.get(variant)
        state.viewport(destination.viewport)
        state.scissor(destination.rectangle(*clip) if clip else None)
        state.blending(True, multiplies)
        painter.use(program, view)
        if material:
            painter.programs.set_uniforms(program, material)
        self.stream.point_at(variant.level)
        return program

    def _listed(self, frame: Frame) -> Sprites:
        paint, count = Paint(frame, self.textures, Level.EFFECTS), len(frame)
        quads = Quads(Layout(frame, trim=False).unviewed, paint.table, paint.level, [])
        modes = [Mode()] * count
        if paint.modes is not None:
            known = [Mode(None, None, view, each) for view in (None, *frame.views) for each in (False, True)]
            modes = list(map(known.__getitem__, paint.modes.tolist()))
        if paint.materials is not None:
            for sprite in paint.materials.nonzero()[0].tolist():
                modes[sprite] = modes[sprite]._replace(material=frame.materials[paint.materials[sprite] - 1])
        for sprite, box in zip(*(each.tolist() for each in frame.clipped), strict=True):
            modes[sprite] = modes[sprite]._replace(clip=tuple(box))
        textures = list(map(self.textures.textures.__getitem__, paint.textures.tolist()))
        return Sprites(self.stream.records_of(quads), textures, modes)
