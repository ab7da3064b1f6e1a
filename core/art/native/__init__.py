"""The rasteriser of a platform that brings none: Pillow and resvg, which only this package imports."""

import io

import numpy as np
import resvg_py
from PIL import Image

from pvz.core.art.native import decoding, system_fonts
from pvz.core.art.rasteriser import FONT, FONT_FAMILY, Rasteriser
from pvz.core.cells import Pixels


class NativeRasteriser(Rasteriser):
    version = resvg_py.__version__
    decode = staticmethod(decoding.decode)
    installed_fonts = staticmethod(system_fonts.candidates)

    def svg(self, text: str, lettered: bool) -> Pixels:
        # resvg draws nothing for a font that it lacks, after trying the serif family.
        try:
            png = resvg_py.svg_to_bytes(
                svg_string=text,
                dpi=96,
                skip_system_fonts=not lettered,
                font_files=[FONT] if lettered else None,
                serif_family=FONT_FAMILY,
            )
        except (Exception, KeyboardInterrupt):
            raise
        except BaseException as panic:  # Rust's, whose class cannot be imported
            raise ValueError(f"resvg fails on it ({panic})") from None
        return np.array(Image.open(io.BytesIO(png)).convert("RGBA"))

    def png(self, pixels: Pixels) -> bytes:
        stream = io.BytesIO()
        Image.fromarray(pixels).save(stream, "PNG", compress_level=1)
        return stream.getvalue()
