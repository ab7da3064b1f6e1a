from pvz.game.testing import Game


def test_it_naps_once_and_heals():
    game = Game(zombies=[("snoozer", 2, 600)])
    [zombie] = game.world.zombies
    zombie.hit(game.world, 120)
    game.run(399)
    assert (zombie.action, zombie.x, zombie.body) == ("nap", 600, 400)

    game.run(10)
    zombie.hit(game.world, 120)
    game.run(100)
    assert (zombie.action, zombie.body) == ("walk", 280)
