"""Whatever numbers a mod gives a kind, it is refused as it loads, or it plays, saves and draws.

PVZ_NUMBERS=all tries every extreme of every field by itself, which takes some minutes.
"""

import dataclasses
import json
import os
import random
import re
from contextlib import contextmanager
from itertools import product
from types import SimpleNamespace
from typing import Annotated

import pytest

from pvz.core import PvzError, hookimpl, open_renderer
from pvz.game import SCREEN, Bounds, Content, Part, Pickup, PickupKind, PlantKind, Positive, World
from pvz.game.authoring import bouts, trials
from pvz.game.authoring.showing import Viewer
from pvz.game.mods.folder import mods_in
from pvz.game.mods.loader import load_mods
from pvz.game.mods.numbers import bounds_of
from pvz.game.rules.bounds import MAX_NUMBER, leaves
from pvz.game.rules.snapshot import restore, snapshot, state_hash
from pvz.game.testing import Game
from support.games import installed
from support.modding import file_of, write

EVERYTHING = os.environ.get("PVZ_NUMBERS") == "all"
EXTREMES = (0, 1, -1, 9, 1000, MAX_NUMBER, -MAX_NUMBER)
KINDS = [kind for sort in installed().sorts for kind in installed().all(sort).values()]
# One of each class, since those of a class share their code.
SAMPLES = list({type(kind): kind for kind in KINDS}.values())


def settable(record, prefix=""):
    """Each key that takes numbers, with its present value and its bounds."""
    for field in dataclasses.fields(record):
        value = getattr(record, field.name)
        if dataclasses.is_dataclass(value):
            yield from settable(value, f"{prefix}{field.name}.")
        elif list(leaves(value, int | float)) or (value is None and re.search("int|float", str(field.type))):
            count = len(re.findall("int|float", str(field.type)))
            usual = value if value is not None else (1,) * count if count > 1 else 1
            yield prefix + field.name, usual, bounds_of(type(record), field.name, value)


def filled(usual, pick):
    if isinstance(usual, tuple):
        return [filled(each, pick) for each in usual]
    return usual if isinstance(usual, str) else pick()


def at(number, usual):
    return filled(usual, lambda: number)


def cases(kind):
    """Tables of keys for its file."""
    keys, rng = list(settable(kind)), random.Random(kind.id)
    if EVERYTHING:
        yield from (
            {key: at(number, usual)} for key, usual, _ in keys for number in (0, MAX_NUMBER, -MAX_NUMBER)
        )
    # What its own class adds is where a new division or loop is likeliest, so each is tried alone.
    for key, usual, _ in keys:
        if key in vars(type(kind)).get("__annotations__", ()):
            yield from ({key: at(number, usual)} for number in (0, MAX_NUMBER))
    for _ in range(5 if EVERYTHING else 1):
        table = {}
        for key, usual, bounds in rng.sample(keys, min(len(keys), 5)):
            allowed = [each for each in EXTREMES if bounds.least <= each <= bounds.most]
            value = filled(usual, lambda allowed=allowed: rng.choice(allowed))
            table[key] = sorted(value) if bounds.rising else value
        yield table


@contextmanager
def changed(content, folder, kind, table):
    """Gives the mod's error. Loading it into content that is already there is many times quicker."""
    text = "\n".join(f"{key} = {json.dumps(value)}" for key, value in table.items())
    load_mods(content, mods_in([write(folder, {file_of(kind): text, "mod.toml": ""})]), ())
    try:
        yield content.plugins.all[-1].error
    finally:
        content.plugins.all.pop()
        content._take_stock()


@pytest.fixture(scope="module")
def content():
    return Content()


@pytest.fixture(scope="module")
def viewer(content):
    with open_renderer(SCREEN, headless=True) as renderer:
        yield Viewer(renderer, content)


def game_for(content, key):
    """A plant meets a walker at once, and a zombie a wall; all else gets the trial of `pvz plugins check`."""
    bout = next(bouts.bouts_of(content, key), None)
    if not bout:
        return trials.start(content, key)
    stage, pairs = bout
    return bouts.start(content, (stage, pairs[: stage.rows] if EVERYTHING else pairs[3:4]))


@pytest.mark.parametrize("kind", [kind for kind in SAMPLES if any(settable(kind))], ids=repr)
def test_any_numbers_are_refused_or_play_and_draw(content, viewer, tmp_path, kind):
    played, key = 0, (kind.sort, kind.id)
    for table in cases(kind):
        print(table)  # shown on a failure
        with changed(content, tmp_path / "mine", kind, table) as error:
            if error:
                assert f"{kind.id}.toml: " in error
                continue
            played += 1
            if kind.sort == "ware":
                frames = list(viewer.samples(key))
            elif EVERYTHING or len(table) > 1:
                frames = list(viewer.watch(world := game_for(content, key), 400, every=100))
                assert state_hash(restore(content, json.loads(json.dumps(snapshot(world))))) == state_hash(
                    world
                )
            else:
                world, frames = game_for(content, key), []
                for _ in range(250):
                    trials.step(world)
            for queue in frames[-1:]:
                assert viewer._app.renderer.draw(queue).sprites
    assert played


@pytest.mark.parametrize("part", [name for name, cls in installed().parts.items() if cls.settings])
def test_any_setting_of_a_part_is_refused_or_plays(part):
    plants = (
        ["peashooter", "wall_nut", "repeater", "snow_pea", "puff_shroom"]
        if part == "matching"
        else {"wall_nut": 1}
    )
    needed = {"plants": plants} if "plants" in installed().parts[part].settings else {}
    for key, number in product(installed().parts[part].settings, (0, 1, 50, 1000, MAX_NUMBER)):
        keys = {"waves": {"count": 1, "first": 1}} | {part: needed | {key: number}}
        try:
            game = Game(stage="fog", **keys)
        except PvzError as error:
            assert f"{part}.{key}" in str(error)
        else:
            assert game.run(250).world.tick


@pytest.mark.parametrize(
    ("name", "text", "said"),
    [
        ("zombies/pole_vaulter", "vault = 0", "vault: should be from 1"),
        ("plants/squash", "leap = 0", "leap: should be from 1"),
        ("pickups/sun", "value = 0", "value: should be from 1"),
        ("zombies/zomboni", "easing = 400", "easing: should be two different places"),
        ("projectiles/pea", "inflicts = { chilled = 0 }", "inflicts: should be from 1"),
        ("zombies/basic", "other_armour = { helmte = 1 }", "did you mean 'helmet'"),
        ("zombies/boss", "drop_cycles = [[1, 2]]", "drop_cycles: should have 3 ranges"),
        ("zombies/boss", 'schedule = [[1, "basik"]]', "did you mean 'basic'"),
        ("zombies/bobsled", "team = 1001", "team: should be from 0 to 1,000"),
        ("plants/marigold", 'rare = "gold"', "rare: unknown pickup"),
        ("stages/day", 'terrain = ["soil", "soil"]', "day.toml: terrain: level 1-1 would no longer load"),
        ("stages/day", 'parts = ["conveyor"]', "day.toml: parts: level 1-1 would no longer load"),
        ("wares/seed_slot_7", 'picture = "seed_slto"', "did you mean 'seed_slot'"),
    ],
)
def test_what_could_not_be_played_is_refused_with_its_file_and_key(tmp_path, name, text, said):
    error = Content(mods=[write(tmp_path / "mine", {f"{name}.toml": text})]).plugins.all[-1].error
    assert said in error and error.endswith("(line 1)")


def test_a_spread_wider_than_the_lawn_reaches_every_row(tmp_path):
    content = Content(mods=[write(tmp_path / "mine", {"plants/peashooter.toml": "spread = 10000000"})])
    game = Game([("peashooter", 1, 0)], [("basic", 4, 700)], content=content)
    game.until("shot")
    assert sorted(shot.row for shot in game.world.projectiles) == [0, 1, 2, 3, 4]


def test_zombies_that_call_up_their_own_kind_stop_at_a_crowd(tmp_path, monkeypatch):
    monkeypatch.setattr("pvz.game.rules.world.MOST_CALLED_UP", 40)
    files = {"zombies/dancer.toml": 'backup = "dancer"\nentrance = 1'}
    game = Game(zombies=[("dancer", 2, 700)], content=Content(mods=[write(tmp_path / "mine", files)]))
    assert len(game.run(600).world.zombies) == 40


def test_vases_that_a_mod_lets_fade_no_longer_hold_up_the_level(tmp_path):
    content = Content(mods=[write(tmp_path / "mine", {"obstacles/vase.toml": "lasts = 10"})])
    assert Game(content=content, vases={"zombies": {"basic": 3}}).until("won").tick == 10


class Splitter(PlantKind):
    shares: Positive = 2
    percent: Annotated[int, Bounds(0, 100)] = 50
    pause: int = 10
    rest: tuple[int, int] = (10, 20)


class Finer(Splitter):
    shares: int = 4


class Rain(Part):
    id = "rain"

    def start(self, world):
        world.add(Pickup(kind=DROP, value=1, x=0, y=0, floor=0))


ART = installed().plants["wall_nut"].art
DROP = PickupKind(id="drop", name="Drop", art=ART)


@hookimpl
def pvz_register_content(registry):
    for thing in (Finer(id="finer", name="Finer", art=ART, cost=0), DROP, Rain):
        registry.add(thing)


def with_plugin(folder, files):
    return Content(
        {"own": SimpleNamespace(pvz_register_content=pvz_register_content)}, mods=[write(folder, files)]
    )


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("shares = 0", "shares: should be from 1 to"),
        ("percent = 101", "percent: should be from 0 to 100,"),
        ("pause = -1", "pause: should be from 0 to"),
    ],
)
def test_a_plugins_own_fields_have_bounds(tmp_path, text, said):
    assert said in with_plugin(tmp_path / "mine", {"plants/finer.toml": text}).plugins.all[-1].error


def test_a_plugin_that_adds_its_own_constant_gets_the_mods_numbers(tmp_path):
    content = with_plugin(tmp_path / "mine", {"pickups/drop.toml": "lasts = 5000"})
    assert [each.kind.lasts for each in Game(content=content, rain=True).world.pickups] == [5000]


def test_sky_sun_coins_and_graves_follow_a_mod(tmp_path):
    files = {"pickups/sun.toml": "lasts = 5000", "obstacles/grave.toml": "styles = 2"}
    files |= {f"pickups/{name}.toml": "value = 7" for name in ("silver_coin", "gold_coin", "diamond")}
    content = Content(mods=[write(tmp_path / "mine", files)])
    game = Game(content=content, sky_sun=True, loot=True).run(3000)
    assert len(game.world.pickups) == len(game.events("sun")) > 2
    for _ in range(20):
        game.world.spawn("gargantuar", 0, 500).kill(game.world)
    assert {each.value for each in game.world.pickups if "coin" in each.kind.traits} == {7}
    night = Game(content=content, stage="night", graves=3, waves={"count": 1, "first": 1}).run(300)
    assert sum(event.data["x"] < 760 for event in night.events("spawned")) == 3


@pytest.mark.parametrize("level", ["2-10", "4-5", "5-5"])
def test_a_mod_that_restates_every_kind_changes_no_game(tmp_path, level):
    """Every kind is then another object, so a rule that knows one by its constant goes wrong."""
    content = Content(mods=[write(tmp_path / "mine", {file_of(kind): "" for kind in KINDS})])
    assert content.plants["wall_nut"] is not installed().plants["wall_nut"]
    worlds = [World.start(each, each.level(level), 1) for each in (installed(), content)]
    for world in worlds:
        for _ in range(3000):
            world.content.bot().play(world)
            world.step()
    assert state_hash(worlds[0]) == state_hash(worlds[1])


@pytest.mark.parametrize("stay", [(2000, 1500), (5, 4)])
def test_a_draw_with_its_ends_the_other_way_round_loads_and_plays(tmp_path, stay):
    content = Content(mods=[write(tmp_path / "mod", {"zombies/yeti.toml": f"stay = {list(stay)}"})])
    assert stay[1] <= Game(zombies=[("yeti", 2, 700)], content=content).world.zombies[0].timer <= stay[0]
