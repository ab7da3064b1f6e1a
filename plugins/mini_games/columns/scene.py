"""The busiest scene of any mode, for `pvz bench`."""

from dataclasses import replace
from itertools import cycle

from pvz.core import Renderer
from pvz.game import Catalogue, Painter, Scene, World, watch_world

RANKS = ("melon_pult",) * 6 + ("chomper",) * 2
CROWD = 50


def _start(renderer: Renderer, content: Catalogue) -> Painter:
    level = content.level("mini-12")
    parts = {name: settings for name, settings in level.parts.items() if name not in ("lineup", "loot")}
    world = World.start(content, replace(level, parts=parts, intro=""), seed=1)
    kinds = cycle(level.zombies)

    def step() -> None:
        """The real rules, with every loss made good, so that the scene is as full at any time."""
        world.step()
        for column, name in enumerate(RANKS) if len(world.plants) < 3 * len(RANKS) * len(level.rows) else ():
            for row in level.rows:
                for each in ("flower_pot", name, "pumpkin"):
                    if not content.plants[each].refusal(world, row, column):
                        world.plant(each, row, column)
        while len(world.zombies) < CROWD:
            row = min(level.rows, key=lambda row: len(world.lanes[row]))
            world.spawn(next(kinds), row, world.rng.between(660, 740))

    for _ in range(500):  # until there are melons in the air
        world.take_events()
        step()
    return watch_world(renderer, world, step)


SCENE = Scene("columns", "The busiest mini-game running: 120 plants against 50 zombies", _start)
