"""Art: pictures at the window's density, and the cache of rasterised SVG."""

import numpy as np
import pytest
import resvg_py

from pvz.core import Art, PvzError
from support.art import block, save, svg, write
from support.pictures import solid


@pytest.fixture
def drawing(tmp_path):
    shared = '<defs><linearGradient id="sky"><stop stop-color="blue"/></linearGradient></defs>'
    copy = '<g id="copy"><use href="#left" x="20"/></g><g id="nothing"/>'
    return write(tmp_path / "a.svg", svg(shared + block("left", 5, 10, fill="url(#sky)") + copy))


@pytest.fixture
def renderings(monkeypatch):
    calls, real = [], resvg_py.svg_to_bytes
    monkeypatch.setattr(resvg_py, "svg_to_bytes", lambda **options: calls.append(1) or real(**options))
    return calls


def fresh(images, drawing, scale=1):
    return images[Art(images, scale).picture(drawing, "left").image]


def test_a_group_is_cropped_and_may_use_the_rest_of_its_file(drawing, art, images):
    left, copy = art.picture(drawing, "left"), art.picture(drawing, "copy")
    assert (left[1:], copy[1:], art.picture(drawing)[1:]) == ((4, 9, 12, 12), (24, 9, 12, 12), (0, 0, 40, 40))
    assert np.array_equal(images[copy.image], np.pad(solid((0, 0, 255), 10), ((1, 1), (1, 1), (0, 0))))
    assert left.anchor(10, 21) == (0.5, 1)
    assert not images[art.picture(drawing, "nothing").image].any()
    with pytest.raises(PvzError, match="unknown group 'lef'; did you mean 'left'"):
        art.picture(drawing, "lef")


def test_rescale_replaces_what_was_loaded_in_half_steps(drawing, art, images):
    old = art.picture(drawing)
    assert not art.rescale(1.02)
    assert art.rescale(1.8)
    assert (art.density, art.generation, len(images), old.image in images) == (2, 1, 1, False)
    assert (art.picture(drawing)[1:], images[art.picture(drawing).image].shape) == (old[1:], (80, 80, 4))
    assert [(art.rescale(scale), art.density) for scale in (1.6, 99, 0)] == [(False, 2), (True, 4), (True, 1)]


def test_a_wide_drawing_still_loads_in_a_large_window(tmp_path, art, images):
    art.rescale(4)
    picture = art.picture(write(tmp_path / "a.svg", svg("", 'viewBox="0 0 4096 2"')))
    assert (picture.width, images[picture.image].shape[1]) == (4096, 8192)


def test_a_png_is_a_background_and_a_fine_one_is_reduced_to_the_window(tmp_path, art, images):
    path = save(tmp_path / "lawn@4x.png", solid((1, 2, 3), 80, 40))
    for scale, shape in ((1, (10, 20)), (2, (20, 40)), (3, (40, 80))):
        art.rescale(scale)
        assert (art.picture(path)[1:], images[art.picture(path).image].shape[:2]) == ((0, 0, 20, 10), shape)
    with pytest.raises(PvzError, match="only an SVG or a sprite sheet has groups"):
        art.picture(path, "row")


def test_the_cache_is_keyed_by_content_and_density(drawing, images, cache, renderings):
    first = fresh(images, drawing)
    assert np.array_equal(fresh(images, drawing), first)
    assert len(renderings) == 3
    assert fresh(images, drawing, 2).shape == (22, 22, 4)
    assert fresh(images, write(drawing, drawing.read_text().replace("blue", "red")))[5, 5, 0] == 255


def test_the_cache_follows_a_linked_picture(tmp_path, images, cache):
    path = write(tmp_path / "a.svg", svg('<g id="left"><image href="b.png" width="10" height="10"/></g>'))
    for level in (50, 200):
        save(tmp_path / "b.png", solid((level, 0, 0), 10))
        assert fresh(images, path)[5, 5, 0] == level


def test_a_damaged_cache_is_made_again(drawing, images, cache, renderings):
    right = fresh(images, drawing)
    (file,) = cache.iterdir()
    good = file.read_bytes()
    flipped = [good[:at] + bytes([good[at] ^ 0xFF]) + good[at + 1 :] for at in range(0, len(good), 41)]
    for damaged in (*flipped, b"", good[:200], bytes(len(good))):
        file.write_bytes(damaged)
        assert np.array_equal(fresh(images, drawing), right)
    renderings.clear()
    fresh(images, drawing)
    assert not renderings


@pytest.mark.parametrize("blocked", ["folder", "file"])
def test_an_unwritable_cache_only_costs_time(drawing, images, cache, blocked):
    right = fresh(images, drawing)
    (file,) = cache.iterdir()
    file.unlink()
    if blocked == "file":
        file.mkdir()
    else:
        cache.rmdir()
        cache.touch()
    assert np.array_equal(fresh(images, drawing), right)
    assert not [each for each in cache.parent.rglob("*.npz") if each.is_file()]
