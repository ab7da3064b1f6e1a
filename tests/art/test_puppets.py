import math

import numpy as np
import pytest

from pvz.core import PvzError, RenderQueue
from pvz.core.art.poses import sample
from pvz.core.art.rig import load_rig
from support.art import FORMATS, block, drawn, edit_json, frame_of, pack, random_frames, rig, save, svg, write
from support.loops import each_path  # noqa: F401
from support.pictures import solid

WALKER = """
origin = [20, 38]
[parts]
hips = { pivot = [20, 30] }
arm = { parent = "hips", pivot = [14, 22], unless = "armless" }
hand = { parent = "arm", pivot = [6, 24], opacity = 0.8 }
glow = { parent = "hips", add = true, when = "lit" }
never = { when = "lit", unless = "lit" }
[clips.walk]
seconds = 2
hips = { y = [0, -4], rotate = [-10, 25, 5], opacity = [1, 0.5] }
arm = { rotate = [[0, 0], [1, 360]], scale_x = [1, 1.5], skew = [0, 20] }
hand = { x = [3, -2], scale = [1, 0.5], scale_y = 2 }
[clips.fall]
seconds = 0.5
loop = false
hips.rotate = [0, 90]
glow.opacity = [1, 0]
"""
COLORS = {"r": (255, 0, 0), "g": (0, 255, 0), "b": (0, 0, 255)}


@pytest.fixture
def walker(tmp_path):
    groups = block("leg", 15, 28), block("arm", 6, 18), block("hand", 2, 20, 5), "glow", "never"
    return rig(tmp_path, WALKER, *groups)


@pytest.fixture
def blinker(tmp_path):
    """Red for 30 ms, green for 250 and blue for 70."""
    tags = [{"name": "Blink Fast", "from": 0, "to": 2}, {"name": "die", "from": 1, "to": 2, "repeat": "1"}]

    def timed(sheet):
        for name, milliseconds in zip(COLORS, (30, 250, 70), strict=True):
            sheet["frames"][name]["duration"] = milliseconds

    frames = {name: solid(color, 10, 20) for name, color in COLORS.items()}
    return edit_json(pack(tmp_path / "blinker.json", frames, frameTags=tags), timed)


def affine(x=0, y=0, rotate=0, scale=(1, 1), skew=0):
    cos, sin = math.cos(math.radians(rotate)), math.sin(math.radians(rotate))
    lean = [[1, -math.tan(math.radians(skew)), 0], [0, 1, 0], [0, 0, 1]]
    return np.array([[cos, -sin, x], [sin, cos, y], [0, 0, 1]]) @ lean @ np.diag([*scale, 1])


def posed(part, clip, seconds):
    """The matrix, in the drawing's coordinates, and the opacity of one part."""
    if part is None:
        return np.eye(3), 1
    time = np.array([seconds / clip.seconds % 1 if clip.loop else min(seconds / clip.seconds, 1)])

    def value(channel, rest=0):
        keys = clip.tracks.get((part.name, channel), rest)
        return np.ravel(sample(keys, time, clip.loop))[0] if isinstance(keys, list) else keys

    x, y, scale = part.pivot.real, part.pivot.imag, value("scale", 1)
    sides = scale * value("scale_x", 1), scale * value("scale_y", 1)
    own = affine(x + value("x"), y + value("y"), value("rotate"), sides, value("skew")) @ affine(-x, -y)
    matrix, opacity = posed(part.parent, clip, seconds)
    return matrix @ own, opacity * value("opacity", part.opacity)


def covered(pixels):
    rows, columns = np.nonzero(pixels[..., :3].any(axis=2))
    return columns.min(), rows.min(), columns.max() + 1, rows.max() + 1


def test_one_gather_equals_working_part_by_part(walker, art, puppets, queue, images):
    random, count, model = np.random.default_rng(0), 60, load_rig(walker)
    names, seconds = random.choice(["idle", "walk", "fall"], count), random.uniform(0, 3, count)
    flags = [{flag for flag in model.flags if random.random() < 0.5} for _ in names]
    places, turns = random.uniform(0, 100, (count, 2)), random.uniform(-180, 180, count)
    scales, colors = random.uniform(-2, 2, (count, 2)), random.uniform(0.3, 1, (count, 4))
    clips, bits = [puppets.clip(walker, name) for name in names], [puppets.flags(walker, f) for f in flags]
    puppets.draw(
        queue,
        clips,
        seconds,
        places,
        flags=bits,
        rotation=turns,
        scale=scales,
        color=colors,
        grey=colors[:, 0],
    )
    expected = []
    for at in range(count):
        for part in model.parts.values():
            matrix, opacity = posed(part, model.clips[names[at]], seconds[at])
            if part.drawing and opacity > 1 / 512 and part.when <= flags[at] and not part.unless & flags[at]:
                picture = art.picture(part.drawing, part.name)
                whole = affine(*places[at], turns[at], scales[at]) @ affine(-20, -38)
                transform = whole @ matrix @ affine(picture.left, picture.top)
                expected.append(
                    (picture.image, transform[:2], colors[at] * (1, 1, 1, opacity), colors[at, 0], part.add)
                )
    frame = frame_of(queue, images)
    ids, transforms, tints, greys, blends = map(np.array, zip(*expected, strict=True))
    assert (frame.images.tolist(), frame.blends.tolist()) == (ids.tolist(), blends.tolist())
    np.testing.assert_allclose(frame.transforms, transforms, atol=0.15)  # poses are joined by straight lines
    np.testing.assert_allclose(frame.colors, tints, atol=0.01)
    np.testing.assert_allclose(frame.greys, greys, atol=1e-6)


def test_each_character_has_its_own_depth_and_clip(walker, puppets, queue, images):
    boxes = [(0, 0, 10, 10), (5, 5, 50, 50)]
    puppets.draw(queue, puppets.clip(walker), 0, [(0, 0), (9, 9)], z=[2, 1], clip=boxes)
    assert frame_of(queue, images).clips.tolist() == [[5, 5, 50, 50]] * 3 + [[0, 0, 10, 10]] * 3


def test_a_piece_is_a_part_and_its_children_about_its_pivot(walker, puppets, queue, images):
    puppets.draw(queue, puppets.clip(walker, "walk", piece="arm"), 0.7, [(50, 50)])
    assert len(queue) == 2
    assert covered(drawn(queue, images)) == (38, 46, 52, 56)
    assert (puppets.pivot(walker, "arm"), puppets.pivot(walker, "tail")) == ((-6, -16), None)


def test_a_rigs_scale_enlarges_it_sharply(walker, puppets, queue, images):
    giant = rig(walker.parent, 'base = "rig.toml"\nscale = 2', name="giant")
    puppets.draw(queue, puppets.clip(giant), 0, [(50, 50)], flags=puppets.flags(giant, ["armless", "unused"]))
    pixels = drawn(queue, images)
    assert covered(pixels) == (40, 30, 60, 50)
    assert (pixels[30:50, 40:60, 0] == 255).all()
    assert puppets.pivot(giant, "arm") == (-12, -32)


def test_wrong_names_and_numbers(walker, puppets, queue):
    with pytest.raises(PvzError, match="unknown clip 'wakl'; did you mean 'walk'"):
        puppets.clip(walker, "wakl")
    with pytest.raises(PvzError, match="unknown part 'tail'"):
        puppets.clip(walker, piece="tail")
    with pytest.raises(PvzError, match="numbers from"):
        puppets.draw(queue, puppets.clip(walker) + 1, 0, [(0, 0)])


def test_after_a_clear_only_what_is_used_comes_back(walker, blinker, art, puppets, images):
    def show(clip):
        puppets.draw(queue := RenderQueue(), clip, 0.1, [(50, 50)])
        return drawn(queue, images)

    walking, blinking = puppets.clip(walker, "walk"), puppets.clip(blinker)
    before = show(walking), show(blinking)
    art.clear()
    assert np.array_equal(show(blinking), before[1])
    assert len(images) == 3
    assert (puppets.clip(walker, "walk"), len(images)) == (walking, 8)
    assert np.array_equal(show(walking), before[0])


def test_a_sheet_plays_its_durations_in_one_gather_with_rigs(walker, blinker, art, puppets, queue, images):
    assert puppets.durations(blinker) == {"idle": 0.35, "blink_fast": 0.35, "die": 0.32}
    times = [0, 0.029, 0.031, 0.279, 0.281, 0.349, 0.351, 0, 0.1, 9]
    clips = (
        [puppets.clip(blinker, "blink_fast")] * 7
        + [puppets.clip(walker)]
        + [puppets.clip(blinker, "die")] * 2
    )
    puppets.draw(queue, clips, times, np.zeros((10, 2)))
    names = {art.picture(blinker, name).image: name for name in COLORS}
    assert "".join(names.get(image, "-") for image in frame_of(queue, images).images) == "rrggbbr---gb"


def test_a_rig_file_renames_retimes_places_and_moves_a_sheet(blinker, puppets, queue, images):
    text = """
    sheet = "blinker.json"
    origin = [0, 0]
    clips.walk = { like = "blink_fast", seconds = 3.5, body.x = [[0, 0], [1, 35]] }
    """
    puppets.draw(queue, puppets.clip(rig(blinker.parent, text), "walk"), 3, [(10, 50)])
    pixels = drawn(queue, images)
    assert covered(pixels) == (40, 50, 50, 70)
    assert pixels[60, 45].tolist() == [0, 0, 255, 255]


@pytest.mark.parametrize("name", FORMATS)
def test_a_trimmed_and_turned_frame_flips_as_its_original_does(tmp_path, name, puppets, queue, images):
    frames = random_frames(3)
    puppets.draw(
        queue, puppets.clip(pack(tmp_path / name, frames), "walk"), 0.15, [(50, 50)], scale=[(-2, 2)]
    )
    plain = RenderQueue()
    plain.sprite(images.add(frames["walk 1.png"]), (50, 50), anchor=(0.5, 1), scale=(-2, 2))
    assert np.array_equal(drawn(queue, images), drawn(plain, images))


def test_a_frames_own_pivot_and_the_sheets_scale(tmp_path, puppets, queue, images):
    path = pack(tmp_path / "a.json", {"a": solid(COLORS["r"], 10, 20)}, scale="0.5")
    edit_json(path, lambda sheet: sheet["frames"]["a"].update(anchor={"x": 0, "y": 0.5}))
    puppets.draw(queue, puppets.clip(path), 0, [(50, 50)])
    assert covered(drawn(queue, images)) == (50, 30, 70, 70)


@pytest.mark.parametrize("name", ["a.png", "a@2x.webp", "a.svg"])
def test_a_picture_is_a_still_character_on_its_feet(tmp_path, name, puppets, queue, images):
    path = tmp_path / name
    write(path, svg(block("a", side=40))) if name == "a.svg" else save(
        path, solid(COLORS["r"], 80 if "@" in name else 40)
    )
    puppets.draw(queue, puppets.clip(path), 7, [(50, 50)])
    assert covered(drawn(queue, images)) == (30, 10, 70, 50)


def test_an_animation_past_the_limit_is_refused(blinker, puppets):
    with pytest.raises(PvzError, match=r"blinker\.json.*'blink_fast'.*limit of 60 seconds"):
        puppets.clip(edit_json(blinker, lambda sheet: sheet["frames"]["r"].update(duration=1e12)))
