"""Small boards for testing the rules."""

from functools import cache
from itertools import pairwise

from pvz.game import Content, World
from pvz.game.rules.level_file import parse_level


@cache
def installed():
    return Content()


class Game:
    """A world with its events so far. Plants are (kind, row, column); zombies (kind, row, x[, tick])."""

    def __init__(self, plants=(), zombies=(), *, allowed=(), seed=0, cards=None, content=None, **keys):
        content = content or installed()
        table = {
            "stage": "day",
            "sky_sun": False,
            "mowers": False,
            "zombies": list(allowed),
            "plant": [dict(zip(("kind", "row", "column"), each, strict=True)) for each in plants],
            "zombie": [dict(zip(("kind", "row", "x", "tick"), each, strict=False)) for each in zombies],
            **keys,
        }
        self.world = World.start(content, parse_level(table, content), seed, cards)
        self.log = self.world.take_events()

    def run(self, ticks):
        """Advance by so many ticks, or to the end."""
        for _ in range(ticks):
            if self.world.outcome:
                break
            self.world.step()
        self.log += self.world.take_events()
        return self

    def until(self, name, limit=40_000):
        """Advance to the next event or cue of this name, and return it."""
        while not self.world.outcome and self.world.tick < limit:
            seen = len(self.log)
            self.run(1)
            for event in self.log[seen:]:
                if event.name == name:
                    return event
        raise AssertionError(f"no {name!r} by tick {self.world.tick}")

    def events(self, name, kind=None):
        return [e for e in self.log if e.name == name and (kind is None or e.subject.kind.id == kind)]

    def ticks(self, name, kind=None):
        return [event.tick for event in self.events(name, kind)]

    def pin(self, kind, row, x):
        """A zombie that stands still."""
        zombie = self.world.spawn(kind, row, x)
        zombie.speed = 0
        return zombie


def gaps(ticks):
    return [later - earlier for earlier, later in pairwise(ticks)]


def speed_of(game, zombie, ticks=200):
    """Pixels a tick, to the left."""
    before = zombie.position(game.world.stage)[0]
    game.run(ticks)
    return round((before - zombie.position(game.world.stage)[0]) / ticks, 4)
