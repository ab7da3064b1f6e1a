import pytest

from pvz.game import Dig, Sow
from support.games import Game, gaps, speed_of


def pool(plants=(), zombies=(), **keys):
    return Game(plants, zombies, stage="pool", **keys)


def afloat(kind, column, row=2):
    return [("lily_pad", row, column), (kind, row, column)]


def test_the_board():
    stage = pool().world.stage
    assert stage.terrain == ("soil", "soil", "water", "water", "soil", "soil")
    assert [stage.cell_top(row, 4) for row in range(6)] == [80 + 85 * row for row in range(6)]


def test_what_may_stand_where():
    world = pool(cards=["lily_pad", "peashooter", "tangle_kelp", "spikeweed"], sun=9000).run(2000).world
    pad, pea, kelp, spikes = (card.id for card in world.cards)
    assert "needs something to stand on" in world.act(Sow(pea, 2, 0))
    assert "only in water" in world.act(Sow(pad, 0, 0))
    assert world.act(Sow(pad, 2, 0)) is None
    assert "only in water" in world.act(Sow(kelp, 2, 0))
    assert "only in soil" in world.act(Sow(spikes, 2, 0))
    assert world.act(Sow(pea, 2, 0)) is None
    assert [plant.y for plant in world.plants] == [0, -5]
    world.act(Dig(2, 0))
    assert [plant.kind.id for plant in world.plants] == ["lily_pad"]


def test_shell_main_and_base_are_eaten_in_that_order():
    game = pool([*afloat("sunflower", 4), ("pumpkin", 2, 4)], [("ducky_tube", 2, 360)]).run(5000)
    assert [event.subject.kind.id for event in game.events("eaten")] == ["pumpkin", "sunflower", "lily_pad"]


def test_a_walker_swims_only_where_there_is_water():
    game = pool(zombies=[("flag", 2, 720)])
    zombie = game.world.zombies[0]
    seen = [(game.run(ticks).world.zombies[0].depth, "swimming" in zombie.flags) for ticks in (0, 500, 3300)]
    assert seen == [(0, False), (1, True), (0, False)]


@pytest.mark.parametrize(("x", "triggers"), [(456, True), (457, False), (230, True), (229, False)])
def test_squash_triggers_within_70_and_lands_180_later(x, triggers):
    game = Game([("squash", 2, 4)])
    game.pin("buckethead", 2, x)
    assert game.run(400).ticks("died") == ([181] if triggers else [])


def test_squash_hits_a_strip_of_45_once():
    game = Game([("squash", 2, 4)])
    victims = [game.pin("football", 2, x) for x in (420, 460)]
    game.pin("basic", 2, 470)
    hits = game.run(400).events("hit")
    assert [(event.subject, event.data["damage"]) for event in hits] == [(each, 1800) for each in victims]
    assert not game.world.plants


@pytest.mark.parametrize(("row", "rows"), [(2, [1, 2, 3]), (0, [0, 1])])
def test_threepeater_fires_into_its_own_row_and_those_beside_it(row, rows):
    game = Game([("threepeater", row, 0)])
    game.pin("buckethead", 1, 700)
    game.until("shot")
    assert [shot.row for shot in game.world.projectiles] == rows
    assert game.until("hit").data["damage"] == 20


def test_each_kelp_drowns_one_swimmer_in_100():
    game = pool([("tangle_kelp", 2, 4)], [("buckethead", 2, 400), ("snorkel", 2, 520)])
    grabbed = game.until("grab").tick
    assert game.run(1500).ticks("died") == [grabbed + 100]
    assert not game.events("biting")


def test_jalapeno_burns_its_row_and_clears_ice_ladders_and_chill():
    game = Game([("wall_nut", 2, 3)])
    world = game.world
    for name, row, column in (("ice", 2, 7), ("leaning_ladder", 2, 3), ("ice", 1, 7)):
        world.place(name, row, column)
    giant, *burnt = (
        game.pin(name, 2, x) for name, x in (("gargantuar", 700), ("football", 0), ("balloon", 760))
    )
    giant.chill(1000)
    game.pin("basic", 1, 200)
    world.plant("jalapeno", 2, 1)
    game.run(100)
    assert [(event.tick, event.subject) for event in game.events("died")] == [(100, each) for each in burnt]
    assert (giant.body, giant.chilled, [each.row for each in world.obstacles]) == (1200, 0, [1])


@pytest.mark.parametrize(("name", "stabs"), [("spikeweed", 1), ("spikerock", 2)])
def test_spikes_stab_all_over_them_each_100_past_shields(name, stabs):
    game = Game([(name, 2, 4)])
    door, _ = (game.pin("screen_door", 2, x) for x in (374, 302))
    game.pin("basic", 2, 375)
    game.run(300)
    assert len(game.events("hit")) == 2 * 3 * stabs
    assert gaps([event.tick for event in game.events("hit") if event.subject is door][::stabs]) == [100, 100]
    assert (door.shield, door.body, game.events("biting")) == (1100, 270 - 60 * stabs, [])


@pytest.mark.parametrize("vehicle", ["zomboni", "catapult"])
@pytest.mark.parametrize(("name", "wrecks"), [("spikeweed", 1), ("spikerock", 9)])
def test_spikes_wreck_vehicles(name, wrecks, vehicle):
    game = Game([(name, 2, 4)], [(vehicle, 2, 420, 200 * number) for number in range(10)]).run(2200)
    assert (len(game.events("died")), game.world.plants) == (wrecks, [])


@pytest.mark.parametrize(
    ("gun", "torches", "damage", "chilled"),
    [
        ("peashooter", 1, 40, False),
        ("snow_pea", 1, 20, False),
        ("snow_pea", 2, 40, False),
        ("snow_pea", 0, 20, True),
    ],
)
def test_torchwood_heats_peas(gun, torches, damage, chilled):
    game = Game([(gun, 2, 0), *(("torchwood", 2, 1 + each) for each in range(torches))])
    zombie = game.pin("buckethead", 2, 500)
    assert (game.until("hit").data["damage"], bool(zombie.chilled)) == (damage, chilled)


@pytest.mark.parametrize(
    ("first", "others", "damages"),
    [
        ("basic", ["basic"] * 2, [40, 13, 13]),
        ("basic", ["basic"] * 5, [40] + [8] * 5),
        ("basic", ["screen_door", "ladder", "zomboni"], [40]),
        ("screen_door", ["basic"], [40]),
    ],
)
def test_a_fire_pea_splashes_and_ends_chill(first, others, damages):
    game = Game([("peashooter", 2, 0), ("torchwood", 2, 1)])
    target = game.pin(first, 2, 500)
    target.chill(5000)
    for name in others:
        game.pin(name, 2, 570).stuck = 1000
    game.pin("basic", 2, 600)
    game.pin("basic", 1, 500)
    game.until("hit")
    assert ([event.data["damage"] for event in game.events("hit")], target.chilled) == (damages, 0)


@pytest.mark.parametrize("jumper", ["pole_vaulter", "dolphin_rider", "pogo"])
@pytest.mark.parametrize(("wall", "bites"), [("tall_nut", True), ("wall_nut", False)])
def test_only_a_tall_nut_stops_a_jump(jumper, wall, bites):
    game = pool(afloat(wall, 4), [(jumper, 2, 520)]).run(900)
    assert bool(game.events("biting")) == bites
    assert game.world.zombies[0].has("gear") == (jumper == "pogo" and not bites)


def test_a_snorkel_is_under_straight_shots_except_when_eating():
    game = pool([*afloat("peashooter", 0), *afloat("sunflower", 2)], [("snorkel", 2, 700)])
    assert 0.2 <= speed_of(game, game.world.zombies[0]) <= 0.3
    game.until("eaten")
    game.until("eaten")
    assert game.ticks("hit")
    assert min(game.ticks("shot")) >= game.ticks("biting")[0] - 50
    assert game.run(1).world.zombies[0].stance == "diving"


@pytest.mark.parametrize("name", ["cabbage_pult", "cherry_bomb"])
def test_lobs_and_blasts_reach_a_diver(name):
    game = pool(afloat(name, 4), [("snorkel", 2, 600 if name == "cabbage_pult" else 470)])
    assert game.until("hit").subject.stance == "diving"


def test_a_dolphin_rider_runs_rides_and_then_paddles():
    game = pool([("lily_pad", 2, 3)], [("dolphin_rider", 2, 819)])
    zombie = game.world.zombies[0]
    assert speed_of(game, zombie) == 0.42
    assert speed_of(game.run(100), zombie) == 0.9
    game.until("vault")
    assert 0.108 <= speed_of(game.run(100), zombie) <= 0.174


@pytest.mark.parametrize(("x", "speed"), [(760, 0.25), (550, 0.175), (400, 0.1), (200, 0.1)])
def test_a_zomboni_slows_down(x, speed):
    game = Game(zombies=[("zomboni", 2, x)])
    assert speed_of(game, game.world.zombies[0], 4) == pytest.approx(speed, abs=0.002)


def test_a_zomboni_crushes_ignores_cold_and_leaves_ice_for_3000():
    game = Game([("tall_nut", 2, 7), ("snow_pea", 2, 0)], [("zomboni", 2, 780)], cards=["sunflower"]).run(
        1300
    )
    world, zombie = game.world, game.world.zombies[0]
    assert [event.data["cause"] for event in game.events("destroyed")] == ["crushed"]
    assert game.events("hit") and not (zombie.chilled or game.events("biting"))
    game.pin("basic", 0, 800)
    zombie.kill(world)
    assert game.run(2998).world.refusal(Sow(world.cards[0].id, 2, 8)) == "The ice is in the way"
    assert not game.run(1).world.obstacles


def test_a_vehicle_drains_below_200_and_keeps_its_head():
    game = Game(zombies=[("zomboni", 2, 700), ("zomboni", 1, 700)])
    for zombie, left in zip(game.world.zombies, (199, 200), strict=True):
        zombie.hit(game.world, 1350 - left)
    assert [event.subject.row for event in game.run(600).events("died")] == [2]
    assert not game.events("beheaded")


def test_a_sled_carries_four_over_ice_and_breaks_off_it():
    ice = [{"kind": "ice", "row": 2, "column": column} for column in (6, 7, 8)]
    game = Game(zombies=[("bobsled", 2, 780)], obstacle=ice)
    team = list(game.world.zombies)
    assert [(each.body, each.helmet) for each in team] == [(270, 300), (270, 0), (270, 0), (270, 0)]
    team[1].chill(1000)
    assert speed_of(game, team[1]) == 0.6
    game.until("armour_lost")
    assert 400 < team[0].x < 444
    assert all(0.108 <= speed_of(game.run(1), each, 20) <= 0.174 for each in team)


@pytest.mark.parametrize(("icy", "kinds"), [(True, ["bobsled"] * 4), (False, ["basic"] * 4)])
def test_without_ice_four_basics_come_for_a_sled(icy, kinds):
    waves = {"count": 2, "first": 10, "introduce": "bobsled", "introduce_in": 1}
    game = Game(waves=waves, obstacle=[{"kind": "ice", "row": 3, "column": 8}] * icy).run(10)
    assert [zombie.kind.id for zombie in game.world.zombies] == kinds
    assert not icy or {zombie.row for zombie in game.world.zombies} == {3}


@pytest.mark.parametrize(("mowers", "deaths"), [(True, 1), ("pool_cleaner", 2)])
def test_a_mower_sinks_and_a_pool_cleaner_does_not(mowers, deaths):
    game = pool(zombies=[("basic", 2, -8), ("basic", 2, 500), ("basic", 0, 800)], mowers=mowers)
    mower = game.world.mowers[2]
    game.run(100)
    assert mower.gone or -speed_of(game, mower, 20) == 2.5
    assert len(game.run(400).events("died")) == deaths


def test_a_swimmer_is_frozen_for_300():
    game = Game([("ice_shroom", 0, 0)], [("ducky_tube", 2, 500)], stage="fog").run(100)
    assert game.world.zombies[0].frozen == 299
