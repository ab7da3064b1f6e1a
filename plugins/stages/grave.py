from typing import Annotated

from pydantic import Field

from pvz.game import COLUMNS, ObstacleKind, Part, Ticks, Whole, World, ZombieId, art_file

GRAVE = ObstacleKind(id="grave", name="Grave", art=art_file(__file__), styles=3)


class Graves(Part):
    """Scatters graves over the free cells, more densely to the right."""

    id = "graves"
    settings = ("count",)
    order = 5

    count: Annotated[Whole, Field(ge=0, le=54)] = 4

    def start(self, world: World) -> None:
        first = max(COLUMNS - 1 - (self.count + 2) // 3, 0)
        free = {cell: cell[1] - first + 1 for cell in world.free_cells("soil") if cell[1] >= first}
        for _ in range(min(self.count, len(free))):
            cell = world.rng.weighted(free)
            del free[cell]
            world.place(GRAVE.id, *cell)


class Ambush(Part):
    """Soon after the last wave, a zombie rises from each grave that is left."""

    id = "ambush"
    settings = ("zombies", "delay")
    order = 39  # before the waves, so that its count begins on the tick after the last

    zombies: tuple[ZombieId, ...] = ("basic", "conehead")  # the first, and any that the level allows
    delay: Ticks = 200

    waited: int = 0
    sprung: bool = False

    def has_zombies_to_send(self, world: World) -> bool:
        return (
            bool(world.progress.waves) and not self.sprung and any(o.kind is GRAVE for o in world.obstacles)
        )

    def tick(self, world: World) -> None:
        if self.sprung or not 0 < world.progress.waves == world.progress.wave:
            return
        self.waited += 1
        if self.waited >= self.delay:
            self.sprung = True
            kinds = [name for name in self.zombies if name == self.zombies[0] or name in world.level.zombies]
            kinds = [name for name in kinds if name in world.content.zombies]
            for grave in world.obstacles:
                if grave.kind is GRAVE and kinds:
                    world.raise_from(grave, world.rng.weighted(dict.fromkeys(kinds, 1)))
