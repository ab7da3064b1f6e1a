import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pvz.core import PvzError
from pvz.core.art.poses import sample
from pvz.core.art.rig import load_rig
from support.art import block, rig, svg, write

BODY = """
origin = [5, 9]
[parts]
hips = { pivot = [1, 2], unless = "gone" }
head = { parent = "hips", when = ["awake", "whole"] }
hair = { parent = "head", pivot = [3, 4] }
[clips.walk]
seconds = 2
head.x = [0, 1]
head.y = 3
[clips.run]
like = "walk"
loop = false
head.y = 4
"""
TIMES = np.linspace(0, 1, 241)


@pytest.fixture
def body(tmp_path):
    return rig(tmp_path, BODY, "foot", "head", "hair", name="body")


def test_parts_inherit_pivots_and_flags(body):
    parts = load_rig(body).parts
    assert list(parts) == ["foot", "head", "hair", "hips"]
    assert [part.pivot for part in parts.values()] == [5 + 9j, 1 + 2j, 3 + 4j, 1 + 2j]
    assert (parts["hair"].when, parts["hair"].unless) == ({"awake", "whole"}, {"gone"})
    assert parts["hips"].drawing is None


def test_a_clip_starts_from_another_and_idle_is_always_there(body):
    clips = load_rig(body).clips
    assert (clips["run"].seconds, clips["run"].loop) == (2, False)
    assert clips["run"].tracks == {("head", "x"): [0, 1], ("head", "y"): 4}
    assert not clips["idle"].tracks


def test_a_variant_is_laid_over_its_base(body):
    text = 'base = "body.toml"\nparts.hat.after = "foot"\nparts.head.opacity = 0.5\nclips.walk.head.x = 7'
    variant = load_rig(rig(body.parent, text, "hat", "hair"))
    files = [(name, part.drawing and part.drawing.stem) for name, part in variant.parts.items()]
    assert files == [("foot", "body"), ("hat", "rig"), ("head", "body"), ("hair", "rig"), ("hips", None)]
    assert (variant.parts["head"].opacity, variant.parts["head"].parent.name) == (0.5, "hips")
    assert variant.clips["run"].tracks == {("head", "x"): 7, ("head", "y"): 4}


def test_a_variant_needs_no_drawing_and_drops_parts_with_their_children(body):
    assert list(load_rig(rig(body.parent, 'base = "body.toml"\ndrop = ["head"]')).parts) == ["foot", "hips"]


def test_a_rig_saved_on_windows_is_the_same(body):
    clean = load_rig(body)
    body.write_bytes(BODY.replace("\n", "\r\n").encode("utf-8-sig"))
    assert load_rig(body) == clean


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("origin = ", "Invalid value"),
        ("origen = [1, 2]", "origen"),
        ("origin = [nan, 2]", "finite"),
        ("origin = " + "[" * 9000, "nested too deeply"),
        ('parts.head.parent = "foott"', "unknown part 'foott'; did you mean 'foot'?"),
        ('parts.head.parent = "foot"\nparts.foot.parent = "head"', "their own parents"),
        ('parts.head.after = "head"', "unknown part 'head'"),
        ('drop = ["tail"]', "unknown part 'tail'"),
        ("clips.a.tail.x = 1", "unknown part 'tail'"),
        ("clips.a.head.spin = 1", "clips.a.head.spin"),
        ("clips.a.head.x = []", "clips.a.head.x"),
        ("clips.a.head.x = [[2, 0]]", "clips.a.head.x"),
        ("clips.a.head.x = [0, 1e39]", "clips.a.head.x"),
        ("clips.a.seconds = 61", "clips.a.seconds"),
        ("clips.a.seconds = 1e-320", "clips.a.seconds"),
        ('clips.a.like = "b"\nclips.b.seconds = 1', "unknown earlier clip 'b'"),
        ('base = "rig.toml"', "its own base"),
        (f"parts.head.when = {[f'f{n}' for n in range(63)]}", "63 flags; the limit is 62"),
        ("\n".join(f"parts.p{n} = {{}}" for n in range(499)), "501 parts; the limit is 500"),
        ("\n".join(f"clips.c{n}.seconds = 60" for n in range(420)), "limit of 50,000"),
    ],
    ids=lambda value: value[:24],
)
def test_a_faulty_rig_names_its_file_and_the_fault(tmp_path, text, words):
    with pytest.raises(PvzError, match=rf"rig\.toml.*{re.escape(words)}"):
        load_rig(rig(tmp_path, text, "foot", "head"))


@pytest.mark.parametrize(
    ("drawing", "words"),
    [(None, "No such file|not found"), ("<rect/>", "no parts"), (block("a") * 2, "two groups")],
)
def test_a_faulty_drawing_is_named(tmp_path, drawing, words):
    if drawing:
        write(tmp_path / "rig.svg", svg(drawing))
    with pytest.raises(PvzError, match=rf"rig\.svg.*({words})"):
        load_rig(rig(tmp_path, ""))


@given(st.lists(st.integers(-99, 99), min_size=2, max_size=6), st.booleans())
def test_a_curve_meets_its_keys_and_stays_between_each_two(keys, loop):
    met = [*keys, keys[0]] if loop else keys
    values, span = sample(keys, TIMES, loop), 240 // (len(met) - 1)
    np.testing.assert_allclose(values[::span], met, atol=1e-6)
    for index in range(len(met) - 1):
        steps = np.diff(values[index * span :][: span + 1])
        assert (steps >= -1e-6).all() or (steps <= 1e-6).all()


def test_a_loop_has_no_kink_at_its_seam():
    start, after, before, end = sample([0, 4, 1, -5], np.array([0, 1e-5, 1 - 1e-5, 1]), True)
    assert after - start == pytest.approx(end - before, rel=0.01)
    assert after > start


def test_keys_with_fractions():
    np.testing.assert_allclose(sample([(0, 0), (1, 360)], TIMES, True), TIMES * 360)
    keys, times = [(0.75, 6), (0.25, 2)], np.array([0, 0.25, 0.75, 1])
    assert sample(keys, times, False).tolist() == [2, 2, 6, 6]
    assert sample(keys, times, True).tolist() == [4, 2, 6, 4]
