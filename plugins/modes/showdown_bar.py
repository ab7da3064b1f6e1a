"""The health of the one great zombie of a showdown."""

from pvz.core import Node, RenderQueue
from pvz.game import LevelWidget, Match, World, phrase
from pvz.game.ui import theme

LENGTH, NAME_WIDTH = 210, 130
EXPOSED = phrase("Hit him now!")


class HealthBar(LevelWidget):
    id = "health_bar"
    order = 30
    dock, size = "status", (LENGTH + 20 + NAME_WIDTH, 22)

    @classmethod
    def wanted(cls, world: World) -> bool:
        return "showdown" in world.parts

    def __init__(self, match: Match) -> None:
        super().__init__(match)
        self.position = (NAME_WIDTH / 2, 0)
        self._trail = 1 - self.world.progress.fraction  # it lags, to show what a blow took
        self._bar = self.add(Node())
        self.kit.prepare_text(EXPOSED, size=theme.SMALL, outline=theme.INK)
        self.app.audio.music("boss")

    def update(self) -> None:
        left = 1 - self.world.progress.fraction
        self._trail = theme.approach(self._trail, left, self.app.elapsed, 2)
        exposed = any("wide" in each.kind.traits and each.stance != "away" for each in self.world.zombies)
        self.paint(self._paint_frame, exposed)
        self._bar.paint(self._paint_bar, round(left * LENGTH), round(self._trail * LENGTH), exposed)

    def _paint_frame(self, queue: RenderQueue, exposed: bool) -> None:
        theme.strip(queue, self.kit, "groove", LENGTH + 20)
        words, color = (EXPOSED, theme.GOLD) if exposed else (self.world.progress.title, theme.CREAM)
        words = theme.shortened(self.kit, words, theme.SMALL, NAME_WIDTH - 8)
        theme.lettering(queue, self.kit, words, (-LENGTH / 2 - 14, 0), theme.SMALL, color, side=1)

    def _paint_bar(self, queue: RenderQueue, left: int, trail: int, exposed: bool) -> None:
        for length, color in ((trail, theme.CREAM), (left, theme.RED if exposed else theme.DUSK)):
            theme.piece(queue, self.kit, "gauge", (-LENGTH / 2, 0), scale=(length / 50, 1), color=color)
