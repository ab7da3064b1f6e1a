"""The whole path, from the world's events to the samples that leave the driver."""

import ctypes.util
import itertools
import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

from pvz.core import hookimpl
from pvz.game import Content, Event, Section, Sound, Sow, Tone, Track, Tune, World
from pvz.game.audio.store import FULL_SCALE, samples_of
from pvz.game.audio.system import Audio
from support.recording import Recording, rms, strongest_hz

pytestmark = pytest.mark.skipif(not ctypes.util.find_library("openal"), reason="needs OpenAL Soft")

DRONE = Tune(id="drone", bpm=400, form=(Section("C", Track("pad", "A3 - - - - - - -")),))
# Steady and in one key, so that they add up as badly as sounds can.
HORNS = [
    Sound(f"horn_{n}", f"horn_{n}", (Tone(440, 0.6, decay=0),), level=-6, vary=0, gap=0) for n in range(24)
]
BEEP = Sound("beep", "beep, planted kind=peashooter", (Tone(1000, 0.3, decay=0),), vary=0, gap=0.6)
FAULTY = Sound("faulty", "faulty", (Tone(440, 0.1, gain="loud"),))


@hookimpl
def pvz_register_content(registry):
    for thing in (DRONE, FAULTY, BEEP, *HORNS):
        registry.add(thing)


def is_silent(frames):
    return not frames.any()


@pytest.fixture(scope="module")
def content(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        content = Content(extra={"horns": SimpleNamespace(pvz_register_content=pvz_register_content)})
        for sound in content.all("sound").values():
            if sound is not FAULTY:
                samples_of(sound)
        yield content


@pytest.fixture
def world(content):
    return World.start(content, content.level("1-4"), 1)


@pytest.fixture
def mix(tmp_path, monkeypatch):
    return Recording(tmp_path, monkeypatch)


@pytest.fixture
def audio(content, mix):
    with Audio(content) as audio:
        mix.wait_for(np.any, lambda: audio.play("horn_23"))
        mix.wait_for(is_silent)
        yield audio


def test_a_plugins_sound_is_heard_from_where_its_plant_stands(audio, mix, world):
    world.sun = 100
    assert world.act(Sow(world.cards[0].id, 2, 0)) is None
    heard = mix.take(0.6, lambda: audio.hear(world.take_events(), world))
    assert strongest_hz(heard[:, 0]) == pytest.approx(1000, abs=2)
    assert rms(heard[:, 0]) > 1.5 * rms(heard[:, 1]) > 0.01


def test_a_storm_of_every_sound_over_music_is_loud_and_never_clips(audio, mix, content, world):
    audio.music("boss")
    mix.wait_for(np.any)
    events = []
    for sound in content.all("sound").values():
        name, *conditions = sound.on.split(",")[0].split()
        if not sound.stops_music:
            events.append(Event(0, name, None, dict(each.split("=") for each in conditions)))
    turns = itertools.cycle(events)
    storm = mix.take(2.5, lambda: audio.hear(itertools.islice(turns, 9), world))
    assert rms(storm) > 0.08
    assert np.abs(mix.frames()).max() < 1


def test_finished_sounds_give_their_memory_back(audio, mix):
    def megabytes_after(seconds):
        turns = itertools.cycle(HORNS)
        mix.take(seconds, lambda: [audio.play(next(turns).id) for _ in range(2)])
        pages = Path(f"/proc/{audio._speaker.pid}/statm").read_text().split()[1]
        return int(pages) * os.sysconf("SC_PAGE_SIZE") / 1e6

    settled = megabytes_after(1)
    assert megabytes_after(2) < settled + 10


def test_volumes_are_obeyed_separately(audio, mix):
    def beep():
        mix.wait_for(is_silent)
        return np.abs(mix.take(0.7, lambda: audio.play("beep"))).max()

    full = beep()
    audio.set_volumes(effects=0.5, music=0)
    audio.music("drone")
    assert beep() / full == pytest.approx(0.25, abs=0.01)
    audio.set_volumes(effects=0)
    assert beep() == 0
    levels = []
    for position in (1, 0.5):
        audio.set_volumes(music=position)
        mix.wait_for(np.any)
        mix.take(0.7)
        levels.append(rms(mix.take(DRONE.seconds)))
    assert levels[1] / levels[0] == pytest.approx(0.25, abs=0.01)


def test_music_loops_sample_for_sample(audio, mix):
    audio.music("drone")
    mix.wait_for(np.any)
    mix.take(0.7)
    loop = samples_of(DRONE)[:, 0] / FULL_SCALE
    heard = mix.take(4 * DRONE.seconds)[:, 0]
    offset = np.fft.irfft(np.fft.rfft(heard[: len(loop)]) * np.fft.rfft(loop).conj()).argmax()
    assert np.abs(heard - np.resize(np.roll(loop, offset), len(heard))).max() < 0.002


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


def test_a_sound_that_cannot_be_made_is_named_and_the_rest_play(content, mix, capfd):
    with Audio(content) as audio:
        mix.wait_for(np.any, lambda: (audio.play("faulty"), audio.play("beep")))
    assert "cannot synthesise 'faulty'" in capfd.readouterr().err


def run_game(script):
    opening = "from pvz.game import *; from pvz.game.audio.system import Audio; audio = Audio(Content())\n"
    return subprocess.run(
        [sys.executable, "-c", opening + script], capture_output=True, text=True, timeout=30
    )


@pytest.mark.parametrize("drivers", ["alsa", "none"])
def test_without_a_device_it_is_quiet_and_makes_nothing(drivers, tmp_path, monkeypatch):
    (tmp_path / "asound.conf").touch()
    monkeypatch.setenv("ALSA_CONFIG_PATH", str(tmp_path / "asound.conf"))
    monkeypatch.setenv("ALSOFT_DRIVERS", drivers)
    monkeypatch.setenv("PULSE_SERVER", f"unix:{tmp_path}/absent")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    game = run_game(
        "import sys; audio.music('title'); print(audio._speaker.wait())\n"
        "audio.play('click'); audio.pause(); audio.close(); audio.close(); print('pyglet' in sys.modules)"
    )
    assert (game.returncode, game.stdout.split(), game.stderr) == (0, ["0", "False"], "")
    assert not (tmp_path / "cache").exists()


def test_the_speaker_ends_with_a_game_that_crashes(content, mix):
    # The speaker shares the game's standard error, so this returns only when both have ended.
    game = run_game("import os, time; audio.music('title'); time.sleep(1.5); os._exit(3)")
    assert (game.returncode, game.stderr) == (3, "")
