from typing import Annotated

from pydantic import Field

from pvz.game import COLUMNS, ObstacleKind, Part, Whole, World, art_file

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
