"""Every backend on every GL flavour draws the contract's picture."""

import numpy as np
import pytest

from pvz.core import Blend, Layer, RenderQueue, open_renderer
from support.pictures import (
    BACKENDS,
    FLAVOURS,
    assert_same,
    disc,
    picture,
    random_images,
    random_sprite,
    solid,
)
from support.reference import rasterise

SIZE = (160, 120)
RED, GREEN, BLUE, WHITE = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)


@pytest.fixture(scope="module", params=[(b, gl) for gl in FLAVOURS for b in BACKENDS], ids="-".join)
def renderer(request):
    backend, gl = request.param
    with open_renderer(SIZE, backend=backend, gl=gl, headless=True, strict=True) as renderer:
        yield renderer


@pytest.mark.parametrize("richness", [0, 0.1, 0.35, 0.8])
def test_random_frames_match_the_reference(renderer, richness):
    for seed in range(3):
        random = np.random.default_rng([seed, int(richness * 100)])
        images = {renderer.images.add(p, density=d): (p, d) for p, d in random_images(random)}
        sprites = [random_sprite(random, list(images), SIZE, richness) for _ in range(40)]
        assert_same(picture(renderer, sprites), rasterise(SIZE, images, sprites))


def test_an_empty_frame_is_opaque_black(renderer):
    assert (picture(renderer, []) == (0, 0, 0, 255)).all()


def test_neighbours_in_the_atlas_do_not_bleed(renderer):
    red, _ = renderer.images.add(solid(RED, 8)), renderer.images.add(solid(GREEN, 8))
    pixels = picture(renderer, [{"image": red, "position": (0.5, 0), "scale": 3.3, "anchor": (0, 0)}])
    assert (pixels[:26, 1:27, :3] == RED).all()
    assert not pixels[..., 1].any()


def test_a_turned_white_disc_leaves_no_dark_fringe(renderer):
    ground, blob = renderer.images.add(solid(WHITE, 200)), renderer.images.add(disc(40))
    sprites = [{"image": ground, "position": (80, 60)}, {"image": blob, "position": (80, 60), "rotation": 10}]
    assert picture(renderer, sprites).min() >= 254


def test_sprites_are_not_sorted_by_image(renderer):
    a, b, c = (renderer.images.add(solid(color, 20)) for color in (RED, GREEN, BLUE))
    row = [{"image": image, "position": (20 + 10 * at, 20)} for at, image in enumerate((a, b, c, a))]
    assert picture(renderer, row)[20, [15, 25, 35, 45], :3].tolist() == [[*RED], [*GREEN], [*BLUE], [*RED]]


def test_adding_reaches_lower_layers(renderer):
    red, blue = renderer.images.add(solid(RED, 20)), renderer.images.add(solid(BLUE, 20))
    sprites = [
        {"image": blue, "position": (20, 20), "blend": Blend.ADD, "layer": Layer.UI},
        {"image": red, "position": (20, 20), "layer": Layer.BACKGROUND},
    ]
    assert picture(renderer, sprites)[20, 20].tolist() == [255, 0, 255, 255]


@pytest.mark.parametrize("count", [16383, 16384, 16385, 19200])
def test_every_quad_is_whole_around_the_index_limit(renderer, count):
    if renderer.backend in ("naive", "cached") and (count, renderer.gl) != (16385, "core"):
        pytest.skip("a draw for each sprite has no such limit")
    queue = RenderQueue()
    places = np.arange(count)
    queue.sprites(renderer.images.add(solid(WHITE, 1)), np.c_[places % 160, places // 160], anchor=(0, 0))
    renderer.draw(queue)
    assert (renderer.read_pixels()[..., 0].ravel() == np.where(np.arange(19200) < count, 255, 0)).all()
