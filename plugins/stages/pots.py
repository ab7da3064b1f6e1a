from typing import Annotated

from pydantic import Field

from pvz.game import COLUMNS, Part, PlantId, PlantKind, Whole, World


class Pots(Part):
    """Puts a base in each free cell of the first columns."""

    id = "pots"
    settings = ("columns", "kind")
    order = 5

    columns: Annotated[Whole, Field(ge=0, le=COLUMNS)] = 3
    kind: PlantId = "flower_pot"

    def start(self, world: World) -> None:
        kind = world.content.kind(PlantKind, self.kind)
        for column in range(self.columns):
            for row in world.level.rows:
                if not kind.refusal(world, row, column):
                    world.plant(kind.id, row, column)
