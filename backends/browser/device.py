"""The device for WebGL 1 and 2. Every GL call is counted on the line before it."""

from typing import Any

import numpy as np
from pyodide.ffi import jsnull

from pvz.backends.browser.heap import in_heap
from pvz.backends.gl.capabilities import Capabilities
from pvz.backends.gl.device import (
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
from pvz.core.cells import Array, Pixels, Size


class WebGLCapabilities(Capabilities):
    @property
    def compression(self) -> None:
        """WebGL 2 leaves ETC2 out of ES 3.0, and no encoder runs in a browser."""
        return None


class _Names:
    """A context's methods and constants, each looked up once: that takes longer than a call.

    Each also answers to its name in C: `glClear` is `clear`, and `GL_BLEND` is `BLEND`.
    """

    def __init__(self, context: Any) -> None:
        self._context = context

    def __getattr__(self, name: str) -> Any:
        own = name[2].lower() + name[3:] if name.startswith("gl") else name.removeprefix("GL_")
        found = vars(self)[name] = getattr(self._context, own)
        return found


class WebGLDevice(DirectDevice):
    """`webgl` is from page/webgl.js. A context can be lost at any call, and then fails in silence."""

    glsl = "100"
    _NOTHING = jsnull

    def __init__(self, webgl: Any) -> None:
        super().__init__()
        self._web, self._gl = _Names(webgl), _Names(webgl.gl)
        gl, self._divisor = self._gl, webgl.setDivisor
        vendor, renderer, version, *extensions = webgl.describe()
        limits = gl.MAX_TEXTURE_SIZE, gl.MAX_TEXTURE_IMAGE_UNITS, gl.MAX_VERTEX_ATTRIBS, gl.SUBPIXEL_BITS
        self.capabilities = WebGLCapabilities(
            vendor, renderer, version, frozenset(extensions), *map(gl.getParameter, limits)
        )
        self._framebuffer: Framebuffer | None = None
        self._set_floats: Any = (None, gl.uniform1f, gl.uniform2f, gl.uniform3f, gl.uniform4f)
        self._float_widths = {gl.FLOAT: 1, gl.FLOAT_VEC2: 2, gl.FLOAT_VEC3: 3, gl.FLOAT_VEC4: 4}

    def create_program(self, vertex: str, fragment: str, locations: dict[str, int]) -> Program:
        gl = self._gl
        program = Program(self._call(gl.createProgram))
        try:
            self._attach(program, "vertex", gl.VERTEX_SHADER, vertex)
            self._attach(program, "fragment", gl.FRAGMENT_SHADER, fragment)
            for name, location in locations.items():
                self._call(gl.bindAttribLocation, program.native, location, name)
            self._call(gl.linkProgram, program.native)
            if self._failed(self._call(gl.getProgramParameter, program.native, gl.LINK_STATUS)):
                raise CompileError("link", gl.getProgramInfoLog(program.native))
        except CompileError:
            self.delete(program)
            raise
        for index in range(self._call(gl.getProgramParameter, program.native, gl.ACTIVE_UNIFORMS) or 0):
            if uniform := self._call(gl.getActiveUniform, program.native, index):
                location = self._call(gl.getUniformLocation, program.native, uniform.name)
                program.uniforms[uniform.name] = location, self._float_widths.get(uniform.type)
        return program

    def create_buffer(self) -> Buffer:
        return Buffer(self._call(self._gl.createBuffer))

    def create_indices(self, indices: Array) -> Buffer:
        gl, buffer = self._gl, self.create_buffer()
        self.bind_indices(buffer)
        self._bytes += indices.nbytes
        self._call(self._web.fillBuffer, gl.ELEMENT_ARRAY_BUFFER, *in_heap(indices), gl.STATIC_DRAW)
        return buffer

    def create_texture(self, size: Size, format: str) -> Texture:
        return Texture(size, format, self._call(self._gl.createTexture))

    def delete(self, thing: Program | Buffer | Texture | Framebuffer) -> None:
        self._call(getattr(self._gl, f"delete{type(thing).__name__}"), thing.native)

    def set_uniform(self, program: Program, name: str, value: Uniform) -> None:
        self._states += 1
        location, _ = program.uniforms.get(name, (jsnull, None))
        if isinstance(value, int):
            self._gl.uniform1i(location, value)
        else:
            self._set_floats[len(value)](location, *map(float, value))

    def fill_buffer(self, buffer: Buffer, data: Data) -> None:
        address, length = in_heap(data)
        self._bytes += length
        self._others += 1
        self._web.fillBuffer(self._gl.ARRAY_BUFFER, address, length, self._gl.DYNAMIC_DRAW)

    def patch_buffer(self, buffer: Buffer, offset: int, data: Array) -> None:
        self._bytes += data.nbytes
        self._others += 1
        self._web.patchBuffer(int(offset), *in_heap(data))

    def point_attribute(self, attribute: Attribute) -> None:
        location, _, _, size, stride, offset, _ = attribute
        self._states += 1
        self._gl.vertexAttribPointer(location, size, self._gl.FLOAT, False, stride, int(offset))

    def fill_texture(self, texture: Texture, data: Array | None) -> None:
        pixels = None if data is None else np.ascontiguousarray(data)
        self._bytes += 0 if pixels is None else pixels.nbytes
        self._texture_uploads += 1
        self._web.fillTexture(*map(int, texture.size), *(() if pixels is None else in_heap(pixels)))
        self._finish_texture()

    def patch_texture(self, texture: Texture, left: int, top: int, pixels: Pixels) -> None:
        pixels, (height, width) = np.ascontiguousarray(pixels), pixels.shape[:2]
        self._bytes += pixels.nbytes
        self._texture_uploads += 1
        self._web.patchTexture(int(left), int(top), width, height, *in_heap(pixels))

    def bind_framebuffer(self, framebuffer: Framebuffer | None) -> None:
        self._states += 1
        self._framebuffer = framebuffer
        self._gl.bindFramebuffer(self._gl.FRAMEBUFFER, framebuffer.native if framebuffer else jsnull)

    def set_viewport(self, viewport: Rectangle) -> None:
        self._states += 1
        self._gl.viewport(*map(int, viewport))

    def set_scissor(self, rectangle: Rectangle) -> None:
        self._states += 1
        self._gl.scissor(*map(int, rectangle))

    def draw(self, first_quad: int, quads: int) -> None:
        gl = self._gl
        self._draws += 1
        gl.drawElements(gl.TRIANGLES, 6 * int(quads), gl.UNSIGNED_SHORT, 12 * int(first_quad))

    def draw_instances(self, count: int) -> None:
        self._draws += 1
        self._web.drawInstances(int(count))

    def read(self, rectangle: Rectangle) -> Pixels:
        pixels = np.zeros((rectangle[3], rectangle[2], 4), np.uint8)
        if self._framebuffer and not self._gl.isFramebuffer(self._framebuffer.native):
            return pixels  # it went with a lost context, and the screen would be read in its place
        self._call(self._web.read, *map(int, rectangle), *in_heap(pixels))
        return pixels

    def _new_framebuffer(self) -> Any:
        return self._call(self._gl.createFramebuffer)

    def _attach(self, program: Program, stage: str, kind: int, source: str) -> None:
        gl = self._gl
        if not (shader := self._call(gl.createShader, kind)):
            return
        try:
            self._call(gl.shaderSource, shader, source)
            self._call(gl.compileShader, shader)
            if self._failed(self._call(gl.getShaderParameter, shader, gl.COMPILE_STATUS)):
                raise CompileError(stage, gl.getShaderInfoLog(shader))
            self._call(gl.attachShader, program.native, shader)
        finally:
            self._call(gl.deleteShader, shader)

    def _failed(self, success: object) -> bool:
        return not (success or self._gl.isContextLost())
