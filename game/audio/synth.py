"""Turns a sound or a tune into samples, in short steps."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from pvz.core.sound.clip import FULL_SCALE
from pvz.core.sound.output import Samples
from pvz.core.sound.playing import pan_gains
from pvz.game.audio.instruments import DRUMS, INSTRUMENTS
from pvz.game.audio.layers import RATE, Layer, Noise, Steps, Wave, finish
from pvz.game.audio.score import Tune
from pvz.game.audio.sound import Notes, Sound

# Levels are in decibels below full scale. An effect's is the one in its description, plus the boost.
MUSIC_LEVEL, MUSIC_PEAK = -16, 0.75
EFFECTS_BOOST, EFFECTS_PEAK = 6, 0.85
# An effect's peak over its level. A spike is hardly heard, yet the mixer would have to make room for it.
MOST_CREST = 5
TAKES = 3
ROOM_SECONDS = 1.3
FFT_SIZE = 2**17
PIECE = 2**16  # frames of a tune that one step scales


def render_sound(sound: Sound) -> Steps[Samples]:
    """Mono takes, one in each row, which differ in their noise and overtones."""
    takes = []
    for seed in range(TAKES if sound.vary else 1):
        wave = yield from _mix_layers(sound.layers, np.random.default_rng(seed))
        if sound.echo:
            wave = np.pad(wave, (0, round(ROOM_SECONDS * RATE)))
            yield from _reverberate(wave[None], sound.echo)
        yield
        level = 10 ** ((sound.level + EFFECTS_BOOST) / 20)
        wave *= level / max(_loudness(wave), 1e-6)
        takes.append(_to_samples(wave, min(level * MOST_CREST, EFFECTS_PEAK)))
    return np.array(takes)


def render_tune(tune: Tune) -> Steps[Samples]:
    """Stereo frames. What rings past the end is added to the start, so the loop has no seam."""
    mix = yield from _perform(tune)
    yield from _reverberate(mix, tune.echo)
    pieces = [slice(at, at + PIECE) for at in range(0, mix.shape[1], PIECE)]
    energy = 0.0
    for piece in pieces:
        yield
        energy += float(np.square(mix[:, piece]).sum())
    gain = 10 ** (MUSIC_LEVEL / 20) / max((energy / mix.size) ** 0.5, 1e-6)
    frames = np.empty(mix.shape[::-1], np.int16)
    for piece in pieces:
        yield
        frames[piece] = _to_samples(mix[:, piece] * gain, MUSIC_PEAK).T
    return frames


def _perform(tune: Tune) -> Steps[Wave]:
    rng = np.random.default_rng(0)
    mix = np.zeros((2, round(tune.seconds * RATE)), np.float32)
    played: dict[tuple[str, int, float], Wave] = {}
    start = 0
    for section in tune.form:
        chords = section._chords(tune.steps)
        for track in section._tracks:
            sides = np.array(pan_gains(track.pan), np.float32)[:, None]
            for note in track._perform(chords):
                yield
                begin, end = (step + tune.swing * (step % 2) for step in (note.step, note.step + note.steps))
                key = track.instrument, note.pitch, round((end - begin) * tune._step_seconds * 0.92, 3)
                if key not in played:
                    played[key] = yield from _play(*key)
                # A player leans on the beat, and is never quite even in force or time.
                force = track.gain * note.force * rng.uniform(0.88, 1) * (0.85 if note.step % 2 else 1)
                at = (start + begin) * tune._step_seconds + rng.uniform(0, 0.008)
                _add_round(mix, sides * force * played[key], round(at * RATE))
        start += len(chords)
    return mix


def _play(instrument: str, pitch: int, seconds: float) -> Steps[Wave]:
    if instrument in DRUMS:
        return (yield from _mix_layers(DRUMS[instrument], np.random.default_rng(0)))
    return INSTRUMENTS[instrument].play(pitch, seconds)


def _mix_layers(layers: tuple[Layer | Notes, ...], rng: np.random.Generator) -> Steps[Wave]:
    pieces: list[tuple[float, Wave]] = [(0.0, np.zeros(2, np.float32))]
    for layer in layers:
        if isinstance(layer, Notes):
            for note in layer._track._perform(["C"] * len(layer._track._words)):
                yield
                wave = yield from _play(layer.instrument, note.pitch, note.steps * layer.step)
                pieces.append((layer.at + note.step * layer.step, wave * note.force * layer.gain))
        else:
            yield
            pieces.append((layer.at, (yield from layer._render(rng)).astype(np.float32)))
    mix = np.zeros(max(round(at * RATE) + len(wave) for at, wave in pieces), np.float32)
    for at, wave in pieces:
        _add_round(mix, wave, round(at * RATE))
    return mix


def _add_round(mix: Wave, wave: Wave, at: int) -> None:
    """Add along the last axis, going on from the start at the end."""
    while wave.shape[-1]:
        at %= mix.shape[-1]
        count = min(wave.shape[-1], mix.shape[-1] - at)
        mix[..., at : at + count] += wave[..., :count]
        wave, at = wave[..., count:], 0


@cache
def _room() -> NDArray[np.complexfloating]:
    """The spectra of what a click leaves in the left and right ears: noise that darkens as it fades."""
    air = Noise((1800, 700), ROOM_SECONDS, attack=0.03, decay=6, octaves=3.5)
    room = np.array([finish(air._render(np.random.default_rng(side))) for side in (0, 1)], np.float32)
    return np.fft.rfft(room / np.sqrt(2 * np.sum(room**2)), FFT_SIZE)


def _reverberate(mix: Wave, share: float) -> Steps[None]:
    """Add its echo to each side of `mix`, by convolution in blocks."""
    yield
    tail, response = round(ROOM_SECONDS * RATE), _room()[: len(mix)]
    late: Wave = np.zeros((len(mix), 0), np.float32)  # held back until what it falls on has been read
    for at in range(0, mix.shape[1], FFT_SIZE - tail):
        yield
        dry = mix[:, at : at + FFT_SIZE - tail].mean(axis=0)
        spectrum = share * np.fft.rfft(dry, FFT_SIZE)
        yield
        wet = np.fft.irfft(spectrum * response)[:, : len(dry) + tail]
        wet[:, : late.shape[1]] += late
        mix[:, at : at + len(dry)] += wet[:, : len(dry)]
        late = wet[:, len(dry) :]
    _add_round(mix, late, 0)


def _loudness(wave: Wave) -> float:
    """The root mean square of the loudest tenth of a second."""
    window = RATE // 10
    energy = np.cumsum(np.pad(wave, window) ** 2, dtype=np.float64)
    return float(np.sqrt((energy[window:] - energy[:-window]).max() / window))


def _to_samples(wave: Wave, peak: float) -> Samples:
    """The few samples above 70% of `peak` are bent, so that none passes it."""
    knee = 0.7 * peak
    high = np.abs(wave) > knee
    over = np.abs(wave[high]) - knee
    wave[high] = np.sign(wave[high]) * (knee + (peak - knee) * np.tanh(over / (peak - knee)))
    samples: Samples = np.rint(wave * FULL_SCALE).astype(np.int16)
    return samples
