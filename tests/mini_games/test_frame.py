"""What all mini-games share: their list, how they open, what they pay, and that each plays repeatably."""

import json
import re
from pathlib import Path

import pytest
from click.testing import CliRunner

from pvz.game import Content, World
from pvz.game.cli import main
from pvz.game.testing import Game, Player

CONTENT = Content()
MODE = CONTENT.find("mode", "mini_games")
LEVELS = MODE.levels(CONTENT)


def test_the_almanac_lists_them_in_order():
    almanac = json.loads(CliRunner().invoke(main, ["almanac", "--json"]).stdout)
    numbers = [int(name.removeprefix("mini-")) for name in almanac["modes"]["mini_games"]]
    assert numbers == list(range(1, 21))
    assert all(name in almanac["levels"] for names in almanac["modes"].values() for name in names)


def test_switching_the_plugin_off_leaves_no_trace():
    content = Content(disabled=["mini_games"])
    assert "mini_games" not in content.all("mode")
    assert not [name for name in content.levels if name.startswith("mini-")]
    assert "pea_costume" not in content.zombies and "lineup" not in content.parts


def test_three_are_open_at_first_and_each_win_opens_another():
    with Player(content=CONTENT) as player:
        profile = player.app.player()

        def open_ones():
            return [level for level in LEVELS if not MODE.lock(player.app, level)]

        assert not open_ones()
        profile.win("3-2")
        early = LEVELS[:3]
        assert open_ones() == early
        profile.win("mini-1")
        assert open_ones() == early
        profile.win("5-10")
        assert open_ones() == LEVELS[:4]
        assert MODE.lock(player.app, LEVELS[5]) == "Win 2 more levels here"
        profile.win("mini-2")
        assert open_ones() == LEVELS[:5]


def test_a_first_win_pays_more_than_a_later_one_and_the_fastest_is_the_record():
    with Player(content=CONTENT) as player:
        app, level = player.app, CONTENT.level("mini-2")
        profile, told = app.player(), []
        for tick, outcome in ((500, "lost"), (20_000, "won"), (12_300, "won"), (30_000, "won")):
            world = World.start(CONTENT, level)
            run = profile.start(world)
            world.tick = tick
            world.finish(outcome)
            world.coins = 0
            run.update()
            run.close()
            told.append((profile.count("coins"), MODE.summary(app, world)))
    assert told == [
        (0, None),
        (1000, ("A trophy!", "You get 1,000 coins.\nBest time: 3:20")),
        (1250, ("Won again!", "You get 250 coins.\nBest time: 2:03")),
        (1500, ("Won again!", "You get 250 coins.\nBest time: 2:03")),
    ]


def test_they_are_no_harder_once_the_adventure_is_won():
    with Player(content=CONTENT) as player:
        profile = player.app.player()
        profile.win("5-10")
        assert profile.equip(CONTENT, CONTENT.level("1-3")).second_playthrough
        assert not any(profile.equip(CONTENT, level).second_playthrough for level in LEVELS)


def with_bot(level, ticks):
    game, bot = Game(content=CONTENT), CONTENT.bot()
    game.world = world = World.start(CONTENT, level, 0, bot.choose_cards(CONTENT, level))
    while world.tick < ticks and not world.over:
        bot.play(world)
        game.run(25)
    return game


@pytest.mark.parametrize("level", LEVELS, ids=lambda level: level.id)
def test_each_explains_itself_and_saves_and_replays(level):
    assert level.intro
    game = with_bot(level, 3000)
    assert game.world.history
    game.assert_repeatable(200)


def test_the_bot_wins_a_sample_and_waiting_loses_it():
    level = CONTENT.level("mini-15")
    assert with_bot(level, 60_000).world.outcome == "won"
    idle = Game(content=CONTENT)
    idle.world = World.start(CONTENT, level)
    assert idle.run(60_000).world.outcome == "lost"


def test_a_lineup_draws_by_its_own_odds_and_sends_its_extras():
    extras = [{"wave": 2, "kind": "imp", "count": 5}]
    lineup = {"count": 3, "first": 1, "interval": 100, "flags": False, "budget": 4, "extras": extras}
    game = Game(allowed=["pogo"], lineup=lineup | {"eager": True, "odds": {"basic": 0, "pogo": 1}}).run(150)
    assert [zombie.kind.id for zombie in game.world.zombies] == ["pogo"] * 2 + ["imp"] * 5
    assert {zombie.row for zombie in game.world.zombies[2:]} == {0, 1, 2, 3, 4}
    assert not Game(allowed=["pogo"], lineup=lineup).run(150).events("spawned", "pogo")
    game.assert_repeatable(100)


def test_the_manuals_mini_game_joins_the_list_from_a_mod(tmp_path):
    manual = (Path(__file__).parents[2] / "docs" / "modes.md").read_text(encoding="utf-8")
    (tmp_path / "levels").mkdir()
    (tmp_path / "mod.toml").write_text('version = "1"\n')
    (tmp_path / "levels" / "oak.toml").write_text(re.search(r'name = "Heart[^`]*', manual)[0])
    content = Content(mods=[tmp_path])
    level = MODE.levels(content)[-1]
    with Player(content=content) as player:
        assert not MODE.lock(player.app, level)
    assert level.id == "oak" and World.start(content, level).progress.total == 13
