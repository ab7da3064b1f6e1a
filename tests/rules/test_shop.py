"""Upgrade plants, coins, what a profile owns, and the second playthrough."""

import pytest

from pvz.core import PvzError
from pvz.game import Aim, Collect, Sow, World
from pvz.game.rules.shop import equip
from pvz.game.storage import Store
from pvz.game.storage.recording import Recording
from support.games import Game, gaps, installed, played_back

UPGRADES = {
    "gatling_pea": "repeater",
    "twin_sunflower": "sunflower",
    "gloom_shroom": "fume_shroom",
    "winter_melon": "melon_pult",
    "gold_magnet": "magnet_shroom",
    "spikerock": "spikeweed",
    "cattail": "lily_pad",
}


def with_cards(plants, cards, **keys):
    return Game(plants, cards=cards, sun=9000, **keys).run(3500)


@pytest.mark.parametrize("name", UPGRADES)
def test_an_upgrade_goes_on_its_plant_and_replaces_it(name):
    row = 2 if name == "cattail" else 0
    world = with_cards([(UPGRADES[name], row, 0)], [name], stage="pool").world
    assert "Plant it on a" in world.act(Sow(world.cards[0].id, row, 1))
    assert world.act(Sow(world.cards[0].id, row, 0)) is None
    assert [plant.kind.id for plant in world.plants] == [name]


@pytest.mark.parametrize(
    ("name", "pause", "cycle"), [("gatling_pea", 17, (136, 150)), ("gloom_shroom", 28, (186, 200))]
)
def test_volleys_of_four(name, pause, cycle):
    game = Game([(name, 2, 4)], stage="night")
    game.pin("buckethead", 2, 450)
    shots = game.run(900).ticks("shot")
    assert gaps(shots[:4]) == [pause] * 3
    assert all(cycle[0] <= gap <= cycle[1] for gap in gaps(shots[::4]))


def test_gloom_hits_3_by_3_cells():
    game = Game([("gloom_shroom", 2, 4)], stage="night")
    inside = {game.pin("buckethead", row, x) for row, x in ((1, 484), (3, 202), (2, 450))}
    for row, x in ((0, 360), (1, 485), (3, 201)):
        game.pin("basic", row, x)
    assert {event.subject for event in game.run(400).events("hit")} == inside


def test_twin_sunflower_gives_50():
    assert Game([("twin_sunflower", 2, 0)]).until("sun").data == {"value": 50, "source": "twin_sunflower"}


@pytest.mark.parametrize(("row", "x"), [(0, 700), (5, 0), (2, 500), (0, 300)])
def test_cattail_finds_any_row_and_balloons_first(row, x):
    game = Game([("cattail", 2, 4), ("pumpkin", 2, 4)], stage="pool")
    near, flier = game.pin("buckethead", 1, 400), game.pin("balloon", row, x)
    assert game.until("hit").subject is flier
    assert near in {event.subject for event in game.run(2500).events("hit")}


def test_a_cob_cannon_takes_two_pults_and_fires_where_it_is_aimed():
    game = with_cards([("kernel_pult", 2, column) for column in (0, 1, 5)], ["cob_cannon"])
    world = game.world
    assert "another beside it" in world.act(Sow(world.cards[0].id, 2, 5))
    assert world.act(Sow(world.cards[0].id, 2, 1)) is None
    cannon = world.plants[-1]
    assert world.plants_at(2, 0) == world.plants_at(2, 1) == [cannon]
    aim = Aim(cannon.id, 600, 140)
    assert game.run(624).world.act(aim) == "It is not ready to fire"
    victims = [game.pin("football", row, 550) for row in (0, 1)]
    game.pin("basic", 0, 700)
    assert game.run(1).world.act(Aim(cannon.id, 600, 20)) == "Aim at the lawn"
    assert world.act(aim) is None
    fired = world.tick
    game.run(3474)
    assert [(event.tick - fired, event.subject) for event in game.events("died")] == [
        (373, z) for z in victims
    ]
    assert world.refusal(aim) and not game.run(1).world.refusal(aim)


@pytest.mark.parametrize(
    ("plants", "said"),
    [
        ([("cob_cannon", 2, 8)], "2 cells wide"),
        ([("cob_cannon", 2, 0), ("wall_nut", 2, 1)], "already planted"),
    ],
)
def test_a_level_file_knows_a_plants_width(plants, said):
    with pytest.raises(PvzError, match=said):
        Game(plants)


def test_an_imitater_is_a_second_card_that_changes_after_320():
    game = with_cards([("sunflower", 2, 0)], ["pumpkin", "imitater:pumpkin"])
    world, (real, copy) = game.world, game.world.cards
    assert world.act(Sow(copy.id, 2, 0)) is None
    assert (world.sun, real.wait, copy.wait) == (9000 - 125, 0, 3000)
    assert "already planted" in world.act(Sow(real.id, 2, 0))
    assert game.run(400).ticks("planted", "pumpkin") == [3500 + 320]
    with pytest.raises(PvzError, match="cannot copy Gatling Pea"):
        Game(cards=["imitater:gatling_pea"])


def test_a_gold_magnet_collects_coins_but_not_sun():
    game = Game([("gold_magnet", 0, 0), ("marigold", 4, 8), ("sunflower", 1, 0)]).run(1600)
    assert (game.world.coins, game.world.sun) == (game.events("coin")[0].data["value"], 50)


def test_zombies_drop_coins_and_a_win_pays_for_the_rest():
    game = Game(zombies=[("conehead", 2, 700)] * 200 + [("yeti", 1, 700)], loot=True, mowers=True, coins=700)
    world = game.world
    for zombie in world.zombies[:200]:
        zombie.kill(world)
    assert 30 < len(world.pickups) < 70
    dropped, first = sum(coin.value for coin in world.pickups), world.pickups[0]
    assert (world.act(Collect(first.id)), world.coins) == (None, first.value)
    world.zombies[0].kill(world)
    assert game.run(1).world.coins == dropped + 4000 + 5 * 50 + 700


def test_every_ware_unlocks_something_and_shows_it():
    content = installed()
    wares = content.all("ware").values()
    assert {ware.plant for ware in wares} - {None} == {*UPGRADES, "cob_cannon", "imitater"}
    assert {ware.mower for ware in wares} - {None} == {"pool_cleaner", "roof_cleaner"}
    assert all(ware.art.exists() and ware.after in content.levels for ware in wares)
    eighth = content.find("ware", "seed_slot_8")
    stocked = [
        eighth.is_stocked(won, {"seed_slot_7": had}) for won, had in (((), 1), (["3-4"], 0), (["3-4"], 1))
    ]
    assert stocked == [False, False, True]


@pytest.mark.parametrize(
    ("name", "plain", "bought"),
    [
        ("3-1", ["mower"] * 6, ["mower"] * 2 + ["pool_cleaner"] * 2 + ["mower"] * 2),
        ("5-1", [], ["roof_cleaner"] * 5),
    ],
)
def test_purchases_are_in_the_level_and_so_in_its_replay(name, plain, bought):
    content = installed()
    assert [mower.kind.id for mower in World.start(content, content.level(name)).mowers] == plain
    level = equip(content, content.level(name), (), dict.fromkeys(content.all("ware"), 1))
    assert (level.slots, content.offered(level)[-1].id) == (10, "imitater")
    recording = Recording(World.start(content, level, 1))
    recording.world.step()
    world = played_back(recording)
    assert ([mower.kind.id for mower in world.mowers], len(world.cards)) == (bought, 10)


def test_coins_reach_the_profile_once_and_a_purchase_keeps_a_save(tmp_path):
    content = installed()
    with Store(tmp_path) as store:
        profile = store.create_profile("Ann")
        run = profile.start(World.start(content, profile.equip(content, content.level("3-1"))))
        run.world.coins = 800
        run.save()
        run.close()
        assert profile.buy("seed_slot_7", 750)
        level = profile.equip(content, content.level("3-1"))
        profile.resume(content, profile.saved_game(level)).close()
        assert (level.slots, profile.count("coins")) == (7, 50)


@pytest.mark.parametrize(
    ("name", "waves"), [("1-1", 20), ("1-7", 30), ("1-10", 20), ("2-5", 8), ("3-4", 40), ("3-10", 30)]
)
def test_the_second_playthrough_is_longer(name, waves):
    content = installed()
    level = equip(content, content.level(name), list(content.levels), {})
    assert World.start(content, level).progress.waves == waves
    assert len(content.offered(level)) == (3 if name == "2-5" else 40)


def test_a_file_never_counts_as_the_campaign_level_of_its_name(tmp_path):
    content = installed()
    (tmp_path / "5-10.toml").write_text('stage = "day"\n[[zombie]]\nkind = "flag"\nrow = 0\nx = 0')
    with Store(tmp_path / "data") as store:
        profile = store.create_profile("Ann")
        run = profile.start(World.start(content, content.level(str(tmp_path / "5-10.toml"))))
        while not run.world.outcome:
            run.world.step()
        run.update()
        assert (run.world.outcome, profile.won) == ("won", ())
