"""Records what the game really plays, through OpenAL Soft's wave writer."""

import time

import numpy as np

from pvz.game.audio.layers import RATE

# Floating-point samples with no limiter, so that a mix which would clip shows as more than 1.
CONFIG = """[general]
frequency = {rate}
channels = stereo
sample-type = float32
output-limiter = false
[wave]
file = {file}
"""


class Recording:
    """Make it before the `Audio` that it is to record."""

    def __init__(self, folder, monkeypatch):
        self._file = folder / "mix.wav"
        (folder / "alsoft.conf").write_text(CONFIG.format(rate=RATE, file=self._file))
        monkeypatch.setenv("ALSOFT_CONF", str(folder / "alsoft.conf"))
        monkeypatch.setenv("ALSOFT_DRIVERS", "wave")

    def frames(self):
        data = self._file.read_bytes() if self._file.exists() else b""
        samples = data.partition(b"data")[2][4:]
        return np.frombuffer(samples, "<f4", len(samples) // 8 * 2).reshape(-1, 2)

    def take(self, seconds, meanwhile=lambda: None):
        """The next stretch of the mix, timed by the device."""
        start = len(self.frames())
        end = start + round(seconds * RATE)
        self._wait(lambda: len(self.frames()) >= end, meanwhile)
        return self.frames()[start:end]

    def wait_for(self, condition, meanwhile=lambda: None):
        """Until the latest fifth of a second meets a condition."""
        self._wait(lambda: len(last := self.frames()[-RATE // 5 :]) and condition(last), meanwhile)

    def _wait(self, done, meanwhile):
        deadline = time.monotonic() + 30
        while not done():
            assert time.monotonic() < deadline, "the mix never became what was expected"
            meanwhile()
            time.sleep(0.016)


def rms(wave):
    return float(np.sqrt(np.mean(np.square(wave, dtype=float))))


def strongest_hz(wave):
    size = max(len(wave), 2**17)
    return np.abs(np.fft.rfft(wave * np.hanning(len(wave)), size)).argmax() * RATE / size
