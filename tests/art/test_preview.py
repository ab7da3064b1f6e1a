import os
import shutil
import subprocess
import sys

import numpy as np
import pytest
from click.testing import CliRunner
from PIL import Image, ImageSequence

from pvz.core import KeyEvent, PointerEvent, RenderQueue, load_image, open_renderer
from pvz.game.cli import main
from pvz.game.content import Content
from pvz.game.preview.figure import GRASS
from pvz.game.preview.viewer import Viewer
from pvz.game.scenes import SCREEN
from support.art import block, pack, rig, svg, write
from support.pictures import solid

RED, BLUE, MAGENTA = (255, 0, 0), (0, 0, 255), (255, 0, 255)
HOPPER = """
origin = [5, 10]
parts.hat.when = "dressed"
[clips.hop]
seconds = 0.4
body.y = [0, -20]
"""


@pytest.fixture
def hopper(tmp_path, cache):
    return rig(tmp_path, HOPPER, "body", block("hat", 20, fill="blue"))


@pytest.fixture(scope="module")
def renderer():
    with open_renderer(SCREEN, headless=True) as renderer:
        yield renderer


def preview(*arguments):
    return CliRunner().invoke(main, ["preview", *map(str, arguments)])


def area(pixels, color):
    return int((abs(np.asarray(pixels)[..., :3].astype(int) - color).max(axis=2) < 12).sum())


def shown(viewer, renderer):
    viewer.update(0.3)
    viewer.draw(queue := RenderQueue())
    renderer.draw(queue)
    return renderer.read_pixels()


def test_a_contact_sheet_has_each_clip_and_each_flag(hopper, tmp_path):
    assert preview(hopper, "--out", tmp_path / "a.png").exit_code == 0
    sheet = load_image(tmp_path / "a.png")
    assert area(sheet, RED) / 400 == pytest.approx(1 + 12 + 1, abs=1)
    assert area(sheet, BLUE) / 400 == pytest.approx(1, abs=0.15)
    assert (
        preview(
            hopper.with_suffix(".svg"), "--clip", "hop", "--flags", "dressed", "--out", tmp_path / "a.png"
        ).exit_code
        == 0
    )
    assert area(load_image(tmp_path / "a.png"), BLUE) / 400 == pytest.approx(12, abs=1.5)


def test_a_gif_plays_a_sheets_frames_for_as_long_as_they_last(tmp_path):
    path = pack(tmp_path / "a.xml", {"idle1": solid(RED, 20), "idle2": solid(BLUE, 20)})
    assert preview(path, "--out", tmp_path / "a.gif").exit_code == 0
    with Image.open(tmp_path / "a.gif") as gif:
        frames = [(each.convert("RGB"), each.info["duration"]) for each in ImageSequence.Iterator(gif)]
    assert [(area(each, RED) > 1000, area(each, BLUE) > 1000) for each, _ in frames] == [(1, 0), (0, 1)]
    assert sum(duration for _, duration in frames) == 200


def test_the_cast_has_a_tile_for_every_plant_and_zombie(tmp_path):
    result = preview("--cast", "--out", tmp_path / "cast.png")
    assert result.exit_code == 0, result.output
    grass = (abs(load_image(tmp_path / "cast.png") - np.multiply(GRASS, 255)) < 2).all(axis=2)
    panel = (load_image(tmp_path / "cast.png") == load_image(tmp_path / "cast.png")[0, 0]).all(axis=2)
    corners = grass[1:, 1:] & panel[:-1, 1:] & panel[1:, :-1]
    content = Content()
    assert corners.sum() > len(content.plants) + len(content.zombies)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ([], "give a character"),
        (["--cast"], "needs --out"),
        (["peashoter"], "did you mean 'peashooter'"),
        (["gone.toml"], "no file gone.toml"),
        (["rig.toml", "--clip", "hip", "--out", "a.png"], "did you mean 'hop'"),
        (["rig.toml", "--flags", "x", "--out", "a.png"], "unknown flag 'x'"),
        (["rig.toml", "--out", "gone/a.png"], "no folder"),
        (["a.xml", "--out", "a.png"], "overwrite an input"),
    ],
)
def test_bad_input(hopper, monkeypatch, arguments, words):
    monkeypatch.chdir(hopper.parent)
    image = pack(hopper.parent / "a.xml", {"a": solid(RED, 2)}).with_suffix(".png")
    before, result = image.read_bytes(), preview(*arguments)
    assert (result.exit_code, image.read_bytes()) == (2, before)
    assert words in result.stderr


def test_keys_and_clicks(hopper, renderer):
    viewer = Viewer(renderer, hopper, None, None)
    assert not area(shown(viewer, renderer), BLUE)
    for key in ("1", "down", "right", "f5"):
        viewer.handle(KeyEvent(key, True))
    assert area(shown(viewer, renderer), BLUE) > 800
    assert (viewer.clip, viewer.seconds) == ("hop", 1 / 60)
    viewer.handle(PointerEvent("press", (40, 40), "left"))
    viewer.handle(KeyEvent("z", True))
    assert (viewer.clip, area(shown(viewer, renderer), RED)) == ("idle", pytest.approx(100, abs=20))


def test_it_follows_edits_and_survives_broken_ones(hopper, renderer):
    variant, drawing = rig(hopper.parent, 'base = "rig.toml"', name="variant"), hopper.with_suffix(".svg")
    viewer = Viewer(renderer, variant, "hop", None)
    good = shown(viewer, renderer)
    for file, text in ((drawing, "<svg"), (hopper, "parts = 3")):
        kept = file.read_text()
        write(file, text)
        broken = shown(viewer, renderer)
        assert file.name in viewer.error
        assert area(broken, RED) > 800 and (broken[5, 400] != good[5, 400]).any()
        write(file, kept)
        assert (shown(viewer, renderer)[5, 400] == good[5, 400]).all()
    loaded = len(renderer.images)
    write(variant.with_suffix(".svg"), svg(block("body", fill="magenta")))
    write(hopper, "")
    assert area(shown(viewer, renderer), MAGENTA) > 800
    assert (viewer.clip, viewer.error) == ("idle", None)
    assert len(renderer.images) <= loaded + 1


def test_it_opens_on_a_broken_file_and_waits(hopper, renderer):
    viewer = Viewer(renderer, write(hopper, "origin ="), None, None)
    viewer.handle(KeyEvent("down", True))
    assert not area(shown(viewer, renderer), RED) and viewer.error
    write(hopper, HOPPER)
    assert area(shown(viewer, renderer), RED) > 800


@pytest.mark.skipif(not shutil.which("xdotool"), reason="xdotool presses the keys")
def test_the_window_reports_a_broken_edit_and_closes(hopper, xvfb):
    environment = os.environ | {"DISPLAY": xvfb}
    command = [sys.executable, "-m", "pvz", "preview", hopper]
    with subprocess.Popen(command, env=environment, stderr=subprocess.PIPE, text=True) as process:
        try:
            find = ["xdotool", "search", "--sync", "--onlyvisible", "--name", "rig.toml - pvz preview"]
            window = subprocess.check_output(find, env=environment, timeout=60, text=True).strip()
            write(hopper, "origin =")
            assert "rig.toml" in process.stderr.readline()
            subprocess.run(["xdotool", "windowfocus", window, "key", "Escape"], env=environment, check=True)
            assert process.wait(30) == 0
        finally:
            process.kill()
