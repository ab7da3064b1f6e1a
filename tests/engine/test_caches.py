"""Whatever is edited between frames, the caches give the picture of a full redraw, unasked."""

from functools import cache
from unittest.mock import patch

import numpy as np
import pytest

from pvz.backends.gl.device import AllocationError
from pvz.backends.gl.state import GLState
from pvz.backends.headless.egl import PbufferContext
from pvz.backends.textures import atlas
from pvz.core import Blend, Layer, RenderQueue, open_renderer
from pvz.core.backend import OPTIMISATIONS
from support.pictures import (
    ATLAS_BACKENDS,
    assert_same,
    disc,
    gradient,
    picture,
    queue_of,
    random_images,
    random_sprite,
    solid,
)

SIZE = (320, 240)
WHITE, BLACK, RED = (255, 255, 255), (0, 0, 0), (255, 0, 0)


class Twins:
    """A renderer under test beside `naive`, with the same images and the same framebuffer size."""

    def __init__(self, tested, naive):
        self.tested, self.naive = tested, naive

    def add(self, pixels, density=1):
        self.naive.images.add(pixels, density=density)
        return self.tested.images.add(pixels, density=density)

    def remove(self, image):
        self.naive.images.remove(image)
        self.tested.images.remove(image)

    def resize(self, width, height):
        """Use a corner of the drawable, as letterboxing does."""
        for renderer in (self.tested, self.naive):
            display = renderer._display
            display.placement = display.placement._replace(viewport=(3, 5, width, height))
            display.surface.viewport = display.placement.viewport
            renderer.events()

    def check(self, sprites, frames=1):
        for _ in range(frames):
            stats = self.tested.draw(queue_of(sprites))
            assert_same(self.tested.read_pixels(), picture(self.naive, sprites))
            self.tested.present()
        return stats


@pytest.fixture(
    params=[("batched", "es2", True), ("instanced", "core", False), ("instanced", "gl21", True)], ids=str
)
def twins(request, monkeypatch):
    """With and without a screen that keeps its pixels; a window's does not."""
    backend, gl, keeps_pixels = request.param
    monkeypatch.setattr(PbufferContext, "keeps_pixels", keeps_pixels)
    with (
        open_renderer(SIZE, backend=backend, gl=gl, headless=True, strict=True) as tested,
        open_renderer(SIZE, backend="naive", gl=gl, headless=True) as naive,
    ):
        yield Twins(tested, naive)


def edit(random, twins, sprites, ids):
    at = int(random.integers(len(sprites)))
    sprite, fresh = sprites[at], random_sprite(random, ids, SIZE, 1)
    match random.choice(
        ["move", "tint", "reorder", "image", "additive", "add", "drop", "hide", "other", "resize"]
    ):
        case "move":
            sprite["position"] = tuple(np.add(sprite["position"], random.uniform(-9, 9, 2)))
        case "tint":
            sprite["color"] = fresh["color"]
        case "reorder":
            sprites.insert(int(random.integers(len(sprites))), sprites.pop(at))
        case "image":
            old, new = sprite["image"], twins.add(gradient(random, 17, 23, opaque=random.uniform() < 0.5))
            twins.remove(old)
            ids[ids.index(old)] = new
            for each in sprites:
                each["image"] = new if each["image"] == old else each["image"]
        case "additive":
            sprite["blend"] = 1 - sprite.get("blend", 0)
        case "add":
            sprites.insert(at, random_sprite(random, ids, SIZE))
        case "drop":
            del sprites[at]
        case "hide":
            sprite["color"] = (1, 1, 1, 0)
        case "other":
            name = random.choice(["rotation", "scale", "anchor", "grey", "flash", "clip", "layer", "z"])
            sprite[name] = fresh[name]
        case "resize" if random.uniform() < 0.4:
            width = int(random.integers(150, 310))
            twins.resize(width, round(width * 0.75))


def crowded_scene(random, twins, richness):
    ids = [twins.add(*image) for image in random_images(random)]
    ids.append(twins.add(gradient(random, *SIZE, opaque=True)))
    sprites = [{"image": ids[-1], "position": (160, 120), "layer": Layer.BACKGROUND}]
    for layer, count in ((Layer.BACKGROUND, 70), (Layer.WORLD, 20), (Layer.UI, 70)):
        sprites += [random_sprite(random, ids[:-1], SIZE, richness) | {"layer": layer} for _ in range(count)]
    return sprites, ids


@pytest.mark.parametrize(
    ("off", "richness"), [("", 0), ("", 0.15), ("damage", 0), ("damage", 0.05), ("layers", 0.3)]
)
def test_random_edits_match_a_full_redraw(twins, off, richness):
    twins.tested.switch(off=off)
    random = np.random.default_rng([len(off), int(richness * 100), len(twins.tested.gl)])
    sprites, ids = crowded_scene(random, twins, richness)
    for _ in range(25):
        for _ in range(random.choice([1, 1, 2, 12])):
            edit(random, twins, sprites, ids)
        twins.check(sprites, frames=random.choice([1, 1, 1, 4]))


def work_of_a_film(twins):
    """Check frames that give each optimisation something to do, and return all that they took."""
    random, work = np.random.default_rng(7), []
    spots = [twins.add(disc(20, random.integers(256, size=3), margin=2)) for _ in range(24)]
    twin, wall = twins.add(twins.naive.images[spots[0]]), twins.add(gradient(random, 50, 50, opaque=True))
    ground = twins.add(gradient(random, *SIZE, opaque=True))
    kept = [*spots[::6], twin]

    def crowd(images, count, **style):
        return [
            {"image": random.choice(images), "position": random.uniform(0, SIZE), **style}
            for _ in range(count)
        ]

    def play(sprites, moving, frames):
        for _ in range(frames):
            for sprite in moving:
                sprite["position"] = np.add(sprite["position"], 0.7)
            work.append(
                (
                    twins.check(sprites),
                    twins.tested.texture_use(),
                    set(twins.tested._backend.painter.programs._built),
                )
            )

    backdrop = [{"image": ground, "position": (160, 120), "layer": Layer.BACKGROUND}]
    backdrop += crowd(kept, 150, layer=Layer.BACKGROUND)
    world = [
        *crowd(kept, 60, rotation=20, scale=2),
        *crowd([wall], 3, scale=2),
        *crowd(kept, 5, clip=(9, 9, 150, 99)),
    ]
    play([*backdrop, *crowd(spots, 30, color=(1, 0.5, 1, 0.8)), *world], [], 2)
    for image in set(spots) - set(kept):
        twins.remove(image)
    play(backdrop + world, world, 5)
    play(backdrop + world, world[:1], 2)
    return work


@cache
def work_without(off):
    with (
        patch.object(atlas, "PAGE_SIDE", 96),
        open_renderer(SIZE, backend="batched", headless=True, strict=True, off=off) as tested,
        open_renderer(SIZE, backend="naive", headless=True) as naive,
    ):
        return work_of_a_film(Twins(tested, naive))


@pytest.mark.parametrize("off", OPTIMISATIONS)
def test_each_switch_changes_the_work_but_not_the_picture(off):
    assert (work_without(off) == work_without("")) == (off == "gc")  # that one is the game's


def test_an_unchanged_frame_draws_no_sprites(twins):
    sprites, _ = crowded_scene(np.random.default_rng(1), twins, 0.2)
    stats = twins.check(sprites, frames=2)
    assert stats.draw_calls == (0 if PbufferContext.keeps_pixels else 1)
    assert stats.uploaded_bytes == 0


def test_a_small_change_redraws_little(twins):
    sprites, ids = crowded_scene(np.random.default_rng(1), twins, 0)
    whole = twins.check(sprites).uploaded_bytes
    twins.check(sprites)
    assert 0 < twins.check([*sprites, {"image": ids[2], "position": (50, 50)}]).uploaded_bytes < whole / 100


def test_a_slow_turning_sprite_leaves_no_trail(twins):
    ground, blob = twins.add(solid((40, 90, 40), *SIZE)), twins.add(solid(WHITE, 21, 9))
    scene = [{"image": ground, "position": (160, 120)}]
    for frame in range(12):
        twins.check([*scene, {"image": blob, "position": (50 + 0.4 * frame, 60), "rotation": 7 * frame}])
    assert (picture(twins.tested, scene)[..., :3] == (40, 90, 40)).all()


def test_overlapping_dirty_rectangles_blend_nothing_twice(twins):
    veil, bar = twins.add(solid((255, 255, 255, 128), *SIZE)), twins.add(solid(RED, 2))
    for shift in range(3):
        cross = [
            {"image": bar, "position": (160, 120 + shift), "scale": (150, 2)},
            {"image": bar, "position": (160 + shift, 120), "scale": (2, 110)},
        ]
        pixels = picture(twins.tested, [*cross, {"image": veil, "position": (160, 120)}])
        assert set(np.unique(pixels[..., 1])) == {128}


def over_a_moving_world(twins, interface, frames=8):
    """Draw `interface`, made worth caching, over white that keeps changing. Give the last frame's stats."""
    twins.tested.switch(off="damage")
    white, dot = twins.add(solid(WHITE, 4)), twins.add(solid(BLACK, 2))
    filler = [{"image": dot, "position": (5 + at % 100, 230), "layer": Layer.UI} for at in range(400)]
    for frame in range(frames):
        world = [{"image": white, "position": (160 + frame, 120), "scale": 100}]
        stats = twins.check([*world, *filler, *(sprite | {"layer": Layer.UI} for sprite in interface)])
    return stats


def is_cached(twins, opaque=False):
    """How many sprites the interface's layer, or the opaque backdrop's, stands in for."""
    backend = twins.tested._backend
    layers = backend._planner._layers.ready if backend._pictures[opaque]._framebuffer else []
    return sum(layer.stop - layer.start for layer in layers if layer.opaque == opaque)


def test_half_red_on_a_cached_layer_is_as_drawn_directly(twins):
    over_a_moving_world(twins, [{"image": twins.add(solid((255, 0, 0, 128), 40)), "position": (100, 100)}])
    assert is_cached(twins) == 401
    assert np.abs(twins.tested.read_pixels()[100, 100, :3] - np.array([255, 127, 127])).max() <= 1


def test_a_glow_under_a_panel_is_mid_grey(twins):
    glow = {"image": twins.add(solid(WHITE, 40)), "position": (100, 100), "blend": Blend.ADD}
    panel = {"image": twins.add(solid(BLACK, 40)), "position": (100, 100), "color": (1, 1, 1, 0.5)}
    over_a_moving_world(twins, [glow, panel])
    assert is_cached(twins) == 401
    assert np.abs(twins.tested.read_pixels()[100, 100, :3] - 127.5).max() <= 1


def test_a_deep_stack_of_faint_sprites_is_not_cached(twins):
    mist = {"image": twins.add(solid((90, 200, 30), 80)), "position": (100, 100), "color": (1, 1, 1, 0.006)}
    over_a_moving_world(twins, [mist] * 150)
    assert not is_cached(twins)


def test_a_deep_stack_of_glows_with_solid_centres_is_not_cached(twins):
    glow = solid((90, 200, 30), 65)
    glow[..., 3] = 255 * np.exp(-np.square(np.indices((65, 65)) - 32).sum(axis=0) / 140)
    over_a_moving_world(twins, [{"image": twins.add(glow), "position": (100.5, 100.5)}] * 60)
    assert not is_cached(twins)


def test_a_checker_is_cached_exactly_at_an_odd_size(twins):
    checker = solid(WHITE, 41)
    checker[np.indices((41, 41)).sum(axis=0) % 2 == 0, :3] = 0
    twins.resize(301, 227)
    over_a_moving_world(twins, [{"image": twins.add(checker, density=2), "position": (100, 100)}])
    assert is_cached(twins) == 401


def test_a_background_that_scrolls_behind_a_clip_stays_filtered(twins):
    stripes = solid(WHITE, 400, 300)
    stripes[:, ::2, :3] = 0
    ground = {"image": twins.add(stripes), "clip": (20, 20, 300, 220)}
    for x in (160, 160.5, 160.25, 161):
        twins.check([ground | {"position": (x, 120)}])


def test_a_busy_background_is_drawn_once(twins):
    twins.tested.switch(off="damage")
    blob = twins.add(disc(60, RED))
    places = np.random.default_rng(2).uniform(0, SIZE, (300, 2))
    background = [{"image": blob, "position": place, "layer": Layer.BACKGROUND} for place in places]
    for frame in range(6):
        twins.check([*background, {"image": blob, "position": (frame, 9), "color": (0, 1, 1, 1)}])
    assert is_cached(twins, opaque=True) == 300


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_a_sprite_too_large_for_a_float_spoils_no_later_frame(twins):
    blob = twins.add(disc(40))
    scene = [{"image": blob, "position": (30 + at, 30)} for at in range(50)]
    twins.check(scene, frames=2)
    twins.tested.draw(queue_of([*scene, {"image": blob, "position": (9, 9), "scale": 2e38, "rotation": 30}]))
    twins.check(scene)


def test_a_frame_can_be_read_after_its_images_have_gone(twins):
    red = twins.add(solid(RED, 50))
    expected = picture(twins.tested, [{"image": red, "position": (80, 60)}])
    twins.tested.present()
    twins.remove(red)
    twins.add(solid(WHITE, 20))
    for _ in range(2):
        twins.tested.render_image(RenderQueue(), (4, 4))
        assert_same(twins.tested.read_pixels(), expected)
    assert not picture(twins.tested, [])[..., :3].any()


def test_shrinking_to_nothing_and_back_rebuilds_the_caches(twins):
    sprites, _ = crowded_scene(np.random.default_rng(3), twins, 0.1)
    for size in ((300, 225), (1, 1), (300, 225)):
        twins.resize(*size)
        twins.check(sprites, frames=4)


def test_without_room_for_a_cache_it_draws_directly(twins, monkeypatch):
    def refuse(state, size):
        raise AllocationError("out of video memory")

    monkeypatch.setattr(GLState, "new_framebuffer", refuse)
    over_a_moving_world(twins, [])
    assert not is_cached(twins)
    twins.tested.switch(off="")
    twins.check([{"image": twins.add(disc(30)), "position": (50, 50)}], frames=3)


@pytest.mark.parametrize("backend", ATLAS_BACKENDS)
def test_only_changed_geometry_is_uploaded(backend):
    with open_renderer(SIZE, backend=backend, headless=True, off="damage,layers") as renderer:
        blob, positions = renderer.images.add(disc(8)), np.random.default_rng(0).uniform(0, 240, (5000, 2))

        def uploaded():
            queue = RenderQueue()
            queue.sprites(blob, positions)
            return renderer.draw(queue).uploaded_bytes

        uploaded()
        assert uploaded() == 0
        positions[[3, 4990]] += 1
        assert uploaded() == 2 * {"batched": 64, "instanced": 40}[backend]


def test_culling_counts_what_cannot_show(twins):
    blob, wall = twins.add(disc(20)), twins.add(solid(RED, 60))
    unseen = [
        {"image": blob, "position": (-11, 50)},
        {"image": blob, "position": (50, 50), "color": (1, 1, 1, 0)},
        {"image": blob, "position": (50, 50), "scale": 0},
        {"image": blob, "position": (50, 50), "clip": (100, 100, 200, 200)},
        {"image": blob, "position": (200, 100), "rotation": 30},
    ]
    seen = [{"image": blob, "position": (225, 100)}, {"image": wall, "position": (200, 100)}]
    assert twins.check(unseen + seen).culled == 5
    for see_through in ({"blend": Blend.ADD}, {"color": (1, 1, 1, 0.9)}, {"clip": (200, 0, 300, 200)}):
        assert twins.check([unseen[-1], seen[-1] | see_through]).culled == 0
    twins.tested.switch(off="culling")
    assert twins.check(unseen + seen).culled == 0
