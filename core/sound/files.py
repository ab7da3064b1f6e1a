"""Reads WAV and Ogg files."""

import io
import os
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from pvz.core import arguments
from pvz.core.errors import PvzError
from pvz.core.files import read_bytes
from pvz.core.sound.clip import Clip
from pvz.core.sound.output import Samples

MAX_FILE_BYTES = 256 * 2**20
MAX_SAMPLES = 2**27  # 23 minutes of stereo at 48 kHz
BLOCK = 2**16

decoder: Callable[[bytes], Clip] | None = None  # the platform's, in place of libsndfile


def load_sound(path: str | os.PathLike[str]) -> Clip:
    """A mono or stereo file, decoded whole. Its content decides the format, not its name."""
    path = arguments.path("path", path)
    data = read_bytes(path, MAX_FILE_BYTES)
    try:
        return (decoder or _decode)(data)
    except ValueError as error:
        raise PvzError(f"cannot read {path} as WAV or Ogg: {error}") from None
    except PvzError as error:
        raise PvzError(f"cannot use {path}: {error}") from None


def _decode(data: bytes) -> Clip:
    import soundfile  # only programs with sound files pay for loading it

    try:
        with soundfile.SoundFile(io.BytesIO(data)) as file:
            if file.channels > 2:
                raise PvzError(f"it has {file.channels} channels; save it as mono or stereo")
            blocks, count = [], 0
            while len(block := file.read(BLOCK, "float32")):
                count += block.size
                if count > MAX_SAMPLES:
                    raise PvzError(f"it is longer than the limit of {MAX_SAMPLES:,} samples")
                blocks.append(_to_samples(block))
            if not blocks:
                raise PvzError("it holds no sound")
            return Clip(np.concatenate(blocks), file.samplerate)
    except soundfile.LibsndfileError as error:
        raise ValueError(error.error_string) from None


def _to_samples(block: NDArray[np.float32]) -> Samples:
    """A loud Ogg file passes 1, where libsndfile's own conversion would wrap round."""
    samples: Samples = np.rint(np.nan_to_num(block).clip(-1, 1 - 2**-15) * 2**15).astype(np.int16)
    return samples
