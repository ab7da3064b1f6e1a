"""A seeded sample of the campaign; `benchmarks/rules.py` plays all of it, and all duels."""

import random

import pytest

from pvz.core import PvzError
from pvz.game import World
from pvz.game.rules.snapshot import restore, snapshot, state_hash
from pvz.plugins.bot import moves as bot
from pvz.plugins.bot.deck import choose_cards
from support.duels import duels, fight
from support.games import installed, through_json


def start(name, seed=0):
    content = installed()
    level = content.level(name)
    return World.start(content, level, seed, choose_cards(content, level))


def advance(world, until, player=bot.play):
    lines = []
    while not world.outcome and world.tick < until:
        player(world)
        world.step()
        lines += [event._to_json() for event in world.take_events() if not event.is_cue]
    return lines


@pytest.mark.parametrize("name", ["1-5", "2-5", "4-5", "4-6", "5-1"])
def test_the_bot_wins_and_saves_at_random_ticks_change_nothing(name):
    straight, resumed, lines = start(name), start(name), []
    expected = advance(straight, 100_000)
    assert straight.outcome == "won"
    for tick in sorted(random.Random(name).sample(range(1, straight.tick), 12)):
        lines += advance(resumed, tick)
        resumed = through_json(resumed)
    assert lines + advance(resumed, 100_000) == expected
    assert state_hash(resumed) == state_hash(straight)


@pytest.mark.parametrize("name", ["1-1", "1-5", "2-5", "3-1", "4-5", "5-5", "5-10"])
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


@pytest.mark.parametrize("plant", installed().plants)
def test_a_plant_against_a_sample_of_zombies_ends_resumes_and_has_art_for_all_that_happens(plant):
    for duel in random.Random(plant).sample([each for each in duels() if each[0] == plant], 2):
        assert fight(*duel) is None, duel


# The swimmer is a pet in a tank, where no plant can stand.
@pytest.mark.parametrize("zombie", [name for name in installed().zombies if name != "swimmer"])
def test_and_so_does_each_zombie(zombie):
    duel = random.Random(zombie).choice([each for each in duels() if each[1] == zombie])
    assert fight(*duel) is None, duel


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
    with pytest.raises(PvzError, match="does not fit"):
        restore(installed(), data)
