"""Maps are drawn as Tiled draws them, at a cost that their size does not change."""

import json
import subprocess
from pathlib import Path

import numpy as np
import pytest

from pvz.core import Camera, PvzError, RenderQueue, TileMap, load_image, open_renderer
from pvz.core.images import premultiplied
from pvz.core.maps import window
from support.art import edit_json, write

EXAMPLES = Path("/usr/share/doc/tiled/examples")  # where Debian puts them
NAMES = "orthogonal", "left-up", "isometric", "staggered", "hexagonal", "infinite"


def picture(renderer, level, *arguments, **options):
    level.draw(queue := RenderQueue(), *arguments, **options)
    renderer.draw(queue)
    return renderer.read_pixels()[..., :3].astype(int)


def differing(path, reference, centre=None):
    right = premultiplied(load_image(reference))[..., :3]
    with open_renderer(right.shape[1::-1], headless=True, backend="software") as renderer:
        found = picture(renderer, TileMap(renderer.images, path), Camera(renderer, centre))
    return (abs(found - right).max(axis=2) > 3).mean()


def large(samples, side, orientation="orthogonal", most=9):
    gids = np.random.default_rng(0).integers(0, most + 1, side * side).tolist()
    content = json.loads((samples / f"{orientation}.tmj").read_text()) | {"width": side, "height": side}
    content["layers"] = [
        content["layers"][0] | {"data": gids, "width": side, "height": side, "encoding": "csv"}
    ]
    content["layers"][0] |= {"offsetx": 5, "compression": ""}
    return write(samples / "large.json", json.dumps(content))


@pytest.mark.parametrize("suffix", [".tmx", ".tmj"])
@pytest.mark.parametrize("name", NAMES)
def test_the_picture_is_tileds_own(samples, name, suffix, capsys):
    centre = (0, 0) if name == "infinite" else None
    assert differing(samples / f"{name}{suffix}", samples / f"{name}.png", centre) == 0
    assert not capsys.readouterr().err


@pytest.mark.skipif(not EXAMPLES.is_dir(), reason="Tiled's examples are not installed")
@pytest.mark.parametrize(
    "name",
    ["desert", "hexagonal-mini", "perspective_walls", "sewers", "rpg/island", "isometric_grass_and_water"],
)
def test_tileds_own_examples(name, tmp_path):
    path, right = EXAMPLES / f"{name}.tmx", tmp_path / "right.png"
    # Tiled also outlines the objects that have no picture, which are the program's to draw.
    options = "-platform", "offscreen", "--no-smoothing", "--hide-layer", "Objects"
    subprocess.run(["tmxrasterizer", *options, path, right], check=True)
    assert differing(path, right) < 0.001


@pytest.mark.parametrize("orientation", ["orthogonal", "isometric", "staggered", "hexagonal"])
def test_choosing_the_tiles_in_view_loses_none(samples, renderer, orientation, monkeypatch):
    path, random = large(samples, 60, orientation), np.random.default_rng(1)
    level, whole = (TileMap(renderer.images, path) for _ in range(2))
    camera = Camera(renderer, (220, 120))
    for _ in range(25):
        camera.position = tuple(camera.position + random.integers(-20, 21, 2))
        camera.zoom, camera.rotation = random.choice([0.5, 1, 1, 3]), random.choice([0, 0, 90])
        found = picture(renderer, level, camera)
        with monkeypatch.context() as patch:
            patch.setattr(window, "FEW", 10**9)
            assert np.array_equal(found, picture(renderer, whole, camera)) and found.any()


def test_a_million_tiles_queue_little_more_than_a_screenful_and_scroll_without_uploads(samples):
    with open_renderer((400, 400), headless=True, backend="batched") as renderer:
        level, camera, uploads = TileMap(renderer.images, large(samples, 1000, most=4)), Camera(renderer), []
        for x in range(4000, 4120, 6):
            camera.position = x, 4000
            level.draw(queue := RenderQueue(), camera)
            uploads.append(renderer.draw(queue).uploaded_bytes)
            assert 0.75 * 50 * 50 < len(queue) < 1.5 * 50 * 50  # a fifth of the cells are empty
    assert sum(size > 1000 for size in uploads) <= 4


def test_animated_tiles_keep_their_flips_and_their_times(samples, renderer):
    def level(gid):
        path = edit_json(
            samples / "left-up.tmj",
            lambda map: map["layers"][0].update(data=[gid | 5 << 29] * 42, encoding="csv", compression=""),
        )
        return TileMap(renderer.images, path)

    animated, second = level(5), picture(renderer, level(1))
    shown = [
        np.array_equal(picture(renderer, animated, None, at), second)
        for at in (0, 0.099, 0.1, 0.399, 0.4, 0.5)
    ]
    assert shown == [False, False, True, True, False, True]


def test_changes_show_in_the_next_frame(samples, renderer):
    level = TileMap(renderer.images, samples / "orthogonal.tmx")
    ground, things = level.layer("ground"), level.layer("things")
    ground[0, 0] = level.tiles[3]
    assert picture(renderer, level, layers=["ground"])[:8, :8].any()
    ground[0, 0] = None
    bright = picture(renderer, level, layers=["ground"])
    ground.color = (1, 1, 1, 0.5)
    assert not bright[:8, :8].any() and abs(picture(renderer, level, layers="ground") - bright / 2).max() < 2
    assert picture(renderer, level, layers=["things"]).any()
    things.objects = []
    assert not picture(renderer, level, layers=["things"]).any()
    assert (
        picture(renderer, level, layers=["hidden"]).any() and picture(renderer, level, layers=["upper"]).any()
    )
    with pytest.raises(PvzError, match="did you mean 'ground'"):
        picture(renderer, level, layers=["gruond"])
    level.close()
    assert not len(renderer.images)


def test_parallax_repeats_and_the_background(samples, renderer):
    def change(map):
        image = {
            "type": "imagelayer",
            "image": "sets/two.png",
            "repeatx": True,
            "offsety": 10,
            "parallaxx": 0.5,
        }
        group = {"type": "group", "offsetx": 1, "parallaxx": 0.5, "layers": [image]}
        map.update(layers=[group], parallaxoriginx=4, backgroundcolor="#000080")

    level = TileMap(renderer.images, edit_json(samples / "orthogonal.tmj", change))
    found = picture(renderer, level, Camera(renderer, (1004, 32)))
    tile = load_image(samples / "sets/two.png")
    left = 1 + int(0.75 * (1004 - 4)) - (1004 - 48)
    right = np.roll(np.tile(np.where(tile[..., 3:], tile[..., :3], (0, 0, 128)), (1, 16, 1)), left, 1)
    assert np.array_equal(found[10:14], right) and (found[14:] == (0, 0, 128)).all()
