"""The line that bowlers stay behind."""

from pvz.core import RenderQueue
from pvz.game import LevelWidget, Match, World, cell_left
from pvz.game.ui import theme


class FoulLine(LevelWidget):
    id = "foul_line"
    order = 5
    behind = True

    @classmethod
    def wanted(cls, world: World) -> bool:
        return "bowling" in world.parts

    def __init__(self, match: Match) -> None:
        super().__init__(match)
        self.paint(self._paint, vars(self.world.parts["bowling"])["columns"])

    def _paint(self, queue: RenderQueue, columns: int) -> None:
        stage = self.world.stage
        for y in range(stage.top, stage.top + stage.rows * stage.row_height - 25, 50):
            theme.piece(queue, self.kit, "chalk", (cell_left(columns), y))
