"""Custom shaders, rendering to an image, custom commands and the render thread."""

import ctypes
import threading
import time

import numpy as np
import pytest

from pvz.backends.gl.pyopengl import bare_function
from pvz.core import Layer, Material, PvzError, RenderQueue, Shader, open_renderer, render_thread
from support.pictures import (
    BACKENDS,
    FLAVOURS,
    assert_same,
    disc,
    gradient,
    picture,
    queue_of,
    random_images,
    random_sprite,
    solid,
)
from support.reference import rasterise
from support.systems import needs_linux

SIZE = (120, 90)
RED, GREEN, BLUE = (255, 0, 0), (0, 255, 0), (0, 0, 255)


@pytest.fixture(scope="module", params=[(b, gl) for gl in FLAVOURS for b in BACKENDS], ids="-".join)
def renderer(request):
    with open_renderer(
        SIZE, backend=request.param[0], gl=request.param[1], headless=True, strict=True
    ) as renderer:
        yield renderer


@pytest.fixture
def shader(tmp_path):
    def write(**sources):
        for stage, source in sources.items():
            (tmp_path / f"custom.{stage[:4]}").write_text(source)
        return Shader(**{stage: tmp_path / f"custom.{stage[:4]}" for stage in sources})

    return write


def test_a_shader_samples_in_image_coordinates(renderer, shader):
    mirror = Material(shader(fragment="vec4 shade(vec2 uv) { return pvz_sample(vec2(1.0 - uv.x, uv.y)); }"))
    random = np.random.default_rng(0)
    images = {renderer.images.add(p, density=d): (p, d) for p, d in random_images(random)}
    oversized = gradient(random, 2100, 12)
    images[renderer.images.add(oversized, density=4)] = oversized, 4
    sprites = [random_sprite(random, list(images), SIZE) for _ in range(30)]
    images |= {-id: (pixels[:, ::-1], density) for id, (pixels, density) in images.items()}
    expected = [
        sprite | {"image": -sprite["image"]} if at % 3 else sprite for at, sprite in enumerate(sprites)
    ]
    shaded = [sprite | {"material": mirror} if at % 3 else sprite for at, sprite in enumerate(sprites)]
    assert_same(picture(renderer, shaded), rasterise(SIZE, images, expected))


def test_shaded_sprites_are_never_culled_trimmed_or_taken_as_opaque(renderer, shader):
    moved = shader(
        vertex="uniform vec2 shift;\nvec2 place(vec2 position, vec2 uv) { return position + shift; }",
        fragment="uniform vec4 fill;\nvec4 shade(vec2 uv) { return fill; }",
    )
    clear, wall = renderer.images.add(solid((0, 0, 0, 0), 20)), renderer.images.add(solid(BLUE, 200))
    sprites = [
        {
            "image": clear,
            "position": (-90, 10),
            "material": Material(moved, shift=(100, 0), fill=(1, 0, 0, 1)),
        },
        {"image": wall, "position": (60, 45), "material": Material(moved, fill=(0, 0.4, 0, 0))},
    ]
    assert renderer.draw(queue_of(sprites)).culled == 0
    pixels = renderer.read_pixels()[..., :3]
    assert (pixels[:20, :20] == (255, 102, 0)).all() and (pixels[20:] == (0, 102, 0)).all()


def test_a_changed_uniform_shows_at_once_and_neighbours_batch(renderer, shader):
    glow = Material(shader(fragment="uniform float red;\nvec4 shade(vec2 uv) { return vec4(red, 0, 0, 1); }"))
    queue = RenderQueue()
    queue.sprites(renderer.images.add(disc(100)), np.full((30, 2), 45), material=glow)
    for red in (51, 51, 51, 51, 51, 204):
        glow.uniforms["red"] = red / 255
        stats = renderer.draw(queue)
        assert renderer.read_pixels()[45, 45, 0] == red
    assert stats.draw_calls == (30 if renderer.backend in ("naive", "cached") else 1)


@pytest.mark.parametrize(
    ("source", "uniforms", "message"),
    [
        ({"fragment": "vec4 shade(vec2 uv) {\n\n  return oops;\n}"}, {}, r"custom\.frag:3\b.*oops"),
        ({"vertex": "// moves\nvec2 place(vec2 p, vec2 uv) { return p +; }"}, {}, r"custom\.vert:2\b"),
        ({"fragment": "float unrelated;"}, {}, r"custom\.frag \(which must define `vec4 shade"),
        (
            {"fragment": "uniform vec4 fill; vec4 shade(vec2 uv) { return fill; }"},
            {"fil": 1},
            "did you mean 'fill'",
        ),
        (
            {"fragment": "uniform vec4 fill; vec4 shade(vec2 uv) { return fill; }"},
            {"fill": 1},
            "takes 4 numbers",
        ),
    ],
)
def test_a_faulty_material_is_explained_and_the_next_frame_is_fine(
    renderer, shader, source, uniforms, message
):
    sprite = {"image": renderer.images.add(solid(GREEN, 10)), "position": (5, 5)}
    with pytest.raises(PvzError, match=message):
        picture(renderer, [sprite | {"material": Material(shader(**source), **uniforms)}])
    assert picture(renderer, [sprite])[5, 5].tolist() == [*GREEN, 255]


def test_a_rendered_image_is_like_any_other(renderer):
    random = np.random.default_rng(3)
    ids = [renderer.images.add(p, density=d) for p, d in random_images(random)]
    sprites = [random_sprite(random, ids, SIZE) | {"blend": 0} for _ in range(20)]
    ground = {
        "image": renderer.images.add(solid((200, 220, 90), 200)),
        "position": (60, 45),
        "layer": 0,
        "z": -9,
    }
    direct = picture(renderer, [ground, *sprites])
    stamp = renderer.render_image(queue_of(sprites), SIZE)
    assert (renderer.read_pixels() == direct).all()
    assert_same(picture(renderer, [ground, {"image": stamp, "position": (60, 45)}]), direct)
    assert renderer.images[renderer.render_image(RenderQueue(), (10, 5), density=2)].shape == (10, 20, 4)


def test_a_command_runs_in_order_and_cannot_spoil_what_follows(renderer):
    def call(name, *arguments):
        bare_function(name, *[ctypes.c_float if isinstance(a, float) else ctypes.c_int for a in arguments])(
            *arguments
        )

    def raw_gl():
        call("glEnable", 0x0C11)  # scissor
        call("glScissor", 0, 0, 120, 45)
        call("glClearColor", 0.0, 0.0, 1.0, 1.0)
        call("glClear", 0x4000)
        for spoiler in (
            ("glUseProgram", 0),
            ("glViewport", 0, 0, 1, 1),
            ("glBlendFunc", 0, 0),
            ("glEnable", 0x0B44),
        ):
            call(*spoiler)
        for spoiler in ("glBindTexture", 0x0DE1, 0), ("glBindBuffer", 0x8892, 0), ("glColorMask", 0, 0, 0, 0):
            call(*spoiler)

    queue = RenderQueue()
    queue.sprite(renderer.images.add(solid((*GREEN, 128), 20, 90)), (10, 45), layer=Layer.UI)
    queue.command(raw_gl, z=1)
    queue.sprite(renderer.images.add(solid(RED, 200)), (60, 45))
    for _ in range(3):
        renderer.draw(queue)
        corners = renderer.read_pixels()[[0, 0, -1, -1], [0, -1, 0, -1], :3]
        assert corners.tolist() == [[127, 128, 0], [*RED], [0, 128, 127], [*BLUE]]
    assert not picture(renderer, [])[..., :3].any()


@pytest.mark.parametrize("gl", FLAVOURS)
@needs_linux("the render thread")
def test_the_render_thread_draws_what_was_submitted(gl):
    with open_renderer(SIZE, gl=gl, headless=True, threaded=True) as renderer:
        queue, threads = RenderQueue(), []
        for shade in range(1, 30):
            image = renderer.images.add(solid((shade, 0, 0), 200))
            queue.clear()
            queue.sprite(image, (60, 45))
            renderer.submit(queue)
            queue.clear()
            renderer.images.remove(image)
        assert renderer.read_pixels()[0, 0, 0] == 29
        queue.command(lambda: threads.append(threading.current_thread()))
        renderer.submit(queue)
        renderer.draw(queue)
    assert threads[0] is not threads[1] is threading.current_thread() and not threads[0].is_alive()


@needs_linux("the render thread")
def test_submit_returns_once_only_the_driver_is_left_to_wait_for(monkeypatch):
    monkeypatch.setattr(render_thread, "LONGEST_HEAD_START", 60)
    with open_renderer(SIZE, headless=True, threaded=True) as renderer:
        queue, steps, may_swap = RenderQueue(), [], threading.Event()
        queue.command(lambda: (time.sleep(0.05), steps.append("drawn")))
        monkeypatch.setattr(
            renderer._gl.context, "swap", lambda: (may_swap.wait(20), steps.append("swapped"))
        )
        renderer.submit(queue)
        steps.append("returned")
        may_swap.set()
    assert steps == ["drawn", "returned", "swapped"]


@needs_linux("the render thread")
def test_an_error_on_the_render_thread_reaches_the_caller():
    queue = RenderQueue()
    queue.command(lambda: 1 / 0)
    with pytest.raises(ZeroDivisionError), open_renderer(SIZE, headless=True, threaded=True) as renderer:
        renderer.submit(queue)
        with pytest.raises(ZeroDivisionError):
            renderer.submit(RenderQueue())
        renderer.submit(queue)
    with pytest.raises(PvzError, match="closed"):
        renderer.draw(queue)
