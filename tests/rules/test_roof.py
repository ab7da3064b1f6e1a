import pytest

from pvz.game import Sow
from support.games import Game, gaps, speed_of


def roof(plants=(), zombies=(), **keys):
    potted = [each for kind, *cell in plants for each in (("flower_pot", *cell), (kind, *cell))]
    return Game(potted, zombies, **{"stage": "roof", **keys})


def test_the_board_slopes_and_needs_pots():
    world = roof(cards=["sunflower"], pots=2).world
    for row, column in ((0, 0), (3, 4), (4, 8)):
        assert world.stage.cell_top(row, column) == 70 + 85 * row + 20 * max(0, 5 - column)
    assert "needs something to stand on" in world.act(Sow(world.cards[0].id, 0, 2))
    assert world.act(Sow(world.cards[0].id, 0, 1)) is None


@pytest.mark.parametrize("column", range(7))
@pytest.mark.parametrize("name", ["peashooter", "cabbage_pult"])
def test_straight_shots_from_low_columns_hit_the_slope(name, column):
    game = roof([(name, 2, column)])
    game.pin("buckethead", 2, 700)
    assert bool(game.run(500).events("hit")) == (column >= 4 or name == "cabbage_pult")


@pytest.mark.parametrize(("name", "damage"), [("cabbage_pult", 40), ("melon_pult", 80), ("winter_melon", 80)])
@pytest.mark.parametrize("target", ["screen_door", "football"])
def test_lobs_come_every_286_to_300_take_120_and_skip_shields(name, damage, target):
    game = Game([(name, 2, 0)], [(target, 2, 740)]).run(1000)
    zombie, shots, hits = game.events("spawned")[0].subject, game.ticks("shot"), game.ticks("hit")
    assert all(286 <= gap <= 300 for gap in gaps(shots))
    assert hits == [tick + 119 for tick in shots if tick + 119 <= 1000]
    assert {event.data["damage"] for event in game.events("hit")} == {damage}
    assert zombie.shield == zombie.kind.shield
    assert bool(zombie.chilled) == (name == "winter_melon")


def test_a_lob_goes_for_the_leftmost():
    game = Game([("cabbage_pult", 2, 0)])
    _, nearest = (game.pin("buckethead", 2, x) for x in (600, 300))
    assert {event.subject for event in game.run(1000).events("hit")} == {nearest}


def test_one_kernel_in_four_is_butter():
    game = Game([("kernel_pult", 2, column) for column in range(8)])
    game.pin("basic", 2, 740).body = 10**6
    damages = [event.data["damage"] for event in game.run(6000).events("hit")]
    assert set(damages) == {20, 40}
    assert 0.17 < damages.count(40) / len(damages) < 0.33


def test_butter_holds_for_400():
    game = Game(zombies=[("flag", 2, 500)])
    game.world.throw("butter", 2, 100, y=-65).launch(530)
    zombie = game.until("hit").subject
    assert "buttered" in zombie.flags
    assert speed_of(game, zombie, 400) == 0
    assert (speed_of(game, zombie), zombie.flags) == (0.21, ())


@pytest.mark.parametrize(("crowd", "share"), [(1, 26), (27, 20)])
def test_a_melon_splashes_three_rows_through_shields_560_at_most(crowd, share):
    game = Game([("winter_melon", 2, 0)])
    game.pin("buckethead", 2, 500)
    near = [game.pin("screen_door", 1, 530), *(game.pin("basic", 3, 470) for _ in range(crowd))]
    game.pin("basic", 0, 500)
    game.pin("basic", 2, 560)
    game.until("hit")
    assert [event.data["damage"] for event in game.events("hit")] == [80] + [share] * len(near)
    assert (near[0].shield, near[0].body) == (1100 - share, 270 - share)
    assert all(zombie.chilled for zombie in near)


def test_coffee_goes_only_on_a_sleeper_and_wakes_it_in_200():
    game = Game([("fume_shroom", 2, 0), ("sunflower", 1, 0)], cards=["coffee_bean"], sun=75)
    world, shroom = game.world, game.world.plants[0]
    assert "sleeping" in world.act(Sow(world.cards[0].id, 1, 0))
    assert world.act(Sow(world.cards[0].id, 2, 0)) is None
    assert game.until("woke").tick == 200
    assert (shroom.asleep, len(world.plants)) == (False, 2)
    assert not world.plant("gloom_shroom", 2, 0).asleep


@pytest.mark.parametrize(("stage", "row", "rows"), [("day", 2, {1, 3}), ("day", 0, {1}), ("pool", 1, {0})])
def test_garlic_sends_its_biter_to_a_neighbouring_row_170_later(stage, row, rows):
    game = Game([("garlic", row, 4)], [("basic", row, 360)] * 10, stage=stage).run(174)
    assert {zombie.row for zombie in game.world.zombies} == {row}
    assert {zombie.row for zombie in game.run(1).world.zombies} == rows
    assert {zombie.y for zombie in game.run(100).world.zombies} == {0}


def test_marigold_gives_silver_and_one_in_ten_gold():
    game = Game([("marigold", row, column) for row in range(5) for column in range(9)]).run(6000)
    values = [event.data["value"] for event in game.events("coin")]
    assert set(values) == {10, 50}
    assert 0.04 < values.count(50) / len(values) < 0.17
    assert not game.events("sun")


def test_a_bungee_drops_waits_300_and_steals_the_main_plant():
    game = Game([("repeater", 2, 0), ("sunflower", 2, 4), ("pumpkin", 2, 4)], [("bungee", 2, 360)])
    zombie = game.world.zombies[0]
    assert game.run(10).world.zombies[0].y == -800 + 80
    stolen = game.until("destroyed")
    assert (stolen.tick, stolen.subject.kind.id, zombie.carried) == (100 + 300 + 60, "sunflower", "sunflower")
    game.until("won")
    assert 100 <= min(game.ticks("hit")) <= max(game.ticks("hit")) <= 460


def test_a_bungee_from_off_the_board_picks_a_plant():
    assert Game([("sunflower", 2, 1)], [("bungee", 2, 800)]).until("destroyed").data["cause"] == "stolen"


@pytest.mark.parametrize("attacker", [("bungee", 2, 200), ("catapult", 2, 650)])
@pytest.mark.parametrize(("cell", "safe"), [((1, 3), True), ((3, 1), True), ((0, 2), False), ((1, 4), False)])
def test_an_umbrella_covers_3_by_3(attacker, cell, safe):
    game = Game([("sunflower", 2, 2), ("umbrella_leaf", *cell)], [attacker]).run(1200)
    assert (bool(game.events("blocked")), bool(game.events("destroyed"))) == (safe, not safe)


def test_a_catapult_lobs_20_balls_of_75_at_the_leftmost_plant_then_drives_on():
    game = Game([("tall_nut", 2, 1), ("wall_nut", 2, 4)], [("catapult", 2, 700)])
    zombie, (back, front) = game.until("lob").subject, game.world.plants
    assert zombie.x == 650
    assert gaps(game.run(6100).ticks("lob")) == [300] * 19
    assert (back.health, front.health) == (8000 - 20 * 75, 4000)
    assert game.until("destroyed").subject is front


@pytest.mark.parametrize("wall", ["wall_nut", "tall_nut", "pumpkin"])
def test_a_ladder_lets_all_climb_a_wall_until_it_goes(wall):
    game = Game([(wall, 2, 4), ("sunflower", 2, 2)], [("ladder", 2, 460), ("flag", 2, 520)])
    carrier = game.world.zombies[0]
    assert speed_of(game, carrier) == 0.376
    game.until("ladder")
    assert carrier.shield == 0
    assert 0.108 <= speed_of(game, carrier) <= 0.174
    assert carrier.y < -50
    assert game.until("eaten").subject.kind.id == "sunflower"
    assert game.world.plants[0].health == game.world.plants[0].kind.health
    game.world.remove(game.world.plants[0])
    assert not game.run(1).world.obstacles


def test_a_giant_smashes_a_whole_cell_133_into_a_swing_of_206():
    game = roof([("tall_nut", 2, 4)], [("gargantuar", 2, 360)])
    assert game.run(206).ticks("destroyed") == [134, 134]
    assert [game.world.zombies[0].action, game.run(1).world.zombies[0].action] == ["smash", "walk"]


def test_a_spikerock_takes_nine_smashes():
    assert Game([("spikerock", 2, 4)], [("gargantuar", 2, 360)]).until("destroyed").tick == 134 + 8 * 206


@pytest.mark.parametrize(("x", "damage", "imps"), [(700, 1501, 1), (700, 1500, 0), (400, 1501, 0)])
def test_a_giant_throws_its_imp_below_half_health_if_beyond_400(x, damage, imps):
    game = Game(zombies=[("gargantuar", 2, x)])
    game.world.zombies[0].hit(game.world, damage)
    assert len(game.run(600).events("spawned", "imp")) == imps
    assert all(100 < imp.x < 300 and imp.y == 0 for imp in game.world.zombies[1:])


def test_a_giant_takes_1800_from_a_blast_and_40_from_a_chomper():
    game = Game([("cherry_bomb", 1, 5), ("chomper", 2, 4)])
    giant = game.pin("gargantuar", 2, 400)
    assert [event.data["damage"] for event in game.run(100).events("hit")] == [40, 1800]
    assert (giant.body, giant.has_head) == (1160, True)


def boss_fight(plants=()):
    return roof(plants, stage="night_roof", showdown="boss")


def alone(game, ticks):
    """Run with the boss's zombies killed as they come."""
    for _ in range(ticks // 50):
        for zombie in game.run(50).world.zombies[1:]:
            zombie.kill(game.world)
    return game


def test_the_boss_drops_ever_tougher_zombies_at_600():
    drops = alone(boss_fight(), 20_000).events("spawned")[1:]
    assert {event.data["x"] for event in drops} == {600}
    assert all(450 <= gap <= 550 for gap in gaps([event.tick for event in drops if event.tick < 4000]))
    for first, last, kind in ((0, 3500, "basic"), (3500, 8000, "conehead"), (8000, 12500, "buckethead")):
        assert {event.subject.kind.id for event in drops if first <= event.tick < last} == {kind}
    assert len({event.subject.kind.id for event in drops if event.tick > 12500}) > 3


def test_the_boss_is_hurt_from_any_row_but_only_with_its_head_down():
    game = alone(boss_fight([("cabbage_pult", row, 0) for row in (0, 3)]), 11_000)
    spits, hits = game.ticks("spit"), game.ticks("hit", "boss")
    assert 4000 <= gaps(spits)[0] <= 5100
    assert hits
    assert all(any(abs(tick - spit) <= 800 for spit in spits) for tick in hits)


@pytest.mark.parametrize(("ball", "answer"), [("fire_ball", "ice_shroom"), ("ice_ball", "jalapeno")])
@pytest.mark.parametrize("planted", ["ice_shroom", "jalapeno"])
def test_a_ball_flattens_its_row_unless_its_opposite_cancels_it(ball, answer, planted):
    game = Game([(planted, 2, 0), ("tall_nut", 2, 5)], stage="night")
    game.world.throw(ball, 2, 640)
    assert bool(game.run(400).events("destroyed")) == (planted != answer)


def test_a_weakened_boss_drops_faster_stomps_steals_and_throws():
    game = boss_fight([("tall_nut", row, column) for row in range(5) for column in (2, 7)])
    game.world.zombies[0].body = 8000
    alone(game, 30_000)
    assert 150 <= min(gaps(game.ticks("spawned", "basic"))) <= 250
    assert game.events("spawned", "bungee") and game.events("throw")
    assert any(event.data["effect"] == "thud" for event in game.events("effect"))
    assert game.world.progress.fraction == 0.8


def test_all_fall_with_the_boss():
    game = boss_fight().run(1200)
    game.world.zombies[0].hit(game.world, 40_000)
    assert len(game.run(1).events("died")) == 3
    assert game.world.outcome == "won"
