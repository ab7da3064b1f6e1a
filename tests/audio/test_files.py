"""WAV and Ogg files, as editors and recorders write them."""

import struct
import wave

import numpy as np
import pytest
import soundfile

from pvz.core import PvzError, load_sound
from pvz.core.sound import files
from support.recording import rms, strongest_hz


def chord(rate, peak=0.5):
    """440 Hz on the left and 660 Hz on the right."""
    return peak * np.sin(2 * np.pi * np.arange(rate // 2)[:, None] / rate * (440, 660))


@pytest.mark.parametrize(
    ("container", "coding", "rate"),
    [
        *(("WAV", coding, 22_050) for coding in ("PCM_U8", "PCM_16", "PCM_32", "FLOAT", "IMA_ADPCM", "ULAW")),
        ("WAVEX", "PCM_24", 96_000),
        ("OGG", "VORBIS", 44_100),
        ("OGG", "OPUS", 48_000),
    ],
)
def test_each_coding_gives_the_same_sound_whatever_the_file_is_called(tmp_path, container, coding, rate):
    path = tmp_path / "прыжок 1.WAV"
    soundfile.write(path, chord(rate), rate, coding, format=container)
    clip = load_sound(str(path))
    assert clip.rate == rate and clip.seconds == pytest.approx(0.5, abs=0.06)  # ADPCM fills its last block
    assert [strongest_hz(side, rate) for side in clip.samples.T] == pytest.approx([440, 660], abs=1)
    assert rms(clip.samples / 32_767) == pytest.approx(0.354, abs=0.02)


@pytest.fixture
def plain(tmp_path):
    with wave.open(str(tmp_path / "plain.wav"), "wb") as file:
        file.setparams((1, 2, 8000, 0, "NONE", ""))
        file.writeframes(struct.pack("<5h", 0, 1, -32_768, 32_767, 20_001))
    return tmp_path / "plain.wav"


def test_sixteen_bits_are_exact_also_after_tags_or_with_a_length_left_open(plain):
    data = plain.read_bytes()
    tagged = data[:36] + b"JUNK\3\0\0\0abc\0" + data[36:]
    streamed = data[:4] + b"\xff" * 4 + data[8:40] + b"\xff" * 4 + data[44:]
    for variant in (data, tagged, streamed):
        plain.write_bytes(variant)
        assert load_sound(plain).samples.tolist() == [[0], [1], [-32_768], [32_767], [20_001]]


def test_a_loud_ogg_is_held_at_full_scale_and_does_not_wrap_round(tmp_path):
    soundfile.write(tmp_path / "loud.ogg", chord(44_100, 1.3), 44_100)
    samples = load_sound(tmp_path / "loud.ogg").samples.astype(int)
    assert samples.max() == 32_767 and np.abs(np.diff(samples, axis=0)).max() < 8000


@pytest.mark.parametrize(
    ("write", "message"),
    [
        (lambda path: None, "cannot read .*a.wav: "),
        (lambda path: path.write_bytes(b""), "cannot read .*a.wav as WAV or Ogg"),
        (lambda path: path.write_text("version https://git-lfs.github.com/spec/v1"), "as WAV or Ogg"),
        (lambda path: soundfile.write(path, np.zeros((0, 1)), 8000), "a.wav: it holds no sound"),
        (lambda path: soundfile.write(path, np.zeros((9, 6)), 8000), "6 channels; save it as mono or stereo"),
        (lambda path: soundfile.write(path, np.zeros(9), 10), "a.wav: .*rate must be"),
        (lambda path: soundfile.write(path, np.zeros(2000), 8000), "longer than the limit"),
    ],
)
def test_a_file_that_cannot_be_played_is_named_with_the_reason(tmp_path, monkeypatch, write, message):
    monkeypatch.setattr(files, "MAX_SAMPLES", 1000)
    write(tmp_path / "a.wav")
    with pytest.raises(PvzError, match=message):
        load_sound(tmp_path / "a.wav")
