"""The whole path, from a file or the world's events to the samples that leave the driver."""

import itertools
import re
import threading
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
import soundfile

from pvz.core import Clip, hookimpl, load_sound, open_mixer
from pvz.core.platform import choose
from pvz.game import Content, Event, Section, Sound, Sow, Tone, Track, Tune, World
from pvz.game.audio.bank import Bank
from pvz.game.audio.system import Audio
from pvz.game.storage import Settings
from support.games import crowded_lawn
from support.processes import script
from support.recording import CAN_RECORD, RATE, Recording, decibels, is_silent, rms, strongest_hz

pytestmark = pytest.mark.skipif(not CAN_RECORD, reason="needs OpenAL Soft's wave writer, on Linux")

DRONE = Tune(id="drone", bpm=400, form=(Section("C", Track("pad", "A3 - - - - - - -")),))
# Steady and in one key, so that they add up as badly as sounds can.
HORNS = [
    Sound(f"horn_{n}", f"horn_{n}", (Tone(440, 0.6, decay=0),), level=-6, vary=0, gap=0) for n in range(24)
]
BEEP = Sound("beep", "beep, planted kind=peashooter", (Tone(1000, 0.3, decay=0),), vary=0, gap=0.6)


@hookimpl
def pvz_register_content(registry):
    for thing in (DRONE, BEEP, *HORNS):
        registry.add(thing)


@pytest.fixture(scope="module")
def content():
    return Content(extra={"horns": SimpleNamespace(pvz_register_content=pvz_register_content)})


@pytest.fixture(scope="module")
def bank(content, tmp_path_factory):
    bank = Bank(content.all("sound").values(), tmp_path_factory.mktemp("cache"))
    for tune in ("day", "boss"):
        bank.order_tune(content.find("tune", tune))
        bank.work(600)
    bank.order_tune(None)
    return bank


@pytest.fixture
def world(content):
    return World.start(content, content.level("1-4"), 1)


@pytest.fixture
def mix():
    return Recording()


@pytest.fixture
def audio(content, bank, mix):
    with Audio(content, choose(content.plugins).open_sound(), bank) as audio:
        mix.update = audio.update
        yield audio


@pytest.fixture
def mixer(mix):
    with open_mixer() as mixer:
        mix.update = mixer.update
        yield mixer


def sine(hz, seconds, rate=RATE):
    return 0.5 * np.sin(2 * np.pi * hz * np.arange(round(seconds * rate)) / rate)


def test_files_play_at_their_pitch_on_their_side_and_with_no_thread(mixer, mix, tmp_path):
    threads = threading.active_count()
    soundfile.write(tmp_path / "jump.wav", sine(500, 1, 22_050), 22_050)
    soundfile.write(tmp_path / "theme.ogg", np.outer(sine(300, 1, 48_000), (1, 0)), 48_000)
    mixer.music(load_sound(tmp_path / "theme.ogg"))
    mixer.play(load_sound(tmp_path / "jump.wav"), pan=1, speed=1.5, volume=0.5)
    mix.take(0.7)
    left, right = mix.frames()[mix.frames()[:, 1].nonzero()[0][0] :][: RATE // 2].T
    assert (strongest_hz(left), strongest_hz(right)) == pytest.approx((300, 750), abs=1)
    assert (rms(left), rms(right)) == pytest.approx((0.354, 0.177), abs=0.01)
    assert threading.active_count() == threads


def test_music_loops_sample_for_sample_while_the_program_is_stalled(mixer, mix):
    loop = np.random.default_rng(0).uniform(-0.5, 0.5, 6000)
    mixer.music(Clip(loop))
    mix.update = lambda: None
    mix.wait_for(np.any)
    heard = mix.take(0.7)[:, 0]
    offset = np.fft.irfft(np.fft.rfft(heard[: len(loop)]) * np.fft.rfft(loop).conj()).argmax()
    assert np.abs(heard - np.resize(np.roll(loop, offset), len(heard))).max() < 0.002


def test_finished_sounds_give_their_memory_back(mixer, mix):
    clip = Clip(sine(440, 2))

    def megabytes_after(seconds):
        mix.take(seconds, lambda: [mixer.play(clip, speed=8) for _ in range(2)])
        return int(re.search(r"RssAnon:\s*(\d+)", Path("/proc/self/status").read_text())[1]) / 1000

    settled = megabytes_after(1)
    assert megabytes_after(1.5) < settled + 20


@pytest.mark.parametrize("trouble", ["/dev/full", "/nonexistent/folder"], ids=["unplugged", "absent"])
def test_music_comes_when_there_is_a_device_again(mix, trouble):
    mix.file.symlink_to(trouble)  # the wave writer reports a failed write as a device that has gone
    with open_mixer() as mixer:
        mixer.music(Clip(sine(440, 1)))
        mix.update = mixer.update
        mix.wait_until(lambda: not mixer.audible)
        mix.file.unlink()
        mix.wait_for(np.any)
        assert mixer.audible and strongest_hz(mix.take(0.3)[:, 0]) == pytest.approx(440, abs=1)


def test_a_plugins_sound_is_heard_from_where_its_plant_stands(audio, mix, world):
    world.sun = 100
    assert world.act(Sow(world.cards[0].id, 2, 0)) is None
    heard = mix.take(0.6, lambda: audio.hear(world.take_events(), world))
    assert strongest_hz(heard[:, 0]) == pytest.approx(1000, abs=2)
    assert rms(heard[:, 0]) > 1.5 * rms(heard[:, 1]) > 0.01


def test_by_default_calm_and_battle_are_as_loud_as_games_usually_are(audio, mix, content):
    world = crowded_lawn(content)
    audio.set_volumes(Settings().music_volume, Settings().sound_volume)
    audio.music("day")
    mix.wait_for(np.any)
    mix.take(0.4)
    assert -24 < decibels(mix.take(2)) < -16
    battle = mix.take(3, lambda: (world.step(), world.step(), audio.hear(world.take_events(), world)))
    assert -24 < decibels(battle) < -16
    assert np.abs(mix.frames()).max() < 1


@pytest.mark.parametrize(("chosen", "a_frame"), [("", 9), ("horn", 1)])
def test_a_storm_of_sounds_over_music_is_loud_and_never_clips(audio, mix, content, world, chosen, a_frame):
    audio.music("boss")
    mix.wait_for(np.any)
    events = []
    for sound in content.all("sound").values():
        name, *conditions = sound.on.split(",")[0].split()
        if sound.id.startswith(chosen) and not sound.stops_music:
            events.append(Event(0, name, None, dict(each.split("=") for each in conditions)))
    turns = itertools.cycle(events)
    storm = mix.take(2, lambda: audio.hear(itertools.islice(turns, a_frame), world))
    assert rms(storm) > 0.05
    assert np.abs(mix.frames()).max() < 1


def test_volumes_are_obeyed_separately(audio, mix):
    def beep():
        mix.wait_for(is_silent)
        return np.abs(mix.take(0.7, lambda: audio.play("beep"))).max()

    full = beep()
    audio.set_volumes(effects=0.5, music=0)
    audio.music("drone")
    assert beep() / full == pytest.approx(0.5, abs=0.01)
    audio.set_volumes(effects=0)
    assert beep() == 0
    levels = []
    for position in (1, 0.5):
        audio.set_volumes(music=position)
        mix.take(0.5)
        levels.append(rms(mix.take(DRONE.seconds)))
    assert levels[1] / levels[0] == pytest.approx(0.5, abs=0.01)


def test_pause_holds_the_music_but_not_the_menus_and_a_win_ends_it(audio, mix, world):
    audio.music("drone")
    mix.wait_for(np.any)
    audio.pause()
    mix.wait_for(is_silent)
    mix.wait_for(np.any, lambda: audio.play("click"))
    mix.wait_for(is_silent)
    audio.pause(False)
    mix.wait_for(np.any)
    audio.set_volumes(effects=0)
    audio.hear([Event(0, "won", None, {})], world)
    mix.wait_for(is_silent)
    audio.music("drone")
    mix.wait_for(np.any)


def test_zombies_groan_unprompted(audio, mix, world):
    world.spawn("basic", 2, 700)
    mix.wait_for(np.any, lambda: audio.hear([], world))


@pytest.mark.parametrize("drivers", ["alsa", "none"])
def test_without_a_device_it_is_quiet_and_makes_nothing(drivers, tmp_path):
    (tmp_path / "asound.conf").touch()
    game = script(
        """
        from pvz.core.platform import choose
        from pvz.game import Content
        from pvz.game.audio.system import Audio
        content = Content()
        with Audio(content, choose(content.plugins).open_sound()) as audio:
            audio.music("title"), audio.play("click"), audio.update(), audio.pause(), audio.close()
            print(audio.busy)
        """,
        ALSA_CONFIG_PATH=str(tmp_path / "asound.conf"),
        ALSOFT_DRIVERS=drivers,
        PULSE_SERVER=f"unix:{tmp_path}/absent",
        XDG_CACHE_HOME=str(tmp_path / "cache"),
    )
    assert (game.stdout.split(), game.stderr) == (["False"], "")
    assert not (tmp_path / "cache").exists()
