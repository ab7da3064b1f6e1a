"""The rule of each of the smaller games."""

import numpy as np
import pytest

from pvz.core import PvzError
from pvz.game import Click, Sow
from pvz.game.testing import Game, Player
from pvz.plugins.mini_games.snooze import Snooze


def test_ricochets_pay_more_and_more_and_the_fourth_hit_earns_a_card():
    game = Game(rows=[0, 1], combos=True, cards=[])
    for place in range(6):
        game.pin("basic", place % 2, 150 + 95 * place)
    game.world.plant("bowling_nut", 0, 0)
    paid = []
    for _ in range(5):
        game.until("combo")
        paid.append((sum(coin.value for coin in game.world.pickups), len(game.world.cards)))
    assert paid == [(10, 0), (30, 0), (60, 1), (110, 1), (160, 1)]


def test_a_coconut_hits_everyone_in_its_row_once():
    game = Game()
    for kind, row, x in (
        ("buckethead", 0, 200),
        ("screen_door", 0, 210),
        ("gargantuar", 0, 600),
        ("basic", 1, 300),
    ):
        game.pin(kind, row, x)
    game.world.plant("coconut", 0, 0)
    assert [(each.kind.id, each.body) for each in game.run(400).world.zombies if each.kind.id != "imp"] == [
        ("gargantuar", 1200),
        ("basic", 270),
    ]


def test_an_unseen_zombie_is_not_drawn_until_it_is_hit():
    game = Game(invisible=0)
    lawn = np.s_[250:400, 400:560]
    empty = game.picture("software")[lawn]
    zombie = game.pin("buckethead", 2, 400)
    assert np.array_equal(game.picture("software")[lawn], empty)
    zombie.hit(game.world, 20)
    assert not np.array_equal(game.picture("software")[lawn], empty)
    assert list(game.run(30).world.zombies[0].statuses) == ["unseen"]


def test_a_light_shows_the_unseen_who_are_near_it():
    game = Game([("plantern", 2, 4)], stage="night", invisible=True)
    near, far = game.pin("basic", 2, 450), game.pin("basic", 0, 720)
    game.run(100)
    assert "glimpsed" in near.statuses and "glimpsed" not in far.statuses


def test_a_picture_is_won_by_filling_it_and_takes_no_other_plant():
    cards = ["starfruit", "peashooter", "pumpkin"]
    game = Game(zombies=[("basic", 4, 700)], stencil=[".#", "#"], cards=cards, sun=1000).run(2000)
    world, (star, pea, pumpkin) = game.world, game.world.cards
    assert world.act(Sow(pea.id, 0, 1)) and not world.act(Sow(pumpkin.id, 0, 1))
    assert not world.act(Sow(star.id, 0, 1))
    world.zombies[0].kill(world)
    assert game.run(800).world.progress.fraction == 0.5 and not world.outcome
    world.act(Sow(star.id, 1, 0))
    assert game.run(1).world.outcome == "won"


@pytest.mark.parametrize("picture", [[], ["..."], ["x#"], ["#" * 10]])
def test_a_picture_that_cannot_be_filled_is_refused(picture):
    with pytest.raises(PvzError, match="stencil"):
        Game(stencil={"picture": picture})


def test_the_little_grow_and_chill_holds_them_back():
    game = Game(little=True, growing=True)
    warm, cold = game.pin("conehead", 0, 700), game.pin("conehead", 1, 700)
    cold.chill(10_000)
    game.run(2010)
    assert (warm.stature, warm.vigour, cold.stature, cold.vigour) == (86, 85, 68, 55)
    assert warm.body == pytest.approx(270 * 0.85, abs=5) and warm.helmet == pytest.approx(370 * 0.85, abs=5)
    assert game.run(4000).world.zombies[0].stature == 122


def test_a_card_plants_every_free_cell_of_its_column():
    belt = {"plants": {"pumpkin": 1}, "waiting": ["peashooter"], "stretch": 200}
    game = Game([("wall_nut", 0, 2)], stage="pool", columns=True, paced_conveyor=belt)
    game.world.act(Sow(game.world.cards[0].id, 1, 2))
    assert sorted((plant.row, plant.kind.id) for plant in game.world.plants) == [
        (0, "wall_nut"),
        *((row, "peashooter") for row in (1, 4, 5)),
    ]
    assert game.run(900).ticks("card_arrived") == [1, 801]


def test_a_turnip_goes_only_on_ice_which_lasts_and_stops_a_sled():
    game = Game(zombies=[("bobsled", 0, 700, 5000)], rink=5, cards=["curling_turnip"]).run(5010)
    world, turnip = game.world, game.world.cards[0]
    assert len(world.obstacles) == 20 and world.act(Sow(turnip.id, 0, 4)) == "Set it down on ice"
    world.act(Sow(turnip.id, 0, 5))
    assert len(game.run(250).events("hit")) == 4 and not world.projectiles
    assert all(zombie.action != "ride" for zombie in world.zombies) and len(world.zombies) == 1


def test_an_onion_flings_a_pogo_back_and_then_needs_a_rest():
    game = Game([("bedspring_onion", 0, 3)], [("pogo", 0, 400), ("basic", 0, 600)])
    pogo, other = game.world.zombies
    game.until("flung")
    start = pogo.x
    game.run(40).assert_repeatable(40)
    assert (pogo.x - start, pogo.y, pogo.stance) == (pytest.approx(240, abs=3), 0, "raised")
    assert (pogo.body, other.body) == (380, 150)
    assert len(game.run(600).events("flung")) == 1


def test_blows_in_a_row_ring_the_gong_and_a_miss_starts_again():
    game = Game(mallet={"first": 10_000}, streak=3)
    for row in range(5):
        game.pin("basic", row, 400)
    game.pin("basic", 0, 700)

    def swing(x, row):
        game.world.act(Click(x, 110 + 100 * row))
        return len(game.world.zombies)

    assert [swing(476, 0), swing(100, 0), swing(476, 1), swing(476, 2), swing(476, 3)] == [5, 5, 4, 3, 0]


def test_he_returns_two_balls_and_is_hit_by_the_third():
    game = Game(stage="night_roof", showdown="boss", rally=True)
    world, boss = game.world, game.world.zombies[0]
    assert world.progress.total == boss.body == 60_000
    ball, rows = world.throw("ice_ball", 2, 590, y=-48), []
    for _ in range(3):
        rows.append(ball.row)
        world.act(Click(ball.x - 200, 0))
        assert ball.direction == 1
        world.act(Click(*ball.position(world.stage)))
        game.run(130)
    assert boss.body == 54_000 and ball.gone and rows[0] != rows[1] != rows[2]


def test_the_alarm_doubles_the_pace_and_a_snooze_halves_it():
    with Player() as player:

        def ticks_in_a_second():
            before = player.world.tick
            player.wait(1)
            return player.world.tick - before

        player.play("mini-14")
        assert ticks_in_a_second() == pytest.approx(200, abs=1)
        player.perform("snooze", gamepad=True)
        assert ticks_in_a_second() == pytest.approx(50, abs=1)
        player.wait(8)
        assert ticks_in_a_second() == pytest.approx(200, abs=1)
        assert player.world.refusal(Snooze())
    assert Game().world.refusal(Snooze())


def test_any_device_bats_the_ball():
    with Player() as player:
        player.play("mini-20")
        at = (490, player.world.stage.ground(2, 490) - 48)
        for aim, strike in (
            (lambda: None, lambda: player.click(*at)),
            (lambda: None, lambda: player.tap(*at)),
            (lambda: player.steer_to(2, 5), lambda: player.press("enter")),
            (lambda: player.steer_to(2, 5, gamepad=True), lambda: player.pad("south")),
        ):
            aim()
            ball = player.world.throw("fire_ball", 2, 490, y=-48)
            strike()
            assert ball.direction == -1
            player.world.remove(ball)
