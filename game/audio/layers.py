"""What sounds are made of: tones, bands of noise and voices, each of which renders itself."""

from __future__ import annotations

from collections.abc import Generator
from dataclasses import dataclass
from typing import TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from pvz.core.errors import PvzError, unknown_name

RATE = 44_100
HIGHEST_HZ = 16_000
LONGEST_SECONDS = 20
TAU = 2 * np.pi

T = TypeVar("T")
# Work that pauses every millisecond or so, which lets it be spread over frames, and then gives a result.
Steps: TypeAlias = Generator[None, None, T]
Wave: TypeAlias = NDArray[np.floating]
# One value, or several that are passed through at even intervals.
Glide: TypeAlias = float | tuple[float, ...]

# The first three resonances of each vowel, in hertz; `m` is a hum.
FORMANTS = {
    "a": (730, 1090, 2440),
    "e": (530, 1840, 2480),
    "i": (270, 2290, 3010),
    "o": (500, 840, 2410),
    "u": (300, 870, 2240),
    "r": (490, 1350, 1690),
    "m": (220, 420, 2000),
}
FORMANT_STEP = 16  # samples between two positions of the mouth


def finish(steps: Steps[T]) -> T:
    """Take all the steps at once."""
    try:
        while True:
            next(steps)
    except StopIteration as end:
        result: T = end.value
        return result


def times(seconds: float) -> Wave:
    return np.arange(max(round(seconds * RATE), 2)) / RATE


def edges(t: Wave, attack: float, release: float) -> Wave:
    """A gain that rises from nothing and returns to it, so that neither end clicks."""
    ramp = np.minimum(np.minimum(t / max(attack, 0.001), (t[-1] - t) / release), 1)
    smooth: Wave = ramp * ramp * (3 - 2 * ramp)
    return smooth


def _glide(values: Glide, count: int) -> Wave:
    stops = np.log(np.atleast_1d(values))
    curve: Wave = np.exp(np.interp(np.linspace(0, len(stops) - 1, count), np.arange(len(stops)), stops))
    return curve


def _wander(rng: np.random.Generator, t: Wave, hz: float) -> Wave:
    """A curve between -1 and 1 that takes a new direction so many times a second."""
    stops = rng.uniform(-1, 1, int(t[-1] * hz) + 2)
    curve: Wave = np.interp(t * hz, np.arange(len(stops)), stops)
    return curve


@dataclass(frozen=True)
class Layer:
    hz: Glide
    seconds: float
    gain: float = 1
    at: float = 0  # seconds into the sound
    attack: float = 0.002
    decay: float = 5  # it falls to e**-decay of its level by the end; 0 holds it
    flutter: float = 0  # pulses a second

    def __post_init__(self) -> None:
        hz = self.hz if isinstance(self.hz, tuple) else (self.hz,)
        if not hz or not all(20 <= each <= HIGHEST_HZ for each in hz):
            raise PvzError(f"{self}: hz must be from 20 to {HIGHEST_HZ}")
        if not (self.seconds >= 0.005 and 0 <= self.at <= LONGEST_SECONDS - self.seconds):
            raise PvzError(f"{self}: a layer lasts 0.005 seconds or more, and ends by {LONGEST_SECONDS}")

    def _render(self, rng: np.random.Generator) -> Steps[Wave]:
        t = times(self.seconds)
        wave = yield from self._wave(t, rng)
        wave *= self.gain / wave.std()
        yield
        wave *= edges(t, self.attack, self.seconds / 4) * np.exp(-self.decay * t / self.seconds)
        if self.flutter:
            yield
            wave *= 0.6 + 0.4 * np.cos(TAU * self.flutter * t)
        return wave

    def _wave(self, t: Wave, rng: np.random.Generator) -> Steps[Wave]:
        raise NotImplementedError


@dataclass(frozen=True)
class Tone(Layer):
    """A sine wave, with overtones at any ratios: whole ones sound like a horn, others like metal."""

    overtones: tuple[float, ...] = ()  # ratios to its pitch
    vibrato: float = 0  # semitones

    def _wave(self, t: Wave, rng: np.random.Generator) -> Steps[Wave]:
        hz = _glide(self.hz, len(t)) * 2 ** (self.vibrato / 12 * np.sin(TAU * 7 * t))
        yield
        phase = TAU / RATE * np.cumsum(hz)
        wave: Wave = np.sin(phase)
        for ratio in self.overtones:
            if ratio * hz.max() < HIGHEST_HZ:
                yield
                wave += np.sin(phase * ratio) * rng.uniform(0.7, 1.1) / ratio
        return wave


@dataclass(frozen=True)
class Noise(Layer):
    """A band of noise centred on `hz`."""

    octaves: float = 1.5  # the width of its band
    crackle: float = 0  # grains a second

    def _wave(self, t: Wave, rng: np.random.Generator) -> Steps[Wave]:
        # Overlapping frames, each with its own spectrum, let the band move.
        hop = 512
        frames = len(t) // hop + 2
        bins = np.fft.rfftfreq(2 * hop, 1 / RATE) + 1
        distance = np.log2(bins / _glide(self.hz, frames)[:, None]) / self.octaves
        yield
        spectra = np.fft.rfft(rng.standard_normal((frames, 2 * hop))) * np.exp(-3 * distance**2)
        yield
        halves = np.fft.irfft(spectra / np.sqrt(bins))
        halves *= np.sin(np.pi * np.arange(2 * hop) / (2 * hop)) / halves.std(axis=1, keepdims=True)
        wave: Wave = (halves[1:, :hop] + halves[:-1, hop:]).ravel()[: len(t)]
        if self.crackle:
            yield
            wave *= 0.15 + np.abs(_wander(rng, t, self.crackle)) ** 3
        return wave


@dataclass(frozen=True)
class Voice(Layer):
    """A throat at pitch `hz` that passes through some vowels."""

    attack: float = 0.06
    decay: float = 0.7
    vowels: str = "uo"  # that it glides through, from "aeiourm"
    rasp: float = 0.4  # how rough it is

    def __post_init__(self) -> None:
        super().__post_init__()
        for vowel in self.vowels or [""]:
            if vowel not in FORMANTS:
                raise PvzError(unknown_name("vowel", vowel, FORMANTS))

    def _wave(self, t: Wave, rng: np.random.Generator) -> Steps[Wave]:
        hz = _glide(self.hz, len(t)) * (
            1 + 0.025 * _wander(rng, t, 9) + 0.05 * self.rasp * _wander(rng, t, 70)
        )
        yield
        phase = TAU / RATE * np.cumsum(hz)
        coarse = hz[::FORMANT_STEP]
        resonances = zip(*(FORMANTS[vowel] for vowel in self.vowels), strict=True)
        formants = [_glide(each, len(coarse)) for each in resonances]
        yield
        # Single precision is several times quicker, and exact enough within one turn.
        turn = (phase % TAU).astype(np.float32)
        wave = np.zeros(len(t), np.float32)
        for harmonic in range(1, int(3600 / hz.mean()) + 2):
            yield
            level = sum(
                weight / (1 + ((harmonic * coarse - centre) / width) ** 2)
                for centre, weight, width in zip(formants, (1, 0.7, 0.3), (90, 110, 150), strict=True)
            )
            levels = np.repeat(np.asarray(level / harmonic**0.6, np.float32), FORMANT_STEP)[: len(t)]
            wave += levels * np.sin(harmonic * turn + harmonic**2)
        # Every other pulse is weaker in a creaking voice.
        wave *= 1 + self.rasp * np.sin(phase / 2)
        return wave
