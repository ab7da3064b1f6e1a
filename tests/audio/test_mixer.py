"""The mixer's decisions, on an output that only takes notes. The real one is in test_recorded_mix.py."""

import numpy as np
import pytest

from pvz.core import Channel, Clip, Mixer, PvzError, SoundOutput
from pvz.core.sound.mixer import CEILING, MOST_EFFECTS


class Noted(Channel):
    def __init__(self, frames, rate, gain, loop, first):
        self.frames, self.rate, self.gain, self.loop, self.first = frames, rate, gain, loop, first
        self.stops = 0

    def set_gain(self, gain):
        assert not self.stops
        self.gain = gain

    def stop(self):
        self.stops += 1


class Desk(SoundOutput):
    def __init__(self):
        self.channels, self.plugged, self.now = [], True, 0.0
        self.mixer = Mixer(self, lambda: self.now)

    def ready(self):
        return self.plugged

    def start(self, frames, rate, **settings):
        assert self.plugged and frames.flags.c_contiguous and frames.shape[1] == 2
        self.channels.append(Noted(frames, rate, **settings))
        return self.channels[-1]

    def close(self):
        assert all(channel.stops == 1 for channel in self.channels)

    def wait(self, seconds):
        for _ in range(round(seconds * 50)):
            self.now += 1 / 50
            self.mixer.update()

    @property
    def heard(self):
        return [channel for channel in self.channels if channel.gain and not channel.stops]


@pytest.fixture
def desk():
    desk = Desk()
    with desk.mixer:
        yield desk


def steady(peak, seconds=1):
    return Clip(np.full(seconds * 8000, float(peak)), 8000)


def test_pan_speed_and_volume_reach_the_output(desk):
    desk.mixer.set_volumes(effects=0.5)
    playing = desk.mixer.play(steady(0.5), volume=0.5, pan=0.75, speed=2)
    (channel,) = desk.channels
    assert (channel.rate, channel.gain, channel.frames[0].tolist()) == (16_000, 0.25, [4096, 16_384])
    playing.volume = 1
    desk.wait(0.48)
    assert channel.gain == 0.5 and not playing.done
    desk.wait(0.04)
    assert playing.done and not channel.stops, "the device may be behind the clock"
    desk.wait(0.3)
    assert channel.stops == 1 and len(desk.channels) == 1


def test_a_loud_sound_takes_a_faint_ones_place_and_sounds_in_step_keep_under_full_scale(desk):
    hum = desk.mixer.play(steady(0.02), loop=True)
    for peak in [0.1] * 40 + [0.6, 0.01]:
        desk.mixer.play(steady(peak))
    desk.wait(0.04)  # the loud one lets the others make room first
    assert len(desk.heard) == MOST_EFFECTS and not hum.done
    peaks = [channel.frames.max() / 32_767 for channel in desk.heard[1:]]
    assert (min(peaks), max(peaks)) == pytest.approx((0.1, 0.6), abs=0.001)
    assert 0.9 < np.dot(peaks, [channel.gain for channel in desk.heard[1:]]) <= CEILING
    desk.wait(4)
    assert [channel.gain for channel in desk.heard] == [1]
    hum.stop()
    desk.wait(0.3)
    assert all(channel.stops for channel in desk.channels)


def test_music_fades_across_and_is_not_restarted_by_asking_again(desk):
    first, second = steady(0.2), steady(0.3)
    desk.mixer.music(first)
    desk.mixer.music(first)
    assert [(channel.gain, channel.loop) for channel in desk.channels] == [(1, True)] and not desk.mixer.busy
    desk.mixer.music(second, fade=1, loop=False)
    desk.wait(0.3)
    assert [channel.gain for channel in desk.heard] == pytest.approx([0.7, 0.3]) and desk.mixer.busy
    desk.wait(1.2)
    assert not desk.heard and not desk.mixer.busy


def test_paused_music_keeps_its_place(desk):
    desk.mixer.music(steady(0.2, 10))
    desk.wait(2)
    desk.mixer.pause_music()
    desk.wait(5)
    assert not desk.heard and not desk.mixer.busy
    desk.mixer.pause_music(False)
    assert desk.heard[0].first / 8000 == pytest.approx(2, abs=0.03)


def test_music_and_loops_go_on_when_a_device_comes_back_and_old_effects_do_not(desk):
    desk.mixer.music(steady(0.2, 4))
    desk.mixer.play(steady(0.1), loop=True)
    desk.mixer.play(steady(0.1))
    desk.plugged = False
    desk.wait(1)
    desk.mixer.play(steady(0.1))
    desk.wait(4.5)
    assert not desk.mixer.audible and [channel.stops for channel in desk.channels] == [1, 1, 1]
    desk.plugged = True
    desk.mixer.update()
    assert [channel.first for channel in desk.heard] == pytest.approx([12_000, 4000], abs=1)


def test_with_no_output_everything_works_and_nothing_piles_up():
    clock = iter(range(10_000))
    with Mixer(None, clock.__next__) as mixer:
        for _ in range(100):
            playing = mixer.play(steady(0.5))
            mixer.music(steady(0.5))
        assert playing.done and not mixer.audible and not mixer.busy and len(mixer._all) == 1


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda mixer: mixer.play("jump.wav"), r"load_sound\(path\) gives one"),
        (lambda mixer: mixer.music("theme.ogg"), "only a Clip"),
        (lambda mixer: mixer.play(steady(1), volume=50), "volume must be a number from 0 to 1, not 50"),
        (lambda mixer: mixer.play(steady(1), pan="left"), "pan must be"),
        (lambda mixer: mixer.play(steady(1), speed=0), "speed must be"),
        (lambda mixer: mixer.music(None, fade=-1), "fade must be"),
        (lambda mixer: mixer.set_volumes(music=float("nan")), "music must be"),
        (lambda _: Clip(np.zeros((2, 100))), r"not \(2, 100\)"),
        (lambda _: Clip([]), r"not \(0,\)"),
        (lambda _: Clip([[0.0], [0.0, 0.0]]), "differ in length"),
        (lambda _: Clip([0.0, 3000.0]), "these reach 3000"),
        (lambda _: Clip(np.zeros(9, np.uint8)), "not uint8"),
        (lambda _: Clip([0.0], 44.1), "rate must be"),
        (lambda _: Clip([0.0], "fast"), "rate must be"),
    ],
)
def test_a_mistake_is_explained_and_changes_nothing(desk, call, message):
    desk.mixer.music(steady(0.2))
    with pytest.raises(PvzError, match=message):
        call(desk.mixer)
    desk.wait(0.1)
    assert [channel.gain for channel in desk.channels] == [1]
