"""Canvases, and what a backend does with a feature that it lacks."""

import numpy as np
import pytest

from pvz.backends.software import Software
from pvz.core import Blend, Camera, Material, PvzError, RenderQueue, Shader, Unsupported, open_renderer
from pvz.core.backend import OPTIMISATIONS
from pvz.core.conformance import checks
from pvz.core.conformance.trial import Trial
from support.pictures import (
    BACKENDS,
    assert_same,
    disc,
    gradient,
    picture,
    queue_of,
    random_images,
    random_sprite,
    solid,
)

SIZE = (160, 120)


def opened(backend, **options):
    return open_renderer(SIZE, backend=backend, headless=True, strict=True, **options)


def at(image, x=80, y=60, **style):
    return {"image": image, "position": (x, y), **style}


def painted(renderer, **options):
    """With translucent paint, and light on nothing."""
    canvas, spot = renderer.canvas((80, 60), **options), renderer.images.add(disc(40, (250, 90, 20)))
    canvas.draw(queue_of([at(spot, 20, 15), at(spot, 60, 40, blend=Blend.ADD)]))
    return canvas


def test_it_survives_each_change_of_backend():
    with opened("software") as renderer:
        canvas, ground = painted(renderer, density=2), renderer.images.add(solid((0, 90, 200), *SIZE))
        sprites, held = [at(ground), at(canvas.image, rotation=10, scale=1.7)], canvas.read_pixels()
        first = picture(renderer, sprites)
        assert held.shape == (120, 160, 4) and held[30, 40].tolist() == [250, 90, 20, 255]
        for backend in (*BACKENDS, "software"):
            renderer.switch(backend)
            assert np.array_equal(canvas.read_pixels(), held)
            assert_same(picture(renderer, sprites), first)


def test_it_survives_a_change_of_the_windows_order_of_colours():
    with opened("software") as renderer:
        canvas = painted(renderer)
        first = picture(renderer, [at(canvas.image)])
        renderer._target.bgra = True
        assert np.array_equal(picture(renderer, [at(canvas.image)]), first)
        canvas.draw(RenderQueue(), clear=(255, 128, 0, 255))
        assert picture(renderer, [at(canvas.image)])[60, 80].tolist() == [255, 128, 0, 255]


@pytest.mark.parametrize("backend", ["batched", "instanced"])
def test_no_pixel_or_still_sprite_crosses_to_or_from_the_driver(backend, monkeypatch):
    with opened(backend) as renderer:
        canvas, spot, camera = renderer.canvas(SIZE), renderer.images.add(disc(9)), Camera(SIZE)
        monkeypatch.setattr(type(renderer._gl.device), "read", None)
        for step in range(4):
            camera.position, queue = (step, 0), RenderQueue()
            with queue.through(camera):
                queue.sprites(spot, [(0, 0), (9, 9)])
            stats = canvas.draw(queue), renderer.draw(queue_of([at(canvas.image)]))
            assert step == 0 or [(each.uploaded_bytes, each.draw_calls) for each in stats] == [(0, 1)] * 2


@pytest.mark.parametrize("backend", ["software", "cached", "batched"])
def test_one_is_drawn_into_another_but_not_into_itself_and_is_freed(backend):
    with opened(backend) as renderer:
        first = painted(renderer, filter="nearest")
        picture(renderer, [at(first.image)])
        before, second = renderer.texture_use().bytes, renderer.canvas((80, 60))
        second.draw(queue_of([at(first.image, 40, 30)]))
        assert np.array_equal(second.read_pixels(), first.read_pixels())
        with pytest.raises(PvzError, match="into itself"):
            second.draw(queue_of([at(second.image)]))
        renderer.images.remove(second.image)
        picture(renderer, [at(first.image)])
        assert renderer.texture_use().bytes == before
        with pytest.raises(PvzError, match="was removed"):
            second.draw(RenderQueue())


def test_it_is_the_right_way_up_under_a_material_a_clip_and_compression(tmp_path):
    (tmp_path / "same.frag").write_text("vec4 shade(vec2 uv) { return pvz_sample(uv); }")
    pictures = []
    for backend, compress in (("software", False), ("batched", False), ("batched", True)):
        with opened(backend, compress=compress) as renderer:
            material = Material(Shader(tmp_path / "same.frag")) if renderer.gl else None
            canvas, black = renderer.canvas((80, 60)), renderer.images.add(solid((0, 0, 0), 8))
            canvas.draw(
                queue_of([at(renderer.images.add(solid((255, 255, 255), 24)), 20, 16, blend=Blend.ADD)])
            )
            shown = [at(black), at(canvas.image, 40, 30, clip=(0, 9, 25, 60)), at(black)]
            pictures.append(picture(renderer, [*shown, at(canvas.image, 120, 90, material=material)]))
    assert pictures[0][76, 100, 0] == 255
    for other in pictures[1:]:
        assert_same(other, pictures[0])


@pytest.mark.parametrize("backend", ["software", "batched"])
def test_caches_show_each_change_of_a_canvas_and_keep_a_multiplied_interface_right(backend):
    random, pictures = np.random.default_rng(0), {}
    pixels = gradient(random, 160, 120), disc(12, (0, 255, 0))
    for off in ((), ("layers", "damage", "culling", "static")):
        with opened(backend, off=off) as renderer:
            (veil, spot), canvas = map(renderer.images.add, pixels), renderer.canvas((30, 30))
            cached, pictures[off] = False, []
            for step in range(40):
                if step in (20, 21, 35):
                    canvas.draw(queue_of([at(spot, step - 12, 15)]))
                back = [at(veil, layer=0)] * 9 + [at(canvas.image, 30, 30, layer=0)]
                front = [at(veil, layer=2, blend=Blend.MULTIPLY)] * 3 + [at(canvas.image, 130, 90, layer=2)]
                pictures[off].append(picture(renderer, [*back, at(spot, 4 * step, 60), *front]))
                cached |= bool(
                    renderer._backend._planner._layers and renderer._backend._planner._layers.ready
                )
            assert cached == (not off)
    for pair in zip(*pictures.values(), strict=True):
        assert_same(*pair)


def test_a_backend_without_the_features_names_each_and_draws_the_rest(monkeypatch):
    with opened("batched") as renderer:
        monkeypatch.setattr(Software, "features", frozenset())
        canvas = renderer.canvas(SIZE)
        with pytest.raises(Unsupported, match="canvases"):
            renderer.switch("software")
        renderer.images.remove(canvas.image)
        renderer.switch("software")
        sharp, smooth = (renderer.images.add(disc(9), filter=each) for each in ("nearest", "linear"))
        with pytest.raises(Unsupported, match="nearest"):
            picture(renderer, [at(sharp)])
        with pytest.raises(Unsupported, match="multiplying"):
            picture(renderer, [at(smooth, blend=Blend.MULTIPLY)])
        with pytest.raises(Unsupported, match="canvases"):
            renderer.canvas(SIZE)
        for check in (checks.cameras, checks.mipmaps, checks.shapes):
            check(Trial(renderer))


def film(renderer, seed):
    """Frames in which everything is mixed, and each thing changes now and then."""
    random, camera = np.random.default_rng(seed), Camera(renderer)
    filters = random.choice(["linear", "nearest", "mipmap"], 6)
    ids = [
        renderer.images.add(pixels, density=density, filter=filter)
        for (pixels, density), filter in zip(random_images(random), filters, strict=True)
    ]
    canvas = renderer.canvas((50, 40), filter=("linear", "nearest")[seed % 2])

    def sprite(ids):
        return random_sprite(random, ids, SIZE, 0.25) | {"blend": random.choice([0, 0, 0, 1, 2])}

    groups = [[sprite([*ids, canvas.image]) for _ in range(12)] for _ in range(3)]
    for _ in range(30):
        if random.random() < 0.2:
            camera.position = random.uniform(40, 100, 2)
            camera.zoom, camera.rotation = random.choice([0.3, 1, 1.7]), random.choice([0, 0, 33])
        if random.random() < 0.2:
            canvas.draw(queue_of([sprite(ids) | {"position": (25.2, 20.3)}]))
        if random.random() < 0.4:
            groups[random.integers(3)][random.integers(12)] = sprite([*ids, canvas.image])
        queue = queue_of([at(ids[0], scale=5, layer=0, z=-9), *groups[0]])
        for parallax, group in zip((0.6, 1), groups[1:], strict=True):
            with queue.through(camera, parallax):
                for each in group:
                    queue.sprite(**each)
        renderer.draw(queue)
        yield renderer.read_pixels()


@pytest.mark.parametrize("seed", range(2))
def test_a_mixture_of_all_looks_the_same_with_every_optimisation(seed):
    with opened("software", off=OPTIMISATIONS) as renderer:
        expected = list(film(renderer, seed))
    for backend, gl in (("software", "auto"), ("batched", "es2"), ("instanced", "gl21")):
        with opened(backend, gl=gl) as renderer:
            for pair in zip(film(renderer, seed), expected, strict=True):
                assert_same(*pair)


def test_the_analyser_names_the_new_reasons_and_finds_sprites_under_a_camera():
    with opened("batched") as renderer:
        canvas, queue = painted(renderer), RenderQueue()
        queue.sprite(canvas.image, (40, 30))
        with queue.through(Camera(SIZE, (5000, 0))):
            queue.sprites(canvas.image, [(5040, 30)] * 2, blend=[Blend.NORMAL, Blend.MULTIPLY])
        capture = renderer.diagnostics.capture(queue)
        assert [draw["cause"] for draw in capture.facts["draws"]] == ["first", "camera", "blend"]
        assert capture._recording.trace.quads[0, 1] == pytest.approx(80 + 60j, abs=0.01)
