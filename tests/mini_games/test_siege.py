from pvz.game import Sow
from pvz.game.testing import Game, Player
from pvz.plugins.mini_games.siege.rules import Ring, siege_of

KINDS = ["basic", "conehead", "newspaper", "buckethead", "football"]


def siege():
    settings = {"rounds": 2, "count": 2, "interval": 100}
    return Game(allowed=KINDS, cards=["wall_nut", "sunflower"], sun=500, siege=settings)


def hold(game):
    assert game.world.act(Ring()) is None
    while not (siege_of(game.world).building or game.world.over):
        for zombie in game.run(20).world.attackers():
            zombie.kill(game.world)


def test_nothing_comes_and_nothing_recharges_slowly_before_the_bell():
    game = siege().run(1)
    nut, flower = game.world.cards
    for column in range(3):
        assert game.world.act(Sow(nut.id, 0, column)) is None
        game.run(1)
    assert game.world.act(Sow(flower.id, 1, 0)) == "Nothing may make sun or coins in a siege"
    assert not game.run(3000).events("spawned") and not game.world.outcome
    game.world.act(Ring())
    assert game.world.act(Ring()) == "This round is not over yet"
    game.world.act(Sow(nut.id, 0, 4))
    game.assert_repeatable(500)
    assert nut.wait and game.events("spawned")


def test_a_round_pays_and_brings_new_kinds_and_the_last_one_wins():
    game = siege()
    hold(game)
    assert (game.world.sun, game.world.outcome) == (750, None)
    assert not game.events("spawned", "football") and not game.events("final_wave")
    hold(game)
    assert game.events("spawned", "football") and game.world.outcome == "won"


def test_every_device_rings_the_bell():
    with Player() as player:
        player.play("mini-16")
        (bell,) = [each for each in player.screen.shown() if getattr(each, "id", "") == "siege_bell"]
        for ring in (
            lambda: player.click(*bell.on_screen()),
            lambda: player.tap(*bell.on_screen()),
            lambda: player.perform("ring_bell"),
            lambda: player.perform("ring_bell", gamepad=True),
        ):
            siege_of(player.world).building = True
            ring()
            assert not siege_of(player.world).building
