import pytest

from pvz.game import Sow
from support.games import Game, gaps, installed, speed_of

MUSHROOMS = [k.id for k in installed().plants.values() if "nocturnal" in k.traits and "soil" in k.terrain]


def night(plants=(), zombies=(), **keys):
    return Game(plants, zombies, stage="night", **keys)


@pytest.mark.parametrize("name", MUSHROOMS)
def test_mushrooms_sleep_by_day_and_are_eaten_like_any_plant(name):
    game = Game([(name, 2, 4)], [("basic", 2, 600)])
    game.until("eaten")
    assert [event.name for event in game.log if not event.is_cue] == ["planted", "spawned", "biting", "eaten"]
    assert gaps(game.ticks("biting") + game.ticks("eaten")) == [300]


@pytest.mark.parametrize(
    ("name", "reach"), [("puff_shroom", 290), ("fume_shroom", 400), ("scaredy_shroom", 760)]
)
def test_reach_and_cycle(name, reach):
    game = night([(name, 2, 0)])
    zombie = game.pin("buckethead", 2, 40 + reach - 36 + 1)
    assert not game.run(400).events("shot")
    zombie.x -= 1
    game.run(2000)
    assert all(136 <= gap <= 150 for gap in gaps(game.ticks("shot")))
    assert [event.data["damage"] for event in game.events("hit")][:10] == [20] * 10


def test_a_short_spore_expires_after_75_ticks():
    game = night([("puff_shroom", 2, 0)])
    game.pin("basic", 2, 700)
    game.world.shoot("short_spore", game.world.plants[0])
    assert game.run(74).world.projectiles
    assert not game.run(1).world.projectiles


def test_sun_shroom_gives_15_until_it_grows_at_12000():
    game = night([("sun_shroom", 0, 0)]).run(18_000)
    assert {(event.tick >= 12_000, event.data["value"]) for event in game.events("sun")} == {
        (False, 15),
        (True, 25),
    }
    assert game.world.plants[0].action in ("idle", "produce")


def test_fumes_hit_everyone_in_reach_and_both_shield_and_body():
    game = night([("fume_shroom", 2, 0)])
    door, basic, far = game.pin("screen_door", 2, 200), game.pin("basic", 2, 400), game.pin("basic", 2, 410)
    game.until("shot")
    assert (door.shield, door.body, basic.body, far.body) == (1080, 250, 250, 270)
    assert (len(game.events("shot")), len(game.events("hit"))) == (1, 2)


def test_grave_buster_goes_only_on_a_grave_and_removes_it_in_450():
    game = night(
        obstacle=[{"kind": "grave", "row": 1, "column": 6}], cards=["grave_buster", "puff_shroom"], sun=75
    )
    buster, puff = (card.id for card in game.world.cards)
    assert game.world.act(Sow(buster, 1, 5)) == "Plant it on a grave"
    assert game.world.act(Sow(puff, 1, 6)) == "The grave is in the way"
    assert game.world.act(Sow(buster, 1, 6)) is None
    assert game.run(449).world.obstacles
    assert not game.run(1).world.obstacles
    assert game.world.act(Sow(puff, 1, 6)) is None


def test_the_eater_of_a_hypno_shroom_fights_for_the_plants():
    game = night([("hypno_shroom", 2, 4), ("peashooter", 2, 0)], [("buckethead", 2, 361), ("basic", 2, 700)])
    game.until("eaten")
    ally, foe = game.world.zombies
    assert speed_of(game, ally) < 0
    game.world.remove(game.world.plants[0])
    game.run(3000)
    assert [event.subject for event in game.events("died")] == [foe]
    assert ally not in [event.subject for event in game.events("hit")]
    assert ally.helmet < 1100
    assert game.world.outcome == "won"


def test_a_hypnotised_zombie_walks_off_the_right():
    game = night([("hypno_shroom", 2, 8)], [("basic", 2, 681), ("basic", 0, 700, 9000)]).run(3000)
    assert not game.world.zombies
    assert not game.events("died")


@pytest.mark.parametrize(
    ("row", "x", "hides"), [(2, 484, True), (2, 485, False), (1, 400, True), (0, 400, False)]
)
def test_scaredy_shroom_hides_within_120(row, x, hides):
    game = night([("scaredy_shroom", 2, 4)])
    game.pin("buckethead", 2, 700)
    near = game.pin("buckethead", row, x)
    assert bool(game.run(500).events("shot")) != hides
    game.world.remove(near)
    assert game.run(300).events("shot")


def test_ice_shroom_freezes_the_whole_board_then_leaves_it_chilled():
    game = night([("ice_shroom", 0, 0)], [("flag", row, 810) for row in range(5)] * 4)
    cold = game.world.zombies[:10]
    for zombie in cold:
        zombie.chill(1000)
    game.run(100)
    assert [(event.tick, event.data["damage"]) for event in game.events("hit")] == [(100, 20)] * 20
    for zombie in game.world.zombies:
        assert zombie.frozen + 1 in (range(300, 401) if zombie in cold else range(400, 601))
    assert speed_of(game, cold[0], 298) == 0
    game.run(302)
    assert speed_of(game, cold[0], 1398) == 0.105
    game.run(2)
    assert speed_of(game, cold[0]) == 0.21


@pytest.mark.parametrize(
    ("row", "x", "dies"), [(0, 614, True), (0, 615, False), (3, 360, True), (3, 500, False), (4, 360, False)]
)
def test_doom_shroom_reaches_250_and_three_rows(row, x, dies):
    game = night([("doom_shroom", 0, 4)])
    game.pin("football", row, x)
    assert game.run(200).ticks("died") == ([100] if dies else [])


def test_a_crater_blocks_its_cell_for_18000():
    game = night([("doom_shroom", 0, 4)], cards=["puff_shroom"]).run(100 + 17_998)
    sow = Sow(game.world.cards[0].id, 0, 4)
    assert game.world.refusal(sow) == "The crater is in the way"
    assert game.run(2).world.refusal(sow) is None
