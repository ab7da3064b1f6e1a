from pvz.game import Sow, mode_of
from pvz.game.testing import Game, Player
from pvz.plugins.mini_games.tank.keeping import Feed


def tank(**keys):
    return Game(stage="tank", **{"aquarium": 1} | keys)


def test_an_unfed_swimmer_shows_his_hunger_and_then_starves():
    game = tank().run(1100)
    (swimmer,) = game.world.zombies
    assert "hungry" in swimmer.flags and "starving" not in swimmer.flags
    assert game.until("died").tick == 2500
    game.until("lost")


def test_a_hungry_swimmer_reaches_a_biscuit_in_any_corner():
    for x, y in ((0, 0), (800, 0), (0, 400), (800, 400), (400, 300)):
        game = tank().run(1000)
        assert game.world.act(Feed(x, y)) is None
        game.until("fed", limit=2400)
        assert game.world.zombies[0].body > 200 and not game.world.projectiles
    game.assert_repeatable(300)


def test_a_full_swimmer_lets_it_sink():
    game = tank()
    game.world.act(Feed(400, 400))
    assert game.until("effect").data["effect"] == "crumbs"
    assert not game.events("fed")


def test_biscuits_cost_sun_and_come_three_at_a_time():
    world = tank().world
    assert [world.act(Feed(400, 200)) is None for _ in range(4)] == [True, True, True, False]
    assert world.sun == 35
    assert tank(sun=4).world.act(Feed(400, 200)) == "Not enough sun"
    assert Game().world.act(Feed(400, 200))


def test_swimmers_give_sun_which_buys_more_and_the_cup():
    game = tank(sun=1100)
    world, (another, cup) = game.world, game.world.cards
    assert game.until("sun").data["value"] == 25
    world.act(Sow(another.id, 4, 8))
    assert len(world.zombies) == 2
    game.assert_repeatable(200)
    world.act(Sow(cup.id, 0, 0))
    game.assert_repeatable(1)
    assert (world.outcome, world.sun) == ("won", 0)


def test_every_device_drops_a_biscuit_and_a_loss_is_explained():
    with Player() as player:
        player.play("mini-8")
        player.click(300, 200)
        player.tap(500, 200)
        player.steer_to(1, 4, gamepad=True)
        player.pad("south")
        assert [shot.x for shot in player.world.projectiles] == [300, 500, 400]
        player.world.finish("lost")
        mode = mode_of(player.app.content, player.world.level)
        assert mode.summary(player.app, player.world)[0] == "The tank is empty"
