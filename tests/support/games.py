"""Small boards for testing the rules."""

from itertools import pairwise

from pvz.game.testing import Game
from pvz.game.testing import _installed as installed

__all__ = ["Game", "gaps", "installed", "speed_of"]


def gaps(ticks):
    return [later - earlier for earlier, later in pairwise(ticks)]


def speed_of(game, zombie, ticks=200):
    """Pixels a tick, to the left."""
    before = zombie.position(game.world.stage)[0]
    game.run(ticks)
    return round((before - zombie.position(game.world.stage)[0]) / ticks, 4)
