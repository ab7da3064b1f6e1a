"""The choice of level: a path of stepping stones across each stage."""

from functools import partial
from itertools import pairwise

from pvz.core import KeyEvent, Node, RenderQueue
from pvz.game import App, Level, Mode, Point, Widget, mode_of, paint_stage
from pvz.game.ui import Backdrop, Button, Control, IconButton, theme
from pvz.plugins.ui import campaign
from pvz.plugins.ui.level.outcome import GIFTS
from pvz.plugins.ui.screens.play import enter

STONES = (
    (118, 246), (256, 226), (394, 250), (532, 226), (670, 252),
    (682, 436), (544, 460), (406, 434), (268, 460), (130, 436),
)  # fmt: skip


POSTCARD = 0.15  # of a stage's size


def stones(count: int) -> list[Point]:
    """A path of a single row runs along the middle."""
    return [(x, y + (120 if count <= len(STONES) // 2 else 0)) for x, y in STONES[:count]]


class Stone(Control):
    area = (-44, -30, 44, 32)
    swell = 0.1

    def __init__(self, app: App, level: Level, position: Point, unfinished: bool) -> None:
        super().__init__(app, position, partial(enter, app, level))
        self._level, self._open = level, campaign.is_open(app, level)
        if not self._open:
            self.tooltip = f"Win level {level.after} first"
        elif level.intro or unfinished:
            self.tooltip = f"{level.name}\n{'You left this one unfinished.' if unfinished else level.intro}"
        self._mode = mode_of(app.content, level)
        self._label = self._mode.label(app.content, level) if self._mode else level.id
        self.paint(self._paint, unfinished)

    def _paint(self, queue: RenderQueue, unfinished: bool) -> None:
        kit, level = self.kit, self._level
        theme.piece(queue, kit, "stone", color=(1, 1, 1, 1) if self._open else (0.62, 0.62, 0.74, 1))
        if self._open:
            theme.words(queue, kit, theme.shortened(kit, self._label, 24, 70), (0, -3), 24)
            caption = (self._mode and self._mode.record(self.app, level)) or level.name
            theme.lettering(queue, kit, theme.shortened(kit, caption, theme.SMALL, 146), (0, 46), theme.SMALL)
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


class Levels(Backdrop):
    id = "levels"

    def __init__(self, app: App, at: Level | None = None, mode: str | None = None) -> None:
        super().__init__(app)
        own = mode_of(app.content, at) if at else None
        self._mode: Mode | None = app.content.find("mode", mode) if mode else own
        self._chapters = campaign.chapters(app, self._mode)
        self._next = campaign.next_level(app)
        self._first = at or self._next  # has the focus
        self._unfinished = {game.level.id for game in app.profile.saved_games()} if app.profile else set()
        self._prizes, self._path = self.add(Node()), self.attach(Widget(app))
        self._heading = self.add(Node((400, 44)))
        self.attach(Button(app, "Back", (400, 556), lambda: app.show("title"), 170))
        if len(self._chapters) > 1:
            self.attach(IconButton(app, "previous", (226, 44), lambda: self._turn(-1))).cue = "page"
            self.attach(IconButton(app, "next", (574, 44), lambda: self._turn(1))).cue = "page"
        self._page = next((page for page, each in enumerate(self._chapters) if self._first in each), 0)
        self._turn(0)
        app.audio.music("title")

    def _turn(self, pages: int) -> None:
        if not self._chapters:
            return
        self._page = (self._page + pages) % len(self._chapters)
        on_path = self.focus is None or isinstance(self.focus, Stone)
        for stone in list(self._path.widgets):
            stone.detach()
        levels = self._chapters[self._page]
        for level, position in zip(levels, stones(len(levels)), strict=True):
            stone = self._path.attach(Stone(self.app, level, position, level.id in self._unfinished))
            if on_path and (level in (levels[0], self._first)):
                self.focus = stone
        self.scenery.paint(self._paint_scenery, self._page)
        self._heading.paint(self._paint_heading, self._page)

    def _paint_scenery(self, queue: RenderQueue, page: int) -> None:
        levels = self._chapters[page]
        paint_stage(queue, self.kit, self.app.content.stages[levels[0].stage])
        for start, end in pairwise(complex(*stone) for stone in stones(len(levels))):
            bend = 190 if abs((end - start).real) < 50 else 0
            for part in (0.14, 0.27, 0.42, 0.58, 0.73, 0.86) if bend else (0.41, 0.59):
                at = start + (end - start) * part + 1.45 * bend * part * (1 - part) + (18 if bend else 0)
                theme.piece(queue, self.kit, "footstep", (at.real, at.imag + 4))

    def _paint_heading(self, queue: RenderQueue, page: int) -> None:
        levels = self._chapters[page]
        won = sum(campaign.is_won(self.app, level) for level in levels)
        theme.strip(queue, self.kit, "plank", 290)
        name = theme.shortened(self.kit, self.app.content.stages[levels[0].stage].name, 26, 150)
        if self._mode:
            heading = theme.shortened(self.kit, self._mode.name, 26, 250)
            theme.lettering(queue, self.kit, heading, (0, -2), 26, theme.GOLD)
        else:
            theme.lettering(queue, self.kit, name, (-118, -2), 26, theme.GOLD, side=0)
            theme.piece(queue, self.kit, "star", (36, -1))
            theme.lettering(queue, self.kit, f"{won}/{len(levels)}", (120, -2), side=1)
        count = len(self._chapters)
        for each in range(count if count > 1 else 0):
            x = (each - (count - 1) / 2) * min(20, 280 / count)
            theme.piece(
                queue, self.kit, "knob", (x, 36), scale=0.7 if each == page else 0.45, grey=each != page
            )

    def update(self) -> None:
        if self._chapters:
            self._prizes.paint(self._paint_prizes, self._page, self.app.now)

    def _paint_prizes(self, queue: RenderQueue, page: int, now: float) -> None:
        """Each level's prize stands behind its stone, as a shadow until it is won."""
        levels = self._chapters[page]
        for level, (x, y) in zip(levels, stones(len(levels)), strict=True):
            won = campaign.is_won(self.app, level)
            color = (1, 1, 1, 1) if won else theme.SILHOUETTE
            if level is self._next:
                theme.piece(
                    queue, self.kit, "rays", (x, y - 16), rotation=now * 20, scale=1.9, color=theme.GOLD
                )
            if plant := self.app.content.plants.get(level.reward or ""):
                box, seconds = (x - 50, y - 110, x + 50, y - 26), now + x if won else 0
                theme.portrait(
                    queue, self.kit, plant.art, box, 0.85, seconds, behind=plant.art_behind, color=color
                )
            elif level.gift in GIFTS:
                theme.piece(queue, self.kit, level.gift, (x, y - 56), scale=0.85, color=color)
            elif self._mode:
                self._paint_postcard(queue, level, (x, y - 84))

    def _paint_postcard(self, queue: RenderQueue, level: Level, at: Point) -> None:
        art, closed = self.app.content.stages[level.stage].art, not campaign.is_open(self.app, level)
        theme.piece(queue, self.kit, "frame", at, scale=1.2)
        self.kit.miniature(queue, art, at, POSTCARD, grey=closed)

    def key(self, event: KeyEvent) -> bool:
        if event.key == "escape":
            self.app.audio.play("back")
            self.app.show("title")
        elif event.key in ("pageup", "pagedown"):
            self._turn(1 if event.key == "pagedown" else -1)
        return event.key in ("escape", "pageup", "pagedown")
