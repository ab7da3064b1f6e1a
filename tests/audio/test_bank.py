"""Samples are made in steps, once, and never by the call that wants them."""

import dataclasses
import hashlib
import itertools
import re
from pathlib import Path
from types import SimpleNamespace

import pytest

from pvz.game import Section, Sound, Tone, Track, Tune
from pvz.game.audio import bank, synth
from pvz.game.audio.bank import Bank
from support.recording import strongest_hz

BEEP = Sound("beep", "beep", (Tone(440, 0.1),))
OTHERS = [dataclasses.replace(BEEP, id=f"other_{n}") for n in range(5)]
SCALE = Tune(id="scale", bpm=240, steps=4, form=(Section("C", Track("flute", "A4 B4 C5 D5")),))


@pytest.fixture
def made(monkeypatch):
    made = []
    monkeypatch.setattr(
        bank, "render_sound", lambda sound: made.append(sound.id) or synth.render_sound(sound)
    )
    return made


def takes_of(sound, folder):
    samples = Bank([sound], folder)
    samples.takes(sound)
    samples.work(60)
    return [take.samples[:, 0].tolist() for take in samples.takes(sound)]


def test_samples_are_made_once_and_again_after_a_change_or_damage(tmp_path, made):
    first = takes_of(BEEP, tmp_path)
    assert len(first) == 3 and takes_of(dataclasses.replace(BEEP), tmp_path) == first
    assert made == ["beep"]
    (file,) = tmp_path.iterdir()
    for size in (1000, 20, 0):
        file.write_bytes(file.read_bytes()[:size])
        assert takes_of(BEEP, tmp_path) == first
    higher = takes_of(dataclasses.replace(BEEP, layers=(Tone(880, 0.1),)), tmp_path)
    assert strongest_hz(higher[0]) == pytest.approx(880, abs=2)
    assert len(list(tmp_path.iterdir())) == 1


def test_a_cache_that_cannot_be_written_is_done_without(tmp_path, made):
    (tmp_path / "file").touch()
    samples = Bank([BEEP], tmp_path / "file")
    samples.work(60)
    assert samples.takes(BEEP) and made == ["beep"]


def test_what_is_wanted_is_made_first_and_the_work_keeps_to_its_time(tmp_path, made, monkeypatch):
    monkeypatch.setattr(bank, "time", SimpleNamespace(perf_counter=itertools.count().__next__))
    samples = Bank([*OTHERS, BEEP], tmp_path)
    samples.order_tune(SCALE)
    assert samples.takes(BEEP) == [] and made == []
    calls = 0
    while not (tune := samples.collect_tune()):
        samples.work(2)  # by this clock, one step
        calls += 1
    assert calls > 20 and made == ["beep"] and samples.takes(BEEP)
    assert tune.seconds == SCALE.seconds and samples.collect_tune() is None
    samples.work(10_000)
    assert not samples.busy and len(made) == 6


def test_a_tune_that_is_no_longer_wanted_is_given_up_and_leaves_no_file(tmp_path, monkeypatch):
    monkeypatch.setattr(bank, "time", SimpleNamespace(perf_counter=itertools.count().__next__))
    samples = Bank([], tmp_path)
    samples.order_tune(SCALE)
    while not any(tmp_path.iterdir()):
        samples.work(2)
    samples.order_tune(None)
    assert not samples.busy and not samples.collect_tune() and not any(tmp_path.iterdir())


def test_a_sound_that_cannot_be_made_is_named_once_and_the_rest_are_made(tmp_path, capsys):
    faulty = Sound("faulty", "faulty", (Tone(440, 0.1, gain="loud"),))
    samples = Bank([faulty, BEEP], tmp_path)
    for _ in range(3):
        assert samples.takes(faulty) == []
        samples.work(60)
    assert samples.takes(BEEP)
    assert capsys.readouterr().err.count("cannot synthesise 'faulty'") == 1


def test_the_cache_knows_the_present_synthesiser():
    files = (
        Path(synth.__file__).with_name(f"{name}.py") for name in ("instruments", "layers", "score", "synth")
    )
    code = re.sub(r'(?s:""".*?""")|\s# .*|\s', "", "".join(file.read_text("utf-8") for file in files))
    digest = hashlib.sha256(code.encode()).hexdigest()[:12]
    assert digest == bank.SYNTHESISER, f"set SYNTHESISER in game/audio/bank.py to {digest!r}"
