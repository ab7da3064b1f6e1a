import numpy as np
import pytest

from pvz.core import PvzError, RenderQueue, Text
from support.art import drawn, frame_of

HAN = "".join(chr(0x4E00 + 37 * number) for number in range(40))


@pytest.fixture
def text(art):
    return Text(art)


@pytest.fixture
def ink(text, images):
    """The red channel of some text drawn at (100, 10)."""

    def draw(words, **style):
        text.draw(queue := RenderQueue(), words, (100, 10), **style)
        return drawn(queue, images, (240, 240))[..., 0]

    return draw


def columns(pixels):
    used = np.flatnonzero(pixels.max(axis=0) > 64)
    return used[0], used[-1] + 1


def test_wrapping_breaks_at_spaces_and_within_long_words(text, ink):
    width = text.measure("one two")[0] + 1
    assert np.array_equal(ink("one two one  two\r\n\nend", width=width), ink("one two\none\ntwo\n\nend"))
    assert text.measure("m" * 30, width=3.5 * text.measure("m")[0])[1] == pytest.approx(10 * 18 * 1.2)
    assert text.measure("abc", width=0)[1] == pytest.approx(3 * 18 * 1.2)


def test_forty_han_characters_wrap_in_a_hundred_pixels(text, ink):
    width, height = text.measure(HAN, width=100)
    assert 80 < width <= 100 and height > 60
    assert columns(ink(HAN, width=100))[1] <= 201


def test_han_characters_come_from_a_fallback_font(text, queue, images):
    text.draw(queue, HAN, (0, 0), width=100)
    assert len({images[image].tobytes() for image in frame_of(queue, images).images}) == 40


def test_a_character_that_no_font_has_shows_as_a_box(ink):
    box = ink("\U0010fffd", size=40) > 64
    left, right = columns(box * 255)
    assert right - left == 24 and box[:, left].sum() == 28 and box[:, left + 12].sum() == 6


def test_alignment_and_anchor(text, ink):
    width = text.measure("HHHH")[0]
    for align, start in (("left", 100), ("center", 100 - width / 2), ("right", 100 - width)):
        assert columns(ink("HHHH", align=align)) == pytest.approx((start, start + width), abs=2)
    assert np.array_equal(ink("HHHH", anchor=(1, 0)), ink("HHHH", align="right"))


def test_no_outline_covers_a_letter(ink):
    plain = ink("WMW", size=40)
    assert (ink("WMW", size=40, outline=(0, 0, 0, 1))[plain == 255] == 255).all()
    assert (ink("WMW", size=40, outline=(1, 0, 0, 1)) > 0).sum() > 1.4 * (plain > 0).sum()


def test_text_as_people_type_it(ink):
    assert np.array_equal(ink("e\u0301\tx"), ink("é x"))
    assert np.array_equal(ink("a\0\x1b\u200b\ufeffb"), ink("ab"))
    assert not ink("").any() and not ink(" \n", outline=(1, 1, 1, 1)).any()
    assert ink("\ud800 😀 a").any()


def test_a_counter_adds_no_image_and_text_survives_a_rescale(ink, art, images):
    before = ink("0")
    loaded = len(images)
    ink("9876543210")
    assert len(images) == loaded
    art.rescale(2)
    assert columns(ink("0")) == pytest.approx(columns(before), abs=1)


@pytest.mark.parametrize(
    ("words", "style", "error"),
    [
        ("a" * 20_001, {}, "limit is 20,000"),
        ("a", {"size": 0}, "size"),
        ("a", {"align": "centre"}, "'center'"),
    ],
    ids=["length", "size", "align"],
)
def test_bad_arguments(ink, words, style, error):
    with pytest.raises(PvzError, match=error):
        ink(words, **style)
