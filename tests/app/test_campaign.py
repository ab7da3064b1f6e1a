"""Coins, the shop, the mimic's card, endless survival and the ending."""

import pytest

from pvz.game import World
from pvz.plugins.survival.tally import best_of
from pvz.plugins.ui import campaign
from pvz.plugins.ui.screens.play import begin, enter


def advance(player, through, coins=0, wares=()):
    profile, levels = player.app.player(), list(player.app.content.levels)
    for level in levels[: levels.index(through) + 1]:
        profile.win(level)
    for ware in wares:
        profile.buy(ware, 0)
    profile.add("coins", coins)
    return profile


def labels(player):
    return [each.label for each in player.screen.shown() if hasattr(each, "label")]


def ware(player, name):
    [item] = [each for each in player.screen.shown() if hasattr(each, "ware") and each.ware.id == name]
    return item.on_screen()


def pick(player, *names):
    for name in names:
        packets = [each for each in player.screen.shown() if hasattr(each, "pick") and each.pick.name == name]
        player.click(*packets[-1].on_screen())
        player.wait(0.5)


def open_level(player, name):
    player.open("title")
    begin(player.app, player.app.content.level(name))
    player.wait(0.5)


@pytest.mark.parametrize(("through", "offered"), [("3-3", set()), ("3-4", {"Shop"})])
def test_the_title_offers_what_has_been_unlocked(player, through, offered):
    advance(player, through)
    player.open("title")
    assert {"Shop"} & set(labels(player)) == offered


def test_a_coin_goes_to_the_purse_and_is_kept(player):
    profile = advance(player, "2-1", coins=100)
    player.play("2-2")
    world = player.world
    assert not player.sees("purse")
    coin = world.toss("gold_coin", 50, world.plant("wall_nut", 2, 2))
    sun = world.sun
    player.click(coin.x, coin.y)
    assert player.sees("purse") and world.sun == sun
    player.open("title")
    assert profile.count("coins") == 150


def test_the_shop_sells_only_what_is_stocked_and_paid_for(player):
    profile = advance(player, "3-4", coins=3000)
    player.open("shop")
    player.click(*ware(player, "gold_magnet"))
    assert player.screen.id == "shop"
    player.click(*ware(player, "gatling_pea"))
    player.choose("Cancel")
    assert profile.count("coins") == 3000
    player.click(*ware(player, "gatling_pea"))
    player.choose("Buy")
    for name in ("gatling_pea", "seed_slot_7"):
        player.click(*ware(player, name))
        assert player.screen.id == "shop"
    assert (profile.count("coins"), dict(profile.purchases)) == (500, {"gatling_pea": 1})


def test_slots_bought_by_keys_follow_one_another_and_reach_the_next_level(player):
    profile = advance(player, "3-4", coins=2750, wares=["twin_sunflower"])
    player.open("shop")
    player.press(*("enter", "left", "enter") * 2)
    assert profile.count("coins") == 0
    open_level(player, "3-6")
    names = [
        "twin_sunflower",
        "sunflower",
        "peashooter",
        "lily_pad",
        "wall_nut",
        "squash",
        "repeater",
        "chomper",
    ]
    pick(player, *names)
    player.choose("Start!")
    assert [card.kind.id for card in player.world.cards] == names


def test_the_mimic_gives_a_second_card_of_anything_but_an_upgrade(player):
    advance(player, "5-10", wares=["imitater", "gatling_pea"])
    open_level(player, "1-9")
    pick(player, "imitater")
    player.press("escape")
    pick(player, "peashooter", "imitater", "gatling_pea", "peashooter")
    player.choose("Start with 2")
    assert player.world.chosen == ("peashooter", "imitater:peashooter")
    player.world.sun = 100
    player.wait(2)
    player.press("2", "enter")
    player.wait(3.5, frame=0.1)
    assert [(plant.kind.id, plant.flags) for plant in player.world.plants] == [("peashooter", ("imitation",))]


def test_endless_waits_for_new_cards_even_after_a_resume_and_keeps_the_best(player, content):
    advance(player, "5-10")
    level = content.level("endless-day")
    player.open("play", world=World.start(content, level, 1, ["sunflower", "peashooter"]))
    player.world.progress.wave = 20
    player.wait(4.5, frame=0.1)
    assert player.screen.id == "next_round"
    tick = player.world.tick
    player.wait(1)
    player.press("escape")
    player.choose("Save and leave")
    enter(player.app, level)
    player.wait(0.5)
    player.choose("Resume")
    assert player.screen.id == "next_round" and player.world.tick <= tick + 10
    pick(player, "peashooter", "chomper")
    player.choose("Start with 2")
    assert [card.kind.id for card in player.world.cards] == ["sunflower", "chomper"]
    player.press("2")
    assert player.match.held is None  # too dear
    player.press("1")
    assert player.match.held is player.world.cards[0]
    assert best_of(player.app, level) == 20
    player.open("play", world=World.start(content, level, 1))
    assert best_of(player.app, level) == 20


def test_the_last_prize_leads_through_the_ending_to_endless_survival(player, content):
    advance(player, "5-10")
    player.open("reward", level=content.level("5-10"))
    player.press("enter")
    player.wait(30, frame=0.5)
    assert player.screen.id == "ending" and player.draw().draw_calls <= 8
    player.choose("More games")
    player.choose(content.find("mode", "survival").name)
    player.choose("Endless Night")
    player.wait(0.5)
    player.press("enter")
    player.choose("Start with 1")
    assert player.world.level.id == "endless-night"


def test_the_almanac_has_the_whole_cast_and_odd_sizes_fit_the_plate(player, content):
    advance(player, "2-4")
    player.open("almanac")
    kinds = [kind for kind in (*content.plants.values(), *content.zombies.values()) if kind.listed]
    assert len(kinds) == 49 + 26
    assert all(kind.about for kind in kinds) and not campaign.secrets(player.app)
    for name in ("boss", "cob_cannon", "coffee_bean", "gargantuar"):
        player.screen.open_at(content.plants.get(name) or content.zombies[name])
        player.wait(0.05)
        player.draw()
        plate = player.app.renderer.read_pixels()[64:274, 450:726, :3].astype(int)
        rows, columns = (plate.sum(axis=2) < 200).nonzero()  # its outline
        assert rows.min() > 0 and rows.max() < 209 and columns.min() > 0 and columns.max() < 275, name


def test_the_almanac_keeps_the_later_cast_secret_from_a_beginner(player, content):
    advance(player, "1-1")
    hidden = {kind.id for kind in campaign.secrets(player.app)}
    assert {"boss", "imp", "yeti", "cob_cannon", "lily_pad"} <= hidden
    assert not {"basic", "sunflower"} & hidden
