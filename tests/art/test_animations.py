"""A sheet's animations, played by name."""

import numpy as np
import pytest

from pvz.core import Animations, PvzError, RenderQueue, open_renderer
from support.art import edit_json, pack, random_frames

FRAMES = random_frames(0, 3)


@pytest.fixture
def renderer():
    with open_renderer((40, 40), headless=True, backend="software") as renderer:
        yield renderer


def shown(renderer, animations, name, times):
    pixels = (renderer.images[animations.image(name, seconds)] for seconds in times)
    return [[np.array_equal(each, frame) for frame in FRAMES.values()].index(True) for each in pixels]


def test_tags_keep_their_durations_directions_and_ends(renderer, tmp_path):
    tags = [{"name": "To Fro", "from": 0, "to": 2, "direction": "pingpong"}]
    tags += [{"name": "once", "from": 1, "to": 2, "repeat": "1"}]
    path = pack(tmp_path / "array.json", FRAMES, frameTags=tags)
    hero = Animations(renderer.images, edit_json(path, lambda sheet: sheet["frames"][0].update(duration=250)))
    assert hero.names == ["To Fro", "once"] and hero.length("To Fro") == 0.55
    assert shown(renderer, hero, "To Fro", [0, 0.24, sum([1 / 60] * 15), 0.35, 0.45, 0.55]) == [
        0,
        0,
        1,
        2,
        1,
        0,
    ]
    assert shown(renderer, hero, "once", [-1, 0.1, 99]) == [1, 2, 2]
    with pytest.raises(PvzError, match="did you mean 'once'"):
        hero.image("onse", 0)


def test_numbered_frames_and_frames_of_ones_own(renderer, tmp_path):
    hero = Animations(renderer.images, pack(tmp_path / "a.xml", FRAMES))
    hero.add("back", list(FRAMES.values())[::-1], [1, 2, 1])
    assert shown(renderer, hero, "walk", [0, 0.1, 0.2, 0.3]) == [0, 1, 2, 0]
    assert shown(renderer, hero, "back", [0, 1, 2.9, 3, 4]) == [2, 1, 1, 0, 2]
    for frames, seconds in ([], 1), (list(FRAMES.values()), 0), (list(FRAMES.values()), [1, 2]):
        with pytest.raises(PvzError, match=r"frames|seconds"):
            hero.add("bad", frames, seconds)


def test_a_frame_stands_on_its_pivot(renderer, tmp_path):
    path = pack(tmp_path / "array.json", {"dot": np.full((4, 4, 4), 255, np.uint8)})
    edit_json(path, lambda sheet: sheet["frames"][0].update(pivot={"x": 0, "y": 1}))
    Animations(renderer.images, path, filter="nearest").draw(
        queue := RenderQueue(), "dot", 0, (10, 20), scale=2
    )
    renderer.draw(queue)
    assert np.argwhere(renderer.read_pixels()[..., 0])[[0, -1]].tolist() == [[12, 10], [19, 17]]
