"""The band: pitched instruments as sums of fading partials, and drums as layers."""

from dataclasses import dataclass

import numpy as np

from pvz.game.audio.layers import HIGHEST_HZ, TAU, Layer, Noise, Tone, Wave, edges, times


@dataclass(frozen=True)
class Instrument:
    partials: tuple[tuple[float, float, float], ...]  # ratio to the note, level, decay a second
    attack: float = 0.003
    release: float = 0.08  # how long it rings after the note's end
    vibrato: float = 0  # semitones, reached after a moment
    bloom: float = 0  # seconds by which each higher partial starts later, as in brass

    def play(self, note: int, seconds: float) -> Wave:
        """One note, by its MIDI number."""
        hz = 440 * 2 ** ((note - 69) / 12)
        t = times(seconds + self.release)
        bend = self.vibrato / 12 * np.minimum(t / 0.35, 1) * np.sin(TAU * 5.3 * t)
        phase = (TAU * hz * t[1] * np.cumsum(2**bend)).astype(np.float32)
        t = t.astype(np.float32)
        wave = np.zeros_like(t)
        for ratio, level, decay in self.partials:
            if ratio * hz < HIGHEST_HZ:
                swell = 1 - np.exp(-t / (self.bloom * ratio)) if self.bloom else 1
                wave += level * swell * np.exp(-decay * t) * np.sin(ratio * phase)
        loudness = sum(level**2 for _, level, _ in self.partials) ** 0.5
        played: Wave = wave * edges(t, self.attack, self.release) / loudness
        return played


def _string(
    count: int, decay: float, damping: float, plucked_at: float
) -> tuple[tuple[float, float, float], ...]:
    """A string lacks the harmonics with a node where it is plucked, and its high ones fade first."""
    return tuple(
        (n, abs(float(np.sin(np.pi * n * plucked_at))) / n**1.4, decay + damping * (n - 1))
        for n in range(1, count + 1)
    )


def _held(*levels: float, decay: float = 0.4) -> tuple[tuple[float, float, float], ...]:
    return tuple((n, level, decay) for n, level in enumerate(levels, 1) if level)


INSTRUMENTS = {
    "marimba": Instrument(((1, 1, 5), (4, 0.35, 20), (9.9, 0.08, 50)), release=0.3),
    "vibes": Instrument(((1, 1, 1.8), (1.008, 0.2, 1.8), (4, 0.22, 6), (10, 0.03, 18)), release=0.45),
    "bell": Instrument(((1, 1, 3), (2, 0.2, 4), (2.76, 0.16, 8), (5.4, 0.07, 15)), release=0.7),
    "pan": Instrument(((1, 1, 4), (2, 0.7, 5), (2.01, 0.2, 4), (3, 0.3, 7), (4.02, 0.12, 11)), 0.006, 0.25),
    "guitar": Instrument(_string(12, 3, 1.5, 0.17)),
    "harp": Instrument(_string(7, 2.2, 2, 0.3), release=0.5),
    "pizzicato": Instrument(_string(9, 9, 4, 0.22), 0.005, 0.12),
    "piano": Instrument(
        ((1, 1, 1.8), (2, 0.4, 2.6), (3, 0.14, 4), (4, 0.07, 6), (7, 0.04, 20)), release=0.15
    ),
    "bass": Instrument(((1, 1, 2), (2, 0.7, 3), (3, 0.35, 5), (4, 0.18, 8), (5, 0.08, 12)), 0.007, 0.06),
    "flute": Instrument(_held(1, 0.25, 0.1, 0.03), 0.04, 0.1, vibrato=0.14),
    "ghost": Instrument(_held(1, 0.12, 0.05), 0.09, 0.2, vibrato=0.35),
    "reed": Instrument(_held(1, 0.06, 0.55, 0.08, 0.28, 0.04, 0.12, 0, 0.04), 0.025, 0.07, vibrato=0.07),
    "brass": Instrument(_held(1, 0.8, 0.6, 0.45, 0.3, 0.2, 0.12, 0.07, decay=1), 0.015, 0.08, 0.08, 0.008),
    "organ": Instrument(_held(1, 0.7, 0.45, 0.3, 0, 0.15, 0, 0.1, decay=0), 0.012, 0.06, vibrato=0.05),
    "pad": Instrument(
        ((1, 1, 0), (1.004, 0.4, 0), (2, 0.35, 0), (1.994, 0.25, 0), (3.005, 0.16, 0), (4, 0.07, 0)), 0.4, 0.6
    ),
}

DRUMS: dict[str, tuple[Layer, ...]] = {
    "kick": (Tone((130, 62, 50, 46), 0.22), Noise(900, 0.02, 0.12)),
    "tom": (Tone((170, 120, 105), 0.3, overtones=(1.6,)), Noise(700, 0.04, 0.2)),
    "bongo": (Tone((400, 340, 330), 0.13, overtones=(1.6, 2.3)), Noise(1800, 0.02, 0.15)),
    "snare": (Noise(2600, 0.17, 0.6, octaves=2.4), Tone((230, 180), 0.09, 0.5)),
    "brush": (Noise(3800, 0.2, 0.4, attack=0.012, octaves=2),),
    "shaker": (Noise(7000, 0.08, 0.4, attack=0.014, octaves=1),),
    "block": (Tone(880, 0.06, 0.7, overtones=(2.6,)), Noise(2400, 0.012, 0.2)),
    "cymbal": (Noise((7000, 5500), 1.4, 0.35, attack=0.005),),
}
