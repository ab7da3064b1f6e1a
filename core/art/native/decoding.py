"""Decodes picture files with Pillow."""

import io
import warnings

import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from pvz.core.cells import Pixels
from pvz.core.errors import PvzError
from pvz.core.image_files import MAX_PIXELS, check_size

FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP")
_PNG_DEPTH = 24  # the byte of the file that holds the bits in a sample


def decode(name: str, data: bytes) -> Pixels:
    try:
        # Pillow warns only of sizes that `check_size` refuses, and of metadata that is not used.
        with warnings.catch_warnings(action="ignore"):
            image = _open(data)
            check_size(name, *image.size)
            image.verify()  # decoding alone skips the checksums of a PNG's pixels
            image = _open(data)
            if image.format == "PNG" and image.mode in ("L", "I;16", "RGB"):
                image = _keyed(image, data)
            return np.array(ImageOps.exif_transpose(image).convert("RGBA"))
    except Image.DecompressionBombError:
        raise PvzError(f"{name} has more than the limit of {MAX_PIXELS:,} pixels") from None
    except UnidentifiedImageError:
        problem = "it is damaged, or is not PNG, JPEG, WebP, GIF, BMP or SVG"
    except (OSError, SyntaxError, ValueError, IndexError, EOFError) as error:
        problem = f"it is damaged ({error})"
    raise PvzError(f"cannot read the image {name}: {problem}; export it again")


def _open(data: bytes) -> Image.Image:
    return Image.open(io.BytesIO(data), formats=FORMATS)


def _keyed(image: Image.Image, data: bytes) -> Image.Image:
    """A PNG with no alpha channel. Pillow clips 16-bit grey, and matches a clear colour at 8 bits only."""
    depth, key = data[_PNG_DEPTH], image.info.get("transparency")
    if image.mode != "I;16" and (key is None or depth == 8):
        return image
    shown = samples = np.atleast_3d(np.asarray(image))
    if image.mode == "I;16":
        shown = (samples >> 8).astype(np.uint8)
    elif image.mode == "L":
        samples = shown // (255 // (2**depth - 1))
    else:
        # Pillow keeps the high byte of each sample; told that they are little-endian, it keeps the low.
        low = Image.open(io.BytesIO(data))
        low.tile = [tile._replace(args="RGB;16L") for tile in low.tile]
        samples = shown.astype(np.uint16) << 8 | np.asarray(low)
    pixels = np.full((*shown.shape[:2], 4), 255, np.uint8)
    pixels[..., :3] = shown
    if key is not None:
        pixels[(samples == key).all(axis=2), 3] = 0
    result = Image.fromarray(pixels)
    result.info["exif"] = image.getexif().tobytes()
    return result
