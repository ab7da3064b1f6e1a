"""Two copies of the game on one data folder, and what plugins keep in a profile."""

import json
from dataclasses import replace

import pytest

from pvz.core import PvzError
from pvz.game import PlayerData
from pvz.game.storage import Store
from support.games import installed
from support.saving import begin


class Garden(PlayerData):
    id = "garden"
    pots: tuple[str, ...] = ()
    water: int = 3


def potting(plant):
    return lambda garden: replace(garden, pots=(*garden.pots, plant))


@pytest.fixture
def copies(tmp_path):
    with Store(tmp_path) as first:
        first.create_profile("Ada").add("coins", 100)
        with Store(tmp_path) as second:
            yield first.profile, second.profile


@pytest.fixture
def stored(tmp_path):
    return lambda: Store(tmp_path).profile


def test_coins_are_spent_once(copies, stored):
    first, second = copies
    assert first.buy("rake", 80) and not second.buy("hose", 80)
    assert (second.count("coins"), stored().count("coins"), stored().purchases) == (20, 20, {"rake": 1})


def test_a_ware_is_not_paid_for_twice(copies, stored):
    first, second = copies
    assert first.buy("rake", 30) and not second.buy("rake", 30)
    assert (second.owned("rake"), stored().count("coins")) == (1, 70)
    assert second.buy("rake", 30) and stored().owned("rake") == 2


def test_what_the_other_copy_earned_can_be_spent(copies):
    first, second = copies
    first.add("coins", 50)
    assert second.buy("rake", 150)


def test_best_scores_merge_by_maximum(copies, stored):
    first, second = copies
    assert first.keep_best("waves", 12) and not first.keep_best("waves", 12)
    second.keep_best("waves", 7)
    assert stored().count("waves") == second.count("waves") == 12


def test_a_game_that_both_resume_pays_once(copies, stored, tmp_path):
    copies[0].start(begin()).close()
    [saved] = copies[0].saved_games()
    runs = [profile.resume(installed(), saved) for profile in copies]
    for run, coins in zip(runs, (30, 50), strict=True):
        run.world.coins += coins
        run.abandon()
    assert stored().count("coins") == 150
    [file] = tmp_path.glob("profiles/*/profile.json")
    assert json.loads(file.read_bytes())["data"]["paid"] == {}


def test_a_restart_spares_the_game_if_the_other_copy_has_played_it_on(copies):
    first, second = copies
    first.start(begin()).give_way()
    run = second.resume(installed(), second.saved_games()[0])
    run.world.step()
    run.close()
    first.start(begin())
    assert sorted(game.tick for game in first.saved_games()) == [0, 1]


def test_changes_to_a_plugins_data_merge(copies, stored):
    first, second = copies
    assert first.data(Garden) == Garden()
    first.change(Garden, potting("leek"))
    second.change(Garden, potting("kale"))
    assert stored().data(Garden) == Garden(pots=("leek", "kale"))


def test_a_plugins_data_outlasts_its_absence_and_its_other_versions(copies, stored):
    class Older(PlayerData):
        id = "garden"
        water: int = 0

    copies[0].change(Garden, potting("leek"))
    stored().win("1-1")
    stored().change(Older, lambda old: Older(water=old.water + 1))
    assert stored().data(Garden) == Garden(pots=("leek",), water=4)


def test_data_that_no_longer_fits_is_kept(copies, stored, tmp_path, capsys):
    class Other(PlayerData):
        id = "garden"
        pots: int = 0

    copies[0].change(Garden, potting("leek"))
    assert stored().data(Other) == Other() and "pots: should be a whole number" in capsys.readouterr().err
    stored().change(Other, lambda _: Other(pots=2))
    [file] = tmp_path.glob("profiles/*/profile.json")
    assert json.loads(file.read_bytes())["data"]["plugins"] == {
        "garden": {"pots": 2},
        "garden~1": {"pots": ["leek"], "water": 3},
    }


@pytest.mark.parametrize(
    ("new", "cause"),
    [
        (Garden(water=0.5), "water: should be a whole number"),
        (Garden(water=object()), "plain data"),
        (Garden(pots=("x" * 10**6,)), "at most"),
        (None, "must return a Garden"),
    ],
    ids=["fraction", "object", "huge", "none"],
)
def test_a_change_that_would_not_load_is_refused(copies, stored, new, cause):
    with pytest.raises(PvzError, match=cause):
        copies[0].change(Garden, lambda _: new)
    assert copies[0].data(Garden) == stored().data(Garden) == Garden()


def test_a_change_that_fails_on_the_other_copys_data_holds_up_nothing(copies, stored, capsys):
    first, second = copies
    first.change(Garden, lambda garden: replace(garden, water=0))
    second.change(Garden, lambda garden: replace(garden, water=9 // garden.water))
    second.win("1-1")
    assert stored().won == ("1-1",) and "ZeroDivisionError" in capsys.readouterr().err
