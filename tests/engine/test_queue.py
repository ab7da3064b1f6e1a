"""The queue and the frame that a backend receives. No GL is involved."""

import numpy as np
import pytest

from pvz.core import Blend, Frame, Layer, Material, PvzError, RenderQueue, Shader
from pvz.core.images import Images
from pvz.core.queue import MAX_SPRITES
from support.loops import each_path  # noqa: F401
from support.pictures import queue_of, random_sprite, solid

COLUMNS = ("images", "transforms", "colors", "greys", "flashes", "blends", "clips")


@pytest.fixture
def images():
    images = Images()
    for side in range(1, 10):
        images.add(solid((side, 0, 0), 4 * side, 2 * side), density=2)
    return images


def frame_of(queue, images, size=(100, 100)):
    return Frame(queue, images, (100, 100), size, None)


def test_order_is_layer_then_z_then_submission(images):
    queue = RenderQueue()
    queue.sprite(6, (0, 0), layer=Layer.UI, z=-5)
    queue.sprites([5, 3, 1], np.zeros((3, 2)), z=[0.5, 0, 9], layer=[1, 1, 0])
    queue.sprite(4, (0, 0))
    queue.sprite(2, (0, 0), z=-1e-9)
    assert frame_of(queue, images).images.tolist() == [1, 2, 3, 4, 5, 6]


def test_one_by_one_and_in_bulk_agree(images):
    random = np.random.default_rng(0)
    sprites = [random_sprite(random, list(images), (100, 100), richness=1) for _ in range(200)]
    for sprite in sprites[::2]:
        sprite["clip"] = None
    columns = {name: [sprite[name] for sprite in sprites] for name in sprites[0]}
    columns["clip"] = [clip or (-np.inf, -np.inf, np.inf, np.inf) for clip in columns["clip"]]
    bulk = RenderQueue()
    bulk.sprites(columns.pop("image"), columns.pop("position"), **columns)
    for name in COLUMNS:
        expected, actual = (getattr(frame_of(queue, images), name) for queue in (queue_of(sprites), bulk))
        np.testing.assert_allclose(actual, expected, atol=1e-3)


def test_transforms_take_image_pixels_to_framebuffer_pixels(images):
    queue = RenderQueue()
    queue.sprite(5, (30, 40), rotation=90, scale=(2, -1), anchor=(1, 0), clip=(10, 10.2, 50.3, 500))
    frame = frame_of(queue, images, size=(200, 200))
    np.testing.assert_allclose(frame.transforms[0] @ [20, 0, 1], [60, 80], atol=1e-4)
    np.testing.assert_allclose(frame.transforms[0] @ [0, 10, 1], [70, 40], atol=1e-4)
    assert frame.clips.tolist() == [[20, 20, 101, 200]]


def test_defaults_do_not_leak_between_sprites_or_frames(images):
    queue = RenderQueue()
    for _ in range(2):
        queue.clear()
        queue.sprite(1, (0, 0))
        queue.sprite(1, (0, 0), color=(0, 0, 0, 0), grey=1, flash=1, blend=Blend.ADD, clip=(1, 1, 2, 2))
        queue.sprites(1, np.zeros((99, 2)))
        queue.sprite(1, (0, 0))
        frame, plain = frame_of(queue, images), np.arange(102) != 1
        assert (frame.colors[plain] == 1).all() and (frame.clips[plain] == (0, 0, 100, 100)).all()
        assert not (frame.greys + frame.flashes + frame.blends)[plain].any()


def test_data_is_copied(images):
    queue, positions, z = RenderQueue(), np.zeros((2, 2), np.float32), np.array([0.0, 1.0])
    queue.sprites([1, 2], positions, z=z, anchor=(0, 0))
    positions += 9
    z *= -1
    frame = frame_of(queue, images)
    queue.clear()
    queue.sprites([3, 3], positions)
    assert frame.images.tolist() == [1, 2] and not frame.transforms[:, :, 2].any()


@pytest.mark.parametrize(
    ("scale", "expected"),
    [
        ((2, 4), [[2, 4]]),
        ((2, 4), [[2, 4]] * 3),
        ([(2, 4)], [[2, 4]] * 2),
        ((3, 3), [[3, 3]] * 2),
        ([2, 4], [[2, 2], [4, 4]]),
        (np.array([2, 4]), [[2, 2], [4, 4]]),
        ((2, 4, 5), [[2, 2], [4, 4], [5, 5]]),
        (((1, 2), (3, 4)), [[1, 2], [3, 4]]),
    ],
    ids=str,
)
def test_a_tuple_of_two_scales_is_the_axes_and_a_list_is_one_each(images, scale, expected):
    queue = RenderQueue()
    queue.sprites(1, np.zeros((len(expected), 2)), scale=scale)
    assert (frame_of(queue, images).transforms[:, [0, 1], [0, 1]] * 2).tolist() == expected


@pytest.mark.parametrize(("scale", "count"), [((2, 1), 2), ([2, 1], 3), (np.array([2, 1]), 1)], ids=str)
def test_a_pair_that_could_be_either_is_refused_with_the_way_to_write_it(scale, count):
    with pytest.raises(PvzError, match=r"^scale .*\[\((2, 1|x, y)\)\]"):
        RenderQueue().sprites(1, np.zeros((count, 2)), scale=scale)


@pytest.mark.parametrize(
    ("color", "top"),
    [
        ((255, 128, 0, 255), 255),
        ((255.0, 128.0, 0.0, 127.5), 255),
        ((255, 255, 255, 0), 255),
        ((10, 10, 10, 255), 255),
        ((0, 0, 0, 128), 255),
        ((0, 0, 0, 2), 255),
        (np.uint8([200, 1, 0, 9]), 255),
        ((0, 0, 0, 1), 1),
        ((2, 2, 16, 1), 1),
        ((2, 2, 2, 2), 1),
        ((1, 0.5, 0, 40), 1),
        ((0, 0, 0, 3.0), 1),
    ],
    ids=str,
)
def test_a_colour_that_can_only_run_to_255_is_read_so(images, color, top):
    queue = RenderQueue()
    queue.sprite(1, (0, 0), color=color)
    queue.sprites(1, np.zeros((4, 2)), color=color)
    queue.sprites(1, np.zeros((2, 2)), color=np.array([color] * 2))
    np.testing.assert_allclose(frame_of(queue, images).colors, [np.divide(color, top)] * 7, rtol=1e-6)


def test_the_colours_of_one_call_share_a_scale(images):
    queue = RenderQueue()
    queue.sprites(1, np.zeros((2, 2)), color=[(255, 0, 0, 255), (1, 1, 1, 1)])
    np.testing.assert_allclose(frame_of(queue, images).colors[1], 1 / 255)


def test_no_sprites_is_fine(images):
    queue = RenderQueue()
    queue.sprites([], [], rotation=[], color=np.empty((0, 4)), z=[])
    assert all(len(getattr(frame_of(queue, images), name)) == 0 for name in COLUMNS)


@pytest.mark.parametrize(
    "name", ["rotation", "scale", "anchor", "color", "grey", "clip", "blend", "layer", "z"]
)
def test_empty_lists_are_no_sprites(name):
    queue = RenderQueue()
    queue.sprites([], [], **{name: []})
    assert len(queue) == 0


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("dtype", ["int8", "uint8", "uint64", "float16", "float32"])
def test_narrow_numpy_numbers_do_not_overflow(images, dtype):
    narrow, plain = RenderQueue(), RenderQueue()
    narrow.sprite(np.uint8(2), np.array([120, 127], dtype), scale=np.array([9, 3], dtype))
    plain.sprite(2, (120, 127), scale=(9, 3))
    assert np.array_equal(frame_of(narrow, images).transforms, frame_of(plain, images).transforms)


NAN = float("nan")
FAULTS = {
    "rotation": [NAN, float("inf"), [1, 2], "steep", "30", 1j, 1e300],
    "scale": [NAN, [1, 2, 3, 4], [(1, NAN)]],
    "anchor": [(0, NAN), (1, 2, 3), 0.5],
    "color": [(1, 1, NAN, 1), (1, 1, 1), "red", (255, 128, 0, 1), (255, 0, 0, 0.5), (300, 0, 0, 255)],
    "grey": [NAN, None],
    "flash": [NAN, [0, 0]],
    "clip": [(0, 0, NAN, 1), (0, 0, 1)],
    "blend": [3, -1, 0.5],
    "layer": [3, "UI"],
    "z": [NAN, [1, 2]],
    "material": ["glow"],
}


@pytest.mark.parametrize(
    ("name", "value"), [(name, value) for name in FAULTS for value in FAULTS[name]], ids=str
)
def test_a_faulty_argument_is_named_and_adds_nothing(name, value):
    queue = RenderQueue()
    with pytest.raises(PvzError, match=f"^{name} "):
        queue.sprite(1, (0, 0), **{name: value})
    with pytest.raises(PvzError, match=f"^{name} "):
        queue.sprites(1, np.zeros((3, 2)), **{name: value})
    assert len(queue) == 0


def test_a_refused_sprite_leaves_no_material_to_turn_the_caches_off(images):
    queue = RenderQueue()
    with pytest.raises(PvzError, match=r"^z "):
        queue.sprite(1, (0, 0), material=Material(Shader()), z=NAN)
    assert not frame_of(queue, images).materials


@pytest.mark.parametrize("position", [(NAN, 0), (1, 2, 3), 5, None, "xy"])
def test_a_faulty_position_is_named(position):
    with pytest.raises(PvzError, match=r"^position "):
        RenderQueue().sprite(1, position)
    with pytest.raises(PvzError, match=r"^positions "):
        RenderQueue().sprites(1, [position])


@pytest.mark.parametrize("image", [0, -3, 10, 10**9, 2**63, 1.5, "pea", None])
def test_an_unknown_image_is_named(images, image):
    queue = RenderQueue()
    with pytest.raises(PvzError, match=r"^image "):
        queue.sprite(image, (0, 0))
        frame_of(queue, images)


def test_a_removed_id_is_refused_and_never_reused(images):
    queue = RenderQueue()
    queue.sprite(3, (0, 0))
    last = frame_of(queue, images)
    images.remove(3)
    assert images.add(solid((0, 0, 0), 1)) == 10
    with pytest.raises(PvzError, match="image 3 was removed"):
        Frame(queue, images, (100, 100), (100, 100), last)


@pytest.mark.parametrize(
    "pixels", [np.zeros((4, 4, 3), np.uint8), np.zeros((4, 4, 4)), np.zeros((0, 4, 4), np.uint8), [1]]
)
def test_faulty_pixels_are_named(pixels):
    with pytest.raises(PvzError, match=r"^pixels "):
        Images().add(pixels)


def test_a_queue_past_its_limit_is_refused_before_any_copy():
    with pytest.raises(PvzError, match="4,194,304"):
        RenderQueue().sprites(1, np.broadcast_to(0.0, (MAX_SPRITES * 1000, 2)))
