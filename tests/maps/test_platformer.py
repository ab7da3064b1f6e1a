"""The platformer is played to its end, and the tutorial round it is followed."""

import copy
import re
import runpy
import shlex
import shutil
import sys
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner

from pvz.core import GamepadEvent, KeyEvent, Loop, PointerEvent, open_renderer
from pvz.game.cli import main
from support.art import write

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "examples/platformer"
HAZARDS = "water", "deep", "spikes"


class Player:
    def __init__(self, program, **options):
        self.renderer = open_renderer((320, 180), headless=True, **options)
        self.game = program(self.renderer)

    def hold(self, *keys, steps=1):
        changed = self.renderer.held.keys ^ set(keys)
        self.send(*(KeyEvent(key, key in keys) for key in changed), steps=steps)

    def send(self, *events, steps=1):
        self.renderer._events += events
        for event in self.renderer.events():
            self.game.handle(event)
        for _ in range(steps):
            self.game.step()

    def picture(self):
        Loop(self.game).frame(0)
        return self.renderer.read_pixels()[..., :3].astype(int)


@pytest.fixture
def start(monkeypatch):
    monkeypatch.setattr("pvz.backends.desktop.Desktop.open_sound", lambda self: None)
    players, finished = [], runpy.run_path(EXAMPLE / "platformer.py")["Platformer"]

    def start(program=finished, backend="software"):
        players.append(Player(program, backend=backend))
        return players[-1]

    yield start
    for player in players:
        player.renderer.close()


def lands_at(hero, held):
    """Where a jump with the button held for so many steps ends, if safely."""
    hero = copy.copy(hero)
    hero.down = -320
    for step in range(90):
        hero.move(1, step < held)
        if not hero.airborne:
            return None if hero.touches(*HAZARDS) else hero.x


def test_it_can_be_won_without_a_fall_and_played_again(start):
    player = start()
    game, hero = player.game, player.game.hero
    while not game.won_at:
        assert game.time < 30 and game.hero is hero
        ahead, below = (hero.ground.tile_at((hero.x + 6, hero.y + y)) for y in (-2, 2))
        if not hero.airborne and (ahead or not below):
            held = next((held for held in (25, 14, 10, 7) if lands_at(hero, held)), 1)
            player.hold("right", "space", steps=held)
        player.hold("right")
    assert 0 < len(game.gems.objects) < len(game.all_gems)
    unlit = player.picture().mean()
    player.hold(steps=70)
    assert player.picture().mean() > 1.1 * unlit
    player.hold("space")
    assert not game.won_at and game.gems.objects == game.all_gems and game.hero.x == 80


def test_a_fall_leads_back_to_the_last_torch(start):
    player = start()
    hero = player.game.hero
    hero.x, hero.y = 190, 160
    while player.game.hero is hero:
        assert player.game.time < 3
        player.hold("d")
    assert (player.game.hero.x, player.game.hero.y) == (200, 160)


@pytest.mark.parametrize(
    "events",
    [
        [GamepadEvent("move", 0, "left_x", -1), GamepadEvent("press", 0, "south", 1)],
        [PointerEvent("press", (x, 99), "left", id=x, kind="touch") for x in (20, 300)],
    ],
)
def test_a_pad_or_two_fingers_run_and_jump(start, events):
    player = start()
    player.hold()
    player.send(*events, steps=15)
    assert player.game.hero.x < 65 and player.game.hero.y < 140


def test_gl_and_software_draw_the_same_game(start):
    pictures = []
    for backend in "software", "instanced":
        player = start(backend=backend)
        player.hold("left", steps=20)
        pictures.append(player.picture())
    assert (abs(pictures[0] - pictures[1]).max(axis=2) <= 3).mean() >= 0.999 and pictures[0].std() > 20


def test_the_tutorial_works(start, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(EXAMPLE, tmp_path / "game"))
    page = (ROOT / "docs/making-a-game.md").read_text(encoding="utf-8")
    steps = [
        write(Path(text.split()[1]), text) for text in re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    ]
    commands = [f"pvz capture {step} --json --backend software" for step in steps[:-1]]
    commands += [f"{line} --backend naive" for line in re.findall(r"^pvz (?:capture|bench) .*", page, re.M)]
    assert len(commands) == 5
    for command in commands:
        done = CliRunner().invoke(main, [*shlex.split(command)[1:], "--frames", "1"], catch_exceptions=False)
        assert done.exit_code == 0, done.stderr

    monkeypatch.syspath_prepend(".")
    player = start(runpy.run_path(steps[-1])["LampBearer"])
    for step in steps[:-1]:
        del sys.modules[step.stem]
    player.hold("right", steps=60)
    assert (player.game.x, player.game.y) == (154, 176)  # at the wall
    player.hold("right", "space", steps=45)
    assert player.game.y == 160 and np.ptp(player.picture()) > 200
