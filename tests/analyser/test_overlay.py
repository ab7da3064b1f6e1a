"""The overlay in a real window, each case in a process of its own."""

import pytest

from pvz.plugins.analyser.display import one_percent_low
from support.processes import script

GAME = """
import sys, numpy as np
from contextlib import ExitStack
from pathlib import Path
from PIL import ImageGrab
from pvz.core import KeyEvent, Renderer
from pvz.game import Content
from pvz.game.storage import Store
from pvz.game.testing import Player

folder, gl, backend, threaded = Path(sys.argv[1]), sys.argv[2], sys.argv[3], len(sys.argv) > 4
content, stack = Content(), ExitStack()
renderer = Renderer(content.plugins, (800, 600), backend, gl, vsync=False, threaded=threaded)
stack.enter_context(renderer)
player = Player(renderer, content, stack.enter_context(Store(folder)))
player.play("1-4")

def frames(count):
    for _ in range(count):
        renderer.events()
        player.wait(0.05)
        player.queue.clear()
        player.app.draw(player.queue)
        stats = renderer.submit(player.queue)
    return stats

def screen():
    renderer.finish()
    return np.asarray(ImageGrab.grab()).astype(int)

def changed(before):
    return int((np.abs(screen() - before).max(axis=2) > 30).sum())
"""


def play(source, xvfb, *arguments):
    script(GAME + source + "\nstack.close()", *arguments, DISPLAY=xvfb)


@pytest.mark.parametrize(("gl", "backend"), [("es2", "instanced"), ("gl21", "naive"), ("core", "batched")])
def test_the_display_is_left_out_of_counts_and_leaves_the_picture_alone(gl, backend, xvfb, tmp_path):
    source = """
frames(1)
def same_frames():
    renderer.switch(off=["damage"])
    return [renderer.submit(player.queue) for _ in range(4)], renderer.texture_use(), screen()

*plain, bare = same_frames()
[analyser] = [each for each in player.app._overlays.widgets if each.id == "analyser"]
player.app._handle(KeyEvent("f3", True))
analyser.update()
*watched, shown = same_frames()
assert watched == plain, (watched, plain)
rows, columns = (shown != bare).any(axis=2).nonzero()
assert (np.ptp(columns) + 1, np.ptp(rows) + 1) == (232, 208)
player.app._handle(KeyEvent("f3", True))
renderer.submit(player.queue)
assert np.array_equal(screen(), bare)
"""
    play(source, xvfb, tmp_path, gl, backend)


@pytest.mark.parametrize("threaded", [(), ("threaded",)])
def test_every_key(threaded, xvfb, tmp_path):
    source = """
from pvz.plugins.analyser.display import switch_place
frames(1)
player.app._handle(KeyEvent("f4", True, frozenset({"alt"})))
assert renderer.backend == "instanced" and not renderer.diagnostics.watching
player.press("f3")
frames(2)
plain = screen()
assert {"rules", "backend", "gpu", "present"} <= renderer.diagnostics.samples[0].ms.keys()
for view in ("atlas", "overdraw", "batches", "dirty rectangles"):
    player.press("f5")
    frames(3)
    assert changed(plain) > (1000 if view == "dirty rectangles" else 200_000), view
player.press("f5")
frames(1)
assert changed(plain) < 30_000 and renderer.diagnostics.trace is None

player.press("f7", "f8")
assert renderer.off == {"damage"}
player.click(*np.add(switch_place(0), 5))
assert renderer.off == {"damage", "layers"}
for override in ("shader", "textures", "scissor", "no_draws", "null"):
    player.press("f6")
    frames(2)
    assert renderer.overrides == {override} and changed(plain) > 200_000
player.press("f3")
assert not renderer.overrides and not renderer.diagnostics.watching

player.press("f4")
assert renderer.backend == "software"
frames(2)
player.press("f4")
assert renderer.backend == "naive"
player.press("f12", "f12")
frames(1)
reports = [path.read_text() for path in (folder / "captures").iterdir()]
assert len(reports) == 2 and all("stages/day.svg" in report for report in reports)
"""
    play(source, xvfb, tmp_path, "es2", "instanced", *threaded)


def test_the_one_percent_low_is_the_rate_of_the_slowest_frames():
    assert one_percent_low([10.0] * 297 + [20, 40, 60]) == 25
    assert one_percent_low([10.0, 50.0]) == 20
