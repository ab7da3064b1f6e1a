from pathlib import Path
from typing import Annotated

from pydantic import Field

from pvz.game import COLUMNS, Obstacle, Part, Projectile, ProjectileKind, Ticks, Whole, World, ZombieId
from pvz.plugins.stages.grave import GRAVE

# The first column of each terrain that zombies come out of, or down on.
FIRST_COLUMNS = {"water": 5, "roof": 4}


class Courier(ProjectileKind):
    """Comes down above its target, and goes back up alone. It is only for show."""

    above: int = 105
    speed: float = 8
    shadow: bool = False

    def start(self, world: World, shot: Projectile) -> None:
        shot.play("drop")
        world.cue("bungee", shot)
        self.tick(world, shot)

    def tick(self, world: World, shot: Projectile) -> None:
        load = world.zombie(shot.target)
        if load and load.dropping:
            shot.y = load.y - self.above
            return
        if shot.action != "lift":
            shot.play("lift")
        shot.y -= int(self.speed)
        if shot.y < -800:
            world.remove(shot)


COURIER = Courier(
    id="courier", name="Courier", art=Path(__file__).parents[1] / "zombies" / "art" / "bungee.toml"
)


class Ambush(Part):
    """Soon after the last wave, a zombie rises from each grave, and a few come from water or sky."""

    id = "ambush"
    settings = ("zombies", "delay", "count", "heavy")
    order = 39  # before the waves, so that its count begins on the tick after the last

    zombies: tuple[ZombieId, ...] = ("basic", "conehead")  # the first, and any that the level allows
    delay: Ticks = 200
    count: Annotated[Whole, Field(ge=0, le=50)] = 3  # from water or sky
    heavy: tuple[ZombieId, ...] = ("buckethead",)  # more kinds, that do not fit in a grave

    waited: int = 0
    sprung: bool = False

    def brings(self, world: World) -> tuple[str, ...]:
        return (COURIER.id,) if "roof" in world.terrain else ()

    def has_zombies_to_send(self, world: World) -> bool:
        if not world.progress.waves or self.sprung:
            return False
        return bool(_graves(world) or (self.count and _open_cells(world)))

    def tick(self, world: World) -> None:
        if not 0 < world.progress.waves == world.progress.wave:
            self.waited, self.sprung = 0, False
        elif not self.sprung:
            self.waited += 1
            if self.waited >= self.delay:
                self.sprung = True
                self._spring(world)

    def _allowed(self, world: World, names: tuple[str, ...]) -> list[str]:
        allowed = (*self.zombies[:1], *world.level.zombies, *world.progress.coming)
        return [name for name in names if name in allowed and name in world.content.zombies]

    def _spring(self, world: World) -> None:
        if kinds := self._allowed(world, self.zombies):
            for grave in _graves(world):
                world.raise_in(world.rng.pick(kinds), grave.row, grave.column)
        cells, kinds = _open_cells(world), self._allowed(world, self.zombies + self.heavy)
        for _ in range(min(self.count, len(cells)) if kinds else 0):
            row, column = cell = world.rng.pick(cells)
            cells.remove(cell)
            if world.terrain[row] == "water":
                world.raise_in(world.rng.pick(kinds), row, column)
            else:
                world.lower_into(world.rng.pick(kinds), row, column, COURIER.id)


def _graves(world: World) -> list[Obstacle]:
    return [each for each in world.obstacles if each.kind.id == GRAVE.id]


def _open_cells(world: World) -> list[tuple[int, int]]:
    firsts = [FIRST_COLUMNS.get(terrain, COLUMNS) for terrain in world.terrain]
    return [(row, column) for row, first in enumerate(firsts) for column in range(first, COLUMNS)]
