from pvz.game.testing import Game


def test_a_punch_hurts_and_shoves():
    game = Game(plants=[("boxer", 2, 3)])
    zombie = game.pin("basic", 2, 340)
    assert game.until("hit").data["damage"] == 40
    assert zombie.x == 410


def test_it_rests_between_punches():
    game = Game(plants=[("boxer", 2, 3)], zombies=[("football", 2, 340)]).run(1500)
    first, second = game.ticks("hit")[:2]
    assert second - first >= 300
