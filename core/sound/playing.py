"""One playing of a clip: where it has got to, and its fade."""

import math

import numpy as np

from pvz.core.arguments import flag, number
from pvz.core.errors import PvzError
from pvz.core.sound.clip import Clip
from pvz.core.sound.headroom import STEADY_DENSITY, TOGETHER_SECONDS, Load
from pvz.core.sound.output import Channel, Samples, SoundOutput

# How far behind the clock a device's mixing may be.
LAG_SECONDS = 0.05
# A channel is stopped only this long after it fell silent, so that it neither clicks nor loses its end.
SETTLE_SECONDS = 0.2


def in_range(name: str, value: float, low: float, high: float) -> float:
    if not low <= (value := number(name, value)) <= high:
        raise PvzError(f"{name} must be a number from {low:g} to {high:g}, not {value!r}")
    return value


def pan_gains(pan: float) -> tuple[float, float]:
    """Left and right, neither above 1."""
    return min(1 - pan, 1), min(1 + pan, 1)


class Playing:
    """What `Mixer.play` returns. A change is heard from the mixer's next `update`."""

    def __init__(
        self, clip: Clip, *, volume: float, pan: float, speed: float, loop: bool, music: bool, fade: float
    ) -> None:
        if not isinstance(clip, Clip):
            raise PvzError(f"only a Clip can be played, not {clip!r}; load_sound(path) gives one")
        self._clip, self.volume = clip, volume
        self._pan, self._speed = in_range("pan", pan, -1, 1), in_range("speed", speed, 1 / 8, 8)
        self._loop, self._music = flag("loop", loop), music
        self._fade_seconds = in_range("fade", fade, 0, math.inf)
        self._fade = 0.0 if fade else 1.0
        self._stopped = False
        self._position = 0.0  # seconds into the clip
        self._channel: Channel | None = None
        self._gain = 0.0  # the channel's
        self._started = self._heard_at = 0.0
        self._waiting_since: float | None = None

    @property
    def volume(self) -> float:
        """From 0 to 1. It can be set."""
        return self._volume

    @volume.setter
    def volume(self, volume: float) -> None:
        self._volume = in_range("volume", volume, 0, 1)

    @property
    def done(self) -> bool:
        """Whether it was stopped, or has reached its end."""
        return self._stopped or (not self._loop and self._position >= self._clip.seconds)

    def stop(self, fade: float = 0) -> None:
        """End it, over `fade` seconds."""
        self._stopped, self._fade_seconds = True, in_range("fade", fade, 0, math.inf)

    def _move_fade(self, elapsed: float, held: bool) -> None:
        most = elapsed / self._fade_seconds if self._fade_seconds else 1
        self._fade = max(self._fade - most, 0) if held or self._stopped else min(self._fade + most, 1)

    def _is_changing(self, held: bool) -> bool:
        return self._fade != (0 if held or self._stopped else 1)

    def _peak(self) -> float:
        """The highest that it will get from now on, at its own volume."""
        # Steady sounds add up in full, so each counts for as long as a stalled device could still play it.
        lag = SETTLE_SECONDS if self._clip._density > STEADY_DENSITY else LAG_SECONDS
        heard = 0 if self._loop else max(self._position - lag * self._speed, 0)
        return self._clip._peak_from(heard) * self._volume * self._fade

    def _load(self, volume: float, now: float) -> Load:
        return Load(self._started if self._channel else now, self._peak() * volume, self._clip._density)

    def _waits(self, now: float) -> bool:
        """Hold back a new effect for one block of the device's, while the others make room."""
        if self._waiting_since is None:
            if self._channel or self._music or self._heard_at:
                return False
            self._waiting_since = now
        if waits := not self._channel and now - self._waiting_since < TOGETHER_SECONDS:
            self._position = 0.0
        return waits

    def _sound(self, output: SoundOutput, gain: float, now: float) -> None:
        """Be heard at this gain. A channel is held only while it is needed."""
        if not self._loop and self._position >= self._clip.seconds + SETTLE_SECONDS * self._speed:
            self._release()
        if self._channel is None:
            if gain and not self.done:
                first = int(self._position * self._clip.rate) % len(self._clip.samples)
                rate = self._clip.rate * self._speed
                self._channel = output.start(self._frames(), rate, gain=gain, loop=self._loop, first=first)
                self._started = now
        elif gain != self._gain:
            self._channel.set_gain(gain)
        if gain or self._gain:
            self._heard_at = now
        elif now - self._heard_at > SETTLE_SECONDS:
            self._release()
        self._gain = gain

    def _release(self) -> None:
        if self._channel:
            self._channel.stop()
            self._channel = None

    def _frames(self) -> Samples:
        samples = self._clip.samples
        if samples.shape[1] == 2 and not self._pan:
            return samples
        frames = np.empty((len(samples), 2), np.int16)
        for side, gain in enumerate(pan_gains(self._pan)):
            frames[:, side] = samples[:, side % samples.shape[1]] * np.float32(gain)
        return frames
