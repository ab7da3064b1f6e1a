"""Art made in steps, in tiles, and behind the old art of a window that was resized."""

import numpy as np
import pytest

from pvz.core import Art, Loading, PvzError, RenderQueue, Text
from pvz.core.art import rasteriser
from pvz.core.art.sources import TILE_PIXELS, TILE_WIDTH
from pvz.core.art.svg import STEP_PIXELS
from support.art import block, save, svg, write

SCENE = """<linearGradient id="g" x2="1" y2="1"><stop stop-color="red"/><stop offset="1"/></linearGradient>
<rect x="-100" y="-20" width="100%" height="100%" fill="url(#g)"/>
<circle cx="50" cy="99" r="80" fill="#0f0"/>"""


@pytest.fixture
def scene(tmp_path):
    return write(tmp_path / "a.svg", svg(SCENE, 'viewBox="-100 -20 400 300"'))


@pytest.fixture
def drawn(monkeypatch):
    """The number of pixels in each thing that is rasterised."""
    sizes, kind = [], type(rasteriser.current())
    real = kind.svg

    def counted(self, text, lettered):
        pixels = real(self, text, lettered)
        sizes.append(pixels.size // 4)
        return pixels

    monkeypatch.setattr(kind, "svg", counted)
    return sizes


def differing(one, other):
    return (np.abs(one.astype(int) - other).max(axis=2) > 3).mean()


def test_parts_share_the_progress_and_a_call_takes_at_least_one_step():
    calls = []
    loading = Loading(lambda: calls.append(1), iter([0.5, None, 1]), Loading(list, list), Loading())
    seen = [(loading.advance(0), loading.progress) for _ in range(8)]
    assert [progress for _, progress in seen] == [0.25, 0.375, 0.375, 0.5, 0.625, 0.75, 1, 1]
    assert ([done for done, _ in seen], calls) == ([False] * 6 + [True] * 2, [1])
    assert Loading(list, list, list).advance(60)
    with pytest.raises(PvzError, match="a part must be a function"):
        Loading(3)


def test_steps_are_small_and_give_the_picture_of_one_go(scene, art, images, cache, drawn):
    loading, counts = art.loading(scene), [0]
    while not loading.advance(0):
        counts.append(len(drawn))
    assert max(np.diff(counts)) == 1 and len(drawn) == 4 and max(drawn) <= STEP_PIXELS
    stepped = images[art.picture(scene).image]
    next(cache.iterdir()).unlink()
    whole = images[Art(images).picture(scene).image]
    assert drawn[4:] == [400 * 300]
    # A curve that a band cuts is flattened afresh, which moves its smoothing a little.
    y, x = np.nonzero(np.abs(stepped.astype(int) - whole).max(axis=2) > 1)
    assert (stepped[..., 3] == 255).all() and (abs(np.hypot(x - 149.5, y - 118.5) - 80) < 1).all()


def test_a_blur_is_not_cut_into_bands(tmp_path, art, drawn):
    blurred = '<filter id="f"><feGaussianBlur stdDeviation="2"/></filter><circle r="9" filter="url(#f)"/>'
    assert art.loading(write(tmp_path / "a.svg", svg(blurred, 'viewBox="0 0 400 300"'))).advance(60)
    assert drawn == [400 * 300]


@pytest.mark.parametrize("kind", ["svg", "png"])
def test_tiles_hold_only_their_box_and_none_is_large(tmp_path, scene, images, cache, kind):
    art = Art(images, 1)
    whole = art.picture(scene, zoom=7)
    pixels = images[whole.image]
    path, box, (x, y) = scene, (-200, 0, 250, 200), (-100, -20)
    if kind == "png":
        path, box, (x, y) = save(tmp_path / "a@7x.png", pixels), (-100, 20, 350, 220), (0, 0)
    joined = np.zeros_like(pixels)
    for tile in art.tiles(path, box, zoom=7):
        rows, columns, _ = images[tile.image].shape
        assert rows * columns < 1.01 * TILE_PIXELS and columns <= TILE_WIDTH + 1
        joined[round((tile.top - y) * 7) :, round((tile.left - x) * 7) :][:rows, :columns] = images[
            tile.image
        ]
    assert differing(joined[140:1540, :2450], pixels[140:1540, :2450]) < 0.001
    assert np.count_nonzero(joined[..., 3]) == 1400 * 2450
    assert art.tiles(path, (900, 0, 999, 9)) == []

    loading, added = Art(images).loading_tiles(path, box, zoom=7), []
    while not loading.done:
        before = set(images)
        loading.advance(60)
        added.append(sum(images[each].size // 4 for each in set(images) - before))
    assert sum(added) > 3 * TILE_PIXELS and max(added) < 1.01 * TILE_PIXELS


def test_the_old_art_stays_until_all_the_new_is_made(tmp_path, scene, art, images, drawn):
    text, late = Text(art), write(tmp_path / "b.svg", svg(block("dot")))
    old = art.picture(scene)
    text.draw(RenderQueue(), "ab", (0, 0))
    while not art.rescale(2, seconds=0):
        assert (art.rescaling, art.density, art.picture(scene), old.image in images) == (True, 1, old, True)
        art.picture(late, "dot")
    ready, drawn[:] = set(images), []
    text.draw(RenderQueue(), "ab", (0, 0))
    assert [images[art.picture(*each).image].shape[1] for each in ([scene], [late, "dot"])] == [800, 22]
    assert (art.rescaling, art.generation, set(images), len(ready), drawn) == (False, 1, ready, 4, [])


def test_a_resize_that_is_undone_or_cleared_leaves_no_image_behind(tmp_path, scene, art, images):
    kept = art.picture(write(tmp_path / "b.svg", svg(block("dot"))), "dot").image, art.picture(scene).image
    for end in (lambda: art.rescale(1, 0), art.clear):
        while len(images) == 2:
            art.rescale(2, 0)
        end()
        assert set(images) == (set() if end == art.clear else set(kept)) and not art.rescaling
    assert art.density == 2


def test_a_loading_outlives_a_resize(scene, art, images):
    loading = art.loading(scene)
    loading.advance(0)
    art.rescale(1.5)
    loading.finish()
    assert [images[each].shape for each in images] == [(450, 600, 4)]
