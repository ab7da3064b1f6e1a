"""Limits on voices, with players that only keep count. The real driver is in test_recorded_mix.py."""

import numpy as np
import pytest

from pvz.game import Sound, Tone
from pvz.game.audio.mixer import MOST_OF_ONE_SOUND, MOST_VOICES, Effects
from pvz.game.audio.synth import EFFECTS_PEAK


class Players(list):
    def open(self, frames, loops):
        self.append(Player(frames))
        return self[-1]

    @property
    def heard(self):
        return [player for player in self if player.volume]


class Player:
    def __init__(self, frames):
        self.frames, self.volume, self.deleted = frames, 1, False

    def play(self):
        pass

    def delete(self):
        self.deleted = True


def sound(name, vary=0):
    return Sound(name, name, (Tone(440, 1),), vary=vary)


def steady(peak):
    return np.full((1, 44_100), peak * 32_767, np.int16)


def test_a_loud_sound_takes_a_faint_ones_place_and_the_sum_keeps_to_its_share():
    players = Players()
    effects = Effects(players.open)
    for number in range(40):
        effects.play(sound(f"faint_{number}"), steady(0.1), 0, now=0)
    effects.play(sound("blast"), steady(0.6), 0, now=0)
    effects.play(sound("whisper"), steady(0.01), 0, now=0)
    assert len(players.heard) == MOST_VOICES
    peaks = [player.frames.max() / 32_767 for player in players.heard]
    assert (min(peaks), max(peaks)) == pytest.approx((0.1, 0.6), abs=0.001)
    assert np.dot(peaks, [player.volume for player in players.heard]) == pytest.approx(EFFECTS_PEAK)
    for now in (2, 3):
        effects.update(now, 1)
    assert not effects.busy
    assert all(player.deleted for player in players)


def test_repeats_differ_in_pitch_and_few_play_at_once():
    players = Players()
    effects = Effects(players.open)
    pop = sound("pop", vary=2)
    for _ in range(10):
        effects.play(pop, steady(0.1), 0, now=0)
    assert len(players.heard) == MOST_OF_ONE_SOUND
    assert len({len(player.frames) for player in players}) > 1
