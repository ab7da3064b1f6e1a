from pvz.game import Sow
from pvz.game.testing import Game


def fused():
    game = Game(plants=[("wall_nut", 2, 4)], zombies=[("conehead", 2, 600)], cards=["peashooter"], sun=100)
    assert game.world.act(Sow(game.world.cards[0].id, 2, 4)) is None
    return game


def test_the_two_become_one_that_shoots():
    game = fused()
    assert [(plant.kind.id, plant.health) for plant in game.world.plants] == [("sentry_nut", 4000)]
    assert game.until("shot").subject.kind.id == "sentry_nut"


def test_a_fused_game_saves_resumes_and_replays():
    fused().run(100).assert_repeatable()
