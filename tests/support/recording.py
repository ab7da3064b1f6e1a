"""Records what is really played, through OpenAL Soft's wave writer."""

import ctypes.util
import os
import sys
import tempfile
import time
from functools import cache
from pathlib import Path

import numpy as np

RATE = 44_100
CAN_RECORD = sys.platform == "linux" and bool(ctypes.util.find_library("openal"))

# Floating-point samples with no limiter, so that a mix which would clip shows as more than 1.
CONFIG = """[general]
frequency = {rate}
channels = stereo
sample-type = float32
output-limiter = false
[wave]
file = {file}
"""


@cache
def _folder():
    """One for the process, since OpenAL reads its settings once."""
    return tempfile.TemporaryDirectory()


class Recording:
    """Make it before the first output is opened. Set `update` to what must be called on each frame."""

    def __init__(self):
        folder = Path(_folder().name)
        self.file = folder / "mix.wav"
        self.file.unlink(missing_ok=True)
        (folder / "alsoft.conf").write_text(CONFIG.format(rate=RATE, file=self.file))
        os.environ.update(ALSOFT_CONF=str(folder / "alsoft.conf"), ALSOFT_DRIVERS="wave")
        self.update = lambda: None

    def frames(self):
        """A view of the file, which is cheap however long that is."""
        if not self.file.exists() or self.file.stat().st_size < 1000:
            return np.zeros((0, 2), np.float32)
        data = np.memmap(self.file, mode="r")
        samples = data[data[:1000].tobytes().index(b"data") + 8 :]
        return np.frombuffer(samples, "<f4", len(samples) // 8 * 2).reshape(-1, 2)

    def take(self, seconds, meanwhile=lambda: None):
        """The next stretch of the mix, timed by the device."""
        start = len(self.frames())
        end = start + round(seconds * RATE)
        self.wait_until(lambda: len(self.frames()) >= end, meanwhile)
        return self.frames()[start:end].copy()

    def wait_for(self, condition, meanwhile=lambda: None):
        """Until the latest fifth of a second meets a condition."""
        self.wait_until(lambda: len(last := self.frames()[-RATE // 5 :]) and condition(last), meanwhile)

    def wait_until(self, done, meanwhile=lambda: None):
        deadline = time.monotonic() + 60
        while not done():
            assert time.monotonic() < deadline, "the mix never became what was expected"
            meanwhile()
            self.update()
            time.sleep(0.016)


def is_silent(frames):
    return not frames.any()


def rms(wave):
    return float(np.sqrt(np.mean(np.square(wave, dtype=float))))


def decibels(wave):
    return 20 * np.log10(rms(wave))


def strongest_hz(wave, rate=RATE):
    size = max(len(wave), 2**17)
    return np.abs(np.fft.rfft(wave * np.hanning(len(wave)), size)).argmax() * rate / size
