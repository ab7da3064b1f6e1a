"""One card plants a whole column."""

from pvz.core import RenderQueue
from pvz.game import (
    CELL_WIDTH,
    App,
    Bomb,
    Event,
    Input,
    LevelWidget,
    Lobber,
    Part,
    Plant,
    PlantKind,
    Sow,
    World,
    cell_left,
    column_at,
)
from pvz.plugins.mini_games.columns.scene import SCENE

GHOST = (1, 1, 1, 0.45)


def _takers(world: World, kind: PlantKind, column: int) -> list[int]:
    """The rows in which a plant fits in a column."""
    return [row for row in world.level.rows if not kind.refusal(world, row, column)]


class Columns(Part):
    id = "columns"
    listens = ("planted",)

    listening: bool = False  # not to the level's own plants, nor to its own copies

    def start(self, world: World) -> None:
        self.listening = True

    def hear(self, world: World, event: Event) -> None:
        if self.listening and isinstance(plant := event.subject, Plant) and not plant.becomes:
            self.listening = False
            for row in _takers(world, plant.kind, plant.column):
                world.plant(plant.kind.id, row, plant.column)
            self.listening = True

    def advice(self, world: World) -> Input | None:
        """Each card where it goes furthest: lobbers at the back, and the rest just ahead of the crowd."""
        near = sorted(zombie.x for zombie in world.attackers() if zombie.has_head and zombie.x < 720)
        front = min(column_at(near[0] + 20), 7) if near else 7
        for card in world.seeds():
            kind = card.kind
            if isinstance(kind, Bomb):
                columns = range(front + 1 if len(near) >= 20 or front <= 2 else 0)
            elif isinstance(kind, Lobber):
                columns = range(front + 1)
            else:
                columns = range(front, -1, -1)
            fits = {column: rows for column in columns if (rows := _takers(world, kind, column))}
            if fits:
                column = max(fits, key=lambda column: len(fits[column]))
                return Sow(card.id, fits[column][0], column)
        return None


class Preview(LevelWidget):
    """Shows the other plants that the card in hand would bring."""

    id = "column_preview"
    order = 6

    @classmethod
    def wanted(cls, world: World) -> bool:
        return Columns.id in world.parts

    def update(self) -> None:
        card, cell = self.match.held, self.world.stage.cell_at(*self.match.aim)
        if card and card in self.world.seeds() and cell and not self.world.refusal(Sow(card.id, *cell)):
            rows = [row for row in _takers(self.world, card.kind, cell[1]) if row != cell[0]]
            self.paint(self._paint, card.kind, rows, cell[1])
            self.visible = True
        else:
            self.visible = False

    def _paint(self, queue: RenderQueue, kind: PlantKind, rows: list[int], column: int) -> None:
        x = cell_left(column) + CELL_WIDTH // 2
        for row in rows:
            lift = sum(plant.kind.lift for plant in self.world.plants_at(row, column))
            self.kit.figure(queue, kind.art, (x, self.world.stage.ground(row, x) - lift), color=GHOST)


def _paint_picture(queue: RenderQueue, app: App) -> None:
    for x, name in ((-26, "melon_pult"), (24, "squash")):
        for y in (-12, 14, 40):
            app.kit.figure(queue, app.content.plants[name].art, (x, y), scale=0.4)


CONTENT = (Columns, SCENE)
UI = (Preview,)
PICTURES = {"mini-12": _paint_picture}
