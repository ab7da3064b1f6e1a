"""Samples in memory, and how loud they get."""

from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from pvz.core.errors import PvzError
from pvz.core.sound.output import Samples

FULL_SCALE = 32_767
LOWEST_RATE, HIGHEST_RATE = 1_000, 384_000
BLOCK = 512  # frames that share one peak


class Clip:
    """A sound or a piece of music. `samples` are int16, or floats from -1 to 1: `(n,)`, or `(n, 2)`."""

    def __init__(self, samples: ArrayLike, rate: int = 44_100) -> None:
        if not (isinstance(rate, int | np.integer) and LOWEST_RATE <= rate <= HIGHEST_RATE):
            raise PvzError(f"a clip's rate must be whole, from {LOWEST_RATE} to {HIGHEST_RATE}, not {rate!r}")
        self.samples = _as_samples(samples)  # int16, shaped (frames, channels)
        self.rate = int(rate)  # frames a second

    @property
    def seconds(self) -> float:
        """How long it lasts."""
        return len(self.samples) / self.rate

    def _peak_from(self, seconds: float) -> float:
        """The highest sample from that moment on, as a share of full scale."""
        block = int(seconds * self.rate / BLOCK)
        return self._peaks[block] if block < len(self._peaks) else 0

    @cached_property
    def _peaks(self) -> list[float]:
        flat = self.samples.ravel()
        starts = np.arange(0, len(flat), BLOCK * self.samples.shape[1])
        high, low = np.maximum.reduceat(flat, starts), np.minimum.reduceat(flat, starts)
        peaks = np.maximum(high / FULL_SCALE, low / -FULL_SCALE)
        return list(np.maximum.accumulate(peaks[::-1])[::-1].tolist())

    @cached_property
    def _density(self) -> float:
        """The root mean square of its loudest tenth of a second, over its peak: 0.7 for a steady tone."""
        window = self.rate // 10
        stride = 1 if self.seconds < 5 else 13  # a few samples tell enough of a long clip
        squares = np.square(self.samples[::stride], dtype=np.float32).ravel()
        count = window // stride * self.samples.shape[1]
        power = np.add.reduceat(squares, np.arange(0, len(squares), count)).max() / count
        return float(np.sqrt(power)) / max(self._peak_from(0) * FULL_SCALE, 1)


def _as_samples(samples: ArrayLike) -> Samples:
    wanted = "a clip's samples must be int16, or floats from -1 to 1, shaped (n,) or (n, 2)"
    try:
        array = np.asarray(samples)
    except ValueError:
        raise PvzError(f"{wanted}; these rows differ in length") from None
    if not array.size or array.ndim == 0 or array.shape[1:] not in ((), (1,), (2,)):
        raise PvzError(f"{wanted}, not {array.shape}")
    if array.dtype.kind == "f":
        if not (peak := np.abs(array).max()) <= 1:
            raise PvzError(f"{wanted}; these reach {peak:g}")
        array = np.rint(array.astype(np.float32) * FULL_SCALE).astype(np.int16)
    elif array.dtype != np.int16:
        raise PvzError(f"{wanted}, not {array.dtype}")
    return np.ascontiguousarray(array.reshape(len(array), -1))
