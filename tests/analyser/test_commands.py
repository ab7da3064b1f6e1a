"""`pvz capture` and `pvz bench --diagnose`."""

import json

import pytest
from click.testing import CliRunner

from pvz.core.diagnostics import report
from pvz.game import Content
from pvz.game.cli import capture, main


def pvz(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def facts(*arguments):
    done = pvz(*arguments, "--json")
    assert done.exit_code == 0, done.stderr
    return json.loads(done.stdout)


def test_a_capture_is_of_the_frame_that_render_draws_and_names_its_art(tmp_path):
    captured = facts("capture", "1-1", "--frames", 4, "--out", tmp_path / "a.html")
    rendered = facts("render", "1-1", "--frames", 4)
    counts = rendered.keys() - {"textures"}
    assert {name: captured[name] for name in counts} == {name: rendered[name] for name in counts}
    assert len(captured["draws"]) == rendered["draw_calls"] and captured["redundant_calls"] == 0
    assert captured["frame_ms"].keys() == {"rules", "views", "backend", "gpu", "present"}
    names = {image["name"] for image in captured["images"]}
    assert {"stages/day.svg", "plants/peashooter.svg#head"} <= names
    assert any(name.startswith("text/5 at ") for name in names)
    assert not any(name.startswith("image ") for name in names)


def test_comparing_with_a_backend_and_with_a_file(tmp_path):
    first, second = tmp_path / "first.html", tmp_path / "second.html"
    options = "capture", "slow_fill", "--frames", 1
    both = facts(*options, "--backend", "naive", "--compare", "batched", "--out", first)
    assert (len(both["draws"]), len(both["compared"]["draws"])) == (24, 1)
    assert pvz(*options, "--compare", first, "--out", second).exit_code == 0
    assert report.read(second)["facts"]["backend"] == "instanced"
    assert second.read_text().count('"backend":"naive"') == 1


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--out", "nowhere/a.html"], "there is no folder nowhere"),
        (["--out", "."], "it is a folder"),
        ([], "--out F.html"),
        (["--out", "a.html", "--compare", "bached"], "did you mean 'batched'"),
        (["--out", "a.html", "--compare", "gone.html"], "cannot read gone.html"),
        (["--out", "a.html", "--compare", "other.html"], "is not a report"),
        (["--out", "a.html", "--compare", "binary.html"], "is not a report"),
    ],
)
def test_bad_input_is_refused_before_the_work(arguments, words, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(capture, "capture", lambda *_: pytest.fail("the work started"))
    (tmp_path / "other.html").write_text("<p>hello</p>")
    (tmp_path / "binary.html").write_bytes(b"\xff\xfe\x00")
    done = pvz("capture", "icons", *arguments)
    assert done.exit_code == 2 and words in done.stderr
    assert not (tmp_path / "a.html").exists()


def test_diagnose_runs_every_override():
    [result] = facts("bench", "slow_submission", "--diagnose", "--frames", 1)["results"]
    assert result["drawing_ms"].keys() == {"none", "null", "no_draws", "scissor", "textures", "shader"}
    assert result["verdict"] in result["costs_ms"] and result["draw_calls"] > 500


def test_bench_takes_overrides_and_leaves_out_the_slow_scenes(monkeypatch):
    scenes = {
        name: scene for name, scene in Content().all("scene").items() if "slow" in name or name == "lawn"
    }
    real = Content.all
    monkeypatch.setattr(Content, "all", lambda self, sort: scenes if sort == "scene" else real(self, sort))
    results = facts("bench", "--override", "no_draws", "--backend", "batched", "--frames", 1)["results"]
    assert [(each["scene"], each["draw_calls"]) for each in results] == [("lawn", 0)] * 2
    assert "unknown override" in pvz("bench", "--override", "fill").stderr
    assert pvz("bench", "--override", "null", "--diagnose").exit_code == 2
