"""A picture in a window of another shape."""

import numpy as np
import pytest

from pvz.core import Material, RenderQueue, ResizeEvent, Shader, open_renderer
from support.pictures import BACKENDS, assert_same, picture, random_images, random_sprite, solid
from support.reference import rasterise
from support.systems import needs_kernel


def expanded(window, **options):
    return open_renderer((80, 60), headless=True, fit="expand", window=window, **options)


@pytest.mark.parametrize("backend", [*BACKENDS, pytest.param("software", marks=needs_kernel)])
@pytest.mark.parametrize(
    ("window", "view"), [((240, 120), (-20, 0, 100, 60)), ((160, 200), (0, -20, 80, 80))]
)
def test_expand_keeps_the_middle_and_draws_the_rest(backend, window, view):
    with expanded(window, backend=backend, strict=True) as renderer:
        assert (renderer.view, renderer.size, renderer.scale) == (view, (80, 60), 2)
        random, (left, top, right, bottom) = np.random.default_rng(0), view
        images = {renderer.images.add(p, density=d): (p, d) for p, d in random_images(random)}
        whole = right - left, bottom - top
        sprites = [random_sprite(random, list(images), whole) for _ in range(60)]
        moved = [sprite | {"position": np.add(sprite["position"], (left, top))} for sprite in sprites]
        clipped = [sprite for sprite in moved if sprite.get("clip")]
        for sprite in clipped:
            sprite["clip"] = tuple(np.add(sprite["clip"], (left, top) * 2))
        assert 0 < len(clipped) < len(moved)
        for _ in range(3):
            assert_same(picture(renderer, moved), rasterise(whole, images, sprites, ratio=2))


def test_a_vertex_shader_sees_the_queues_own_positions(tmp_path):
    (tmp_path / "a.vert").write_text("vec2 place(vec2 position, vec2 uv) { return position * 2.0; }")
    with expanded((120, 60)) as renderer:
        queue, doubled = RenderQueue(), Material(Shader(vertex=tmp_path / "a.vert"))
        queue.sprite(
            renderer.images.add(solid((255, 255, 255), 4)), (-5, 10), anchor=(0, 0), material=doubled
        )
        renderer.draw(queue)
        assert np.flatnonzero(renderer.read_pixels()[24, :, 0]).tolist() == list(range(10, 18))


@pytest.mark.parametrize(("fit", "safe"), [("expand", (-5, 0, 100, 55)), ("letterbox", (0, 0, 80, 55))])
def test_the_safe_area_is_the_view_less_the_insets(fit, safe):
    with open_renderer((80, 60), backend="software", headless=True, fit=fit, window=(240, 120)) as renderer:
        assert renderer.safe_area == renderer.view
        renderer._display.surface.insets = (30, 0, 0, 10)
        assert [type(event) for event in renderer.events()] == [ResizeEvent]
        assert renderer.safe_area == safe
