"""The list of the cutscenes that a player has come to."""

from functools import partial
from typing import Any

from pvz.core import Loading, RenderQueue
from pvz.game import App, phrase
from pvz.game.ui import Control, Grid, Page, theme
from pvz.plugins.story import progress
from pvz.plugins.story.script import Cutscene
from pvz.plugins.story.theatre import paint_scenery, scenery_ahead, stage_of

HEIGHT, GAP = 62, 4


class Ticket(Control):
    swell = 0.03

    def __init__(self, app: App, cutscene: Cutscene, width: float) -> None:
        super().__init__(app, (0, 0), partial(app.show, "cutscene", cutscene=cutscene))
        self.label, self.area = cutscene.name, (-width / 2, -HEIGHT / 2, width / 2, HEIGHT / 2)
        self._cutscene, self._width = cutscene, width

    def update(self) -> None:
        if self.visible:  # the letters of other pages can wait
            super().update()
            self.paint(self._paint)

    def _paint(self, queue: RenderQueue) -> None:
        kit, cutscene, left, room = self.kit, self._cutscene, 16 - self._width / 2, self._width - 80
        theme.paper(queue, kit, self._width, HEIGHT - 1)
        theme.label(queue, kit, self.label, (left, -12 * bool(cutscene.level)), room, 20, theme.GREEN, 0)
        if cutscene.level:
            before = phrase("Before level {level}", level=cutscene.level)
            when = before if cutscene.before else phrase("After level {level}", level=cutscene.level)
            theme.label(queue, kit, when, (left, 13), room, theme.SMALL, theme.BROWN, 0)
        for piece in ("round", "next"):
            theme.piece(queue, kit, piece, (self._width / 2 - 34, 0))


class Album(Page):
    """It opens at the cutscene whose id is `at`."""

    id = "story"
    still = True

    @classmethod
    def art_ahead(cls, app: App, arguments: dict[str, Any]) -> Loading:
        return scenery_ahead(app, stage_of(app, None))

    def __init__(self, app: App, at: str = "") -> None:
        super().__init__(app)
        self._at = at
        self.scenery.paint(paint_scenery, app, stage_of(app, None))
        app.audio.music("title")

    def build(self, width: float, height: float) -> None:
        self.header(phrase("Story"))
        across, step = min(width / 2 - 14, 420) // 2 * 2, HEIGHT + GAP
        tickets = {each.id: Ticket(self.app, each, across) for each in progress.reached(self.app)}
        rows = int((height - self.HEADER - 52) // step)
        first = -(across + GAP) / 2, round(self.HEADER + 4 + step / 2 - height / 2)
        grid = Grid(self.app, first, list(tickets.values()), (2, rows), (across + GAP, step), slots=False)
        self.sheet.attach(grid)
        if ticket := tickets.get(self._at) or next(iter(tickets.values()), None):
            grid.show(ticket)
            self.focus = ticket
