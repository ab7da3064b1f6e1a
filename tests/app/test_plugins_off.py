"""The game goes on with any one built-in plugin switched off, which is then not even imported."""

import json

import pytest

from pvz.game import Content
from pvz.game.storage import Store
from pvz.game.testing import Player
from support.modding import write
from support.processes import script
from support.saving import pvz

BUILT_INS = [plugin.name for plugin in Content().plugins.all if plugin.built_in]


def test_a_plugin_that_is_off_is_not_imported():
    code = f"""
import json, sys
from pvz.game import Content
found = []
for name in {BUILT_INS}:
    for module in [each for each in sys.modules if each.startswith("pvz.plugins.")]:
        del sys.modules[module]
    Content(disabled=[name])
    found += [name] * (f"pvz.plugins.{{name}}" in sys.modules)
print(json.dumps(found))
"""
    assert json.loads(script(code).stdout) == []


@pytest.mark.parametrize("off", [name for name in BUILT_INS if name != "ui"])
def test_every_menu_opens_and_what_is_left_plays(off, renderer, tmp_path):
    content = Content(disabled=[off])
    with Store(tmp_path) as store:
        player = Player(renderer, content, store)
        for level in content.levels:
            player.app.player().win(level)
        player.open("title")
        for entry in player.app.menu("title"):
            entry.action(player.app)
            player.wait(0.5, frame=0.25)
            player.draw()
        assert off not in [entry.id for entry in player.app.menu("title")] or off in ("levels", "modes")
        for level in list(content.playable())[:1]:
            player.play(level.id)
            player.press("1", "enter", "enter")
            player.wait(1, frame=0.25)
            assert player.world.tick > 50 and player.draw().sprites


def test_without_any_screens_play_says_how_to_get_them_back():
    result = pvz("--disable", "ui")
    assert result.exit_code == 2 and "pvz plugins enable NAME` brings back: ui" in result.stderr


def test_a_game_that_its_absent_mod_would_decide_halts_and_keeps_its_save(renderer, tmp_path, level_file):
    mod = write(tmp_path / "mod", {"zombies/stranger.toml": 'like = "basic"'})
    level = level_file('coins = 500\nzombie = [{ kind = "stranger", row = 2 }]')
    with Store(tmp_path / "data") as store:
        player = Player(renderer, modded := Content(mods=[mod]), store)
        player.play(level)
        player.open("title")
        player = Player(renderer, Content(), store)
        player.open("title")
        player.press("enter")
        player.wait(1)
        player.choose("Resume")
        assert player.screen.id == "halted"
        player.choose("Main menu")
        [saved] = store.profile.saved_games()
        assert store.profile.count("coins") == 0
        assert [each.kind.id for each in store.profile.resume(modded, saved).world.zombies] == ["stranger"]
