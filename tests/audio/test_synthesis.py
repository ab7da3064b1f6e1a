"""Notes are in tune, and every sound and tune is audible, within its share and free of clicks."""

import numpy as np
import pytest

from pvz.core import PvzError
from pvz.core.sound.clip import FULL_SCALE
from pvz.game import Content, Noise, Notes, Section, Sound, Tone, Track, Tune, Voice
from pvz.game.audio import synth
from pvz.game.audio.instruments import INSTRUMENTS
from pvz.game.audio.layers import RATE, finish
from pvz.game.audio.score import chord_tones, pitch
from pvz.game.audio.synth import EFFECTS_PEAK, MUSIC_PEAK
from support.recording import rms, strongest_hz

CONTENT = Content()
BEEP = Sound("beep", "beep", (Tone(440, 0.1),))


def render_sound(sound):
    return finish(synth.render_sound(sound)) / FULL_SCALE


def render_tune(tune):
    return finish(synth.render_tune(tune)) / FULL_SCALE


def centre_hz(wave, low=0, high=RATE):
    hz = np.fft.rfftfreq(len(wave), 1 / RATE)
    power = np.abs(np.fft.rfft(wave * np.hanning(len(wave)))) ** 2
    return np.average(hz, weights=power * ((low <= hz) & (hz <= high)))


@pytest.mark.parametrize("instrument", INSTRUMENTS)
@pytest.mark.parametrize(("note", "hz"), [("A2", 110), ("C4", 261.63), ("F#5", 739.99), ("Bb5", 932.33)])
def test_instruments_are_in_tune(instrument, note, hz):
    wave = INSTRUMENTS[instrument].play(pitch(note), 0.6)
    # Vibrato spreads a note over several peaks, and the ear hears their centre.
    peak = strongest_hz(wave)
    assert centre_hz(wave, 0.9 * peak, 1.1 * peak) == pytest.approx(hz, rel=0.004)


def test_a_track_holds_rests_repeats_and_follows_the_chords():
    notes = Track("bass", "1 - . 3", low="C2")._perform(["Am"] * 4 + ["F"] * 4)
    expected = [(0, 2, "A2"), (3, 1, "C3"), (4, 2, "F2"), (7, 1, "A2")]
    assert [note[:3] for note in notes] == [(step, steps, pitch(name)) for step, steps, name in expected]
    assert [note.pitch for note in Track("piano", "*")._perform(["G7"])] == [55, 59, 62, 65]


def test_a_tune_plays_its_notes_at_their_times():
    tune = Tune(id="scale", bpm=60, steps=4, echo=0, form=(Section("C", Track("flute", "A4 E5 . A5")),))
    first, second, rest, last = np.split(render_tune(tune)[:, 0], 4)
    assert [strongest_hz(each) for each in (first, second, last)] == pytest.approx([440, 659.3, 880], abs=3)
    assert not rest[RATE // 8 :].any()


@pytest.mark.parametrize("length", [20_000, 200_000])
def test_an_echo_in_blocks_is_one_circular_convolution(length):
    mix = np.random.default_rng(0).uniform(-1, 1, (2, length)).astype(np.float32)
    room = np.zeros((2, length))
    synth._add_round(room, np.fft.irfft(synth._room()), 0)
    expected = mix + 0.5 * np.fft.irfft(np.fft.rfft(mix.mean(axis=0)) * np.fft.rfft(room))
    finish(synth._reverberate(mix, 0.5))
    assert np.abs(mix - expected).max() < 1e-4


def test_noise_and_vowels_lie_where_they_are_described():
    def centre(layer, part=slice(None)):
        return centre_hz(finish(layer._render(np.random.default_rng(0)))[part])

    sweep = Noise((500, 500, 4000, 4000), 3, octaves=0.5, decay=0)
    assert centre(sweep, slice(RATE)) == pytest.approx(500, rel=0.05)
    assert centre(sweep, slice(-RATE, None)) == pytest.approx(4000, rel=0.05)
    assert centre(Voice(100, 0.5, vowels="a")) > 1.8 * centre(Voice(100, 0.5, vowels="u"))


@pytest.mark.parametrize("sound", CONTENT.all("sound").values(), ids=lambda sound: sound.id)
def test_every_sound_is_audible_and_starts_and_ends_in_silence(sound):
    for take in render_sound(sound):
        assert 0.04 < np.abs(take).max() <= EFFECTS_PEAK + 1 / FULL_SCALE
        assert np.abs(take[[0, 1, -2, -1]]).max() < 0.004
        assert abs(take.mean()) < 0.01


@pytest.mark.parametrize("tune", CONTENT.all("tune").values(), ids=lambda tune: tune.id)
def test_every_tune_is_even_in_loudness_and_has_no_seam(tune):
    frames = render_tune(tune)
    assert len(frames) > 50 * RATE
    assert np.abs(frames).max() <= MUSIC_PEAK + 1 / FULL_SCALE
    assert all(0.09 < rms(part) < 0.22 for part in np.array_split(frames, 12))
    # A click is a sudden change of slope. The seam's is no greater than those just before it.
    bends = np.abs(np.diff(np.concatenate([frames[-2000:], frames[:2]]), 2, axis=0))
    assert bends[-2:].max() <= 1.5 * bends[:-2].max()


@pytest.mark.parametrize("tune", CONTENT.all("tune").values(), ids=lambda tune: tune.id)
def test_long_notes_belong_to_their_chords(tune):
    for section in tune.form:
        chords = section._chords(tune.steps)
        for note in section._tracks[0]._perform(chords):
            if note.steps >= 3:
                assert note.pitch % 12 in [tone % 12 for tone in chord_tones(chords[note.step])], note


@pytest.mark.parametrize(
    ("describe", "message"),
    [
        (lambda: Notes("marimbo", "C4"), "did you mean 'marimba'"),
        (lambda: Notes("flute", "H4"), "cannot play 'H4'"),
        (lambda: Notes("flute", ""), "cannot play"),
        (lambda: Track("kick", "C4"), "write x o"),
        (lambda: Section("Cminor"), "'Cminor' is not a chord"),
        (lambda: Tone(0, 1), "hz must be"),
        (lambda: Noise(500, 3600), "ends by 20"),
        (lambda: Voice(100, 1, vowels="oz"), "unknown vowel 'z'"),
        (lambda: Sound("a", "shot my_plant", BEEP.layers), "write its cue like"),
        (lambda: Sound("a", "shot", Tone(440, 1)), "must be a tuple"),
        (lambda: Tune(id="a", bpm=90, form=()), "needs a tempo and bars"),
        (lambda: Tune(id="a", bpm=90, form=(Section("C", Track("flute", "C4 - -")),)), "has 3 steps, not 8"),
    ],
)
def test_a_mistake_in_a_description_is_explained(describe, message):
    with pytest.raises(PvzError, match=message):
        describe()
