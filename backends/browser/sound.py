"""Sound through Web Audio, and files that the browser has decoded."""

import hashlib
from collections.abc import Iterator
from typing import Any

import numpy as np
import pvz_page as page

from pvz.backends.browser.heap import copied, in_heap
from pvz.core import Clip, PvzError
from pvz.core.sound.output import Channel, Samples, SoundOutput


class WebAudio(SoundOutput):
    def ready(self) -> bool:
        return bool(page.soundReady())

    def start(self, frames: Samples, rate: float, *, gain: float, loop: bool, first: int) -> Channel:
        return _Channel(page.startSound(*in_heap(frames), rate, gain, loop, first))

    def prepared(self, name: str) -> Iterator[Samples | None]:
        job = page.fetchSound(name)
        while not job.done:
            yield None
        if job.samples:
            yield copied(job.samples, np.int16).reshape(*job.shape)

    def close(self) -> None:
        pass


class _Channel(Channel):
    def __init__(self, voice: Any) -> None:
        self._voice = voice

    def set_gain(self, gain: float) -> None:
        self._voice.setGain(gain)

    def stop(self) -> None:
        self._voice.stop()


def decoded(data: bytes) -> Clip:
    """A browser decodes only in the background, so the page has done a program's files before it starts."""
    sound = page.decodedSound(hashlib.sha256(data).hexdigest())
    if not sound:
        raise PvzError("this browser cannot decode it; every browser reads WAV of 16 bits")
    return Clip(copied(sound.samples, np.int16).reshape(-1, sound.channels), sound.rate)
