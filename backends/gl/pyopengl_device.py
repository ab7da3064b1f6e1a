"""The device for OpenGL ES 2.0 and desktop 2.1. Every GL call is counted on the line before it."""

import ctypes
import importlib
from ctypes import c_int, c_ssize_t, c_ubyte, c_uint, c_void_p
from types import SimpleNamespace
from typing import Any

import numpy as np

from pvz.backends.gl.capabilities import Capabilities
from pvz.backends.gl.device import (
    COMPRESSED_FORMATS,
    Attribute,
    Buffer,
    CompileError,
    Data,
    Framebuffer,
    Program,
    Rectangle,
    Texture,
    Uniform,
)
from pvz.backends.gl.direct_device import DirectDevice
from pvz.backends.gl.pyopengl import PLATFORM, bare_function
from pvz.core.cells import Array, Pixels, Size

# The raw modules have the same signatures for both APIs. 3.0 is there for framebuffers.
_ES_MODULES = ["OpenGL.raw.GLES2.VERSION.GLES2_2_0"]
_DESKTOP_MODULES = [
    f"OpenGL.raw.GL.VERSION.GL_{v}" for v in ("1_0", "1_1", "1_2", "1_3", "1_4", "1_5", "2_0", "3_0")
]


class PyOpenGLDevice(DirectDevice):
    _NOTHING = 0

    def __init__(self, es: bool) -> None:
        super().__init__()
        self.glsl = "100" if es else "120"
        self._gl = gl = SimpleNamespace()
        for module in _ES_MODULES if es else _DESKTOP_MODULES:
            vars(gl).update(vars(importlib.import_module(module)))
        self._library = PLATFORM.GLES2 if es else PLATFORM.GL
        gl.glBufferData = self._function("glBufferData", c_uint, c_ssize_t, c_void_p, c_uint)
        gl.glBufferSubData = self._function("glBufferSubData", c_uint, c_ssize_t, c_ssize_t, c_void_p)
        gl.glDrawElements = self._function("glDrawElements", c_uint, c_int, c_uint, c_void_p)
        pointer_arguments = c_uint, c_int, c_uint, c_ubyte, c_int, c_void_p
        gl.glVertexAttribPointer = self._function("glVertexAttribPointer", *pointer_arguments)
        bare_function(
            "glGetError", library=self._library
        )()  # the window library's own queries may have left one
        get_string = bare_function("glGetString", c_uint, result=ctypes.c_char_p, library=self._library)
        vendor, renderer, version, extensions = (
            (get_string(name) or b"").decode()
            for name in (gl.GL_VENDOR, gl.GL_RENDERER, gl.GL_VERSION, gl.GL_EXTENSIONS)
        )
        limits = gl.GL_MAX_TEXTURE_SIZE, gl.GL_MAX_TEXTURE_IMAGE_UNITS, gl.GL_MAX_VERTEX_ATTRIBS
        found = (self._query(gl.glGetIntegerv, limit) for limit in (*limits, gl.GL_SUBPIXEL_BITS))
        self.capabilities = Capabilities(vendor, renderer, version, frozenset(extensions.split()), *found)
        self._set_floats = (None, gl.glUniform1f, gl.glUniform2f, gl.glUniform3f, gl.glUniform4f)
        self._float_widths = {gl.GL_FLOAT: 1, gl.GL_FLOAT_VEC2: 2, gl.GL_FLOAT_VEC3: 3, gl.GL_FLOAT_VEC4: 4}
        if self.capabilities.version >= (3, 0):
            gl.glBindVertexArray = self._function("glBindVertexArray", c_uint)
        if (suffix := self.capabilities.instancing_suffix) is not None:
            self._divisor = self._function(f"glVertexAttribDivisor{suffix}", c_uint, c_uint)
            self._instanced = self._function(
                f"glDrawElementsInstanced{suffix}", c_uint, c_int, c_uint, c_void_p, c_int
            )

    def create_program(self, vertex: str, fragment: str, locations: dict[str, int]) -> Program:
        gl = self._gl
        program = Program(self._call(gl.glCreateProgram))
        try:
            self._attach(program, "vertex", gl.GL_VERTEX_SHADER, vertex)
            self._attach(program, "fragment", gl.GL_FRAGMENT_SHADER, fragment)
            for name, location in locations.items():
                self._call(gl.glBindAttribLocation, program.native, location, name.encode())
            self._call(gl.glLinkProgram, program.native)
            if not self._query(gl.glGetProgramiv, program.native, gl.GL_LINK_STATUS):
                raise CompileError("link", self._log(gl.glGetProgramInfoLog, program.native))
        except CompileError:
            self.delete(program)
            raise
        text, count, kind = ctypes.create_string_buffer(256), c_int(), c_uint()
        for index in range(self._query(gl.glGetProgramiv, program.native, gl.GL_ACTIVE_UNIFORMS)):
            self._call(gl.glGetActiveUniform, program.native, index, len(text), None, count, kind, text)
            location = self._call(gl.glGetUniformLocation, program.native, text.value)
            program.uniforms[text.value.decode()] = location, self._float_widths.get(kind.value)
        return program

    def create_buffer(self) -> Buffer:
        return Buffer(self._generate(self._gl.glGenBuffers))

    def create_indices(self, indices: Array) -> Buffer:
        gl, buffer = self._gl, self.create_buffer()
        self.bind_indices(buffer)
        self._bytes += indices.nbytes
        data = indices.nbytes, indices.ctypes.data
        self._call(gl.glBufferData, gl.GL_ELEMENT_ARRAY_BUFFER, *data, gl.GL_STATIC_DRAW)
        return buffer

    def create_texture(self, size: Size, format: str) -> Texture:
        return Texture(size, format, self._generate(self._gl.glGenTextures))

    def delete(self, thing: Program | Buffer | Texture | Framebuffer) -> None:
        gl = self._gl
        if isinstance(thing, Program):
            self._call(gl.glDeleteProgram, thing.native)
        else:
            delete = {
                Buffer: gl.glDeleteBuffers,
                Texture: gl.glDeleteTextures,
                Framebuffer: gl.glDeleteFramebuffers,
            }
            self._call(delete[type(thing)], 1, c_uint(thing.native))

    def set_uniform(self, program: Program, name: str, value: Uniform) -> None:
        self._states += 1
        if isinstance(value, int):
            self._gl.glUniform1i(program.uniforms[name][0], value)
        else:
            self._set_floats[len(value)](program.uniforms[name][0], *value)  # type: ignore[misc]

    def fill_buffer(self, buffer: Buffer, data: Data) -> None:
        size, pointer = buffer.locate(data)
        self._bytes += size
        self._others += 1
        self._gl.glBufferData(self._gl.GL_ARRAY_BUFFER, size, pointer, self._gl.GL_DYNAMIC_DRAW)

    def patch_buffer(self, buffer: Buffer, offset: int, data: Array) -> None:
        self._bytes += data.nbytes
        self._others += 1
        self._gl.glBufferSubData(self._gl.GL_ARRAY_BUFFER, offset, data.nbytes, data.ctypes.data)

    def point_attribute(self, attribute: Attribute) -> None:
        location, _, _, size, stride, offset, _ = attribute
        self._states += 1
        self._gl.glVertexAttribPointer(location, size, self._gl.GL_FLOAT, False, stride, offset)

    def fill_texture(self, texture: Texture, data: Array | None) -> None:
        gl, flat = self._gl, self._gl.GL_TEXTURE_2D
        self._bytes += 0 if data is None else data.nbytes
        self._texture_uploads += 1
        if data is not None and texture.format != "RGBA":
            gl.glCompressedTexImage2D(
                flat, 0, COMPRESSED_FORMATS[texture.format], *texture.size, 0, data.nbytes, data
            )
        else:
            gl.glTexImage2D(flat, 0, gl.GL_RGBA, *texture.size, 0, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, data)
        self._finish_texture()

    def patch_texture(self, texture: Texture, left: int, top: int, pixels: Pixels) -> None:
        gl, (height, width) = self._gl, pixels.shape[:2]
        self._bytes += pixels.nbytes
        self._texture_uploads += 1
        gl.glTexSubImage2D(
            gl.GL_TEXTURE_2D, 0, left, top, width, height, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, pixels
        )

    def bind_framebuffer(self, framebuffer: Framebuffer | None) -> None:
        if self.capabilities.framebuffers:
            self._states += 1
            self._gl.glBindFramebuffer(self._gl.GL_FRAMEBUFFER, framebuffer.native if framebuffer else 0)

    def set_viewport(self, viewport: Rectangle) -> None:
        self._states += 1
        self._gl.glViewport(*viewport)

    def set_scissor(self, rectangle: Rectangle) -> None:
        self._states += 1
        self._gl.glScissor(*rectangle)

    def draw(self, first_quad: int, quads: int) -> None:
        gl = self._gl
        self._draws += 1
        gl.glDrawElements(gl.GL_TRIANGLES, 6 * quads, gl.GL_UNSIGNED_SHORT, 12 * first_quad)

    def draw_instances(self, count: int) -> None:
        self._draws += 1
        self._instanced(self._gl.GL_TRIANGLES, 6, self._gl.GL_UNSIGNED_SHORT, None, count)

    def read(self, rectangle: Rectangle) -> Pixels:
        pixels = np.zeros((rectangle[3], rectangle[2], 4), np.uint8)
        self._call(self._gl.glReadPixels, *rectangle, self._gl.GL_RGBA, self._gl.GL_UNSIGNED_BYTE, pixels)
        return pixels

    def _new_framebuffer(self) -> int:
        return self._generate(self._gl.glGenFramebuffers)

    def _attach(self, program: Program, stage: str, kind: int, source: str) -> None:
        gl = self._gl
        shader, text = self._call(gl.glCreateShader, kind), ctypes.create_string_buffer(source.encode())
        texts = ctypes.pointer(ctypes.cast(text, ctypes.POINTER(ctypes.c_char)))
        try:
            self._call(gl.glShaderSource, shader, 1, texts, None)
            self._call(gl.glCompileShader, shader)
            if not self._query(gl.glGetShaderiv, shader, gl.GL_COMPILE_STATUS):
                raise CompileError(stage, self._log(gl.glGetShaderInfoLog, shader))
            self._call(gl.glAttachShader, program.native, shader)
        finally:
            self._call(gl.glDeleteShader, shader)

    def _function(self, name: str, *arguments: Any) -> Any:
        return bare_function(name, *arguments, library=self._library)

    def _query(self, function: Any, *arguments: Any) -> int:
        answer = c_int()
        self._call(function, *arguments, answer)
        return answer.value

    def _generate(self, function: Any) -> int:
        name = c_uint()
        self._call(function, 1, name)
        return name.value

    def _log(self, function: Any, name: int) -> str:
        text = ctypes.create_string_buffer(8192)
        self._call(function, name, len(text), None, text)
        return text.value.decode(errors="replace")
