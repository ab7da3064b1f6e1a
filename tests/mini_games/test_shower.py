from pvz.game import Sow, cell_left
from pvz.game.testing import Game, Player
from pvz.plugins.mini_games.shower.rules import Catch, shower_of


def test_only_plants_that_are_of_use_fall():
    world = Game(stage="fog", shower=True).world
    kinds = set(shower_of(world).brings(world))
    assert kinds >= {"lily_pad", "peashooter", "sea_shroom", "cherry_bomb", "plantern"}
    useless = (
        "sunflower sun_shroom marigold coffee_bean umbrella_leaf imitater cattail flower_pot grave_buster"
    )
    assert kinds.isdisjoint(useless.split())
    world = Game(shower=True).world
    assert {"lily_pad", "tangle_kelp", "fume_shroom"}.isdisjoint(shower_of(world).brings(world))


def test_a_card_spoils_unless_it_is_the_one_in_hand():
    game = Game(shower=True).run(700)
    first, second = game.world.cards[:2]
    game.world.act(Catch(first.id))
    game.assert_repeatable(1300)
    assert first in game.world.cards and second not in game.world.cards
    assert game.world.act(Catch(second.id)) == "That card is gone"
    game.world.act(Catch(game.world.cards[-1].id))
    assert first not in game.run(901).world.cards


def test_a_card_is_free_and_used_once():
    game = Game(shower=True, sun=0).run(1)
    (card,) = game.world.cards
    assert game.world.act(Sow(card.id, 2, 2)) is None
    assert game.run(1).world.cards == [] and shower_of(game.world).drops == {}


def test_every_device_picks_a_card_up_and_plants_it():
    with Player() as player:
        player.play("mini-4")
        world, shower = player.world, shower_of(player.world)

        def landed():
            world.cards.clear()
            shower.countdown = 1
            player.wait(0.05)
            shower.countdown, (card,) = 9999, world.cards
            card.kind, drop = world.content.plants["wall_nut"], shower.drops[card.id]
            drop.row, drop.column, drop.age = 4, 3, 300
            player.wait(0.05)
            return cell_left(3) + 40, world.stage.cell_top(4, 3) + 40

        player.click(*landed())
        player.click(80, 120)
        player.swipe(landed(), (160, 120))
        player.tap(*landed())
        player.tap(240, 120)
        landed()
        player.steer_to(4, 3)
        player.press("enter")
        player.steer_to(0, 3)
        player.press("enter")
        landed()
        player.perform("next_card", gamepad=True)
        player.steer_to(0, 4, gamepad=True)
        player.pad("south")
        assert [(plant.row, plant.column) for plant in world.plants] == [(0, column) for column in range(5)]
