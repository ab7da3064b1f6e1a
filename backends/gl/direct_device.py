"""What is the same in OpenGL ES 2.0 and WebGL. Every GL call is counted on the line before it."""

from abc import abstractmethod
from typing import Any, ClassVar

from pvz.backends.gl.device import AllocationError, Buffer, Color, Device, Framebuffer, Program, Texture


class DirectDevice(Device):
    """A device that makes GL's own calls."""

    _NOTHING: ClassVar[Any]  # what is bound to unbind
    _gl: Any  # GL's functions and constants, by their names in C
    _divisor: Any  # glVertexAttribDivisor, or an extension's

    def reset(self) -> None:
        gl, calls = self._gl, list[tuple[Any, ...]]()
        if self.capabilities.version >= (3, 0):
            calls.append((gl.glBindVertexArray, self._NOTHING))
        for switch in (gl.GL_DEPTH_TEST, gl.GL_STENCIL_TEST, gl.GL_CULL_FACE, gl.GL_DITHER):
            calls.append((gl.glDisable, switch))
        calls += [(gl.glColorMask, 1, 1, 1, 1), (gl.glBlendEquation, gl.GL_FUNC_ADD)]
        calls += [(gl.glPixelStorei, name, 4) for name in (gl.GL_PACK_ALIGNMENT, gl.GL_UNPACK_ALIGNMENT)]
        for location in range(self.capabilities.vertex_attributes):
            calls.append((gl.glDisableVertexAttribArray, location))
            if self.capabilities.instancing_suffix is not None:
                calls.append((self._divisor, location, 0))
        self._states += len(calls)
        for function, *arguments in calls:
            function(*arguments)

    def create_framebuffer(self, texture: Texture) -> Framebuffer:
        gl = self._gl
        framebuffer = Framebuffer(texture, self._new_framebuffer())
        self.bind_framebuffer(framebuffer)
        attachment = gl.GL_FRAMEBUFFER, gl.GL_COLOR_ATTACHMENT0, gl.GL_TEXTURE_2D, texture.native, 0
        self._call(gl.glFramebufferTexture2D, *attachment)
        status = self._call(gl.glCheckFramebufferStatus, gl.GL_FRAMEBUFFER)
        if self._failed(status == gl.GL_FRAMEBUFFER_COMPLETE):
            self.delete(framebuffer)
            raise AllocationError(f"the framebuffer is incomplete ({status:#x})")
        return framebuffer

    def use_program(self, program: Program) -> None:
        self._states += 1
        self._gl.glUseProgram(program.native)

    def uniform_width(self, program: Program, name: str) -> int | None:
        width: int | None = program.uniforms[name][1]
        return width

    def bind_buffer(self, buffer: Buffer) -> None:
        self._states += 1
        self._gl.glBindBuffer(self._gl.GL_ARRAY_BUFFER, buffer.native)

    def bind_indices(self, buffer: Buffer) -> None:
        self._states += 1
        self._gl.glBindBuffer(self._gl.GL_ELEMENT_ARRAY_BUFFER, buffer.native)

    def enable_attribute(self, location: int, enabled: bool) -> None:
        self._states += 1
        (self._gl.glEnableVertexAttribArray if enabled else self._gl.glDisableVertexAttribArray)(location)

    def set_divisor(self, location: int, divisor: int) -> None:
        self._states += 1
        self._divisor(location, divisor)

    def select_unit(self, unit: int) -> None:
        self._states += 1
        self._gl.glActiveTexture(self._gl.GL_TEXTURE0 + unit)

    def bind_texture(self, texture: Texture) -> None:
        self._binds += 1
        self._gl.glBindTexture(self._gl.GL_TEXTURE_2D, texture.native)

    def set_filter(self, texture: Texture, nearest: bool) -> None:
        gl = self._gl
        for which in (gl.GL_TEXTURE_MIN_FILTER, gl.GL_TEXTURE_MAG_FILTER):
            self._states += 1
            gl.glTexParameteri(gl.GL_TEXTURE_2D, which, gl.GL_NEAREST if nearest else gl.GL_LINEAR)

    def enable_scissor(self, enabled: bool) -> None:
        self._states += 1
        (self._gl.glEnable if enabled else self._gl.glDisable)(self._gl.GL_SCISSOR_TEST)

    def enable_blending(self, enabled: bool) -> None:
        self._states += 1
        (self._gl.glEnable if enabled else self._gl.glDisable)(self._gl.GL_BLEND)

    def set_blend_function(self, multiply: bool) -> None:
        self._states += 1
        gl = self._gl
        gl.glBlendFunc(gl.GL_DST_COLOR if multiply else gl.GL_ONE, gl.GL_ONE_MINUS_SRC_ALPHA)

    def set_clear_color(self, color: Color) -> None:
        self._states += 1
        self._gl.glClearColor(*color)

    def clear(self) -> None:
        self._others += 1
        self._gl.glClear(self._gl.GL_COLOR_BUFFER_BIT)

    def finish(self) -> None:
        self._gl.glFinish()

    @abstractmethod
    def _new_framebuffer(self) -> Any: ...

    def _failed(self, success: object) -> bool:
        return not success

    def _finish_texture(self) -> None:
        """Check that the bound texture got its storage, and clamp it at the edges."""
        gl = self._gl
        if self._call(gl.glGetError) == gl.GL_OUT_OF_MEMORY:
            raise AllocationError("out of video memory")
        for axis in (gl.GL_TEXTURE_WRAP_S, gl.GL_TEXTURE_WRAP_T):
            self._states += 1
            gl.glTexParameteri(gl.GL_TEXTURE_2D, axis, gl.GL_CLAMP_TO_EDGE)

    def _call(self, function: Any, *arguments: Any) -> Any:
        self._others += 1
        return function(*arguments)
