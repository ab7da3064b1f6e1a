from collections import Counter

import pytest

from pvz.game.testing import Game, Player
from pvz.plugins.mini_games.reels.rules import Pull, reels_of

PLANTS = {"peashooter": 200, "sunflower": 100, "wall_nut": 100}


def spun(*symbols):
    game = Game(reels={"plants": PLANTS})
    game.world.act(Pull())
    reels_of(game.world).showing = list(symbols)
    game.until("spun")
    return game.world


@pytest.mark.parametrize(
    ("symbols", "cards", "pickups"),
    [
        (("sun", "wall_nut", "peashooter"), [], {}),
        (("wall_nut", "sun", "wall_nut"), ["wall_nut"], {}),
        (("sunflower",) * 3, ["sunflower"] * 3, {}),
        (("wall_nut", "sun", "sun"), [], {"sun": 100}),
        (("sun",) * 3, [], {"sun": 500}),
        (("diamond", "diamond", "sun"), [], {"diamond": 1000}),
        (("diamond",) * 3, [], {"diamond": 5000}),
    ],
)
def test_payouts(symbols, cards, pickups):
    world, paid = spun(*symbols), Counter()
    for _ in range(200):
        world.step()
    for pickup in world.pickups:
        paid[pickup.kind.id] += pickup.value
        assert 40 < pickup.x < 760
    assert ([card.kind.id for card in world.cards], paid, world.sun) == (cards, pickups, 25)


def test_a_pull_needs_still_reels_sun_and_room():
    game = Game(reels={"plants": PLANTS}, sun=49)
    assert game.world.act(Pull()) is None
    assert game.world.act(Pull()) == "The reels are still turning"
    game.run(50).assert_repeatable(200)
    assert game.world.act(Pull()) == "Not enough sun"
    world = spun("sunflower", "sunflower", "sunflower")
    world.cards *= 2
    assert world.act(Pull()) == "Plant some of your cards first"
    assert Game().world.act(Pull())


def test_the_first_plant_comes_less_once_there_are_plenty():
    world = Game([("peashooter", 0, column) for column in range(7)], reels={"plants": PLANTS}).world
    assert reels_of(world).symbols(world)["peashooter"] == 100


def test_holding_the_goal_wins_and_clears_the_lawn():
    game = Game(zombies=[("basic", 0, 500)], reels={"plants": PLANTS, "goal": 75}).run(5)
    assert not game.world.outcome
    game.world.sun = 75
    assert game.run(1).world.outcome == "won" and not game.world.zombies


def test_every_device_pulls_the_lever():
    with Player() as player:
        player.play("mini-3")
        (machine,) = [each for each in player.screen.shown() if getattr(each, "id", "") == "fruit_machine"]
        for pull in (
            lambda: player.click(*machine.on_screen()),
            lambda: player.tap(*machine.on_screen()),
            lambda: player.perform("pull_lever"),
            lambda: player.perform("pull_lever", gamepad=True),
        ):
            player.world.cards.clear()
            pull()
            assert reels_of(player.world).spinning
            player.wait(2.1, frame=0.35)
        assert len(player.world.history) == 4
