"""The garden as it is stored: care, the clock, and two copies of the game."""

from dataclasses import replace
from functools import partial

import pytest

from pvz.game.storage import Store
from pvz.plugins.garden.growing import DAY, GREENHOUSE, HOUR, NIGHT, WATER, Garden, Pot

NOW = 1_800_000_000
YEAR = 365 * DAY
SUPPLIES = {"compost": 9, "perfume": 9, "music_box": 1}


def care(garden, now, until):
    """Grants the first pot's wishes as they come."""
    wishes = []
    while not until(pot := garden.pots[0]):
        now += pot.rest.left(now)
        wishes.append(pot.wish(now))
        assert wishes[-1]
        garden = garden.tend(pot, now, SUPPLIES)
    return garden, now, wishes


def test_a_sprout_grows_up_in_two_rests_and_is_then_happy_for_a_day():
    garden, now, wishes = care(Garden(), NOW, lambda pot: pot.size == 3)
    assert 2 * HOUR < now - NOW < 2 * HOUR + 200
    assert wishes.count("compost") == 3 and 9 <= wishes.count("water") <= 13
    assert garden.earned == 20 + 40 + 400 + 10 * wishes.count("water")
    assert garden.left("compost", SUPPLIES) == 42
    garden, now, wishes = care(garden, now, lambda pot: pot.happy.seconds)
    pot = garden.pots[0]
    assert wishes[-1] in ("perfume", "music_box")
    assert pot.happy.left(now + HOUR - 1) and not pot.wish(now + HOUR - 1)
    assert not pot.happy.left(now + DAY) and pot.wish(now + DAY) == "water"


def test_nothing_grows_without_compost():
    garden = Garden(pots=(Pot(0, "cactus", place=GREENHOUSE, drinks=0),), used={"compost": 5})
    assert garden.tend(garden.pots[0], NOW, {"compost": 1}) == garden
    assert garden.tend(garden.pots[0], NOW, {"compost": 2}).pots[0].size == 1


@pytest.mark.parametrize("jump", [-NOW, -YEAR, -1, 30 * YEAR, 7000 * YEAR])
def test_a_wrong_clock_loses_nothing_and_holds_nothing_up(jump):
    garden, now, _ = care(Garden(), NOW, lambda pot: pot.size == 2)
    garden, wrong, _ = care(garden, now + jump, lambda pot: pot.happy.seconds)
    assert wrong - (now + jump) < HOUR + 200
    garden = garden.wake_snail(wrong, treat=False)
    pot, right = garden.pots[0], now + 2 * HOUR
    assert pot.size == 3 and garden.pots[1] == Garden().pots[1]
    assert max(pot.rest.left(right), pot.happy.left(right), garden.snail.left(right)) <= DAY
    assert pot.wish(right + DAY) == "water"


def test_a_plant_grows_past_its_sprout_only_at_home():
    garden = Garden(pots=()).find(1, "lily_pad", WATER).unpack({})
    garden, now, _ = care(garden, NOW, lambda pot: pot.size == 1)
    pot = garden.pots[0]
    assert not pot.wish(now + DAY)
    assert garden.move(pot, NIGHT, 0) == garden
    assert garden.move(pot, WATER, 5).at(WATER, 5).wish(now + DAY) == "compost"


def test_pots_change_places_only_if_both_may():
    garden = Garden().find(1, "puff_shroom", NIGHT).unpack({NIGHT: 1})
    first, second, mushroom = garden.pots
    assert mushroom.place == NIGHT
    assert garden.move(mushroom, GREENHOUSE, first.spot) == garden
    assert [pot.spot for pot in garden.move(first, GREENHOUSE, second.spot).pots] == [12, 11, 0]


def test_sprouts_wait_for_room():
    garden = Garden().unpack({"seedling": 23})
    assert len({pot.spot for pot in garden.pots if pot.place}) == 24 and not garden.pots[-1].place
    garden = garden.sell(garden.pots[0]).unpack({"seedling": 23})
    assert len(garden.pots) == 24 and garden.at(GREENHOUSE, 11).number == 24


def in_two_copies(folder, edits, purchases=()):
    """Both have read the profile before either acts."""
    with Store(folder) as store:
        profile = store.create_profile("Ada")
        for ware in purchases:
            profile.buy(ware, 0)
    with Store(folder) as one, Store(folder) as other:
        for profile, edit in zip((one.profile, other.profile), edits, strict=True):
            profile.change(Garden, edit)
    with Store(folder) as store:
        return store.profile.data(Garden), store.profile.count


def test_what_two_copies_sell_is_paid_for_once(tmp_path):
    garden, count = in_two_copies(tmp_path, [partial(Garden.sell, pot=Garden().pots[0])] * 2)
    assert (len(garden.pots), count("coins")) == (1, 600)


def test_two_copies_keep_each_others_care(tmp_path):
    edits = [partial(Garden.tend, pot=pot, now=NOW, owned={}) for pot in Garden().pots]
    garden, count = in_two_copies(tmp_path, edits)
    assert garden.pots == tuple(replace(pot, drinks=2) for pot in garden.pots) and count("coins") == 20


def test_two_copies_cannot_both_pour_the_last_cup(tmp_path):
    _, count = in_two_copies(tmp_path, [partial(Garden.feed_tree, owned={"tree_food": 1})] * 2, ["tree_food"])
    assert (count("garden:tree"), count("used:tree_food")) == (1, 1)


def test_two_copies_find_one_sprout(tmp_path):
    garden, _ = in_two_copies(tmp_path, [partial(Garden.find, find=7, plant="cactus")] * 2)
    assert [pot.plant for pot in garden.pots] == ["marigold", "marigold", "cactus"]
