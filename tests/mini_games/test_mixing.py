"""A level may mix any parts, also those that bring cards of other types."""

import random

import pytest

from pvz.core import PvzError
from pvz.game import Click, Content, Sow, World
from pvz.game.rules.level_file import parse_level

CONTENT = Content()
SETTINGS = {name: each for level in CONTENT.playable() for name, each in level.parts.items()}
DEALERS = ("aquarium", "matching", "zombie_puzzle")


def mixed(*parts):
    table = {"stage": "day", "sun": 2000, "zombie": [{"kind": "basic", "row": 1, "x": 600}]}
    level = parse_level(table | {name: SETTINGS[name] for name in parts}, CONTENT)
    return World.start(CONTENT, level, 1, CONTENT.bot().choose_cards(CONTENT, level))


@pytest.mark.parametrize("dealer", DEALERS)
def test_a_mix_plays_or_is_refused_as_it_starts(dealer):
    chance, played = random.Random(1), 0
    for other in SETTINGS:
        try:
            world = mixed(dealer, other)
        except PvzError:
            continue
        while world.tick < 300 and not world.over:
            CONTENT.bot().play(world)
            if world.cards and world.tick % 25 == 0:
                world.act(Click(chance.randrange(800), chance.randrange(600)))
                world.act(Sow(chance.choice(world.cards).id, chance.randrange(5), chance.randrange(9)))
            world.step()
        played += 1
    assert played > len(SETTINGS) - 5


def test_a_setting_that_lacks_its_last_letter_is_not_taken_for_a_key_of_the_level():
    with pytest.raises(PvzError, match="did you mean 'zombies'"):
        parse_level({"stage": "day", "vase_puzzle": {"zombie": {"basic": 1}}}, CONTENT)
