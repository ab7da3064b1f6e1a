import pytest

from support.games import Game, gaps, speed_of


def night(plants=(), zombies=(), **keys):
    return Game(plants, zombies, stage="night", **keys)


def test_fog_covers_the_right_and_a_plantern_clears_3_by_2_less_corners():
    assert {column for _, column in Game(stage="fog", fog=6).world.fog()} == {6, 7, 8, 9}
    fog = Game([("plantern", 1, 4)], stage="fog", fog=0).world.fog()
    clear = {(row, column) for row in range(6) for column in range(9)} - set(fog)
    assert clear == {(row, column) for row in range(4) for column in range(1, 8)} - {(3, 1), (3, 7)}


def test_fog_is_only_a_look():
    games = [Game([("repeater", 0, 0)], [("basic", 0, 700)], stage="fog", fog=fog) for fog in (0, False)]
    foggy, clear = ([(event.tick, event.name) for event in game.run(2000).log] for game in games)
    assert foggy == clear
    assert foggy[-1][1] == "won"


def test_blover_takes_balloons_after_50_and_fog_for_4000():
    game = Game([("blover", 0, 0)], [("balloon", 4, 700), ("balloon", 2, 200)], stage="fog")
    game.pin("basic", 1, 700)
    assert game.run(200).ticks("died") == [50, 50]
    assert not game.world.plants
    assert not game.run(3850).world.fog()
    assert game.run(600).world.fog() == Game(stage="fog").world.fog()


def test_a_storm_is_dark_but_for_lightning():
    game = Game(stage="fog", storm=True)
    game.until("thunder")
    assert (game.world.darkness(), game.world.fog()) == (0, {})
    assert game.run(400).world.darkness() > 0.9


@pytest.mark.parametrize(("x", "fires"), [(374, True), (375, False)])
def test_sea_shroom_reaches_290(x, fires):
    game = Game([("sea_shroom", 2, 1)], stage="fog")
    game.pin("ducky_tube", 2, x)
    assert bool(game.run(300).events("shot")) == fires


def test_a_balloon_passes_plants_peas_and_mowers():
    game = Game([("repeater", 2, 0), ("tall_nut", 2, 3)], [("balloon", 2, 400)], mowers=True)
    assert 0.23 <= speed_of(game, game.world.zombies[0]) <= 0.37
    game.until("lost")
    assert not (game.events("shot") or game.events("biting") or game.events("mower"))


def test_a_cactus_pops_a_balloon_and_then_shoots_the_walker():
    game = Game([("cactus", 2, 0)], [("balloon", 2, 700)])
    zombie = game.until("hit").subject
    assert (zombie.balloon, zombie.body) == (0, 270)
    assert 0.108 <= speed_of(game.run(80), zombie) <= 0.174
    game.until("won")


def test_a_balloon_popped_over_water_drowns():
    game = Game([("lily_pad", 2, 0), ("cactus", 2, 0)], [("balloon", 2, 700)], stage="pool")
    assert game.until("hit").tick == game.ticks("died")[0]


def test_the_airborne_are_chilled_to_0_4_and_tunnellers_not_at_all():
    game = night(
        [("ice_shroom", 0, 0)], [(name, 2, 700) for name in ("balloon", "pogo", "digger", "zomboni")]
    )
    zombies = game.run(100).world.zombies
    assert [(bool(each.chilled), each.frozen) for each in zombies] == [(True, 0)] * 2 + [(False, 0)] * 2
    assert speed_of(game, zombies[1]) == 0.18


@pytest.mark.parametrize(("xs", "directions"), [([700], [1]), ([100], [-1, -1]), ([100, 700], [-1, -1, 1])])
def test_split_pea_fires_one_ahead_and_two_behind(xs, directions):
    game = Game([("split_pea", 2, 4)])
    for x in xs:
        game.pin("buckethead", 2, x)
    game.until("shot")
    assert sorted(shot.direction for shot in game.run(30).world.projectiles) == directions


def test_a_shot_from_behind_skips_the_shield():
    game = Game([("split_pea", 2, 4)])
    door = game.pin("screen_door", 2, 100)
    game.until("hit")
    assert (door.shield, door.body) == (1100, 250)


@pytest.mark.parametrize(
    ("row", "x", "is_hit"),
    [
        (2, 50, True),
        (0, 185, True),
        (4, 185, True),
        (1, 356, True),
        (4, 530, True),
        (2, 600, False),
        (1, 700, False),
    ],
)
def test_starfruit_fires_five_ways(row, x, is_hit):
    game = Game([("starfruit", 2, 2)])
    game.pin("buckethead", row, x)
    assert bool(game.run(400).events("hit")) == is_hit
    assert [game.ticks("shot").count(tick) for tick in game.ticks("shot")[:1]] == [5] * is_hit


@pytest.mark.parametrize(
    ("name", "item"),
    [
        *[("buckethead", "helmet"), ("football", "helmet"), ("screen_door", "shield"), ("ladder", "shield")],
        *[("jack_in_the_box", "gear"), ("pogo", "gear"), ("digger", "gear")],
    ],
)
def test_a_magnet_takes_one_thing_of_metal_each_1500(name, item):
    game = night([("magnet_shroom", 2, 4)])
    first, second = (game.pin(name, row, 500) for row in (1, 4))
    first.stuck = second.stuck = 2000
    game.run(1)
    assert (first.has(item), second.has(item)) == (False, True)
    assert gaps(game.run(1600).ticks("pulled")) == [1500]


@pytest.mark.parametrize(
    ("name", "row", "x"), [("conehead", 0, 400), ("buckethead", 3, 360), ("buckethead", 0, 635)]
)
def test_a_magnet_leaves_what_is_not_metal_or_is_out_of_reach(name, row, x):
    game = night([("magnet_shroom", 0, 4)])
    game.pin(name, row, x)
    assert not game.run(100).events("pulled")


def test_a_magnet_takes_a_ladder_off_a_nut():
    ladder = [{"kind": "leaning_ladder", "row": 2, "column": 5}]
    assert not night([("magnet_shroom", 2, 4), ("wall_nut", 2, 5)], obstacle=ladder).run(1).world.obstacles


def test_a_box_opens_at_1320_to_2270_and_now_and_then_at_a_third():
    game = Game(zombies=[("jack_in_the_box", 2, 800)] * 100).run(2400)
    opened = game.ticks("unbox")
    assert 1 <= len(early := [tick for tick in opened if tick < 1320]) <= 12
    assert 440 <= min(early) <= max(early) <= 757
    assert 2200 < max(opened) <= 2270
    assert game.ticks("died") == [tick + 110 for tick in opened]


def test_a_box_destroys_plants_within_90():
    nuts = [("tall_nut", row, column) for row in range(5) for column in range(2, 7)]
    game = Game(nuts, [("jack_in_the_box", 2, 360)])
    game.until("won")
    cells = {(event.subject.row, event.subject.column) for event in game.events("destroyed")}
    assert cells == {(row, column) for row in (1, 2, 3) for column in (3, 4, 5)}


def test_a_box_that_was_taken_does_not_open():
    assert not night([("magnet_shroom", 1, 6)], [("jack_in_the_box", 2, 700)]).run(2400).events("unbox")


def test_a_digger_tunnels_to_10_rises_is_dazed_and_eats_rightward():
    game = Game(
        [("wall_nut", 2, 5), ("peashooter", 2, 0), ("sunflower", 2, 1)], [("digger", 2, 680)], mowers=True
    )
    zombie = game.world.zombies[0]
    assert speed_of(game, zombie) == 0.67
    assert game.until("biting").tick == 999 + 130 + 350 + 1
    assert (zombie.x, game.events("hit"), game.events("mower")) == (10, [], [])
    assert game.until("eaten").subject.kind.id == "peashooter"
    assert speed_of(game.run(1), zombie) == -0.056
    assert game.until("eaten").subject.kind.id == "sunflower"


def test_a_digger_without_its_pick_comes_up_and_walks_on():
    game = night([("magnet_shroom", 1, 4)], [("digger", 2, 700)])
    game.until("pulled")
    assert 0.108 <= speed_of(game.run(140), game.world.zombies[0]) <= 0.174


def test_a_pogo_jumps_every_plant_at_its_mean_speed_and_can_be_shot():
    game = Game(
        [("peashooter", 2, 0), *(("wall_nut", 2, column) for column in range(1, 8))], [("pogo", 2, 700)]
    )
    assert game.until("lost").tick == pytest.approx(800 / 0.45, abs=20)
    assert (len(game.events("vault")), game.events("biting")) == (8, [])
    assert game.events("hit")


def test_a_yeti_leaves_after_1500_to_2000():
    game = Game(zombies=[("yeti", 2, 700)])
    zombie = game.world.zombies[0]
    assert speed_of(game, zombie) == 0.19
    assert 1500 <= game.until("flee").tick <= 2000
    assert speed_of(game, zombie) == -0.38
    game.until("won")
