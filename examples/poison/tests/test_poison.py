from pvz.game.testing import Game


def test_poison_goes_past_a_helmet_and_wears_off():
    game = Game(plants=[("nightshade", 2, 0)])
    zombie = game.pin("buckethead", 2, 500)
    game.until("hit")
    game.world.remove(game.world.plants[0])
    game.run(700)
    assert (zombie.body, zombie.helmet, zombie.statuses) == (270 - 12 * 10, 1100 - 5, {})


def test_a_vehicle_is_immune():
    assert not Game().pin("zomboni", 2, 500).afflict("poisoned", 100)


def test_a_poisoned_game_saves_resumes_and_replays():
    game = Game(plants=[("nightshade", 2, 0)], zombies=[("buckethead", 2, 600)])
    assert "poisoned" in game.until("hit").subject.statuses
    game.assert_repeatable()
