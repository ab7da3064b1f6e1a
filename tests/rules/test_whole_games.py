"""A seeded sample of the campaign; `python benchmarks/rules.py campaign` plays all of it."""

import json
import random
from functools import cache

import pytest

from pvz.core import PvzError
from pvz.core.art.rig import load_rig
from pvz.game import World
from pvz.game.rules import bot
from pvz.game.rules.snapshot import restore, snapshot, state_hash
from support.games import Game, installed


def start(name, seed=0):
    content = installed()
    level = content.level(name)
    return World.start(content, level, seed, bot.choose_cards(content, level))


def advance(world, until, player=bot.play):
    lines = []
    while not world.outcome and world.tick < until:
        player(world)
        world.step()
        lines += [event.to_json() for event in world.take_events() if not event.is_cue]
    return lines


def through_json(world):
    return restore(installed(), json.loads(json.dumps(snapshot(world))))


@pytest.mark.parametrize("name", ["1-1", "1-5", "1-6", "2-5", "2-8"])
def test_the_bot_wins_and_saves_at_random_ticks_change_nothing(name):
    straight, resumed, lines = start(name), start(name), []
    expected = advance(straight, 100_000)
    assert straight.outcome == "won"
    for tick in sorted(random.Random(name).sample(range(1, straight.tick), 12)):
        lines += advance(resumed, tick)
        resumed = through_json(resumed)
    assert lines + advance(resumed, 100_000) == expected
    assert state_hash(resumed) == state_hash(straight)


@pytest.mark.parametrize("name", ["1-1", "1-5", "1-10", "2-5", "2-9"])
def test_doing_nothing_loses(name):
    world = start(name)
    advance(world, 100_000, player=lambda world: None)
    assert world.outcome == "lost"


@pytest.mark.parametrize("name", ["2-5", "2-10"])
def test_the_seed_and_the_inputs_make_the_game(name):
    played, replayed = start(name, 3), start(name, 3)
    advance(played, 6000)
    moves = dict(played.history)
    assert len(moves) == len(played.history) > 10
    advance(replayed, 6000, player=lambda world: world.tick in moves and world.act(moves[world.tick]))
    assert state_hash(replayed) == state_hash(played) != state_hash(start(name, 3))


rig = cache(load_rig)


@pytest.mark.parametrize("plant", ["peashooter", "chomper", "hypno_shroom"])
def test_a_plant_against_every_zombie_ends_resumes_and_has_art_for_all_that_happens(plant):
    zombies = list(installed().zombies)
    random.Random(plant).shuffle(zombies)
    game = Game(
        [(plant, row, 1) for row in range(5)],
        [(name, place % 5, 260, 400 * (place // 5)) for place, name in enumerate(zombies)],
        stage="night",
        mowers=True,
    )
    world, shown = game.world, set()
    while not world.outcome:
        assert world.tick < 20_000
        twin = through_json(world)
        for _ in range(25):
            advance(world, world.tick + 20, player=lambda world: None)
            things = (*world.plants, *world.zombies, *world.fallen, *world.projectiles, *world.mowers)
            shown |= {(each.kind.art, each.action) for each in (*things, *world.pickups, *world.obstacles)}
        advance(twin, world.tick, player=lambda world: None)
        assert state_hash(twin) == state_hash(world)
    assert not {(art.name, action) for art, action in shown if action not in rig(art).clips}


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data.pop("state"),
        lambda data: data["state"].update(sun="plenty"),
        lambda data: data["state"]["zombies"][0].update(row=17),
        lambda data: data["state"]["plants"][0].update(row=17),
        lambda data: data["state"]["plants"].append(None),
        lambda data: data["state"]["parts"]["waves"].update(countdown=None),
    ],
)
def test_a_damaged_snapshot_is_refused(damage):
    world = start("1-1")
    advance(world, 1900)
    data = snapshot(world)
    damage(data)
    with pytest.raises(PvzError, match="damaged"):
        restore(installed(), data)
