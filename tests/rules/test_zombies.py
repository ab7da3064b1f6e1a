import pytest

from pvz.game import BLAST, Dig
from support.games import Game, gaps, installed, speed_of

NORMAL = (0.108, 0.174)
# body, helmet, shield, speed, points, first wave, weight, the x that loses the game
NUMBERS = {
    "basic": (270, 0, 0, NORMAL, 1, 1, 4000, -100),
    "flag": (270, 0, 0, (0.21, 0.21), 1, 1, 0, -100),
    "conehead": (270, 370, 0, NORMAL, 2, 1, 4000, -100),
    "pole_vaulter": (500, 0, 0, (0.315, 0.315), 2, 5, 2000, -150),
    "buckethead": (270, 1100, 0, NORMAL, 4, 1, 3000, -100),
    "newspaper": (270, 0, 150, NORMAL, 2, 1, 1000, -100),
    "screen_door": (270, 0, 1100, NORMAL, 4, 5, 3500, -100),
    "football": (270, 1400, 0, (0.315, 0.315), 7, 5, 2000, -175),
    "dancer": (500, 0, 0, (0.45, 0.45), 5, 5, 1000, -130),
    "backup_dancer": (270, 0, 0, (0.21, 0.21), 1, 1, 0, -130),
    "ducky_tube": (270, 0, 0, NORMAL, 1, 5, 0, -100),
    "snorkel": (270, 0, 0, (0.2, 0.3), 3, 10, 2000, -130),
    "zomboni": (1350, 0, 0, (0.1, 0.1), 7, 10, 2000, -175),
    "bobsled": (270, 300, 0, (0.108, 0.6), 3, 10, 2000, -100),
    "dolphin_rider": (500, 0, 0, (0.42, 0.42), 3, 10, 1500, -100),
    "jack_in_the_box": (500, 0, 0, (0.315, 0.315), 3, 10, 1000, -100),
    "balloon": (270, 0, 0, (0.23, 0.37), 2, 10, 2000, -100),
    "pogo": (500, 0, 0, (0.45, 0.45), 4, 10, 1000, -100),
    "yeti": (1350, 0, 0, (0.19, 0.19), 4, 1, 1, -100),
    "ladder": (500, 0, 500, (0.376, 0.376), 4, 10, 1000, -100),
    "catapult": (850, 0, 0, (0.23, 0.37), 5, 10, 1500, -175),
    "gargantuar": (3000, 0, 0, NORMAL, 10, 15, 1500, -150),
    "red_eyed_gargantuar": (6000, 0, 0, NORMAL, 10, 1, 6000, -150),
    "imp": (270, 0, 0, NORMAL, 10, 1, 0, -100),
    # These never walk into the house.
    "digger": (270, 100, 0, None, 4, 10, 1000, None),
    "bungee": (450, 0, 0, None, 3, 10, 1000, None),
    "boss": (40000, 0, 0, None, 10, 1, 0, None),
}


ROSTER = next(plugin for plugin in installed().plugins.all if plugin.name == "zombies")


@pytest.mark.parametrize("name", [name for sort, name in ROSTER.added if sort == "zombie"])
def test_numbers(name):
    body, helmet, shield, speeds, points, first_wave, weight, goal = NUMBERS[name]
    kind = installed().zombies[name]
    assert (kind.points, kind.first_wave, kind.weight) == (points, first_wave, weight)
    game = Game(zombies=[(name, 2, -20)])
    zombie = game.world.zombies[0]
    assert (zombie.body, zombie.helmet, zombie.shield) == (body, helmet, shield)
    if speeds:
        assert speeds[0] <= speed_of(game, zombie, 100) <= speeds[1]
        game.until("lost")
        assert goal - 0.5 < zombie.x + zombie.x_fine / 1000 <= goal


def test_the_lurch_is_only_a_look_and_averages_out():
    game = Game(zombies=[("flag", 2, 700)])
    lurches = [game.run(1).world.zombies[0]._lurch for _ in range(500)]
    assert max(lurches) > 1
    assert sum(lurches) == pytest.approx(0, abs=1)


def test_walkers_differ_in_speed_and_draw_again_after_a_meal():
    game = Game([("sunflower", 2, 4)], [("basic", 2, 360)] * 200)
    before = [zombie.speed for zombie in game.world.zombies]
    assert min(before) < 112
    assert max(before) > 170
    game.run(20)
    assert sum(zombie.speed != old for zombie, old in zip(game.world.zombies, before, strict=True)) > 180


@pytest.mark.parametrize(
    ("name", "peas"),
    [
        ("basic", 10),
        ("conehead", 28),
        ("buckethead", 65),
        ("pole_vaulter", 17),
        ("newspaper", 17),
        ("screen_door", 65),
        ("football", 80),
    ],
)
def test_peas_to_behead(name, peas):
    game = Game()
    zombie = game.pin(name, 2, 700)
    for _ in range(peas - 1):
        zombie.hit(game.world, 20)
    assert zombie.has_head
    zombie.hit(game.world, 20)
    assert [event.name for event in game.run(0).log if not event.is_cue][-2:] == ["hit", "beheaded"]


def test_wear_shows_in_order():
    game = Game()
    zombie, seen = game.pin("conehead", 2, 700), []
    while not zombie.gone:
        seen.append(zombie.flags)
        zombie.hit(game.world, 20)
    added = [flags[-1] for flags in dict.fromkeys(seen) if "armoured" in flags or "armless" in flags]
    assert added == ["armoured", "dented", "wrecked", "armless", "headless"]
    assert [e.name for e in game.run(0).log if e.is_cue] == ["armour_lost", "arm_lost", "head_lost"]


def test_a_headless_zombie_drains_and_cannot_bite_mow_or_win():
    game = Game([("sunflower", 0, 4)], [("basic", 0, 361), ("basic", 1, -5), ("basic", 2, -95)], mowers=True)
    for zombie in game.world.zombies:
        zombie.hit(game.world, 200)
    game.run(1000)
    assert all(220 < tick < 500 for tick in game.ticks("died"))  # 70 health at 0.2 a tick
    assert not game.events("biting")
    assert not game.events("mower")
    assert game.world.outcome == "won"


def test_biting_starts_at_20_overlap_and_takes_100_a_second():
    game = Game([("sunflower", 2, 4)], [("basic", 2, 400)])
    start = game.until("biting")
    assert start.subject.x == 360
    assert game.until("eaten").tick - start.tick == 300
    assert len(game.events("biting")) == 1


def test_a_zombie_that_dies_in_mid_bite_does_no_more_damage():
    game = Game([("wall_nut", 2, 4)], [("basic", 2, 360), ("basic", 0, 800)]).run(43)
    zombie, nut = game.world.zombies[0], game.world.plants[0]
    zombie.hit(game.world, 1800, BLAST)
    zombie.hit(game.world, 20)
    game.run(200)
    assert nut.health == 4000 - 40
    assert len(game.events("hit")) == len(game.events("died")) == 1


def test_a_zombie_walks_on_when_its_meal_is_dug_up():
    game = Game([("wall_nut", 2, 4)], [("flag", 2, 360)]).run(50)
    game.world.act(Dig(2, 4))
    assert speed_of(game, game.world.zombies[0]) == 0.21


def test_pole_vaulter_jumps_only_the_first_plant_then_walks():
    game = Game([("wall_nut", 2, 6), ("wall_nut", 2, 4)], [("pole_vaulter", 2, 700)])
    zombie = game.until("vault").subject
    assert not game.world.targets(2, 0, 800)
    game.run(100)
    assert "pole" not in zombie.flags
    assert NORMAL[0] <= speed_of(game, zombie, 20) <= NORMAL[1]
    game.run(900)
    assert [plant.health < 4000 for plant in game.world.plants] == [False, True]


def test_pole_vaulter_clears_a_chomper_and_an_armed_mine():
    game = Game(
        [("chomper", 1, 4), ("potato_mine", 2, 4)], [("pole_vaulter", row, 500, 1700) for row in (1, 2)]
    )
    assert not game.run(3000).events("died")


def test_a_shield_stops_the_chill():
    game = Game([("snow_pea", 2, 0)], [("screen_door", 2, 500)])
    zombie = game.until("hit").subject
    assert (zombie.chilled, zombie.shield, zombie.body) == (0, 1080, 270)


def test_newspaper_pauses_then_runs():
    game = Game(zombies=[("newspaper", 2, 700)])
    zombie = game.world.zombies[0]
    zombie.hit(game.world, 160)
    assert zombie.body == 260
    assert speed_of(game, zombie, 150) == 0
    assert speed_of(game, zombie) == 0.42


def test_dancer_summons_four_and_replaces_losses():
    game = Game(zombies=[("dancer", 2, 700)]).run(300)
    dancer, *troupe = game.world.zombies
    assert {(z.row, z.x - dancer.x) for z in troupe} == {(1, 0), (3, 0), (2, -100), (2, 100)}
    assert game.ticks("spawned", "backup_dancer") == [300] * 4
    troupe[0].kill(game.world)
    game.run(1500)
    assert [event.data["row"] for event in game.events("spawned", "backup_dancer")[4:]] == [troupe[0].row]


def test_dancer_summons_nobody_off_the_board_or_without_a_head():
    game = Game(zombies=[("dancer", 0, 700), ("dancer", 3, 700)])
    game.run(290).world.zombies[1].hit(game.world, 340)
    assert sorted(event.data["row"] for event in game.run(20).events("spawned", "backup_dancer")) == [0, 0, 1]


def test_dancers_pause_on_a_shared_beat():
    game = Game(zombies=[("backup_dancer", 1, 700), ("backup_dancer", 3, 700, 130)]).run(200)
    poses = []
    for _ in range(1100):
        first, second = (zombie.action for zombie in game.run(1).world.zombies)
        assert first == second
        if first == "pose" and game.world.zombies[0].clock == 0:
            poses.append(game.world.tick)
    assert gaps(poses) == [500]
