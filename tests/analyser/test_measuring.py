"""Overrides, samples and verdicts."""

import numpy as np
import pytest

from pvz.core import FrameStats, Material, PvzError, Shader, open_renderer
from pvz.core.diagnostics import interface
from pvz.game import diagnosis
from pvz.game.benchmark import Timing
from support.pictures import BACKENDS, FLAVOURS, disc, picture, queue_of, solid
from support.processes import script

SIZE = (64, 48)


@pytest.mark.parametrize("gl", FLAVOURS)
@pytest.mark.parametrize("backend", BACKENDS)
def test_each_override_takes_away_its_own_work_and_leaves_no_trace(backend, gl, tmp_path):
    (tmp_path / "k.frag").write_text("uniform vec2 k; vec4 shade(vec2 uv) { return k.x * pvz_sample(uv); }")
    material = Material(Shader(tmp_path / "k.frag"), k=(1, 0))
    with open_renderer(SIZE, backend=backend, gl=gl, headless=True) as renderer:
        red, green = (renderer.images.add(solid(color, 20)) for color in ((255, 0, 0), (0, 255, 0)))
        sprites = [
            {"image": red, "position": (10, 38)},
            {"image": green, "position": (40, 10), "material": material},
        ]
        true, usual = picture(renderer, sprites), renderer.draw(queue_of(sprites))
        covered = true[..., :3].any(axis=2)

        def overridden(name):
            renderer.switch(overrides=[])
            picture(renderer, [])
            renderer.switch(overrides=[name])
            pixels = picture(renderer, sprites)[..., :3]
            return pixels, renderer.draw(queue_of(sprites))

        renderer.switch(overrides=["null"])
        renderer._gl.device.take_stats()
        assert renderer.draw(queue_of(sprites)) == FrameStats(sprites=2)
        assert renderer._gl.device.take_stats() == FrameStats()

        pixels, stats = overridden("no_draws")
        assert not pixels.any() and (stats.draw_calls, stats.state_changes) == (0, usual.state_changes)
        pixels, stats = overridden("scissor")
        assert np.argwhere(pixels.any(axis=2)).tolist() == [[47, 0]] and stats == usual
        pixels, stats = overridden("textures")
        assert np.array_equal(pixels[..., 2] > 0, covered) and stats == usual
        pixels, stats = overridden("shader")
        assert np.array_equal(pixels.any(axis=2), covered) and len(np.unique(pixels[covered], axis=0)) == 1
        assert (stats.draw_calls, stats.texture_binds) == (usual.draw_calls, usual.texture_binds)

        renderer.switch(overrides=[])
        assert np.array_equal(picture(renderer, sprites), true)


@pytest.mark.parametrize("gl", FLAVOURS)
def test_tiny_textures_leave_what_is_drawn_to_whole(gl):
    with open_renderer(SIZE, gl=gl, headless=True) as renderer:
        renderer.switch(overrides="textures")
        queue = queue_of([{"image": renderer.images.add(disc(10)), "position": (30, 30)}])
        assert np.count_nonzero(renderer.images[renderer.render_image(queue, SIZE)][..., 3]) == 100


def test_an_unknown_override_changes_nothing():
    with open_renderer(SIZE, headless=True) as renderer:
        with pytest.raises(PvzError, match="did you mean 'scissor'"):
            renderer.switch(overrides=["scisor"])
        assert not renderer.overrides


def test_a_span_leaves_out_those_within_it(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(interface, "perf_counter", lambda: now[0])
    with open_renderer(SIZE, headless=True) as renderer:
        diagnostics = renderer.diagnostics
        for watched in (False, True, True):
            diagnostics.watch(watched)
            with diagnostics.span("views"):
                now[0] += 1
                for _ in range(2):
                    with diagnostics.span("rules"):
                        now[0] += 2
            stats = renderer.submit(queue_of([]))
    assert len(diagnostics.samples) == 2
    last = diagnostics.samples[-1]
    assert (last.ms["views"], last.ms["rules"], last.interval_ms, last.stats) == (1000, 4000, 5000, stats)
    assert last.ms.keys() == {"views", "rules", "backend", "gpu", "present"}


def test_timer_queries_are_used_where_they_work_and_nothing_is_loaded_before():
    source = """
        import sys, numpy as np
        from pvz.core import RenderQueue, open_renderer
        with open_renderer((40, 40), backend="cached", gl=sys.argv[1], headless=True) as renderer:
            image, queue = renderer.images.add(np.full((8, 8, 4), 99, np.uint8)), RenderQueue()
            queue.sprite(image, (20, 20), scale=5)
            renderer.submit(queue)
            assert not [name for name in sys.modules if "backends.diagnostics" in name or "report" in name]
            renderer.diagnostics.watch()
            for _ in range(3):
                renderer.submit(queue)
            facts = renderer.diagnostics.capture(queue).facts
            assert facts["draws"][0]["gpu_ms"] > 0 and facts["frame_ms"]["gpu"] > 0
            print(facts["timing"])
    """
    for gl in ("core", "es2"):
        assert "from the driver's timer queries" in script(source, gl, GALLIUM_DRIVER="softpipe").stdout
    assert "wall clock" in script(source, "core", GALLIUM_DRIVER="llvmpipe").stdout


@pytest.mark.parametrize(
    ("expected", "rules", "views", "drawing", "scissor", "textures"),
    [
        ("rules", 9, 1, 4, 2, 4),
        ("views", 1, 9, 4, 2, 4),
        ("submission", 1, 1, 10, 9, 10),
        ("submission", 0, 1, 10, 11, 2),  # no pixel cost, so 2x2 textures cannot have saved any
        ("fill", 1, 1, 10, 1, 8),
        ("textures", 1, 1, 10, 1, 3),
    ],
)
def test_the_verdict_is_the_largest_cost(expected, rules, views, drawing, scissor, textures):
    modes = {"": drawing, "null": 0.5, "no_draws": 1, "scissor": scissor, "textures": textures, "shader": 2}
    timings = {
        mode: Timing(rules + views + ms, 99, FrameStats(), {"rules": rules, "views": views, "drawing": ms})
        for mode, ms in modes.items()
    }
    result = diagnosis.verdict(timings)
    assert (result["verdict"], result["close_second"]) == (expected, None)
    assert sum(result["costs_ms"].values()) == rules + views + drawing
    assert f"bound by {diagnosis.LIMITS[expected].title}" in diagnosis.in_words(result | {"scene": "it"})
