import json
import plistlib
import re

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from PIL import Image

from pvz.core import PvzError, load_image, load_sheet
from pvz.core.sheets import read_sheet
from support.art import FORMATS, SAMPLES, edit_json, needs_samples, pack, random_frames, save, write
from support.pictures import solid

FRAMES = random_frames(0)
FIRST = "walk 0.png"


def assert_frames(found, expected):
    assert sorted(found) == sorted(expected)
    for name, pixels in expected.items():
        np.testing.assert_array_equal(found[name], pixels, name, strict=True)


@pytest.mark.parametrize("name", FORMATS)
def test_trimmed_and_turned_frames_come_back_whole(tmp_path, name):
    for seed in range(8):
        frames = random_frames(seed)
        assert_frames(load_sheet(str(pack(tmp_path / name, frames))), frames)


@needs_samples
@pytest.mark.parametrize("name", ["texturepacker/Sprite.json", "cocos/Sprite.plist"])
def test_texturepackers_own_output_gives_its_input(name):
    frames = load_sheet(SAMPLES / "sheets" / name)
    sources = sorted((SAMPLES / "sheets/texturepacker/Sprite-frames").iterdir())
    assert list(frames) == [source.name for source in sources]
    for source in sources:
        right, found = load_image(source), frames[source.name]
        assert np.array_equal(found[..., 3], right[..., 3])
        assert np.array_equal(found[right[..., 3] > 0], right[right[..., 3] > 0])


@needs_samples
@pytest.mark.parametrize(
    ("name", "count", "frame", "shape"),
    [
        ("texturepacker/building1.json", 5, "star1.png", (32, 32)),
        ("texturepacker/multi-pack-0.json", 5, "goldmine_10_5.png", (229, 190)),
        ("texturepacker/multi-pack-1.json", 5, "star4.png", (64, 64)),
        ("aseprite/beetle.json", 3, "beetle 2.aseprite", (64, 64)),
        ("cocos/crystals.plist", 12, "crystals/0.png", (40, 40)),
        ("cocos/ui.plist", 9, "user_info_panel.png", (85, 125)),
        ("starling/atlas.xml", 12, "walk_00", (151, 87)),
        ("starling/spritesheet_stone.xml", 55, "elementStone000.png", (70, 140)),
    ],
)
def test_real_sheets(name, count, frame, shape):
    frames = load_sheet(SAMPLES / "sheets" / name)
    assert (len(frames), frames[frame].shape[:2]) == (count, shape)
    assert all(pixels[..., 3].any() for pixels in frames.values())


@needs_samples
def test_a_rounded_cocos_offset_gives_way_to_the_colour_rectangle():
    frames = read_sheet(SAMPLES / "sheets/cocos/crystals.plist").frames
    assert (frames["crystals/0.png"].offset, frames["crystals/sparkle.png"].offset) == ((1, 1), (0, 0))


def test_pages_that_name_each_other(tmp_path):
    others = {"other": solid((1, 2, 3), 5)}
    first = pack(tmp_path / "one.json", FRAMES, related_multi_packs=["two.json"])
    pack(tmp_path / "two.json", others, related_multi_packs=["./one.json"])
    edit_json(first, lambda content: content.update(animations={"both": ["other", FIRST]}))
    assert_frames(load_sheet(tmp_path / "two.json"), FRAMES | others)
    assert read_sheet(first).sequences() == {"both": (["other", FIRST], True)}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize("name", ["hash.json", "starling.xml"])
def test_other_encodings(tmp_path, name, encoding):
    path = pack(tmp_path / name, FRAMES)
    path.write_text(path.read_text(), encoding=encoding)
    assert_frames(load_sheet(path), FRAMES)


@pytest.mark.parametrize(
    "image", [r"C:\Art\hash.png", "/elsewhere/hash.png", r".\hash.png", "hash.png?v=2", None]
)
def test_ways_of_naming_the_image(tmp_path, image):
    assert_frames(load_sheet(pack(tmp_path / "hash.json", FRAMES, image=image)), FRAMES)


def test_a_binary_plist_with_aliases_and_premultiplied_alpha(tmp_path):
    path = pack(tmp_path / "three.plist", {"a": solid((64, 32, 0, 128), 3)}, premultiplyAlpha=True)
    content = plistlib.loads(path.read_bytes())
    content["frames"]["a"]["aliases"] = ["b"]
    path.write_bytes(plistlib.dumps(content, fmt=plistlib.FMT_BINARY))
    assert_frames(load_sheet(path), dict.fromkeys("ab", solid((128, 64, 0, 128), 3)))


def test_a_polygon_leaves_out_its_neighbours(tmp_path):
    frames = {"a": solid((9, 9, 9), 10)}
    outline = {"verticesUV": [[1, 2], [11, 2], [1, 12]], "triangles": [[0, 1, 2]]}
    packer = edit_json(
        pack(tmp_path / "hash.json", frames), lambda sheet: sheet["frames"]["a"].update(outline)
    )
    cocos = pack(tmp_path / "three.plist", frames)
    content = plistlib.loads(cocos.read_bytes())
    content["frames"]["a"] |= {"verticesUV": "1 2 11 2 1 12", "triangles": "0 1 2"}
    cocos.write_bytes(plistlib.dumps(content))
    for path in (packer, cocos):
        assert load_sheet(path)["a"][[1, 8, 8], [1, 0, 8], 3].tolist() == [255, 255, 0]


@pytest.mark.parametrize("trimmed", [False, True])
@pytest.mark.parametrize("padding", [0, 1, 3])
def test_aseprites_inner_padding_is_left_out(tmp_path, padding, trimmed):
    pixels = np.random.default_rng(0).integers(1, 256, (4, 6, 4), np.uint8)
    save(tmp_path / "a.png", np.pad(pixels, ((1 + padding, padding), (2 + padding, padding), (0, 0))))
    entry = {
        "frame": {"x": 2, "y": 1, "w": 6 + 2 * padding, "h": 4 + 2 * padding},
        "trimmed": trimmed,
        "spriteSourceSize": {"x": 3 * trimmed, "y": 1 * trimmed, "w": 6, "h": 4},
        "sourceSize": {"w": 6 + 5 * trimmed, "h": 4 + 1 * trimmed},
    }
    path = write(tmp_path / "a.json", json.dumps({"frames": {"a": entry}, "meta": {"image": "a.png"}}))
    assert_frames(load_sheet(path), {"a": np.pad(pixels, np.array([(1, 0), (3, 2), (0, 0)]) * trimmed)})


def test_empty_and_overhanging_frames_as_flash_writes_them(tmp_path):
    save(tmp_path / "a.png", solid((9, 9, 9), 8))
    frame = 'x="0" y="0" frameX="2" frameY="-1" frameWidth="4" frameHeight="3"'
    rows = f'<SubTexture name="none" width="0" height="0" {frame}/>'
    rows += f'<SubTexture name="over" width="8.0" height="8" {frame}/>'
    frames = load_sheet(
        write(tmp_path / "a.xml", f'<TextureAtlas imagePath="wrong.png">{rows}</TextureAtlas>')
    )
    assert_frames(
        frames,
        {"none": solid((0,) * 4, 4, 3), "over": np.pad(solid((9, 9, 9), 4, 2), ((1, 0), (0, 0), (0, 0)))},
    )


@pytest.mark.parametrize(
    ("direction", "repeat", "order"),
    [
        ("forward", None, "123"),
        ("reverse", None, "321"),
        ("pingpong", None, "1232"),
        ("pingpong_reverse", None, "3212"),
        ("reverse", "2", "321321"),
        ("pingpong", "1", "123"),
        ("pingpong", "3", "1232123"),
    ],
)
def test_aseprite_tags(tmp_path, direction, repeat, order):
    tag = {"name": "go", "from": 1, "to": 3, "direction": direction} | ({"repeat": repeat} if repeat else {})
    sheet = read_sheet(pack(tmp_path / "hash.json", FRAMES, frameTags=[tag]))
    assert sheet.sequences() == {"go": ([f"walk {number}.png" for number in order], not repeat)}


def test_numbered_frames_run_in_the_order_of_their_numbers(tmp_path):
    names = ["run_10.png", "eat1", "run_9.png", "eat0"]
    runs = read_sheet(pack(tmp_path / "a.xml", dict.fromkeys(names, FRAMES[FIRST]))).sequences()
    assert [run.frames for run in runs.values()] == [["run_9.png", "run_10.png"], ["eat0", "eat1"]]


@pytest.mark.parametrize("name", FORMATS)
def test_a_missing_or_small_image_is_named(tmp_path, name):
    path = pack(tmp_path / name, FRAMES)
    image = path.with_suffix(".png")
    Image.new("RGBA", (1, 64)).save(image)
    with pytest.raises(PvzError, match=f"{name}: frame '{FIRST}'.*outside {image.name}"):
        load_sheet(path)
    image.unlink()
    with pytest.raises(PvzError, match=f"{name}: its image {image.name} is missing"):
        load_sheet(path)


def in_first(**keys):
    return lambda sheet: sheet["frames"][FIRST].update(keys)


def copies(count, side):
    entry = {"frame": {"x": 0, "y": 0, "w": 1, "h": 1}, "sourceSize": {"w": side, "h": side}}
    return lambda sheet: sheet.update(frames=dict.fromkeys(range(count), entry))


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (in_first(frame={"x": 0}), f"frame '{FIRST}' lacks 'w'"),
        (in_first(frame={"x": -1, "y": 0, "w": 1, "h": 1}), "outside"),
        (in_first(frame={"x": 0, "y": 0, "w": -1, "h": 1}), "negative"),
        (in_first(sourceSize={"w": 10**6, "h": 2}), "limit is 16384"),
        (copies(20_001, 1), "limit of 20,000 frames"),
        (copies(9, 4096), "limit of 134,217,728 pixels"),
        (copies(0, 1), "no frames"),
        (lambda sheet: sheet["meta"].update(image="gone.png"), "gone.png is missing"),
        (lambda sheet: sheet["meta"].update(related_multi_packs=["a"] * 65), "limit of 64 pages"),
        (lambda sheet: sheet["meta"].update(frameTags=[{"name": "go", "from": 0, "to": 6}]), "tag 'go'"),
        (lambda sheet: sheet.update(animations={"go": ["walk 9.png"]}), "unknown frame 'walk 9.png'"),
        (lambda sheet: sheet.update(extra=json.loads("[" * 100 + "]" * 100)), "limit is 100 levels"),
    ],
)
def test_a_bad_descriptor_is_refused_with_its_cause(tmp_path, change, words):
    with pytest.raises(PvzError, match=rf"hash\.json.*{re.escape(words)}"):
        load_sheet(edit_json(pack(tmp_path / "hash.json", FRAMES), change))


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("a.json", "[" * 200_000, "limit is 100 levels"),
        ("a.plist", "<plist>" + "<array>" * 50_000 + "</array>" * 50_000 + "</plist>", "limit is 100 levels"),
        ("a.xml", "<a>" * 50_000 + "</a>" * 50_000, "limit is 100 levels"),
        ("a.json", " " * (2**24 + 1), "limit of 16 MiB"),
        ("a.json", '{"frames": ', "line 1"),
        ("a.xml", "<html/>", "not a Starling sheet"),
        ("a.png", "", "not a sprite sheet"),
    ],
    ids=lambda value: value[:12],
)
def test_what_is_no_descriptor(tmp_path, name, text, words):
    with pytest.raises(PvzError, match=f"{name}.*{words}"):
        load_sheet(write(tmp_path / name, text))


@settings(max_examples=250, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.sampled_from(FORMATS),
    st.integers(0, 400),
    st.sampled_from(["", "null", "[]", "-7", "1e999", "NaN", "x", "{}"]),
)
def test_any_damage_gives_frames_or_an_error_that_names_the_file(tmp_path, name, place, word):
    path = pack(tmp_path / name, random_frames(1, 2))
    pieces = re.split(r"([\w.]+)", path.read_text())
    pieces[place % len(pieces)] = word
    try:
        frames = load_sheet(write(path, "".join(pieces)))
    except PvzError as error:
        assert str(tmp_path) in str(error)
    else:
        assert all(pixels.size and pixels.shape[2] == 4 for pixels in frames.values())
