"""Images come and go, and every one is still drawn right."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pvz.backends.gl import costs
from pvz.backends.gl.capabilities import Capabilities
from pvz.backends.gl.device import AllocationError
from pvz.backends.gl.state import GLState
from pvz.backends.textures import atlas
from pvz.core import PvzError, RenderQueue, TextureUse, Unsupported, open_renderer
from pvz.core.packing import Packer
from support.pictures import ATLAS_BACKENDS, assert_same, disc, gradient, picture, queue_of, solid
from support.processes import BARE, script
from support.reference import rasterise

SIZE = (200, 150)


@pytest.fixture(params=[("batched", "es2"), ("instanced", "core")], ids="-".join)
def renderer(request):
    """On a driver whose largest page is 64 pixels, and which costs what a GPU does."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(atlas, "PAGE_SIDE", 64)
        patch.setattr(Capabilities, "costs", costs.GPU)
        with open_renderer(
            SIZE, backend=request.param[0], gl=request.param[1], headless=True, off="damage"
        ) as renderer:
            yield renderer


def check(renderer, images):
    sprites = [
        {"image": image, "position": (15 + at * 37 % 170, 15 + at * 23 % 120), "rotation": 3 * at}
        for at, image in enumerate(images)
    ]
    stats = renderer.draw(queue_of(sprites))
    assert_same(
        renderer.read_pixels(), rasterise(SIZE, {id: (renderer.images[id], 1) for id in images}, sprites)
    )
    return stats


def add_distinct(renderer, count, side, seed=0):
    random = np.random.default_rng(seed)
    return [renderer.images.add(gradient(random, side, side)) for _ in range(count)]


@settings(max_examples=60)
@given(
    st.lists(st.one_of(st.tuples(st.integers(1, 40), st.integers(1, 40)), st.integers(0, 99)), max_size=80)
)
def test_packed_rectangles_never_overlap_and_all_space_comes_back(steps):
    packer, taken, placed = Packer(64), np.zeros((64, 64), int), []
    for step in steps:
        if isinstance(step, tuple) and (at := packer.place(*step)):
            placed.append((*at, *step))
            area = taken[at[1] :, at[0] :][: step[1], : step[0]]
            assert area.shape == step[::-1] and not area.any()
            area += 1
        elif isinstance(step, int) and placed:
            left, top, width, height = placed.pop(step % len(placed))
            packer.free(left, top, width)
            taken[top : top + height, left : left + width] = 0
    for left, top, width, _ in placed:
        packer.free(left, top, width)
    assert packer.place(64, 64) == (0, 0)


def test_a_full_page_opens_another_and_an_oversized_image_gets_its_own(renderer):
    images = add_distinct(renderer, 4, 28)
    check(renderer, images)
    assert renderer.texture_use().textures == 1
    images += [*add_distinct(renderer, 1, 28, seed=1), renderer.images.add(solid((255, 0, 0), 1, 65))]
    assert check(renderer, images).draw_calls == 1
    assert renderer.texture_use().bytes == 4 * (2 * 64 * 64 + 65)


def test_a_twin_outlives_the_image_that_it_shared_space_with(renderer):
    first, second = (renderer.images.add(disc(28, (0, 200, 0))) for _ in range(2))
    assert check(renderer, [first, second]).uploaded_bytes < 2 * 32 * 32 * 4
    renderer.images.remove(first)
    check(renderer, [*add_distinct(renderer, 5, 28), second])


def test_a_new_image_uploads_only_itself_less_its_clear_border(renderer):
    images = add_distinct(renderer, 1, 20)
    check(renderer, images)
    stats = check(
        renderer, [*images, renderer.images.add(np.pad(solid((9, 9, 200), 10), ((90, 7), (3, 90), (0, 0))))]
    )
    assert stats.texture_uploads == 1 and stats.uploaded_bytes < 16 * 16 * 4 + 300


def test_churn_does_not_grow_the_atlas(renderer):
    random, alive, pages = np.random.default_rng(1), [], []
    for step in range(600):
        alive.append(renderer.images.add(gradient(random, *random.integers(2, 14, 2))))
        if len(alive) > 30:
            renderer.images.remove(alive.pop(random.integers(30)))
        check(renderer, alive) if step % 100 == 0 else renderer.draw(RenderQueue())
        pages.append(renderer.texture_use().textures)
    assert max(pages[300:]) <= max(pages[:300]) <= 3


@pytest.mark.parametrize(("off", "pages"), [("", 1), ("compaction", 3)])
def test_fragmented_pages_are_compacted(renderer, off, pages):
    renderer.switch(off=off)
    images = add_distinct(renderer, 48, 12)
    check(renderer, images)
    for image in set(images) - set(images[::8]):
        renderer.images.remove(image)
    check(renderer, images[::8])
    assert renderer.texture_use().textures == pages


def test_more_pages_than_texture_units_split_the_draw(renderer):
    images = add_distinct(renderer, 44, 28)
    assert check(renderer, images).draw_calls == 2
    check(renderer, np.random.default_rng(0).permutation(images * 2).tolist())


@pytest.mark.parametrize("backend", ATLAS_BACKENDS)
def test_four_real_pages_in_random_order_are_one_draw(backend, monkeypatch):
    monkeypatch.setattr(Capabilities, "costs", costs.GPU)
    with open_renderer(SIZE, backend=backend, gl="es2", headless=True) as renderer:
        images = [renderer.images.add(solid((shade, 0, 0, 200), 240)) for shade in range(200)]
        random, queue = np.random.default_rng(0), RenderQueue()
        queue.sprites(random.choice(images, 2000), random.uniform(0, SIZE, (2000, 2)), scale=0.02)
        assert renderer.draw(queue).draw_calls == 1
        assert renderer.texture_use().textures == 4


@pytest.fixture
def in_software(monkeypatch):
    monkeypatch.setattr(atlas, "PAGE_SIDE", 64)
    with open_renderer(SIZE, backend="batched", headless=True, off="damage") as renderer:
        yield renderer


def test_in_software_a_full_page_grows_and_shrinks_again(in_software):
    images = []
    for squares in range(1, 5):
        images += add_distinct(in_software, 4, 28, seed=squares)
        assert check(in_software, images).draw_calls == 1
        assert in_software.texture_use() == TextureUse(textures=1, bytes=squares * 4 * 64 * 64)
    for image in images[1:]:
        in_software.images.remove(image)
    check(in_software, images[:1])
    assert in_software.texture_use().bytes == 4 * 64 * 64


def test_a_page_that_would_take_long_to_upload_again_grows_no_more(in_software, monkeypatch):
    monkeypatch.setattr(atlas, "MOST_UPLOADED_AGAIN", 64 * 64)
    images = add_distinct(in_software, 12, 28)
    check(in_software, images)
    assert in_software.texture_use() == TextureUse(textures=1, bytes=3 * 4 * 64 * 64)
    images += add_distinct(in_software, 4, 28, seed=1)
    assert check(in_software, images).texture_uploads == 1 + 4
    assert in_software.texture_use() == TextureUse(textures=2, bytes=4 * 4 * 64 * 64)
    for image in images[::3] + images[1::3]:
        in_software.images.remove(image)
    check(in_software, images[2::3])
    assert in_software.texture_use() == TextureUse(textures=1, bytes=2 * 4 * 64 * 64)


def test_in_software_textures_share_a_draw_only_for_small_sprites(in_software):
    pair, queue = [in_software.images.add(solid((shade, 0, 0, 99), 70)) for shade in (1, 2)], RenderQueue()
    for scale, draws in ((0.1, 1), (2, 10), (0.1, 1)):
        queue.clear()
        queue.sprites(pair * 5, np.full((10, 2), 80), scale=scale)
        assert in_software.draw(queue).draw_calls == draws


def test_a_page_that_could_not_grow_is_whole_again_once_there_is_room(in_software, monkeypatch):
    def refuse(*_):
        raise AllocationError("out of video memory")

    check(in_software, kept := add_distinct(in_software, 4, 28))
    extra = add_distinct(in_software, 2, 28, seed=1)
    with monkeypatch.context() as patch, pytest.raises(Unsupported, match="do not fit"):
        patch.setattr(GLState, "new_texture", refuse)
        check(in_software, kept + extra)
    in_software.images.remove(extra.pop())
    check(in_software, kept + extra)


def test_the_drivers_limit_sets_the_page_size_and_refuses_larger_images():
    with open_renderer(SIZE, backend="batched", headless=True) as renderer:
        with pytest.raises(PvzError, match=f"limit here is {renderer._gl.max_image_side}"):
            renderer.images.add(solid((0, 0, 0), 1, 40000))
        device = renderer._gl.device
        device.capabilities = replace(device.capabilities, max_texture_size=256)
        renderer.switch("batched")
        picture(renderer, [{"image": renderer.images.add(disc(8)), "position": (5, 5)}])
        assert renderer.texture_use().bytes == 4 * 256 * 256


COMPRESSED = """
    import sys
    import numpy as np
    from pvz.core import open_renderer
    from support.pictures import disc, gradient, picture

    def draw(compress):
        options = {"backend": "batched", "gl": sys.argv[1], "headless": True, "compress": compress}
        with open_renderer((200, 150), **options) as renderer:
            backdrop = gradient(np.random.default_rng(0), 701, 500, opaque=True)
            ids = map(renderer.images.add, [backdrop, disc(61, (250, 60, 10)), disc(30)])
            sprites = [{"image": image, "position": (60 + 30 * at, 70)} for at, image in enumerate(ids)]
            picture(renderer, sprites[:1])
            sprites.append({"image": renderer.images.add(disc(45, (0, 0, 255))), "position": (160, 90)})
            return picture(renderer, sprites).astype(float), renderer.texture_use()

    (exact, plain), (lossy, packed) = draw(False), draw(True)
    assert 0 < np.sqrt(np.mean((exact - lossy) ** 2)) < 4
    assert 0 < packed.error < 4 and packed.bytes_saved == 3 * packed.bytes
    print(packed.format)
"""


@pytest.mark.parametrize(
    ("gl", "driver", "format"), [("core", {}, "ETC2"), ("es2", {}, "ETC2"), ("es2", BARE, "ETC1")]
)
def test_compressed_textures_are_close_and_report_their_cost(gl, driver, format):
    assert script(COMPRESSED, gl, **driver).stdout.strip() == format


def test_without_a_compressed_format_textures_stay_plain(capsys):
    with open_renderer(SIZE, backend="naive", headless=True, compress=True) as renderer:
        device = renderer._gl.device
        device.capabilities = replace(device.capabilities, version_text="3.3", extensions=frozenset())
        renderer.switch("batched")
        check(renderer, add_distinct(renderer, 2, 20))
        assert renderer.texture_use().format == "RGBA"
    assert "neither ETC2 nor ETC1" in capsys.readouterr().err
