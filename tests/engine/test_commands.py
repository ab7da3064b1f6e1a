"""`pvz render` and `pvz bench`, and the draw budgets of the scenes."""

import json

import pytest
from click.testing import CliRunner

from pvz.core import RenderQueue, load_image, open_renderer
from pvz.game import SCREEN, Content
from pvz.game.cli import main
from support.pictures import ATLAS_BACKENDS, BACKENDS, assert_same

SPRITES = {
    "fruit": 10_000,
    "swarm": 10_000,
    "icons": 3000,
    "lawn": 1001,
    "garden": 500,
    "wave10": 800,
    "battle": 4300,
}


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


@pytest.mark.parametrize("scene", SPRITES)
def test_a_scene_is_the_same_everywhere_and_within_its_budget(scene):
    content = Content()
    plain_limit = 2 if scene in ("fruit", "swarm") else 4
    with open_renderer(SCREEN, backend="naive", gl="es2", headless=True) as renderer:
        paint, queues = (
            content.find("scene", scene).start(renderer, content),
            [RenderQueue() for _ in range(7)],
        )
        for frame, queue in enumerate(queues):
            paint(queue, frame / 60)
        assert renderer.draw(queues[-1]).sprites >= SPRITES[scene]
        expected = renderer.read_pixels()
        for backend, off in zip(ATLAS_BACKENDS * 2, ("", "", "layers,damage", "layers,damage"), strict=True):
            renderer.switch(backend, off=off)
            stats = [renderer.draw(queue) for queue in (queues[-2:] if off else queues)][-1]
            assert_same(renderer.read_pixels(), expected)
            assert stats.draw_calls <= (plain_limit if off or plain_limit == 2 else 8)
            assert stats.texture_binds <= 3 and stats.texture_uploads == 0


def test_render_saves_the_last_frame_and_reports_it(tmp_path):
    done = run("render", "1-3", "--frames", 2, "--out", tmp_path / "a b.png", "--json", "--backend", "cached")
    report = json.loads(done.stdout)
    assert report["backend"] == "cached" and report["draw_calls"] == report["sprites"] > 20
    assert load_image(tmp_path / "a b.png").shape == (600, 800, 4)


def test_bench_compares_every_backend_with_naive():
    done = run("bench", "1-1", "--frames", 2, "--json", "--gl", "es2")
    results = {result["backend"]: result for result in json.loads(done.stdout)["results"]}
    assert tuple(results) == BACKENDS and results["naive"]["ratio"] == 1
    assert results["cached"]["state_changes"] < results["naive"]["state_changes"]
    table = run("bench", "1-1", "--frames", 1, "--backend", "batched").stdout
    assert "p99 ms" in table and "batched" in table and "cached" not in table


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["render", "gardn"], "did you mean 'garden'"),
        (["bench", "swarms"], "did you mean 'swarm'"),
        (["render", "icons", "--backend", "Batched"], "did you mean 'batched'"),
        (["render", "icons", "--off", "layers,damages"], "did you mean 'damage'"),
        (["render", "icons", "--out", "/no/such/folder/x.png"], "there is no folder"),
        (["rendr"], "did you mean 'render'"),
    ],
)
def test_bad_input_is_named_with_status_2(arguments, message):
    done = run(*arguments)
    assert done.exit_code == 2 and message in done.stderr
