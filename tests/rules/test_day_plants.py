import pytest

from support.games import Game, gaps, speed_of


def test_peashooter_fires_20_damage_every_136_to_150_ticks():
    game = Game([("peashooter", 2, 0)])
    game.pin("football", 2, 700)
    game.run(11_000)
    assert {min(gaps(game.ticks("shot"))), max(gaps(game.ticks("shot")))} == {136, 150}
    assert {event.data["damage"] for event in game.events("hit")} == {20}


def test_a_pea_leaves_after_the_wind_up_and_flies_at_3_33():
    game = Game([("peashooter", 2, 0)])
    game.pin("basic", 2, 700)
    game.until("shot")
    assert (game.world.plants[0].action, game.world.plants[0].clock) == ("shoot", 35)
    assert speed_of(game, game.world.projectiles[0], 100) == -3.33


@pytest.mark.parametrize(
    ("row", "x", "fires"), [(2, 764, True), (2, 765, False), (1, 600, False), (2, 300, False)]
)
def test_a_shooter_sees_its_own_row_ahead_as_far_as_800(row, x, fires):
    game = Game([("peashooter", 2, 4)])
    game.pin("basic", row, x)
    assert bool(game.run(400).events("shot")) == fires


def test_a_pea_stops_at_the_first_zombie():
    game = Game([("peashooter", 2, 0)])
    _, near = game.pin("basic", 2, 502), game.pin("basic", 2, 500)
    assert {event.subject for event in game.run(1000).events("hit")} == {near}


def test_a_shooter_hits_the_zombie_that_is_eating_it():
    game = Game([("peashooter", 2, 0)], [("buckethead", 2, 41)]).run(300)
    assert game.events("biting")
    assert game.events("hit")


def test_repeater_fires_pairs_25_apart():
    game = Game([("repeater", 2, 0)])
    game.pin("buckethead", 2, 700)
    shots = game.run(3000).ticks("shot")
    assert set(gaps(shots)[::2]) == {25}
    assert all(136 <= gap <= 150 for gap in gaps(shots[::2]))


def test_snow_pea_halves_walking_for_1000_ticks():
    game = Game([("snow_pea", 2, 0)], [("flag", 2, 700)])
    zombie = game.until("hit").subject
    game.world.remove(game.world.plants[0])
    game.world.projectiles.clear()
    assert speed_of(game, zombie, 1000) == 0.105
    assert speed_of(game, zombie) == 0.21


def test_chill_refreshes_and_halves_biting():
    game = Game([("snow_pea", 2, 0), ("wall_nut", 2, 5)], [("buckethead", 2, 480)])
    zombie = game.until("biting").subject
    game.run(800)
    assert game.world.plants[1].health == 4000 - 400
    assert 850 <= zombie.chilled <= 1000


@pytest.mark.parametrize("seed", range(3))
def test_sunflower(seed):
    game = Game([("sunflower", 0, 0)], seed=seed).run(14_000)
    assert 300 <= game.ticks("sun")[0] <= 1250
    assert all(2350 <= gap <= 2500 for gap in gaps(game.ticks("sun")))
    assert [event.data for event in game.events("sun")] == [{"value": 25, "source": "sunflower"}] * 6


@pytest.mark.parametrize(
    ("row", "x", "dies"),
    [
        (2, 479, True),
        (2, 480, False),
        (2, 207, True),
        (2, 206, False),
        (1, 360, True),
        (3, 360, True),
        (1, 479, False),
        (0, 360, False),
        (4, 360, False),
    ],
)
def test_cherry_bomb_reaches_115_to_the_nearest_point_of_a_hit_box(row, x, dies):
    game = Game([("cherry_bomb", 2, 4)])
    game.pin("football", row, x)
    assert game.run(200).ticks("died") == ([100] if dies else [])
    assert not game.world.plants


def test_a_lit_bomb_cannot_be_eaten():
    game = Game([("cherry_bomb", 2, 4)], [("basic", 2, 360)] * 8).run(200)
    assert game.ticks("died") == [100] * 8


def test_wall_nut_cracks_at_two_thirds_and_one_third():
    game = Game([("wall_nut", 2, 4)], [("basic", 2, 370)])
    start, nut = game.until("biting").tick, game.world.plants[0]
    game.run(1332)
    assert nut.flags == ()
    game.run(4)
    assert nut.flags == ("hurt",)
    game.run(1332)
    assert nut.flags == ("hurt", "battered")
    assert game.until("eaten").tick - start == 4000


@pytest.mark.parametrize(("arrives", "explodes"), [(1290, False), (1320, True), (2000, True)])
def test_potato_mine_arms_in_1606_and_is_edible_until_then(arrives, explodes):
    game = Game([("potato_mine", 2, 4)], [("buckethead", 2, 360, arrives)]).run(2100)
    assert game.ticks("died") == ([max(arrives + 1, 1606)] if explodes else [])
    assert bool(game.events("eaten")) != explodes


def test_potato_mine_reaches_60_in_its_own_row():
    game = Game([("potato_mine", 2, 4)])
    victims = [game.pin("football", 2, 370), game.pin("screen_door", 2, 424)]
    game.pin("basic", 2, 425), game.pin("basic", 1, 370)
    assert [(e.subject, e.data["damage"]) for e in game.run(1700).events("hit")] == [
        (z, 1800) for z in victims
    ]
    assert len(game.events("died")) == 2


def test_chomper_bites_in_70_chews_for_4000_and_swallows_in_233():
    game = Game([("chomper", 2, 4)])
    game.pin("football", 2, 444), game.pin("football", 2, 444), game.pin("basic", 2, 445)
    assert game.run(9000).ticks("died") == [71, 71 + 4000 + 233 + 71]
    assert not game.events("hit")


def test_chomper_reaches_over_a_wall_nut():
    game = Game([("chomper", 2, 3), ("wall_nut", 2, 4)], [("buckethead", 2, 450)]).run(2000)
    assert game.world.outcome == "won"
