"""The device for desktop OpenGL 3.3 and later.

moderngl binds programs, buffers and textures by itself, so this device only remembers those
choices until a draw needs them, and its counts are of operations rather than of GL calls.
"""

from ctypes import c_float, c_int, c_ssize_t, c_ubyte, c_uint, c_void_p
from struct import pack
from typing import Any

import moderngl
import numpy as np

from pvz.backends.gl.capabilities import Capabilities
from pvz.backends.gl.device import (
    COMPRESSED_FORMATS,
    AllocationError,
    Attribute,
    Buffer,
    Color,
    CompileError,
    Data,
    Device,
    Framebuffer,
    Program,
    Rectangle,
    Texture,
    Uniform,
)
from pvz.backends.gl.pyopengl import bare_function
from pvz.core.cells import Array, Pixels, Size

_GL_TEXTURE_2D, _GL_STENCIL_TEST, _GL_DITHER = 0x0DE1, 0x0B90, 0x0BD0
_GL_COLOR_BUFFER_BIT = 0x4000
_GL_ARRAY_BUFFER, _GL_DYNAMIC_DRAW, _TRIANGLES = 0x8892, 0x88E8, moderngl.TRIANGLES


class _VertexArrays:
    """A program's vertex arrays. Past a few, the oldest is pointed elsewhere rather than another made."""

    def __init__(self, context: Any, program: Any, indices: Buffer) -> None:
        self._context, self._program, self._indices = context, program, indices
        self._locations = {
            name: program[name].location for name in program if isinstance(program[name], moderngl.Attribute)
        }
        self._arrays: dict[tuple[Attribute, ...], Any] = {}

    def pointed_at(self, attributes: tuple[Attribute, ...]) -> Any:
        array = self._arrays.get(attributes)
        if array is None:
            array = self._arrays.pop(next(iter(self._arrays))) if len(self._arrays) == 8 else self._create()
            self._arrays[attributes] = array
            for _, name, buffer, size, stride, offset, divisor in attributes:
                if name in self._locations:
                    array.bind(self._locations[name], "f", buffer.native, f"{size}f", offset, stride, divisor)
        return array

    def release(self) -> None:
        for array in self._arrays.values():
            array.release()

    def _create(self) -> Any:
        indices = self._indices.native
        return self._context.vertex_array(self._program, [], index_buffer=indices, index_element_size=2)


class ModernGLDevice(Device):
    glsl = "330"
    vertex_arrays = True

    def __init__(self) -> None:
        super().__init__()
        moderngl.init_context()
        self._context = context = moderngl.get_context()
        info = context.info
        # moderngl uploads on its default unit, so ours stop short of it.
        units = min(info["GL_MAX_TEXTURE_IMAGE_UNITS"], context.default_texture_unit)
        self.capabilities = Capabilities(
            info["GL_VENDOR"],
            info["GL_RENDERER"],
            info["GL_VERSION"],
            frozenset(context.extensions),
            info["GL_MAX_TEXTURE_SIZE"],
            units,
            info["GL_MAX_VERTEX_ATTRIBS"],
            info["GL_SUBPIXEL_BITS"],
        )
        self._gl_bind_buffer = bare_function("glBindBuffer", c_uint, c_uint)
        self._gl_buffer_data = bare_function("glBufferData", c_uint, c_ssize_t, c_void_p, c_uint)
        self._gl_clear = bare_function("glClear", c_uint)
        self._gl_clear_color = bare_function("glClearColor", *[c_float] * 4)
        self._gl_color_mask = bare_function("glColorMask", *[c_ubyte] * 4)
        self._framebuffer = context.screen
        self._viewport: Rectangle = context.screen.viewport
        self._scissor, self._scissoring = self._viewport, False
        self._unit = 0
        self._program: Any = None
        self._indices = Buffer(None)
        self._attributes: tuple[Attribute, ...] = ()
        self._vertex_arrays: dict[Any, _VertexArrays] = {}
        self._array: Any = None  # for that program and those attributes, once a draw has looked it up

    def reset(self) -> None:
        self._states += 1
        self._context.enable_only(moderngl.NOTHING)
        self._context.disable_direct(_GL_STENCIL_TEST)
        self._context.disable_direct(_GL_DITHER)
        self._gl_color_mask(1, 1, 1, 1)
        self._context.blend_equation = moderngl.FUNC_ADD
        for arrays in self._vertex_arrays.values():
            arrays.release()
        self._vertex_arrays.clear()
        self._array = None

    def create_program(self, vertex: str, fragment: str, locations: dict[str, int]) -> Program:
        self._others += 1
        try:
            native = self._context.program(vertex_shader=vertex, fragment_shader=fragment)
        except moderngl.Error as error:
            heading, _, log = str(error).rpartition("==\n")
            stage = next((stage for stage in ("vertex", "fragment") if f"{stage}_shader" in heading), "link")
            raise CompileError(stage, log) from None
        return Program(
            native, {name: native[name] for name in native if isinstance(native[name], moderngl.Uniform)}
        )

    def create_buffer(self) -> Buffer:
        self._others += 1
        return Buffer(self._context.buffer(reserve=4, dynamic=True))

    def create_indices(self, indices: Array) -> Buffer:
        self._others += 1
        self._bytes += indices.nbytes
        self._indices = Buffer(self._context.buffer(indices))
        return self._indices

    def create_texture(self, size: Size, format: str) -> Texture:
        self._others += 1
        native = self._context.texture(size if format == "RGBA" else (4, 4), 4)
        native.repeat_x = native.repeat_y = False
        return Texture(size, format, native)

    def create_framebuffer(self, texture: Texture) -> Framebuffer:
        self._others += 1
        try:
            return Framebuffer(texture, self._context.framebuffer([texture.native]))
        except moderngl.Error as error:
            raise AllocationError(str(error)) from None

    def delete(self, thing: Program | Buffer | Texture | Framebuffer) -> None:
        self._others += 1
        if thing.native is self._framebuffer:
            self.bind_framebuffer(None)
        if thing.native in self._vertex_arrays:
            self._vertex_arrays.pop(thing.native).release()
        thing.native.release()
        self._array = None

    def use_program(self, program: Program) -> None:
        self._states += 1
        self._program, self._array = program.native, None

    def set_uniform(self, program: Program, name: str, value: Uniform) -> None:
        self._states += 1
        uniform = program.uniforms[name]
        uniform.write(pack("i", value) if isinstance(value, int) else pack(uniform.fmt, *value))

    def uniform_width(self, program: Program, name: str) -> int | None:
        uniform = program.uniforms[name]
        return uniform.dimension if uniform.fmt.endswith("f") and not uniform.matrix else None

    def bind_buffer(self, buffer: Buffer) -> None:
        self._states += 1

    def bind_indices(self, buffer: Buffer) -> None:
        self._states += 1
        self._indices = buffer

    def fill_buffer(self, buffer: Buffer, data: Data) -> None:
        size, pointer = buffer.locate(data)
        self._others += 1
        self._bytes += size
        if size != buffer.native.size:
            buffer.native.orphan(size)  # moderngl checks later patches against this size
        # moderngl can only orphan and then write, which a threaded driver stages in fresh memory.
        self._gl_bind_buffer(_GL_ARRAY_BUFFER, buffer.native.glo)
        self._gl_buffer_data(_GL_ARRAY_BUFFER, size, pointer, _GL_DYNAMIC_DRAW)

    def patch_buffer(self, buffer: Buffer, offset: int, data: Array) -> None:
        self._others += 1
        self._bytes += data.nbytes
        buffer.native.write(data, offset)

    def bind_vertex_array(self, attributes: tuple[Attribute, ...]) -> None:
        self._states += 1
        self._attributes, self._array = attributes, None

    def select_unit(self, unit: int) -> None:
        self._states += 1
        self._unit = unit

    def bind_texture(self, texture: Texture) -> None:
        self._binds += 1
        texture.native.use(self._unit)

    def fill_texture(self, texture: Texture, data: Array | None) -> None:
        self._texture_uploads += 1
        if self._context.error == "GL_OUT_OF_MEMORY":
            raise AllocationError("out of video memory")
        if data is None:
            return
        self._bytes += data.nbytes
        if texture.format == "RGBA":
            texture.native.write(data)
            return
        # moderngl has no call for blocks that are already compressed.
        upload = bare_function(
            "glCompressedTexImage2D", c_uint, c_int, c_uint, c_int, c_int, c_int, c_int, c_void_p
        )
        texture.native.use(self._unit)
        format = COMPRESSED_FORMATS[texture.format]
        upload(_GL_TEXTURE_2D, 0, format, *texture.size, 0, data.nbytes, data.ctypes.data)

    def patch_texture(self, texture: Texture, left: int, top: int, pixels: Pixels) -> None:
        self._texture_uploads += 1
        self._bytes += pixels.nbytes
        texture.native.write(pixels, (left, top, pixels.shape[1], pixels.shape[0]))

    def set_filter(self, texture: Texture, nearest: bool) -> None:
        self._states += 1
        texture.native.filter = (moderngl.NEAREST if nearest else moderngl.LINEAR,) * 2

    def bind_framebuffer(self, framebuffer: Framebuffer | None) -> None:
        self._states += 1
        self._framebuffer = framebuffer.native if framebuffer else self._context.screen
        self._framebuffer.use()
        # To moderngl these belong to the framebuffer; to GL, and so to our callers, they do not.
        self._framebuffer.viewport = self._viewport
        self._apply_scissor()

    def set_viewport(self, viewport: Rectangle) -> None:
        self._states += 1
        self._framebuffer.viewport = self._viewport = viewport

    def enable_scissor(self, enabled: bool) -> None:
        self._states += 1
        self._scissoring = enabled
        self._apply_scissor()

    def set_scissor(self, rectangle: Rectangle) -> None:
        self._states += 1
        self._scissor = rectangle
        self._apply_scissor()

    def enable_blending(self, enabled: bool) -> None:
        self._states += 1
        (self._context.enable if enabled else self._context.disable)(moderngl.BLEND)

    def set_blend_function(self, multiply: bool) -> None:
        self._states += 1
        source = moderngl.DST_COLOR if multiply else moderngl.ONE
        self._context.blend_func = source, moderngl.ONE_MINUS_SRC_ALPHA

    def set_clear_color(self, color: Color) -> None:
        self._states += 1
        self._gl_clear_color(*color)

    def clear(self) -> None:
        self._others += 1
        self._gl_clear(_GL_COLOR_BUFFER_BIT)  # moderngl's own makes a dozen calls

    def draw(self, first_quad: int, quads: int) -> None:
        self._draws += 1
        (self._array or self._find_array()).render(_TRIANGLES, 6 * quads, 6 * first_quad, 1)

    def draw_instances(self, count: int) -> None:
        self._draws += 1
        (self._array or self._find_array()).render(_TRIANGLES, 6, 0, count)

    def read(self, rectangle: Rectangle) -> Pixels:
        self._others += 1
        pixels = np.zeros((rectangle[3], rectangle[2], 4), np.uint8)
        self._framebuffer.read_into(pixels, rectangle, 4)
        return pixels

    def finish(self) -> None:
        self._context.finish()

    def _apply_scissor(self) -> None:
        self._framebuffer.scissor = self._scissor if self._scissoring else None

    def _find_array(self) -> Any:
        if self._program not in self._vertex_arrays:
            self._vertex_arrays[self._program] = _VertexArrays(self._context, self._program, self._indices)
        self._array = self._vertex_arrays[self._program].pointed_at(self._attributes)
        return self._array
