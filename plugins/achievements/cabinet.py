"""The screen of achievements, and of trophies."""

import math
from collections.abc import Sequence
from functools import partial
from typing import Any

from pvz.core import Loading, RenderQueue
from pvz.game import Achievement, App, Widget, paint_stage, phrase
from pvz.game.ui import Button, Control, Grid, Page, theme
from pvz.plugins.achievements.medals import ART, paint_medal
from pvz.plugins.achievements.roster import GOLD_CUP
from pvz.plugins.achievements.standing import is_earned, listed, trophies

CARD_HEIGHT = 96
STAGE = "night"


def _share(come: int, goal: int) -> str:
    return phrase("{won}/{count}", won=min(come, goal), count=goal)


class Card(Control):
    """An achievement: its medal or a padlock, its words, and how near it is."""

    swell = 0

    def __init__(self, app: App, achievement: Achievement, width: float) -> None:
        super().__init__(app, (0, 0), partial(achievement.action or bool, app))
        self.label, self._achievement, self._width = achievement.name, achievement, width
        self.area = (-width / 2, -CARD_HEIGHT / 2, width / 2, CARD_HEIGHT / 2)
        self.tooltip = phrase("{name}\n{about}", name=achievement.name, about=achievement.about)
        progress = achievement.progress
        self._progress = progress(app, app.profile) if progress and app.profile else (0, 1)

    def update(self) -> None:
        super().update()
        self.paint(self._paint, is_earned(self.app, self._achievement))

    def _paint(self, queue: RenderQueue, earned: bool) -> None:
        kit, achievement, width = self.kit, self._achievement, self._width
        x, left, room = 42 - width / 2, 82 - width / 2, width - 94
        theme.paper(queue, kit, width, CARD_HEIGHT, color=(1, 1, 1, 1) if earned else (0.86, 0.84, 0.92, 1))
        theme.label(queue, kit, self.label, (left, -30), room, 20, theme.GREEN if earned else theme.BROWN, 0)
        theme.paragraph(queue, kit, achievement.about, (left, 10), (room, 3 * theme.LINE + 2), side=0)
        if earned:
            paint_medal(queue, self.app, achievement, (x, -7))
            return
        kit.picture(queue, ART, "blank", (x, -10))
        theme.piece(queue, kit, "lock", (x, -10), scale=0.8)
        if self._progress[1] > 1:
            theme.label(queue, kit, _share(*self._progress), (x, 30), 72, theme.SMALL, theme.BROWN)


class Shelf(Widget):
    """A row of cups, silver or gold, with the shadow of each that is still to be won."""

    def __init__(self, app: App, heading: str, cups: Sequence[bool], width: float, gold: bool) -> None:
        super().__init__(app)
        self.paint(self._paint, heading, tuple(cups), width, gold)

    def _paint(self, queue: RenderQueue, name: str, cups: Sequence[bool], width: float, gold: bool) -> None:
        kit, step, edge = self.kit, min((width - 30) / len(cups), 60), width / 2 - 18
        size = 0.5 if self.app.layout.compact else 0.9 if gold else min(max(step / 66, 0.5), 0.72)
        theme.strip(queue, kit, "plank", width, (0, 24))
        for place, won in enumerate(cups):
            at = round((place + 0.5 - len(cups) / 2) * step), round(5 - 34 * size)
            if won and gold:
                theme.piece(queue, kit, "rays", at, scale=size * 0.7, color=theme.GOLD)
            shade = (1, 1, 1, 1) if won else (*theme.SILHOUETTE[:3], 0.7)
            theme.piece(queue, kit, "trophy", at, scale=size, color=shade, grey=float(not gold))
        theme.label(queue, kit, name, (-edge, 22), width - 130, 20, theme.CREAM, 0, outlined=True)
        theme.lettering(queue, kit, _share(sum(cups), len(cups)), (edge, 22), 20, theme.GOLD, 1)


class Cabinet(Page):
    id = "achievements"
    still = True

    @classmethod
    def art_ahead(cls, app: App, arguments: dict[str, Any]) -> Loading:
        kit, stage = app.kit, app.content.stages.get(STAGE)
        medals = (
            kit.rehearse(paint_medal, app, each, (0, 0)) for each in listed(app) if is_earned(app, each)
        )
        scenery = kit.scenery(stage.art).loading(kit.view) if stage else Loading()
        return Loading(theme.loading(kit), scenery, Loading(*medals))

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._of_trophies = False
        self.scenery.paint(self._paint_scenery)
        app.audio.music("title")

    def _paint_scenery(self, queue: RenderQueue) -> None:
        if stage := self.app.content.stages.get(STAGE):
            paint_stage(queue, self.kit, stage)
        theme.veil(queue, self.kit, (0.3, 0.2, 0.5, 0.6))

    def build(self, width: float, height: float) -> None:
        app, top = self.app, round(28 - height / 2)
        self.header()
        for x, label, of_trophies in (
            (-106, phrase("Achievements"), False),
            (66, phrase("Trophies"), True),
        ):
            turn, chosen = partial(self._turn, of_trophies), of_trophies == self._of_trophies
            tab = self.sheet.attach(Button(app, label, (x, top), turn, 168, main=chosen))
            self.focus = tab if chosen else self.focus
        items: Sequence[Widget]
        if self._of_trophies:
            items, columns, step = self._shelves(min(width - 30, 900)), 1, (0, 75 if height < 590 else 104)
        else:
            columns = min(int(width // 330), 3)
            across = int(min(width / columns - 8, 400) // 2 * 2)
            items, step = [Card(app, each, across) for each in listed(app)], (across + 4, CARD_HEIGHT + 4)
        rows = max(min(int((height - self.HEADER) // step[1]), math.ceil(len(items) / columns)), 1)
        x, y = (
            round((1 - columns) * step[0] / 2),
            round((self.HEADER + (1 - rows) * step[1]) / 2) - 8 * self._of_trophies,
        )
        pager = round(width / 2 - 86 - x), top - y
        self.sheet.attach(Grid(app, (x, y), items, (columns, rows), step, pager, slots=False))

    def _shelves(self, width: float) -> list[Shelf]:
        app = self.app
        shelves = [
            Shelf(app, mode.name, cups, width, False) for mode, cups in trophies(app, app.profile).items()
        ]
        if GOLD_CUP in listed(app):
            shelves.append(Shelf(app, GOLD_CUP.name, [is_earned(app, GOLD_CUP)], width, True))
        return shelves

    def _turn(self, of_trophies: bool) -> None:
        self._of_trophies, self.focus = of_trophies, None
        self.arrange(self.app.layout)
