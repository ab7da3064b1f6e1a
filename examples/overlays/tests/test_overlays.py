from pvz.game import Content
from pvz.game.testing import Game, assert_same_picture


def picture(content, damage):
    game = Game(zombies=[("basic", 2, 400)], content=content)
    game.world.zombies[0].body -= damage
    return game.picture()


def test_a_hurt_zombie_gets_a_bar_and_the_corner_a_stopwatch():
    plain, overlaid = picture(Content(disabled=["overlays"]), 50), picture(Content(), 50)
    assert tuple(overlaid[373, 496]) == (42, 26, 54, 255) != tuple(plain[373, 496])
    assert (overlaid[575:, :50] != plain[575:, :50]).any()
    assert_same_picture(picture(Content(), 0)[:570], plain[:570], share=1)
