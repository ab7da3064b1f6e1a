"""A texture that images are written into, plain or compressed."""

import importlib.util
from functools import cache

import numpy as np

from pvz.backends.gl.state import GLState
from pvz.core.cells import Array, Pixels, Size
from pvz.core.errors import warn

_BGRA = [2, 1, 0, 3]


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
    return _round_trip("etc2_rgba", "etc2a8", pixels[..., _encoder_order("etc2_rgba", "etc2a8")])


def _etc1(pixels: Pixels) -> tuple[bytes, Array]:
    colour, decoded = _round_trip("etc1_rgb", "etc1", pixels[..., _encoder_order("etc1_rgb", "etc1")])
    alpha, decoded_alpha = _round_trip("etc1_rgb", "etc1", pixels[..., [3, 3, 3, 3]])
    decoded[..., 3] = decoded_alpha[..., 1]
    return colour + alpha, decoded


def _round_trip(encoder: str, decoder: str, pixels: Pixels) -> tuple[bytes, Array]:
    """The blocks, and the RGBA that a GPU reads from them. etcpak's own decoders crash the process."""
    import etcpak
    import texture2ddecoder

    size = pixels.shape[1::-1]
    blocks = getattr(etcpak, f"compress_{encoder}")(pixels.tobytes(), *size)
    decoded = getattr(texture2ddecoder, f"decode_{decoder}")(blocks, *size)
    return blocks, np.frombuffer(decoded, np.uint8).reshape(pixels.shape)[..., _BGRA]


@cache
def _encoder_order(encoder: str, decoder: str) -> list[int]:
    """Some builds of etcpak take RGBA and some BGRA."""
    red = np.full((4, 4, 4), (255, 0, 0, 255), np.uint8)
    return [0, 1, 2, 3] if _round_trip(encoder, decoder, red)[1][0, 0, 0] > 128 else _BGRA
