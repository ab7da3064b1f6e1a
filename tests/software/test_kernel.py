"""The C kernel alone, on each instruction set that this processor has."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from support.kernel import BLACK, UNTOUCHED, extreme_scene, kernel, likely_scene, plain_scene
from support.pictures import assert_same, solid
from support.sanitizers import run_sanitized

RED, GREY = (200, 10, 30, 255), (128, 128, 128, 255)


@pytest.fixture(params=kernel.instruction_sets())
def instructions(request):
    return request.param


@pytest.mark.parametrize("seed", range(6))
def test_it_draws_the_reference_picture_in_either_order(instructions, seed):
    scene = likely_scene(seed)
    scene.nearest = seed >= 4
    expected = scene.reference()
    assert_same(scene.picture(instructions), expected, share=0.9995)
    assert_same(scene.picture(instructions, bgra=True)[..., [2, 1, 0, 3]], expected, share=0.9995)


@pytest.mark.parametrize("seed", range(28))
def test_absurd_frames_stay_in_their_patch_and_are_the_same_however_they_are_cut_up(instructions, seed):
    scene = extreme_scene(seed)
    width, height = scene.size
    whole = scene.draw(instructions)
    assert (whole[:, width:] == UNTOUCHED).all() and (whole[:, :width, 3] == 255).all()

    x, y = np.random.default_rng(seed).integers(scene.size).tolist()
    expected = np.full_like(whole, UNTOUCHED)
    expected[y:, x:width] = whole[y:, x:width]
    assert np.array_equal(scene.draw(instructions, [(x, y, 32000, 32000)]), expected)
    quarters = [(-5, -5, x, y), (x, 0, width, y), (0, y, x, height), (x, y, width, height)]
    assert np.array_equal(scene.draw(instructions, quarters, threads=3), whole)


@pytest.mark.parametrize("value", [np.nan, np.inf, -np.inf])
def test_a_transform_that_is_not_finite_draws_nothing(instructions, value):
    transforms = np.tile([[9.0, 1, 2], [1, 9, 2]], (6, 1, 1))
    transforms.reshape(6, 6)[range(6), range(6)] = value
    picture = plain_scene((40, 40), [solid(RED, 4)], transforms).picture(instructions)
    assert not picture[..., :3].any()


@pytest.mark.parametrize("scale", [1e4, 1e9, 1e30])
@pytest.mark.parametrize("linear", [[[1, 0], [0, 1]], [[0.6, -0.8], [0.8, 0.6]], [[0, 1], [-1, 0]]])
def test_a_vast_sprite_covers_the_canvas(instructions, scale, linear):
    linear = np.multiply(linear, scale)
    scene = plain_scene((300, 70), [solid(RED, 1)], [np.column_stack([linear, linear @ [-0.5, -0.5]])])
    assert (scene.picture(instructions) == RED).all()


@pytest.mark.parametrize("step", [1, 0.37, 2.9])
def test_the_far_end_of_the_widest_image_is_sampled_truly(instructions, step):
    noise = np.random.default_rng(0).integers((0, 0, 0, 255), 256, (2, 16384, 4)).astype(np.uint8)
    scene = plain_scene((4000, 2), [noise], [[[step, 0, 4000.25 - 16384 * step], [0, 1, 0]]])
    assert_same(scene.picture(instructions), scene.reference(), share=1)


@pytest.mark.parametrize("zoom", [1, 1.1, 1.35, 2.5, 3.3])
@pytest.mark.parametrize(
    "turn", [[[1, 0], [0, 1]], [[-1, 0], [0, 1]], [[0, -1], [1, 0]], [[-4e-8, 1], [1, 4e-8]]]
)
def test_tiles_whose_edges_lie_on_pixel_centres_leave_no_seam(instructions, zoom, turn):
    linear = np.multiply(turn, zoom)
    middles = (np.mgrid[:100, :14].reshape(2, -1).T * 10 - 5) * zoom + 0.5
    transforms = [np.column_stack([linear, middle - linear @ [5, 5]]) for middle in middles]
    scene = plain_scene((900, 100), [solid((255, 255, 255, 128), 10)], transforms)
    assert (scene.picture(instructions) == GREY).all()


@pytest.mark.parametrize("color", [(1, 1, 1), (1.01, 0.2, 2), (16, 3, 0.5), (-1, 2, 1)])
@pytest.mark.parametrize(("grey", "flash"), [(0, 0), (1, 0), (0, 1), (0.5, 0.3)])
def test_bright_colours_are_clamped_only_after_grey_and_flash(instructions, color, grey, flash):
    noise = np.random.default_rng(0).integers((0, 0, 0, 255), 256, (20, 20, 4)).astype(np.uint8)
    noise[:10, :, :3] //= 12
    noise[-1] = 255
    scene = plain_scene((20, 20), [noise], [np.eye(2, 3)])
    scene.colors[:, :3], scene.greys[:], scene.flashes[:] = color, grey, flash
    assert np.abs(scene.picture(instructions).astype(int) - scene.reference()).max() <= 2


def test_an_image_on_whole_pixels_is_exact(instructions):
    image = np.random.default_rng(0).integers((0, 0, 0, 255), 256, (70, 300, 4)).astype(np.uint8)
    image[0, 0] = 0
    for pixels in (image, image[1:].copy()):  # blended, and copied
        picture = plain_scene((300, 70), [pixels], [np.eye(2, 3)]).picture(instructions)
        assert np.array_equal(picture[: len(pixels), :, :3], pixels[..., :3])


def test_several_threads_may_draw_at_once(instructions):
    scenes = [likely_scene(seed, (600, 400), 200) for seed in range(3)] * 4
    with ThreadPoolExecutor(3) as pool:
        pictures = list(pool.map(lambda scene: scene.draw(instructions, threads=4), scenes))
    assert all(map(np.array_equal, pictures, [scene.draw(instructions) for scene in scenes[:3]] * 4))


@pytest.mark.parametrize(
    "fault",
    [
        {"size": (9, 9)},
        {"size": (-8, 0)},
        {"ground": np.zeros(4, np.uint8)},
        {"arrays": (np.zeros(2, np.int64), np.zeros((3, 1)), np.zeros(2), None, None, None)},
        {"arrays": (np.zeros(1, np.int64), np.zeros((3, 1)), np.zeros(1), np.zeros(1), None, None)},
        {"sprites": np.array([1])},
        {"sprites": np.array([-1])},
        {"textures": {}},
        {"textures": {0: b"not one"}},
        {"instructions": "mmx"},
    ],
)
def test_arguments_that_do_not_fit_are_refused(fault):
    arguments = {
        "canvas": np.zeros((8, 8 + kernel.SPARE, 4), np.uint8),
        "size": (8, 8),
        "bgra": False,
        "patch": (0, 0, 8, 8),
        "ground": None,
        "ground_color": BLACK,
        "arrays": plain_scene((8, 8), [None], [np.eye(2, 3)]).arrays,
        "scale": (1, 1),
        "sprites": np.array([0]),
        "textures": {0: kernel.texture(solid(RED, 2), (2, 2), 1, False)},
        "instructions": kernel.instruction_sets()[0],
        "threads": 1,
    }
    kernel.draw(*arguments.values())
    with pytest.raises((ValueError, KeyError)):
        kernel.draw(*(arguments | fault).values())


def test_the_extreme_cases_under_the_sanitizers():
    run_sanitized(kernel.__name__, __file__, "-k", "not reference and not seam and not bright")
