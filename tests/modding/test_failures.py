"""Plugins that are switched off, and plugins that raise."""

import gc
import json
from dataclasses import replace
from types import SimpleNamespace

import pytest

from pvz.core import hookimpl, open_renderer
from pvz.game import SCREEN, Content, Overlay, PlantKind
from pvz.game.app.loop import run
from pvz.game.app.rescue import rescue
from pvz.game.storage import Store
from support.games import installed
from support.modding import EXAMPLES, install, pvz_apart, write
from support.player import Player
from support.saving import pvz

LEVEL = 'stage = "day"\nplant = [{kind = "dud", row = 0, column = 0}]\nzombie = [{kind = "basic", row = 1}]'
MODULE = """
from pvz.core import hookimpl
from pvz.game import PlantKind, art_file

class Dud(PlantKind):
    def tick(self, world, plant):
        1 / (50 - plant.age)

@hookimpl
def pvz_register_content(registry):
    registry.add(Dud(id="dud", name="Dud", art=art_file(__file__), cost=0))
"""


class Dud(PlantKind):
    def tick(self, world, plant):
        if world.tick == 1200:
            world.sun = -1
            raise RuntimeError("out of compost")


class Broken(Overlay):
    id = "broken"

    def update(self):
        assert self.app.now < 0.55


def plugin(hook, thing):
    return SimpleNamespace(**{hook: hookimpl(lambda registry: registry.add(thing))})


@pytest.fixture
def play(tmp_path):
    with open_renderer(SCREEN, headless=True) as renderer, Store(tmp_path) as store:
        store.create_profile("Ann")
        yield lambda content: Player(renderer, content, store)


def fail(player, seconds):
    try:
        player.wait(seconds, frame=0.1)
    except Exception as error:
        return rescue(player.app, error)
    pytest.fail("nothing was raised")


def test_a_plugin_that_raises_in_play_stops_the_level_and_the_save_stays_good(play, tmp_path):
    dud = Dud(id="dud", name="Dud", art=installed().plants["wall_nut"].art, cost=0)
    player = play(Content({"compost": plugin("pvz_register_content", dud)}))
    player.play(write(tmp_path, {"level.toml": LEVEL}) / "level.toml")
    assert fail(player, 15)
    gc.collect()
    assert [screen.id for screen in player.app.screens] == ["title", "stopped"]
    [log] = (tmp_path / "logs").iterdir()
    assert "plugin 'compost' failed" in log.read_text() and "RuntimeError: out of compost" in log.read_text()

    profile = player.app.profile
    [saved] = profile.saved_games()
    resumed = profile.resume(installed(), saved)
    assert 1000 <= resumed.world.tick < 1200 and resumed.world.sun >= 0
    resumed.close()
    assert [each.path for each in profile.saved_games()] == [saved.path]

    player.wait(0.5)
    player.choose("Switch it off")
    assert player.app.settings.disabled_plugins == ("compost",)


class Quitter(Overlay):
    id = "quitter"

    def update(self):
        Quitter.seen = self.app.screens[-1].id
        if Quitter.seen == "stopped":
            self.app.quit()


def test_an_overlay_that_raises_is_taken_away_and_the_loop_goes_on(play):
    player = play(Content({each.id: plugin("pvz_register_ui", each) for each in (Broken, Quitter)}))
    player.open("title")
    run(player.app)
    assert Quitter.seen == "stopped"


class Stillborn(Overlay):
    id = "stillborn"

    def __init__(self, app):
        raise RuntimeError("no room")


def test_an_overlay_that_cannot_be_made_is_named_and_left_out(play, capsys):
    player = play(Content({"mine": plugin("pvz_register_ui", Stillborn)}))
    player.open("title")
    assert player.screen.id == "title"
    assert "plugin 'mine' failed: RuntimeError: no room" in capsys.readouterr().err


def test_a_variant_is_blamed_for_its_numbers_and_the_game_for_its_own(play, tmp_path):
    odd = replace(installed().plants["peashooter"], id="dud", projectile="peas")
    player = play(Content({"odd": plugin("pvz_register_content", odd)}))
    player.play(write(tmp_path, {"level.toml": LEVEL}) / "level.toml")
    assert not rescue(player.app, ValueError("the game's own"))
    assert fail(player, 3)
    assert "plugin 'odd' failed" in next((tmp_path / "logs").iterdir()).read_text()


def test_a_command_names_the_plugin_and_leaves_the_save(tmp_path):
    install(write(tmp_path, {"pvz_dud.py": MODULE, "level.toml": LEVEL}), "dud", "pvz_dud")
    sim = ("sim", tmp_path / "level.toml", "--save", tmp_path / "save", "--data-dir", tmp_path)
    assert pvz_apart(*sim, "--ticks", 10, path=[tmp_path]).returncode == 0
    good = (tmp_path / "save").read_bytes()
    result = pvz_apart(*sim, "--resume", tmp_path / "save", path=[tmp_path])
    assert result.returncode == 2 and "Traceback" not in result.stderr
    assert "plugin 'dud' failed: ZeroDivisionError" in result.stderr
    [log] = (tmp_path / "logs").iterdir()
    assert str(log) in result.stderr and "pvz_dud.py" in log.read_text()
    assert (tmp_path / "save").read_bytes() == good


def test_a_hook_without_its_mark_is_reported():
    unmarked = SimpleNamespace(pvz_register_content=lambda registry: None)
    assert "@pvz.core.hookimpl" in Content({"mine": unmarked}).plugins.all[-1].error


def test_a_disabled_plugin_is_listed_but_never_imported(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(install(write(tmp_path, {"pvz_bomb.py": "1 / 0"}), "bomb", "pvz_bomb"))

    def bomb(*options):
        entry = json.loads(pvz("plugins", "list", "--json", "--data-dir", tmp_path, *options).stdout)[-1]
        return entry["name"], entry["version"], entry["loaded"], entry["disabled"], entry["error"]

    failed, off = ("bomb", "1.0", False, False, "ZeroDivisionError: division by zero"), (False, True, None)
    assert bomb() == failed
    assert bomb("--disable", "sounds, bomb")[2:] == off
    assert pvz("plugins", "disable", "bomb", "--data-dir", tmp_path).exit_code == 0
    assert bomb()[2:] == off
    assert pvz("plugins", "enable", "bomb", "--data-dir", tmp_path).exit_code == 0
    assert bomb() == failed
    assert "did you mean 'bomb'" in pvz("almanac", "--disable", "bmob").stderr


def test_the_options_switch_a_mod_off_for_the_next_start(play, tmp_path):
    player = play(Content(mods=[EXAMPLES / "long_summer"]))
    player.open("title")
    player.app.push("options")
    player.wait(0.5)
    player.choose("Plugins and mods")
    player.choose("long_summer")
    player.app.store.profiles()  # waits for the disk
    listed = pvz("plugins", "list", "--data-dir", tmp_path, "--mods", EXAMPLES / "long_summer").stdout
    assert "disabled" in listed and "quick_pea" not in listed
