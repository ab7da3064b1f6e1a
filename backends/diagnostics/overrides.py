"""Devices that each take away one kind of work, so that the time saved shows what that work cost."""

import re
from typing import Any

import numpy as np

from pvz.backends.diagnostics.tap import Tap
from pvz.backends.gl.device import Buffer, Device, Framebuffer, Program, Rectangle, Texture, Uniform
from pvz.core.backend import FrameStats
from pvz.core.cells import Array, Pixels, Size

_CHECKER = np.array([[(110, 40, 110, 160), (40, 110, 110, 160)]] * 2, np.uint8)
_CHECKER[1] = _CHECKER[0, ::-1]
_WIDTHS = {"float": 1, "vec2": 2, "vec3": 3, "vec4": 4}


def _nothing(*_: object) -> None:
    pass


class NullDriver(Tap):
    """Claims the real device's capabilities, and never calls it."""

    user: object = None

    def __getattr__(self, name: str) -> Any:
        found = getattr(self._device, name)
        vars(self)[name] = _nothing if callable(found) else found
        return vars(self)[name]

    def take_stats(self) -> FrameStats:
        return FrameStats()

    def create_program(self, vertex: str, fragment: str, locations: dict[str, int]) -> Program:
        """With the uniforms that a driver would find, so that the backend does the same work."""
        text = re.sub(r"//.*|/\*[\s\S]*?\*/", "", vertex + fragment)
        uniforms: dict[str, int | None] = dict.fromkeys(re.findall(r"\bpvz_(?:page|alpha)\d", text))
        for kind, names in re.findall(r"\buniform\s+(?:\w+p\s+)?(float|vec[234])\s+([^;]+);", text):
            uniforms |= {name.strip(): _WIDTHS[kind] for name in names.split(",")}
        return Program(None, uniforms)

    def uniform_width(self, program: Program, name: str) -> Any:
        return program.uniforms[name]

    def create_buffer(self) -> Buffer:
        return Buffer(None)

    def create_indices(self, indices: Array) -> Buffer:
        return Buffer(None)

    def create_texture(self, size: Size, format: str) -> Texture:
        return Texture(size, format)

    def create_framebuffer(self, texture: Texture) -> Framebuffer:
        return Framebuffer(texture, None)

    def read(self, rectangle: Rectangle) -> Pixels:
        return np.zeros((rectangle[3], rectangle[2], 4), np.uint8)


class NoDraws(Tap):
    draw = draw_instances = clear = staticmethod(_nothing)


class TinyScissor(Tap):
    def reset(self) -> None:
        self._device.reset()
        self._device.set_scissor((0, 0, 1, 1))

    def enable_scissor(self, enabled: bool) -> None:
        self._device.enable_scissor(True)

    def set_scissor(self, rectangle: Rectangle) -> None:
        self._device.set_scissor((0, 0, 1, 1))


class TinyTextures(Tap):
    """Textures keep their sizes to the backend, so its coordinates and its choices stay the same."""

    def create_texture(self, size: Size, format: str) -> Texture:
        return Texture(size, format, self._device.create_texture((2, 2), "RGBA").native)

    def fill_texture(self, texture: Texture, data: Array | None) -> None:
        self._device.fill_texture(Texture((2, 2), "RGBA", texture.native), _CHECKER)

    def patch_texture(self, texture: Texture, left: int, top: int, pixels: Pixels) -> None:
        self._device.patch_texture(texture, 0, 0, _CHECKER)

    def create_framebuffer(self, texture: Texture) -> Framebuffer:
        """What is drawn to needs its whole size. The texture is new, and so still bound."""
        device = self._device
        device.delete(texture)
        texture.native = device.create_texture(texture.size, texture.format).native
        device.bind_texture(texture)
        device.fill_texture(texture, None)
        device.set_filter(texture, False)
        return device.create_framebuffer(texture)


class FlatShader(Tap):
    def create_program(self, vertex: str, fragment: str, locations: dict[str, int]) -> Program:
        """It claims the true program's uniforms, so that the backend still binds its textures."""
        true = self._device.create_program(vertex, fragment, locations)
        widths = {name: _Unused(self._device.uniform_width(true, name)) for name in true.uniforms}
        self._device.delete(true)
        head, _, _ = fragment.rpartition("void main()")
        flat = head + "void main() { pvz_output = vec4(0.25, 0.05, 0.2, 0.3); }\n"
        program = self._device.create_program(vertex, flat, locations)
        program.uniforms = widths | program.uniforms
        return program

    def uniform_width(self, program: Program, name: str) -> int | None:
        uniform = program.uniforms[name]
        return uniform.width if isinstance(uniform, _Unused) else self._device.uniform_width(program, name)

    def set_uniform(self, program: Program, name: str, value: Uniform) -> None:
        if not isinstance(program.uniforms[name], _Unused):
            self._device.set_uniform(program, name, value)


class _Unused:
    def __init__(self, width: int | None) -> None:
        self.width = width


_TAPS = {
    "null": NullDriver,
    "no_draws": NoDraws,
    "scissor": TinyScissor,
    "textures": TinyTextures,
    "shader": FlatShader,
}


def overridden(device: Device, overrides: frozenset[str]) -> Device:
    for name, tap in _TAPS.items():
        if name in overrides:
            device = tap(device).as_device()
    return device
