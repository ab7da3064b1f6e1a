"""The screens that continue, restart and spend."""

import pytest

from pvz.game import World
from pvz.game.rules.level_file import parse_level
from pvz.game.storage import Store
from support.games import installed
from support.saving import begin, play, with_mod


def saved_ticks(player):
    return [game.tick for game in player.app.profile.saved_games()]


def restart(player):
    player.choose("Restart")
    player.choose("Restart")


@pytest.mark.parametrize(
    "needs",
    [
        {"plant": [{"kind": "leek", "row": 0, "column": 0}]},
        {"zombie": [{"kind": "chef", "row": 0, "tick": 900}]},
        {"waves": 2, "zombies": ["chef"], "plants": list(installed().plants)[:9]},
    ],
    ids=str,
)
def test_a_game_whose_mod_is_gone_is_not_restarted_and_stays(player, needs):
    modded = with_mod()
    level = parse_level({"stage": "day", "plants": ["peashooter"], **needs}, modded)
    play(player.app.player().start(World.start(modded, level)), 30).close()
    player.open("title")
    player.press("enter")
    player.wait(0.5)
    restart(player)
    assert (player.screen.id, saved_ticks(player)) == ("pause", [30])
    player.choose("Save and leave")
    assert saved_ticks(player) == [30]


def test_a_restart_replaces_the_save_only_once_the_new_game_begins(player):
    play(player.app.player().start(begin("1-9")), 30).close()
    player.open("title")
    player.choose("Continue 1-9")
    restart(player)
    assert (player.screen.id, saved_ticks(player)) == ("chooser", [30])
    player.play("1-9")
    assert saved_ticks(player) == [0]


def test_continue_goes_by_what_is_stored_when_it_is_chosen(player, content):
    play(player.app.player().start(begin()), 30).close()
    player.open("title")
    with Store(player.app.store.folder) as other:
        play(other.profile.resume(content, other.profile.saved_games()[0]))
        play(other.profile.start(begin("1-2")), 40).close()
    player.choose("Continue 1-1")
    assert (player.world.level.id, player.world.tick, player.app.profile.won) == ("1-2", 40, ("1-1",))


def test_the_shop_finds_that_another_copy_has_spent_the_coins(player, content):
    ware, profile = content.find("ware", "seed_slot_7"), player.app.player()
    profile.win(ware.after)
    profile.add("coins", ware.price)
    player.open("shop")
    player.screen.offer(ware)
    player.wait(0.5)
    with Store(player.app.store.folder) as other:
        assert other.profile.buy("rake", 1)
    player.choose("Buy")
    assert (player.screen.id, player.screen.state(ware), profile.purchases) == ("shop", "dear", {"rake": 1})
