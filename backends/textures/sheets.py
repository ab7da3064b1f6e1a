"""A texture that images are written into, plain or compressed."""

import importlib.util
from typing import Any

import numpy as np

from pvz.backends.gl.state import GLState
from pvz.core.cells import Array, Pixels, Size
from pvz.core.errors import warn

_BGRA = [2, 1, 0, 3]  # the order that ETC2's encoder takes, and that both decoders give


class Sheet:
    alignment = 1  # positions and sizes must be multiples of this
    bytes_a_pixel = 4

    def __init__(self, state: GLState, size: Size) -> None:
        self._state = state
        self.texture = state.new_texture(size)

    def write(self, left: int, top: int, pixels: Pixels) -> float:
        """Store premultiplied pixels, and return the sum of the squared errors in doing so."""
        self._state.patch_texture(self.texture, left, top, pixels)
        return 0

    def flush(self) -> None:
        """Finish any upload that `write` put off."""


class CompressedSheet(Sheet):
    """ETC2, or ETC1 with a second texture for alpha. ETC1 has no partial upload, so blocks stay here."""

    alignment = 4
    bytes_a_pixel = 1

    def __init__(self, state: GLState, size: Size) -> None:
        self._state = state
        format = state.device.capabilities.compression
        assert format
        planes, block_bytes = (1, 16) if format == "ETC2" else (2, 8)
        self._blocks = np.zeros((planes, size[1] // 4, size[0] // 4, block_bytes), np.uint8)
        self._stale = False
        self.texture = state.new_texture(size, self._blocks[0], format)
        if planes == 2:
            self.texture.alpha = state.new_texture(size, self._blocks[1], format)

    def write(self, left: int, top: int, pixels: Pixels) -> float:
        height, width = pixels.shape[:2]
        blocks, decoded = (_etc2 if self.texture.format == "ETC2" else _etc1)(pixels)
        place = self._blocks[:, top // 4 : (top + height) // 4, left // 4 : (left + width) // 4]
        place[:] = np.frombuffer(blocks, np.uint8).reshape(place.shape)
        self._stale = True
        decoded[..., :3] = np.minimum(decoded[..., :3], decoded[..., 3:])  # as the shader does
        return float(np.square(decoded.astype(np.float32) - pixels).sum())

    def flush(self) -> None:
        if self._stale:
            self._stale = False
            self._state.fill_texture(self.texture, self._blocks[0])
            if self.texture.alpha:
                self._state.fill_texture(self.texture.alpha, self._blocks[1])


def sheet_class(state: GLState, compress: bool) -> type[Sheet]:
    if compress and not state.device.capabilities.compression:
        warn("the driver has neither ETC2 nor ETC1; textures stay RGBA")
    elif compress and not all(map(importlib.util.find_spec, ("etcpak", "texture2ddecoder"))):
        warn("compression needs `pip install etcpak texture2ddecoder`; textures stay RGBA")
    elif compress:
        return CompressedSheet
    return Sheet


def _etc2(pixels: Pixels) -> tuple[bytes, Array]:
    import etcpak
    import texture2ddecoder

    blocks = etcpak.compress_etc2_rgba(pixels[..., _BGRA].tobytes(), *pixels.shape[1::-1])
    return blocks, _decoded(texture2ddecoder.decode_etc2a8, blocks, pixels)


def _etc1(pixels: Pixels) -> tuple[bytes, Array]:
    import etcpak
    import texture2ddecoder

    planes = pixels, pixels[..., [3, 3, 3, 3]]
    colour, alpha = (etcpak.compress_etc1_rgb(plane.tobytes(), *pixels.shape[1::-1]) for plane in planes)
    decoded = _decoded(texture2ddecoder.decode_etc1, colour, pixels)
    decoded[..., 3] = _decoded(texture2ddecoder.decode_etc1, alpha, pixels)[..., 1]
    return colour + alpha, decoded


def _decoded(decompress: Any, blocks: bytes, like: Pixels) -> Array:
    """Not by etcpak's own decoders, which crash the process."""
    return np.frombuffer(decompress(blocks, *like.shape[1::-1]), np.uint8).reshape(like.shape)[..., _BGRA]
