"""The health of the one great zombie of a showdown."""

from pvz.core import Node, RenderQueue
from pvz.game import LevelWidget, Match, World
from pvz.game.ui import theme

LENGTH = 300
EXPOSED = "Hit him now!"


class HealthBar(LevelWidget):
    id = "health_bar"
    order = 30

    @classmethod
    def wanted(cls, world: World) -> bool:
        return "showdown" in world.parts

    def __init__(self, match: Match) -> None:
        super().__init__(match)
        self.position = (400, 580)
        self._trail = 1 - self.world.progress.fraction  # it lags, to show what a blow took
        self._bar = self.add(Node())
        self.paint(self._paint_frame)
        self.kit.prepare_text(EXPOSED, size=theme.SMALL, outline=theme.INK)
        self.app.audio.music("boss")

    def update(self) -> None:
        left = 1 - self.world.progress.fraction
        self._trail = theme.approach(self._trail, left, self.app.elapsed, 2)
        exposed = any("wide" in each.kind.traits and each.stance != "away" for each in self.world.zombies)
        self._bar.paint(self._paint_bar, round(left * LENGTH), round(self._trail * LENGTH), exposed)

    def _paint_frame(self, queue: RenderQueue) -> None:
        theme.strip(queue, self.kit, "groove", LENGTH + 20)
        title = theme.shortened(self.kit, self.world.progress.title, theme.SMALL, 120)
        theme.lettering(queue, self.kit, title, (-LENGTH / 2 - 16, 0), theme.SMALL, side=1)

    def _paint_bar(self, queue: RenderQueue, left: int, trail: int, exposed: bool) -> None:
        for length, color in ((trail, theme.CREAM), (left, theme.RED if exposed else theme.DUSK)):
            theme.piece(queue, self.kit, "gauge", (-LENGTH / 2, 0), scale=(length / 50, 1), color=color)
        if exposed:
            theme.lettering(queue, self.kit, EXPOSED, (0, -20), theme.SMALL, theme.GOLD)
