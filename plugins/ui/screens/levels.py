"""The choice of level: a path of stepping stones across each stage."""

from functools import partial
from itertools import pairwise
from typing import Any

from pvz.core import KeyEvent, Loading, Node, RenderQueue
from pvz.game import App, Level, Mode, Point, Widget, mode_of, paint_stage, phrase, verbatim
from pvz.game.ui import Control, IconButton, Page, theme
from pvz.plugins.ui import campaign
from pvz.plugins.ui.level.outcome import GIFTS
from pvz.plugins.ui.screens.play import enter

STONES = (
    (-282, -54), (-141, -74), (0, -50), (141, -74), (282, -48),
    (282, 146), (141, 170), (0, 144), (-141, 170), (-282, 146),
)  # fmt: skip


def _mode_in(app: App, at: Level | None = None, mode: str | None = None) -> Mode | None:
    return app.content.find("mode", mode) if mode else mode_of(app.content, at) if at else None


def _chapter_ahead(app: App, levels: list[Level]) -> Loading:
    kit, plants = app.kit, app.content.plants
    prizes = [plants[level.reward] for level in levels if level.reward and level.reward in plants]
    rigs = kit.loading(art for plant in prizes for art in (plant.art, plant.art_behind))
    return Loading(kit.scenery(app.content.stages[levels[0].stage].art).loading(kit.view), rigs)


def _page_of(chapters: list[list[Level]], level: Level | None) -> int:
    return next((page for page, each in enumerate(chapters) if level in each), 0)


class Stone(Control):
    area = (-44, -30, 44, 32)
    swell = 0.1

    def __init__(self, app: App, level: Level, position: Point, room: float, unfinished: bool) -> None:
        super().__init__(app, position, partial(enter, app, level))
        self._level, self._open = level, campaign.is_open(app, level)
        if not self._open:
            self.tooltip = phrase("Win level {level} first", level=level.after)
        elif level.intro or unfinished:
            about = phrase("You left this one unfinished.") if unfinished else level.intro
            self.tooltip = phrase("{name}\n{about}", name=level.name, about=about)
        self.paint(self._paint, room, unfinished)

    def _paint(self, queue: RenderQueue, room: float, unfinished: bool) -> None:
        kit, level = self.kit, self._level
        theme.piece(queue, kit, "stone", color=(1, 1, 1, 1) if self._open else (0.62, 0.62, 0.74, 1))
        if self._open:
            theme.label(queue, kit, level.id, (0, -3), 72, 24)
            first, *rest = kit.text.wrap(level.name, theme.SMALL, room)
            second = theme.shortened(kit, verbatim(" ".join(rest)), theme.SMALL, room)
            for line, words in enumerate((first, second)):
                theme.lettering(queue, kit, words, (0, 40 + theme.LINE * line), theme.SMALL)
        else:
            theme.piece(queue, kit, "lock", (0, -5))
        if unfinished:
            theme.piece(queue, kit, "flag", (34, -10), scale=1.2)
        elif campaign.is_won(self.app, level):
            theme.piece(queue, kit, "star", (34, -18))

    def activate(self) -> None:
        if self._open:
            super().activate()
        else:
            self.app.audio.play("refused")
            self.app.notices[:] = [*(each for each in self.app.notices if each != self.tooltip), self.tooltip]


class Levels(Page):
    """With a `mode`, or `at` one of a mode's levels, it hands over to that mode's gallery."""

    id = "levels"

    @classmethod
    def art_ahead(cls, app: App, arguments: dict[str, Any]) -> Loading:
        chapters = campaign.chapters(app)
        if not chapters or _mode_in(app, **arguments):
            return Loading()
        page = _page_of(chapters, arguments.get("at") or campaign.next_level(app))
        return Loading(theme.loading(app.kit), _chapter_ahead(app, chapters[page]))

    def __init__(self, app: App, at: Level | None = None, mode: str | None = None) -> None:
        super().__init__(app)
        self._mode = _mode_in(app, at, mode)
        self._chapters = [] if self._mode else campaign.chapters(app)
        self._next = campaign.next_level(app)
        self._first = at or self._next  # has the focus
        self._page = self._wanted = _page_of(self._chapters, self._first)
        self._turning: Loading | None = None
        self._stones: list[Point] = []
        app.audio.music("title")

    def build(self, width: float, height: float) -> None:
        if self._mode:
            self.app.show("mode_levels", mode=self._mode, at=self._first)
        self._prizes, self._path = self.sheet.add(Node()), self.sheet.attach(Widget(self.app))
        self.header()
        y = round(28 - height / 2)
        self._heading = self.sheet.add(Node((0, y)))
        for icon, pages in (("previous", -1), ("next", 1)) if len(self._chapters) > 1 else ():
            self.sheet.attach(
                IconButton(self.app, icon, (170 * pages, y), partial(self._turn, pages))
            ).cue = "page"
        if self._chapters:
            self._lay_path(focus=True)

    def _turn(self, pages: int) -> None:
        """The page stays until the next one's art is ready."""
        self._wanted = (self._wanted + pages) % len(self._chapters)
        self._turning = _chapter_ahead(self.app, self._chapters[self._wanted])

    def _lay_path(self, focus: bool) -> None:
        levels, (width, height) = self._chapters[self._page], self.app.layout.size
        self._roomy, spread = height >= 560, min(width / 790, 1.15)
        rows = (-36, 110) if len(levels) > 5 else (40, 40)
        self._stones = [
            (round(x * spread), y + 120 * (len(levels) <= 5) if self._roomy else rows[y > 0])
            for x, y in STONES[: len(levels)]
        ]
        for stone in list(self._path.widgets):
            stone.detach()
        unfinished = campaign.unfinished(self.app)
        for level, at in zip(levels, self._stones, strict=True):
            stone = self._path.attach(Stone(self.app, level, at, 138 * spread, level.id in unfinished))
            if focus and level in (levels[0], self._first):
                self.focus = stone
        self.scenery.paint(paint_stage, self.kit, self.app.content.stages[levels[0].stage])
        self._path.paint(self._paint_footsteps, tuple(self._stones))
        self._heading.paint(self._paint_chapter, self._page)

    def _paint_footsteps(self, queue: RenderQueue, stones: tuple[Point, ...]) -> None:
        for start, end in pairwise(complex(*stone) for stone in stones):
            bend = 190 if abs((end - start).real) < 50 else 0
            for part in (0.14, 0.27, 0.42, 0.58, 0.73, 0.86) if bend else (0.41, 0.59):
                at = start + (end - start) * part + 1.45 * bend * part * (1 - part) + (18 if bend else 0)
                theme.piece(queue, self.kit, "footstep", (at.real, at.imag + 4))

    def _paint_chapter(self, queue: RenderQueue, page: int) -> None:
        kit, levels, count = self.kit, self._chapters[page], len(self._chapters)
        won = sum(campaign.is_won(self.app, level) for level in levels)
        theme.strip(queue, kit, "plank", 290)
        name = self.app.content.stages[levels[0].stage].name
        theme.label(queue, kit, name, (-120, -2), 140, 26, theme.GOLD, 0, outlined=True)
        theme.piece(queue, kit, "star", (40, -1))
        theme.lettering(queue, kit, phrase("{won}/{count}", won=won, count=len(levels)), (122, -2), side=1)
        for each in range(count if count > 1 else 0):
            x = (each - (count - 1) / 2) * min(20, 280 / count)
            theme.piece(queue, kit, "knob", (x, 31), scale=0.7 if each == page else 0.45, grey=each != page)

    def update(self) -> None:
        if self._turning and self.app.load(self._turning):
            self._page, self._turning = self._wanted, None
            self._lay_path(focus=self.focus is None or isinstance(self.focus, Stone))
        if self._chapters:
            self._prizes.paint(self._paint_prizes, self._page, self.app.ambient)

    def _paint_prizes(self, queue: RenderQueue, page: int, now: float) -> None:
        """Each level's prize stands behind its stone, as a shadow until it is won."""
        kit, size = self.kit, 1 if self._roomy else 0.62
        for level, (x, y) in zip(self._chapters[page], self._stones, strict=True):
            won = campaign.is_won(self.app, level)
            color = (1, 1, 1, 1) if won else theme.SILHOUETTE
            if level is self._next:
                theme.piece(queue, kit, "rays", (x, y - 16), rotation=now * 20, scale=1.9, color=theme.GOLD)
            if plant := self.app.content.plants.get(level.reward or ""):
                box, seconds = (x - 50, y - 24 - 84 * size, x + 50, y - 24), now + x if won else 0
                theme.portrait(
                    queue, kit, plant.art, box, 0.85, seconds, behind=plant.art_behind, color=color
                )
            elif level.gift in GIFTS:
                theme.piece(queue, kit, level.gift, (x, y - 26 - 30 * size), scale=0.85 * size, color=color)

    def key(self, event: KeyEvent) -> bool:
        if event.key in ("pageup", "pagedown") and self._chapters:
            self._turn(1 if event.key == "pagedown" else -1)
            return True
        return super().key(event)
