"""Samples played through pyglet. Only the speaker process imports this."""

from typing import Any

import numpy as np
import pyglet

from pvz.game.audio.layers import RATE
from pvz.game.audio.store import Samples

# Without this, importing pyglet.media opens a window.
pyglet.options.shadow_window = False

from pyglet.media import Player, StreamingSource, get_audio_driver  # noqa: E402
from pyglet.media.codecs import AudioData, AudioFormat  # noqa: E402

FRAME_BYTES = 4


def has_device() -> bool:
    return type(get_audio_driver()).__name__ != "SilentDriver"


class _Endless(StreamingSource):  # type: ignore[misc]
    """Loops, or goes on with silence. pyglet's own looping needs its event loop, and leaves a gap."""

    def __init__(self, frames: Samples, loops: bool) -> None:
        self.audio_format = AudioFormat(channels=2, sample_size=16, sample_rate=RATE)
        self._frames = frames
        self._loops = loops
        self._cursor = 0

    def is_precise(self) -> bool:
        return True

    def seek(self, timestamp: float) -> None:
        self._cursor = round(timestamp * RATE)

    def get_audio_data(self, num_bytes: int, compensation_time: float = 0) -> Any:
        start, count = self._cursor, int(num_bytes) // FRAME_BYTES
        self._cursor += count
        if self._loops:
            data = self._frames.take(np.arange(start, start + count) % len(self._frames), axis=0).tobytes()
        else:
            data = self._frames[start : start + count].tobytes().ljust(count * FRAME_BYTES, b"\0")
        return AudioData(data, len(data))


class _FreeRunning(Player):  # type: ignore[misc]
    """pyglet drops or repeats samples, with a click, to keep to `time`. So that is the device's own."""

    @property
    def time(self) -> float:
        return float(self._audio_player.get_time() or 0) if self._audio_player else 0

    def delete(self) -> None:
        if self._audio_player:
            # The OpenAL driver takes its buffers back on a seek, but leaks them on a bare delete.
            self.pause()
            self.seek(0)
        super().delete()


def open_player(frames: Samples, loops: bool) -> Any:
    """A pyglet player for stereo frames, not yet playing."""
    player = _FreeRunning()
    player.queue(_Endless(frames, loops))
    return player
