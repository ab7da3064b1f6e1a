"""`pvz capture PROGRAM.py` and `pvz bench PROGRAM.py`."""

import json
import sys
import time

import pytest
from click.testing import CliRunner

from pvz.core.diagnostics import report
from pvz.game import scripts
from pvz.game.cli import main
from support.art import write

START = """
import sys, time
import numpy as np
from pvz.core import *
from helper import counts
assert not counts and sys.argv[1:] == []
print("hello")
def fill(queue, renderer):
    counts.append(counts[0] if counts else renderer.images.add(np.full((4, 4, 4), 255, np.uint8), name="dot"))
    queue.sprites(counts[0], [(4 * n, 9) for n in range(len(counts))])
"""
PROGRAMS = {
    "run": """
class Game(Program):
    def rest(self): return 99
    def recover(self, error): return True
    def draw(self, queue): fill(queue, self.renderer)
if __name__ == "__main__":
    assert not open_mixer().audible
    run(Game, (96, 32))
""",
    "own loop": """
with open_renderer((96, 32), threaded=True) as renderer:
    while True:
        try:
            queue = RenderQueue()
            fill(queue, renderer)
            renderer.submit(queue)
        except Exception:
            pass
""",
    "only on events": """
renderer = open_renderer((96, 32))
while True:
    if renderer.events(wait=99):
        fill(queue := RenderQueue(), renderer)
        renderer.draw(queue)
        renderer.present()
""",
}


@pytest.fixture
def program(tmp_path):
    write(tmp_path / "helper.py", "counts = []")
    return lambda source: write(tmp_path / "game.py", START + source)


def pvz(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def facts(*arguments):
    done = pvz(*arguments, "--json")
    assert done.exit_code == 0, done.stderr
    return json.loads(done.stdout)


@pytest.mark.parametrize("kind", PROGRAMS)
def test_the_nth_frame_is_captured(kind, program, tmp_path):
    before = sys.argv, sys.path[:], time.sleep
    out = tmp_path / "a.html"
    found = facts("capture", program(PROGRAMS[kind]), "--frames", 7, "--compare", "naive", "--out", out)
    assert (found["sprites"], found["backend"], found["images"][0]["name"]) == (7, "instanced", "dot")
    assert len(found["compared"]["draws"]) == 7 and report.read(out)["facts"]["sprites"] == 7
    assert (sys.argv, sys.path, time.sleep) == before and "helper" not in sys.modules


def test_the_programs_own_options_hold_unless_the_user_names_others(program):
    path = program(PROGRAMS["own loop"].replace("threaded=True", "backend='cached'"))
    assert facts("capture", path, "--frames", 1)["backend"] == "cached"
    assert facts("capture", path, "--frames", 1, "--backend", "batched")["backend"] == "batched"


@pytest.mark.parametrize("kind", ["run", "own loop"])
def test_bench_runs_it_afresh_on_each_backend(kind, program):
    results = facts("bench", program(PROGRAMS[kind]), "--frames", 3, "--backend", "software")["results"]
    assert [(each["backend"], each["sprites"]) for each in results] == [("naive", 13), ("software", 13)]


def test_sleep_is_not_counted_as_work(program, monkeypatch):
    clock, real = [0.0], time.perf_counter
    monkeypatch.setattr(time, "perf_counter", lambda: real() + clock[0])
    monkeypatch.setattr(time, "sleep", lambda seconds: clock.__setitem__(0, clock[0] + seconds))
    source = PROGRAMS["own loop"].replace("try:", "time.sleep(1000)\n        try:")
    [result] = facts("bench", program(source), "--frames", 2, "--backend", "naive")["results"]
    assert clock[0] >= 12_000 and result["median_ms"] < 100_000


def test_diagnose(program):
    [result] = facts("bench", program(PROGRAMS["run"]), "--diagnose", "--frames", 1)["results"]
    assert result["scene"] == "game.py" and len(result["drawing_ms"]) == 6 and result["costs_ms"]["views"] > 0


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("", "drew no frame"),
        ("open_renderer((8, 8)).draw(RenderQueue())", "give --frames 1"),
        ("1 / 0", 'game.py", line 11, in <module>'),
        ("def (", "SyntaxError"),
        ("sys.exit('no level')", "ended with: no level"),
        ("renderer = open_renderer((8, 8))\nwhile True: renderer.events()", "waits for input"),
    ],
)
def test_a_program_that_gives_no_such_frame_is_explained(source, words, program, monkeypatch):
    monkeypatch.setattr(scripts, "PATIENCE", 0.01)
    done = pvz("capture", program(source), "--json")
    assert done.exit_code == 2 and words in done.stderr


def test_a_program_that_changes_its_folder(program, tmp_path, monkeypatch):
    program("import os; os.chdir(os.path.dirname(__file__) + '/..')" + PROGRAMS["run"])
    monkeypatch.chdir(tmp_path)
    facts("capture", "game.py", "--frames", 1, "--compare", "naive", "--out", "a.html")
    assert (tmp_path / "a.html").exists()


def test_a_missing_program():
    assert "there is no program gone.py" in pvz("bench", "gone.py").stderr
