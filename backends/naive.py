"""The baseline: a texture for each image, and for each sprite all state, one upload and one draw.

Needs OpenGL ES 2.0 or OpenGL 2.1.
"""

import numpy as np

from pvz.backends.base import GLBackend
from pvz.backends.gl.programs import Level, Variant
from pvz.backends.gl.state import GLState
from pvz.backends.sprites.paint import Paint
from pvz.backends.sprites.painter import Destination
from pvz.backends.sprites.streams import vertex_attributes, write_corners, write_vertex_paint
from pvz.backends.textures.separate import SeparateTextures
from pvz.core import Frame, Layout, Target
from pvz.core.cells import POINT
from pvz.core.queue import Command


class Naive(GLBackend):
    name = "naive"
    state_class = GLState

    def __init__(self, target: Target) -> None:
        super().__init__(target)
        self.textures = SeparateTextures(self.state)
        self._buffer = self.state.new_buffer()

    def draw_directly(self, frame: Frame, destination: Destination, clear_alpha: float) -> None:
        paint = Paint(frame, self.textures, Level.EFFECTS)
        vertices = np.empty((len(frame), 4, len(paint.table) - 1), POINT)
        write_corners(vertices, Layout(frame, trim=False).quads)
        write_vertex_paint(vertices, paint.table)
        stride = vertices.shape[2] * vertices.itemsize
        plain_attributes = vertex_attributes(self._buffer, Level.EFFECTS, stride)
        material_attributes = vertex_attributes(self._buffer, Level.MATERIAL, stride)
        data, quad_bytes = vertices.tobytes(), 4 * stride
        textures = [self.textures.textures[index] for index in paint.textures.tolist()]
        materials = None if paint.materials is None else paint.materials.tolist()
        clips = frame.clips.tolist() if paint.clipped else None
        commands: dict[int, list[Command]] = {}
        for command in frame.commands:
            commands.setdefault(command.after, []).append(command)

        state, programs, units = self.state, self.painter.programs, frame.units
        plain_program = programs.get(Variant(Level.EFFECTS))
        self.painter.begin(destination, units)
        state.clear(clear_alpha)
        for index, texture in enumerate(textures):
            for command in commands.get(index, ()):
                self.run_command(command, destination)
            program, attributes = plain_program, plain_attributes
            material = frame.materials[materials[index] - 1] if materials and materials[index] else None
            if material:
                program = programs.get(
                    Variant(Level.MATERIAL, vertex=material.vertex, fragment=material.fragment)
                )
                attributes = material_attributes
            state.viewport(destination.viewport)
            state.scissor(destination.rectangle(*clips[index]) if clips else None)
            state.blending(True)
            state.program(program)
            state.uniform(program, "pvz_units", units)
            if material:
                programs.set_uniforms(program, material)
            if "pvz_page0" in program.uniforms:
                state.uniform(program, "pvz_page0", state.texture(texture))
            state.fill_buffer(self._buffer, data[index * quad_bytes : (index + 1) * quad_bytes])
            state.attributes(attributes)
            state.device.draw(0, 1)
        for command in commands.get(len(frame), ()):
            self.run_command(command, destination)
