"""Plugins that are switched off, and plugins that raise."""

import gc
import json
from dataclasses import replace
from types import SimpleNamespace

import pytest

from pvz.core import PvzError, hookimpl, open_renderer
from pvz.game import SCREEN, Content, Overlay, PlantKind, World
from pvz.game.app.loop import Play, run
from pvz.game.app.rescue import rescue
from pvz.game.rules.snapshot import state_hash
from pvz.game.storage import Store
from pvz.game.testing import Player
from support.games import installed
from support.modding import EXAMPLES, install, png, pvz_apart, write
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
    raises: type

    def tick(self, world, plant):
        if world.tick == 1200:
            world.sun = -1
            raise self.raises("out of compost")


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
    """Run the game's own frames until one raises, and say whether it goes on."""
    program = Play(player.app)
    try:
        for _ in range(seconds * 10):
            program.update(0.1)
    except BaseException as error:
        goes_on = program.recover(error)
    else:
        pytest.fail("nothing was raised")
    program.update(0.1)
    gc.enable()
    return goes_on


class Cancelled(BaseException):
    pass


@pytest.mark.parametrize("raised", [RuntimeError, SystemExit, Cancelled])
def test_a_plugin_that_raises_in_play_stops_the_level_and_the_save_stays_good(play, tmp_path, raised):
    dud = Dud(id="dud", name="Dud", art=installed().plants["wall_nut"].art, cost=0, raises=raised)
    content = Content({"compost": plugin("pvz_register_content", dud)})
    player, level = play(content), write(tmp_path, {"level.toml": LEVEL}) / "level.toml"
    player.play(level)
    assert fail(player, 15)
    assert [screen.id for screen in player.app.screens] == ["title", "stopped"]
    [log] = (tmp_path / "logs").iterdir()
    assert "plugin 'compost' failed" in log.read_text() and f"{raised.__name__}: out of" in log.read_text()

    player.app.store.profiles()  # waits for the disk, where a save of the broken world would be on its way
    profile = player.app.profile
    [saved] = profile.saved_games()
    resumed, sound = profile.resume(content, saved), World.start(content, content.level(level), 1)
    assert 1000 <= resumed.world.tick < 1200
    while sound.tick < resumed.world.tick:
        sound.step()
    assert state_hash(resumed.world) == state_hash(sound)
    resumed.close()
    player.app.store.profiles()  # had the broken run kept its claim, there would now be a second save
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
    player.choose("Data")
    player.choose("Plugins and mods")
    player.choose("long_summer")
    player.app.store.profiles()  # waits for the disk
    listed = pvz("plugins", "list", "--data-dir", tmp_path, "--mods", EXAMPLES / "long_summer").stdout
    assert "disabled" in listed and "quick_pea" not in listed


@pytest.mark.parametrize(
    "line", ["raise SystemExit(3)", "import sys; sys.exit()", "raise GeneratorExit", "raise BaseException"]
)
def test_a_plugin_that_exits_as_it_is_imported_is_left_out(tmp_path, monkeypatch, line):
    monkeypatch.syspath_prepend(install(write(tmp_path, {"pvz_bomb.py": line}), "bomb", "pvz_bomb"))
    result = pvz("almanac", "--json")
    assert "plugin 'bomb' was left out" in result.stderr and "wall_nut" in json.loads(result.stdout)["plants"]


def test_an_interrupt_in_a_plugin_is_still_the_users(tmp_path, monkeypatch):
    write(tmp_path, {"pvz_slow.py": "raise KeyboardInterrupt"})
    monkeypatch.syspath_prepend(install(tmp_path, "slow", "pvz_slow"))
    with pytest.raises(KeyboardInterrupt):
        Content()


def test_a_plugin_that_exits_under_a_command_is_named_and_the_command_fails(tmp_path, monkeypatch):
    files = {"pvz_quitter.py": MODULE.replace("1 / (50 - plant.age)", "raise SystemExit"), "a.toml": LEVEL}
    monkeypatch.syspath_prepend(install(write(tmp_path, files), "quitter", "pvz_quitter"))
    result = pvz("sim", tmp_path / "a.toml", "--data-dir", tmp_path)
    assert result.exit_code == 2 and "plugin 'quitter' failed: SystemExit" in result.stderr


def test_a_mod_that_keeps_the_title_from_being_shown_is_left_out(play, tmp_path):
    mod = write(tmp_path / "mine", {"plants/peashooter.toml": 'art = "a.png"', "a.png": png()})
    content = Content(mods=[mod])
    (mod / "a.png").write_bytes(b"spoilt since it was loaded")
    player = play(content)
    with pytest.raises(PvzError) as raised:
        player.open("title")
    assert rescue(player.app, raised.value)
    player.wait(0.5)
    assert player.screen.id == "stopped" and player.draw().sprites
    assert "a.png" in content.plugins.all[-1].error
