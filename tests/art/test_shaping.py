"""Kerning, marks, direction and line breaks."""

import random

import pytest
from uniseg.linebreak import line_break_boundaries

from pvz.core import Text
from pvz.core.art.lettering import lines
from pvz.core.art.lettering.fonts import family_of

HEBREW = str.maketrans("ABCDEF", "אבגדהש")  # capitals stand for it, as in Unicode's own examples


def placed(words, room=None):
    return [each for line in lines.lines_of(family_of([]), words, room) for each in line.glyphs]


def test_pairs_are_kerned(art):
    text = Text(art)
    assert text.measure("AV", 100)[0] < text.measure("A", 100)[0] + text.measure("V", 100)[0] - 3


def test_a_mark_sits_on_its_letter_and_takes_no_room(art):
    mark, letter = placed("ש\u05b8")
    assert Text(art).measure("ש\u05b8") == Text(art).measure("ש")
    assert mark.font is letter.font and mark.glyph and mark.x != letter.x
    assert Text(art).wrap("q\u0301q\u0301", width=0) == ["q\u0301"] * 2


def test_arabic_letters_join():
    alone, joined = placed("ب")[0].glyph, [each.glyph for each in placed("ببب")]
    assert len({alone, *joined}) == 4
    assert [each.glyph for each in placed("ب\u200cب")] == [alone] * 2


@pytest.mark.parametrize(
    ("typed", "seen"),
    [
        ("ABC", "CBA"),
        ("go ABC DE on", "goEDCBAon"),
        ("AB 12.5% CD!", "!DC12.5%BA"),
        ("AB go on CD", "DCgoonBA"),
        ("AB go(x) C", "Cgo(x)BA"),
        ("go AB(C) x", "go)C(BAx"),
        ("\u200eAB go", "BAgo"),
    ],
)
def test_right_to_left_order(typed, seen):
    assert "".join(each.character for each in placed(typed.translate(HEBREW))) == seen.translate(HEBREW)


def test_brackets_are_mirrored_and_lines_keep_their_paragraphs_direction():
    assert placed("(א)")[0].glyph == placed("(")[0].glyph
    wrapped = placed("AAAAA go!".translate(HEBREW), 3.8)
    assert "".join(each.character for each in wrapped[5:]) == "!go"


@pytest.mark.parametrize(
    ("words", "fitting", "expected"),
    [
        ("a well-known one", "a well-know", ["a well-", "known one"]),
        ("go on\xa0up", "go on u", ["go", "on\xa0up"]),
        ("go on !", "go on", ["go", "on !"]),
        ("Garten\xadzwerg", "Gartenzw", ["Garten-", "zwerg"]),
        ("Garten\xadzwerg", "Gartenzwerg", ["Garten\xadzwerg"]),
        ("one\u200btwo", "onetw", ["one\u200b", "two"]),
        ("僵尸来了。快跑", "僵尸来了", ["僵尸来", "了。快跑"]),
        ("僵尸来《了》", "僵尸来了", ["僵尸来", "《了》"]),
        ("有100个", "有10", ["有", "100", "个"]),
    ],
)
def test_lines_break_where_unicode_allows(art, words, fitting, expected):
    text = Text(art)
    assert text.wrap(words, width=text.measure(fitting)[0]) == expected


def test_any_text_wraps_within_its_width_and_loses_nothing(art):
    text, chance = Text(art), random.Random(3)
    for _ in range(120):
        words = (
            "".join(chance.choices("AVfi Toя  1.,!?:;'-(”僵。אב", k=chance.randrange(1, 30))).strip() or "a"
        )
        width = chance.uniform(30, 150)
        assert "".join(text.wrap(words, width=width)).replace(" ", "") == words.replace(" ", "")
        assert text.measure(words, width=width)[0] <= width + 1e-3
        assert text.wrap(words, width=text.measure(words)[0]) == [words]


def test_the_shortcut_for_plain_words_agrees_with_unicode():
    chance = random.Random(4)
    for _ in range(300):
        words = "".join(chance.choices("abя1   .,!?:;'-(", k=12))
        starts = [0, *(gap.end() for gap in lines._BETWEEN_WORDS.finditer(words)), len(words)]
        assert sorted(lines._breaks(words, starts, 0, len(words))) == list(line_break_boundaries(words))
