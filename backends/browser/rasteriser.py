"""Large drawings by the browser itself, and whatever cannot wait for it by resvg."""

import base64
import struct
import zlib
from collections.abc import Iterator
from typing import Any

import numpy as np
import pvz_page as page
from pyodide.ffi import JsException

from pvz.backends.browser.heap import copied
from pvz.core.art.rasteriser import Rasteriser
from pvz.core.cells import Pixels, Size
from pvz.core.errors import PvzError
from pvz.core.image_files import check_size

MOST_TURNS = 600  # a caller that never returns to the page would wait for ever
_PNG = b"\x89PNG\r\n\x1a\n"
_JPEG_FRAMES = (0xC0, 0xC1, 0xC2)


class PageRasteriser(Rasteriser):
    version = page.rasteriserVersion
    draws_parts = False  # this build of resvg loses or fails on groups that reach far outside the view

    def svg(self, text: str, lettered: bool) -> Pixels:
        try:
            return _pixels(page.drawSvg(text, lettered))
        except JsException as error:
            raise ValueError(f"resvg fails on it ({error.message})") from None

    def svg_later(self, text: str) -> Iterator[Pixels | None]:
        job = page.drawSvgLater(text)
        for _ in range(MOST_TURNS):
            if job.done:
                break
            yield None
        if job.drawn:
            yield _pixels(job.drawn)

    def decode(self, name: str, data: bytes) -> Pixels:
        try:
            kind, (width, height) = _measured(data)
            check_size(name, width, height)
            size, address = f'width="{width}" height="{height}"', base64.b64encode(data).decode()
            image = (
                f'<image {size} image-rendering="optimizeSpeed" href="data:image/{kind};base64,{address}"/>'
            )
            return self.svg(f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{image}</svg>', False)
        except (ValueError, struct.error):
            problem = "it is damaged, or is not PNG, JPEG, GIF or SVG, which are all that a browser takes"
            raise PvzError(f"cannot read the image {name}: {problem}; export it again") from None

    def png(self, pixels: Pixels) -> bytes:
        height, width, _ = pixels.shape
        rows = np.pad(pixels.reshape(height, -1), ((0, 0), (1, 0)))  # each starts with its filter, none
        chunks = (
            b"IHDR" + struct.pack(">2I5B", width, height, 8, 6, 0, 0, 0),
            b"IDAT" + zlib.compress(rows.tobytes(), 1),
            b"IEND",
        )
        return _PNG + b"".join(
            (len(chunk) - 4).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4) for chunk in chunks
        )


def _pixels(drawn: Any) -> Pixels:
    return copied(drawn.pixels, np.uint8).reshape(drawn.height, drawn.width, 4)


def _measured(data: bytes) -> tuple[str, Size]:
    """resvg passes over what it cannot decode and leaves it clear, so a file must be seen to be whole."""
    if data.startswith(_PNG):
        at, chunk = len(_PNG), b""
        while not chunk.startswith(b"IEND"):
            end = at + 8 + struct.unpack_from(">I", data, at)[0]
            chunk, at = data[at + 4 : end], end + 4
            if zlib.crc32(chunk).to_bytes(4) != data[end:at]:
                raise ValueError
        return "png", struct.unpack_from(">2I", data, 16)
    if data.startswith(b"GIF8") and data.endswith(b";"):
        return "gif", struct.unpack_from("<2H", data, 6)
    if not (data.startswith(b"\xff\xd8") and b"\xff\xd9" in data):
        raise ValueError
    at = 2
    while (segment := struct.unpack_from(">xBHx2H", data, at))[0] not in _JPEG_FRAMES:
        at += 2 + segment[1]
    return "jpeg", (segment[3], segment[2])
