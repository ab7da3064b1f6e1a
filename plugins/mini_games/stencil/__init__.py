"""A picture on the lawn, which is to be filled in with plants while the waves keep coming."""

from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, Field

from pvz.core import RenderQueue
from pvz.game import (
    CELL_WIDTH,
    COLUMNS,
    App,
    Input,
    LevelWidget,
    Outcome,
    Part,
    PlantId,
    PlantKind,
    Producer,
    Sow,
    World,
    cell_left,
    phrase,
)

MARKS = Path(__file__).parent / "art" / "marks.svg"
Line = Annotated[str, Field(pattern=f"^[.#]{{0,{COLUMNS}}}$")]


def _marked(picture: tuple[str, ...]) -> list[tuple[int, int]]:
    return [
        (row, column) for row, line in enumerate(picture) for column, sign in enumerate(line) if sign == "#"
    ]


def _not_blank(picture: tuple[str, ...]) -> tuple[str, ...]:
    if not _marked(picture):
        raise ValueError('should mark at least one cell with #, as in ["..##."]')
    return picture


Picture = Annotated[tuple[Line, ...], Field(max_length=20), AfterValidator(_not_blank)]


class Stencil(Part):
    """The level is won when every marked cell holds the plant. Those cells take only it, or a shell."""

    id = "stencil"
    settings = ("picture", "plant")
    judges = True

    picture: Picture  # a line for each row, in which # marks a cell
    plant: PlantId = "starfruit"

    def cells(self, world: World) -> list[tuple[int, int]]:
        return [cell for cell in _marked(self.picture) if cell[0] in world.level.rows]

    def missing(self, world: World) -> list[tuple[int, int]]:
        filled = {(plant.row, plant.column) for plant in world.plants if plant.kind.id == self.plant}
        return [cell for cell in self.cells(world) if cell not in filled]

    def start(self, world: World) -> None:
        world.progress.total = len(self.cells(world))

    def tick(self, world: World) -> None:
        world.progress.done = world.progress.total - len(self.missing(world))
        if self.verdict(world):
            for zombie in world.attackers():
                zombie.kill(world)

    def verdict(self, world: World) -> Outcome | None:
        return "won" if 0 < world.progress.done == world.progress.total else None

    def refusal(self, world: World, kind: PlantKind, row: int, column: int) -> str | None:
        if kind.id == self.plant or kind.slot != "main" or (row, column) not in self.cells(world):
            return None
        return phrase("This cell is part of the picture")

    def advice(self, world: World) -> Input | None:
        """From the house outwards, once there is sun to spare."""
        card = next((card for card in world.cards if card.kind.id == self.plant), None)
        if (
            not card
            or card.refusal(world)
            or sum(isinstance(each.kind, Producer) for each in world.plants) < 8
        ):
            return None
        cells = sorted(self.missing(world), key=lambda cell: cell[1])
        return next((move for cell in cells if not world.refusal(move := Sow(card.id, *cell))), None)


class Marks(LevelWidget):
    """A patch of night sky on each cell of the picture, with the outline of a star until it is filled."""

    id = "stencil"
    order = 4
    behind = True

    @classmethod
    def wanted(cls, world: World) -> bool:
        return Stencil.id in world.parts

    def update(self) -> None:
        part = self.world.parts[Stencil.id]
        assert isinstance(part, Stencil)
        self.paint(self._paint, part.cells(self.world), part.missing(self.world))

    def _paint(
        self, queue: RenderQueue, cells: list[tuple[int, int]], missing: list[tuple[int, int]]
    ) -> None:
        stage = self.world.stage
        for row, column in cells:
            at = cell_left(column) + CELL_WIDTH / 2, stage.cell_top(row, column) + stage.row_height / 2
            is_missing = (row, column) in missing
            self.kit.picture(
                queue, MARKS, "night" if is_missing else "lit", at, scale=(1, stage.row_height / 100)
            )
            if is_missing:
                self.kit.picture(queue, MARKS, "outline", at)


def _paint_picture(queue: RenderQueue, app: App) -> None:
    for row, column in _marked(app.content.level("mini-7").parts[Stencil.id]["picture"]):
        app.kit.picture(queue, MARKS, "lit", (13 * column - 78, 16 * row - 32), scale=0.17)
    app.kit.figure(queue, app.content.plants["starfruit"].art, (30, 40), scale=0.6)


CONTENT = (Stencil,)
UI = (Marks,)
PICTURES = {"mini-7": _paint_picture}
