"""Pixel art and mipmaps. The conformance suite has their pictures."""

import numpy as np
import pytest

from pvz.core import Blend, Camera, Frame, PvzError, RenderQueue, open_renderer
from pvz.core.fit import place
from pvz.core.images import Images
from support.pictures import picture, solid

SIZE = (120, 90)
DRAWERS = [("software", "auto"), ("naive", "gl21"), ("batched", "es2"), ("instanced", "core")]


@pytest.fixture(scope="module", params=DRAWERS, ids="-".join)
def renderer(request):
    backend, gl = request.param
    with open_renderer(SIZE, backend=backend, gl=gl, headless=True, strict=True, window=(180, 135)) as opened:
        yield opened


def test_an_unknown_filter_is_named():
    with pytest.raises(PvzError, match="nearest"):
        Images().add(solid((0, 0, 0), 1), filter="neares")


@pytest.mark.parametrize(
    ("surface", "viewport"),
    [((1000, 700), (20, 80, 960, 540)), ((640, 360), (0, 0, 640, 360)), ((160, 100), (0, 5, 160, 90))],
)
def test_the_integer_fit_takes_a_whole_scale_or_else_shrinks(surface, viewport):
    assert place((320, 180), surface, (0, 0, 0, 0), "integer").viewport == viewport


def test_texels_stay_even_wherever_their_edges_fall(renderer):
    """At 1.5 pixels to a unit, these put every edge on the centre of a pixel."""
    texels = np.random.default_rng(1).integers(0, 256, (5, 40, 4), np.uint8) | np.uint8([0, 0, 0, 255])
    image = renderer.images.add(texels, filter="nearest")
    for flip in (1, -1):
        drawn = picture(renderer, [{"image": image, "position": (61, 46), "scale": 2 * flip}])
        assert np.array_equal(drawn[61:76, 31:151], texels[::flip, ::flip].repeat(3, 0).repeat(3, 1))


def test_translucent_tiles_far_out_neither_gap_nor_overlap_under_a_camera(renderer):
    tile, random = (
        renderer.images.add(solid((255, 255, 255, 128), 8), filter="nearest"),
        np.random.default_rng(2),
    )
    grid = np.indices((24, 20)).reshape(2, -1).T * 8 + (16300, 8100)
    for _ in range(2 if renderer.backend == "naive" else 30):
        queue = RenderQueue()
        with queue.through(
            Camera(SIZE, random.uniform((16387, 8177), (16393, 8183)), zoom=random.uniform(0.7, 3))
        ):
            queue.sprites(tile, grid)
        renderer.draw(queue)
        assert (renderer.read_pixels()[..., 0] == 128).all()


def test_tiles_whose_floats_miss_each_other_leave_no_seam(renderer):
    tile = renderer.images.add(solid((255, 255, 255), 70), filter="nearest")
    for step in range(50):  # the crack crosses the centre of a pixel
        x = (90.5 + step * 1.5e-4) / 1.5
        sides = [
            {"image": tile, "position": (x + 1.2e-4 * side, 45), "anchor": (1 - side, 0.5)} for side in (0, 1)
        ]
        assert picture(renderer, sides)[60, :, 0].all()


def test_both_filters_share_a_draw():
    with open_renderer(SIZE, backend="batched", gl="es2", headless=True) as renderer:
        ids = [renderer.images.add(solid((9, 9, 9, 9), 80), filter=each) for each in ("linear", "nearest")]
        queue = RenderQueue()
        queue.sprites(ids * 10, [(60, 45)] * 20, blend=[Blend.NORMAL, Blend.ADD] * 10)
        assert renderer.draw(queue).draw_calls == 1


@pytest.mark.parametrize(
    ("scale", "pixels", "zoom", "level"),
    [
        (1, 1, 1, 0),
        (0.5, 1, 1, 0),
        (0.49, 1, 1, 1),
        (0.2, 1, 1, 2),
        (0.3, 2, 1, 0),
        (1, 1, 0.1, 3),
        (1e-6, 1, 1, 7),
    ],
)
def test_the_copy_follows_the_size_on_screen_and_takes_the_same_place(scale, pixels, zoom, level):
    images, queue = Images(), RenderQueue()
    ids = [images.add(solid((1, 2, 3), 101, 37), filter=each) for each in ("linear", "mipmap")]
    with queue.through(Camera(SIZE, zoom=zoom)):
        queue.sprites(ids, [(50, 40)] * 2, scale=scale, rotation=37, anchor=(0.2, 0.9))
    frame = Frame(queue, images, SIZE, (120 * pixels, 90 * pixels), None)
    assert frame.images.tolist() == [ids[0], ids[1] + level]
    corners = [
        each @ (*images[id].shape[1::-1], 1) for id, each in zip(frame.images, frame.transforms, strict=True)
    ]
    np.testing.assert_allclose(*corners, atol=1e-3)


def test_copies_keep_the_mean_have_no_dark_fringe_and_go_with_their_image():
    images, pixels = Images(), solid((0, 0, 0, 0), 45, 27)
    pixels[::3, 1::2] = 255, 200, 0, 255
    image = images.add(pixels, filter="mipmap")
    assert (list(images), len(images)) == ([image], 1)
    for copy in (images[image + level] for level in range(1, 7)):
        assert copy[..., 3].mean() == pytest.approx(pixels[..., 3].mean(), abs=1)
        assert (copy[copy[..., 3] > 20, 0] == 255).all()
    images.remove(image)
    assert not any(images.slots) and images.add(pixels) == image + 7


def test_a_shrunken_sprite_does_not_shimmer(renderer):
    checks = solid((0, 0, 0), 300)
    checks[(np.indices((300, 300)) // 2).sum(axis=0) % 2 == 0] = 255
    spreads = []
    for filter in ("linear", "mipmap"):
        image = renderer.images.add(checks, filter=filter)
        frames = [
            picture(renderer, [{"image": image, "position": (60 + at / 7, 45), "scale": 0.07}])
            for at in range(5)
        ]
        spreads.append(np.ptp(np.array(frames)[:, 60:75, 82:97, 0], axis=0).max())
    assert spreads[0] > 100 and spreads[1] < 10
