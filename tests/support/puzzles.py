from pvz.game import Content, World
from pvz.game.testing import Game

CONTENT = Content()


def game_of(name, seed=0, content=CONTENT):
    """A `Game` of a registered level."""
    game = Game(content=content)
    game.world = World.start(content, content.level(name), seed)
    game.log = game.world.take_events()
    return game


def let_the_bot_play(game, until=lambda world: False, limit=60_000):
    world = game.world
    while not (world.over or until(world)) and world.tick < limit:
        world.content.bot().play(world)
        world.step()
    return game.run(0)
