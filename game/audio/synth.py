"""Turns a sound or a tune into samples."""

from functools import cache

import numpy as np

from pvz.game.audio.instruments import DRUMS, INSTRUMENTS
from pvz.game.audio.layers import RATE, Layer, Noise, Wave
from pvz.game.audio.score import Note, Tune
from pvz.game.audio.sound import Notes, Sound

# The shares of full scale that music and effects may take. What is left covers resampling by the driver.
MUSIC_PEAK = 0.33
EFFECTS_PEAK = 0.6
MUSIC_LEVEL = -24
TAKES = 3
ROOM_SECONDS = 1.3


def render_sound(sound: Sound) -> Wave:
    """Mono takes, one in each row, which differ in their noise and overtones."""
    takes = []
    for seed in range(TAKES if sound.vary else 1):
        wave = _mix_layers(sound.layers, np.random.default_rng(seed))
        if sound.echo:
            wet = sound.echo * _reverberate(wave)[0]
            wet[: len(wave)] += wave
            wave = wet
        gain = 10 ** (sound.level / 20) / max(_loudness(wave), 1e-6)
        takes.append(_round_off(wave * gain, EFFECTS_PEAK))
    return np.array(takes)


def render_tune(tune: Tune) -> Wave:
    """Stereo frames. What rings past the end is added to the start, so the loop has no seam."""
    rng = np.random.default_rng(0)
    length = round(tune.seconds * RATE)
    mix = np.zeros((2, length), np.float32)
    play = cache(_play)
    start = 0
    for section in tune.form:
        chords = section._chords(tune.steps)
        for track in section._tracks:
            sides = np.array(pan_gains(track.pan), np.float32)[:, None]
            for note in track._perform(chords):
                begin, end = (step + tune.swing * (step % 2) for step in (note.step, note.step + note.steps))
                wave = play(track.instrument, note.pitch, round((end - begin) * tune._step_seconds * 0.92, 3))
                # A player leans on the beat, and is never quite even in force or time.
                force = track.gain * note.force * rng.uniform(0.88, 1) * (0.85 if note.step % 2 else 1)
                at = (start + begin) * tune._step_seconds + rng.uniform(0, 0.008)
                _add_round(mix, sides * force * wave, round(at * RATE))
        start += len(chords)
    _add_round(mix, tune.echo * _reverberate(mix.mean(axis=0)), 0)
    mix *= 10 ** (MUSIC_LEVEL / 20) / max(float(mix.std()), 1e-6)
    return _round_off(mix, MUSIC_PEAK).T


def pan_gains(pan: float) -> tuple[float, float]:
    """Left and right, neither above 1."""
    return min(1 - pan, 1), min(1 + pan, 1)


def _play(instrument: str, pitch: int, seconds: float) -> Wave:
    if instrument in DRUMS:
        return _mix_layers(DRUMS[instrument], np.random.default_rng(0))
    return INSTRUMENTS[instrument].play(pitch, seconds)


def _mix_layers(layers: tuple[Layer | Notes, ...], rng: np.random.Generator) -> Wave:
    pieces = [(0.0, np.zeros(2, np.float32))]
    for layer in layers:
        if isinstance(layer, Notes):
            notes = layer._track._perform(["C"] * len(layer._track._words))
            pieces += [_phrase_note(layer, note) for note in notes]
        else:
            pieces.append((layer.at, layer._render(rng).astype(np.float32)))
    mix = np.zeros(max(round(at * RATE) + len(wave) for at, wave in pieces), np.float32)
    for at, wave in pieces:
        _add_round(mix, wave, round(at * RATE))
    return mix


def _phrase_note(phrase: Notes, note: Note) -> tuple[float, Wave]:
    wave = _play(phrase.instrument, note.pitch, note.steps * phrase.step)
    return phrase.at + note.step * phrase.step, wave * note.force * phrase.gain


def _add_round(mix: Wave, wave: Wave, at: int) -> None:
    """Add along the last axis, going on from the start at the end."""
    while wave.shape[-1]:
        at %= mix.shape[-1]
        count = min(wave.shape[-1], mix.shape[-1] - at)
        mix[..., at : at + count] += wave[..., :count]
        wave, at = wave[..., count:], 0


@cache
def _room() -> Wave:
    """What a click leaves in the left and right ears: noise that darkens as it fades."""
    air = Noise((1800, 700), ROOM_SECONDS, attack=0.03, decay=6, octaves=3.5)
    room = np.array([air._render(np.random.default_rng(side)) for side in (0, 1)], np.float32)
    scaled: Wave = room / np.sqrt(2 * np.sum(room**2))
    return scaled


def _reverberate(wave: Wave) -> Wave:
    """The left and right echoes of a mono wave, by convolution in blocks."""
    tail = _room().shape[1]
    size = 2**17
    response = np.fft.rfft(_room(), size)
    wet = np.zeros((2, len(wave) + tail), np.float32)
    for at in range(0, len(wave), size - tail):
        block = wave[at : at + size - tail]
        _add_round(wet, np.fft.irfft(np.fft.rfft(block, size) * response)[:, : len(block) + tail], at)
    return wet


def _loudness(wave: Wave) -> float:
    """The root mean square of the loudest tenth of a second."""
    window = RATE // 10
    energy = np.cumsum(np.pad(wave, window) ** 2, dtype=np.float64)
    return float(np.sqrt((energy[window:] - energy[:-window]).max() / window))


def _round_off(wave: Wave, peak: float) -> Wave:
    """Bend the few samples above 70% of `peak` so that none passes it."""
    knee = 0.7 * peak
    high = np.abs(wave) > knee
    over = np.abs(wave[high]) - knee
    wave[high] = np.sign(wave[high]) * (knee + (peak - knee) * np.tanh(over / (peak - knee)))
    return wave
