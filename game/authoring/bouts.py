"""Short fights in which a kind meets every kind of the other side, on every sort of ground."""

from collections.abc import Iterator, Sequence
from itertools import product

from pvz.core.plugins import Key
from pvz.game.authoring.trials import user_of
from pvz.game.rules.catalogue import Catalogue
from pvz.game.rules.level_file import parse_level
from pvz.game.rules.plant import PlantKind
from pvz.game.rules.stage import COLUMNS, Stage, cell_left
from pvz.game.rules.world import World
from pvz.game.rules.zombie_kind import ZombieKind

TICKS = 600
COLUMN = 4

# A stage, and the two that meet in each of its rows.
Bout = tuple[Stage, Sequence[tuple[PlantKind, ZombieKind]]]


def bouts_of(content: Catalogue, key: Key) -> Iterator[Bout]:
    """Those of a plant or a zombie, or of whatever throws a projectile."""
    sort, name = (user_of(content, key) if key[0] == "projectile" else None) or key
    if sort not in ("plant", "zombie"):
        return
    kind = content.find(sort, name)
    pairs = [
        *product(
            [kind] if sort == "plant" else content.plants.values(),
            [kind] if sort == "zombie" else content.zombies.values(),
        )
    ]
    # Of stages with the same ground, the one at night, when nothing sleeps.
    stages = {each.terrain: each for each in sorted(content.stages.values(), key=lambda each: each.night)}
    suitable = [stage for stage in stages.values() if {*stage.terrain} & {*kind.terrain}] or [
        *stages.values()
    ]
    for number, stage in enumerate(suitable):
        for first in range(0, len(pairs), stage.rows)[: 1 if number else None]:
            yield stage, pairs[first : first + stage.rows]


def start(content: Catalogue, bout: Bout) -> World:
    """In each row, one zombie is about to bite, and one, badly hurt, is a little way off."""
    stage, pairs = bout
    world = World.start(content, parse_level({"stage": stage.id}, content), 0, [])
    for row, (plant, zombie) in enumerate(pairs):
        column = min(COLUMN, COLUMNS - plant.width)
        if plant.stands_on:
            world.place(plant.stands_on, row, column)
        world.plant(plant.id, row, column)
        world.spawn(zombie.id, row, cell_left(column) + 30)
        hurt = world.spawn(zombie.id, row, cell_left(column) + 150)
        hurt.wound(world, hurt.shield + hurt.helmet + hurt.body * 3 // 5)
    return world
