"""The interface of the special modes."""

from pvz.core import RenderQueue
from pvz.game import LevelWidget, Match, World, cell_left
from pvz.plugins.ui import theme

SWING_SECONDS = 0.22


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


class Mallet(LevelWidget):
    id = "mallet"
    order = 70

    @classmethod
    def wanted(cls, world: World) -> bool:
        return "mallet" in world.parts or "vases" in world.parts

    def __init__(self, match: Match) -> None:
        super().__init__(match)
        self._swung = -9.0
        self._aim = match.aim
        self.paint(theme.piece, self.kit, "mallet", (0, -50))

    def update(self) -> None:
        match, now = self.match, self.app.now
        for event in match.events:
            if event.name == "swing":
                self._swung, self._aim = now, (event.data["x"], event.data["y"])
        x, y = self._aim if match.watching else match.aim
        on_lawn = self.world.stage.cell_at(x, y) is not None
        self.visible = on_lawn and not (match.held or match.digging or self.world.outcome)
        # It lands at once, since the blow has, and then comes back up.
        self.rotation = -80 + 70 * min((now - self._swung) / SWING_SECONDS, 1) ** 2
        self.position = (x + 80, y - 15)
