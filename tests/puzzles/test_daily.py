import hashlib
import json
from dataclasses import replace
from datetime import date, timedelta

import pytest
from click.testing import CliRunner

from pvz.core import PvzError
from pvz.game import Content, Lobber, World, fine
from pvz.game.cli.replay import command as replay
from pvz.game.cli.sim import command as sim
from pvz.game.rules.shop import equip
from pvz.game.rules.snapshot import state_hash
from pvz.game.storage.recording import REPLAY, Recording
from pvz.plugins.daily import making
from pvz.plugins.daily.twists import TWISTS
from support.modding import write
from support.puzzles import CONTENT, game_of, let_the_bot_play

FORTNIGHT = [date(2027, 1, 3) + timedelta(days) for days in range(14)]
NAME = "daily-2027-01-09"


def test_the_figures_that_the_proof_rests_on_are_those_of_the_kinds():
    for name, gun in making.GUNS.items():
        kind = CONTENT.plants[name]
        damage = CONTENT.find("projectile", kind.projectile).damage * len(kind.volley)
        assert gun == (kind.cost, damage, kind.cycle[1], isinstance(kind, Lobber))
        assert kind.recharge == making.RECHARGE and kind.volley[-1] <= 60
    for name, foe in making.FOES.items():
        kind = CONTENT.zombies[name]
        speed = fine(max(kind.speed[1], getattr(kind, "run_speed", 0)))
        assert foe == (kind.body + sum(kind.full_armour.values()), speed, "water" in kind.terrain)
        assert kind.speed[0] * making.WALK_IN >= 1 and making.IN_RANGE + kind.box[0] == 800
    flower = CONTENT.plants[making.FLOWER]
    figures = making.FLOWER_COST, making.FIRST_SUN, making.SUN_CYCLE, making.SUN, making.RECHARGE
    assert (flower.cost, flower.first[1], flower.cycle[1], flower.value, flower.recharge) == figures


def test_a_fortnight_has_every_twist_once():
    assert sorted(CONTENT.level(f"daily-{day}").name for day in FORTNIGHT) == sorted(t.name for t in TWISTS)


def test_dates_keep_their_levels_so_that_old_replays_still_count():
    tables = json.dumps([making.design(day).table() | {"name": "", "intro": ""} for day in FORTNIGHT])
    assert hashlib.sha256(tables.encode()).hexdigest()[:16] == "afaee4e9862e758d"


def test_any_date_has_a_full_level():
    for day in [date.min, date.max, *(date(2027, 1, 1) + timedelta(37 * n) for n in range(40))]:
        level = CONTENT.level(f"daily-{day}")
        assert len(level.zombie) >= 20 and len(level.parts["daily"]["flags"]) == 2, day
    for name in ("daily-2027-02-30", "daily-31-01-2027", "daily-2027-1-3"):
        with pytest.raises(PvzError, match="no such date"):
            CONTENT.level(name)


def test_it_is_the_same_for_any_seed_and_any_profile():
    level = CONTENT.level(NAME)
    assert equip(CONTENT, level, list(CONTENT.levels), dict.fromkeys(CONTENT.all("ware"), 1)) is level
    assert len({state_hash(game_of(NAME, seed).run(2000).world) for seed in (1, 2)}) == 1


@pytest.mark.parametrize("day", [FORTNIGHT[8], FORTNIGHT[13]], ids=str)
def test_the_plan_wins_without_losing_a_plant_or_a_mower(day):
    game = let_the_bot_play(game_of(f"daily-{day}"))
    assert game.world.outcome == "won" and not game.events("biting") and not game.events("mower")


def test_waiting_loses_and_the_game_is_repeatable():
    game = game_of(NAME).run(1900)
    game.assert_repeatable(100)
    assert game.until("lost")


def test_twists_change_the_cards():
    days = {CONTENT.level(f"daily-{day}").name: f"daily-{day}" for day in FORTNIGHT}
    assert game_of(days["Clearance Sale"]).world.cards[0].cost == 25
    assert let_the_bot_play(game_of(days["Slow Post"]), limit=1).world.cards[0].full_wait == 1500


def check(path, *options):
    return CliRunner().invoke(replay, [str(path), "--check", *options])


def test_a_replay_proves_its_date_and_its_score(tmp_path):
    played = CliRunner().invoke(sim, [NAME, "--bot", "--record", str(tmp_path / "game.json")])
    checked = check(tmp_path / "game.json")
    won, score, _ = map(json.loads, checked.stdout.splitlines()[-3:])
    assert checked.exit_code == 0 and checked.stdout == played.stdout and won["event"] == "won"
    assert score["day"] == "2027-01-09" and score["points"] > 1000 + 3 * 250


@pytest.mark.parametrize(
    ("change", "cards", "fault"),
    [
        ({"sun": 9000}, None, "differs in: sun"),
        ({"zombie": ()}, None, "differs in: zombie"),
        ({"slots": 10}, None, "differs in: slots"),
        ({"own_mowers": ("pool_cleaner",)}, None, "differs in: own_mowers"),
        ({"id": "daily-2027-01-10"}, None, "differs in: id"),
        ({}, ["doom_shroom"], "has cards that"),
    ],
)
def test_a_replay_of_an_altered_level_is_refused(tmp_path, change, cards, fault):
    world = World.start(CONTENT, replace(CONTENT.level(NAME), **change), 0, cards)
    (tmp_path / "game.json").write_bytes(REPLAY.encode(Recording(world).replay()))
    result = check(tmp_path / "game.json")
    assert result.exit_code == 1 and fault in result.stderr and not result.stdout


def test_a_game_under_a_mod_does_not_count(tmp_path):
    mod = write(tmp_path / "cheap", {"plants/repeater.toml": "cost = 1"})
    game = let_the_bot_play(game_of(NAME, content=Content(mods=[mod])), limit=2500)
    (tmp_path / "game.json").write_bytes(REPLAY.encode(Recording(game.world).replay()))
    assert check(tmp_path / "game.json").exit_code == 1
    assert "--disable cheap" in check(tmp_path / "game.json", "--mods", str(mod)).stderr
