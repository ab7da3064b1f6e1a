"""The games beyond the adventure: a hub of the modes, and a gallery of each one's levels."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any

from pvz.core import Loading, Node, RenderQueue
from pvz.game import App, Level, Mode, mode_of, paint_stage, phrase
from pvz.game.ui import Control, Grid, Page, theme
from pvz.plugins.ui import campaign
from pvz.plugins.ui.screens.play import enter

POSTCARD = 0.15  # of a stage's size
PICTURE = (-60, -45, 60, 45)
SHADE = (0.1, 0.05, 0.16, 0.7)


def playable_modes(app: App) -> list[Mode]:
    modes: list[Mode] = list(app.content.all("mode").values())
    return sorted((mode for mode in modes if mode.levels(app.content)), key=lambda mode: mode.order)


def has_modes(app: App) -> bool:
    """Level files are asked first: the title has read them, and other levels take time to make."""
    return any(mode_of(app.content, level) for level in app.content.playable()) or bool(playable_modes(app))


def _pictures_ahead(app: App, pictured: Iterable[tuple[Mode, Level]]) -> Loading:
    kit, steps = app.kit, []
    for mode, level in pictured:
        stage = kit.rehearse(kit.miniature, app.content.stages[level.stage].art, (0, 0), POSTCARD)
        name = partial(kit.prepare_text, level.name, size=theme.SMALL)
        steps.append(Loading(stage, kit.rehearse(mode.paint, app, level), name))
    return Loading(*steps)


class Postcard(Node):
    """A level's stage, with what its mode paints on it. A `lock`'s words lie over both."""

    def __init__(self, app: App, mode: Mode, level: Level, at: Sequence[float], lock: str) -> None:
        super().__init__(at)
        kit = self._kit = app.kit
        self.paint(kit.miniature, app.content.stages[level.stage].art, (0, 0), POSTCARD)
        if lock:
            self.add(Node()).paint(theme.block, kit, PICTURE, SHADE)
        self.add(Node(clip=PICTURE, opacity=0.25 if lock else 1)).paint(mode.paint, app, level)
        self.add(Node()).paint(self._paint_cover, lock)

    def _paint_cover(self, queue: RenderQueue, lock: str) -> None:
        kit, (left, top, right, bottom) = self._kit, PICTURE
        if lock:
            theme.paragraph(queue, kit, lock, (0, 0), (114, 90), color=theme.CREAM)
        for box in (
            (left - 1, top - 1, right + 1, top + 1),
            (left - 1, bottom - 1, right + 1, bottom + 1),
            (left - 1, top, left + 1, bottom),
            (right - 1, top, right + 1, bottom),
        ):
            theme.block(queue, kit, box, theme.INK)


class Tile(Control):
    swell = 0.03

    def __init__(
        self, app: App, label: str, lock: str, action: Callable[[], object], size: tuple[float, float]
    ) -> None:
        super().__init__(app, (0, 0), action)
        self.label, self.lock, self.size = label, lock, size
        self.area = (-size[0] / 2, -size[1] / 2, size[0] / 2, size[1] / 2)
        self.cue = "refused" if lock else "click"

    def activate(self) -> None:
        self.app.audio.play(self.cue)
        if not self.lock:
            self.action()


class LevelTile(Tile):
    HEIGHT = 130

    def __init__(self, app: App, mode: Mode, level: Level, width: float, unfinished: bool) -> None:
        name = level.name or mode.label(app.content, level)
        super().__init__(app, name, mode.lock(app, level), partial(enter, app, level), (width, self.HEIGHT))
        self.level = level
        if level.intro and not self.lock:
            self.tooltip = phrase("{name}\n{about}", name=name, about=level.intro)
        badge = "lock" if self.lock else "flag" if unfinished else "star" if mode.is_won(app, level) else ""
        self.paint(self._paint)
        self.add(Postcard(app, mode, level, (0, -16), self.lock))
        self.add(Node()).paint(self._paint_marks, badge, "" if self.lock else mode.record(app, level))

    def _paint(self, queue: RenderQueue) -> None:
        theme.paper(queue, self.kit, self.size[0], self.size[1] - 1)
        theme.paragraph(queue, self.kit, self.label, (0, 46), (self.size[0] - 12, 36))

    def _paint_marks(self, queue: RenderQueue, badge: str, record: str) -> None:
        if record:
            lines = theme.pages(self.kit, record, 116, 2)[0]
            height = self.kit.text.measure(lines, theme.SMALL)[1]
            theme.block(queue, self.kit, (-59, 27 - height, 59, 28), SHADE)
            theme.paragraph(queue, self.kit, record, (0, 27 - height / 2), (116, height), color=theme.GOLD)
        if badge:
            theme.piece(queue, self.kit, badge, (58, -52), scale=0.6 if badge == "lock" else 1)


class ModeTile(Tile):
    def __init__(self, app: App, mode: Mode, size: tuple[float, float]) -> None:
        levels = mode.levels(app.content)
        locks = [mode.lock(app, level) for level in levels]
        super().__init__(app, mode.name, locks[0] if all(locks) else "", partial(mode.open, app), size)
        stars = [mode.is_won(app, level) for level in levels if mode.can_be_won(level)]
        self.paint(self._paint, mode.about, sum(stars), len(stars))
        self.add(Postcard(app, mode, levels[0], (74 - size[0] / 2, -1), self.lock))

    def _paint(self, queue: RenderQueue, about: str, won: int, count: int) -> None:
        kit, (width, height) = self.kit, self.size
        left, right = 144 - width / 2, width / 2 - 12
        theme.paper(queue, kit, width, height + 1)
        score = phrase("{won}/{count}", won=won, count=count) if won else ""
        taken = kit.text.measure(score, theme.SMALL)[0] + 26 if won else 22 * bool(self.lock)
        theme.label(queue, kit, self.label, (left, 20 - height / 2), right - left - taken, 20, theme.GREEN, 0)
        theme.words(queue, kit, score, (right, 20 - height / 2), color=theme.BROWN, side=1)
        if taken:
            badge = "lock" if self.lock else "star"
            theme.piece(queue, kit, badge, (right - taken + 13, 20 - height / 2), scale=0.6)
        theme.paragraph(queue, kit, about, (left, 11), (right - left, height - 42), side=0)


class Gallery(Page):
    """Tiles in pages, over a dimmed stage."""

    still = True

    def __init__(self, app: App, level: Level | None) -> None:
        super().__init__(app)
        if level:
            self.scenery.paint(self._paint_scenery, level)
        app.audio.music("title")

    @staticmethod
    def scenery_ahead(app: App, levels: Sequence[Level]) -> Loading:
        arts = [app.content.stages[level.stage].art for level in levels[:1]]
        return Loading(theme.loading(app.kit), *(app.kit.scenery(art).loading(app.kit.view) for art in arts))

    def _paint_scenery(self, queue: RenderQueue, level: Level) -> None:
        paint_stage(queue, self.kit, self.app.content.stages[level.stage])
        theme.veil(queue, self.kit, (0.2, 0.1, 0.4, 0.55))

    def hang(self, heading: str, tiles: Sequence[Tile], columns: int, first: int = 0) -> None:
        width, height = self.app.layout.size
        self.header(heading)
        if not tiles:
            return
        step = tiles[0].size[0] + 6, tiles[0].size[1] + 4
        rows = min(int((height - self.HEADER) // step[1]), math.ceil(len(tiles) / columns))
        columns = min(columns, len(tiles))
        x, y = round((1 - columns) * step[0] / 2), round((self.HEADER + (1 - rows) * step[1]) / 2)
        pager = round(width / 2 - 86 - x), round(28 - height / 2 - y)
        grid = self.sheet.attach(Grid(self.app, (x, y), tiles, (columns, rows), step, pager, slots=False))
        grid.show(tiles[first])
        self.focus = tiles[first]


class Modes(Gallery):
    id = "modes"

    @classmethod
    def art_ahead(cls, app: App, arguments: dict[str, Any]) -> Loading:
        def steps() -> Iterator[float | None]:
            for mode in app.content.all("mode").values():  # making its levels may take a whole frame
                yield None
                mode.levels(app.content)
            yield None
            pictured = [(mode, mode.levels(app.content)[0]) for mode in playable_modes(app)]
            scenery = cls.scenery_ahead(app, [level for _, level in pictured])
            yield from Loading(scenery, _pictures_ahead(app, pictured))

        return Loading(steps())

    def __init__(self, app: App) -> None:
        self._modes = playable_modes(app)
        super().__init__(app, self._modes[0].levels(app.content)[0] if self._modes else None)

    def build(self, width: float, height: float) -> None:
        columns = 2 if width >= 730 and len(self._modes) > 3 else 1
        size = min(width / columns - 14, 520) // 2 * 2, 98 if self.app.layout.compact else 124
        self.hang(phrase("More games"), [ModeTile(self.app, mode, size) for mode in self._modes], columns)


class ModeLevels(Gallery):
    """What `app.show("levels", mode=ID)` comes to."""

    id = "mode_levels"

    @classmethod
    def art_ahead(cls, app: App, arguments: dict[str, Any]) -> Loading:
        mode = arguments["mode"]
        levels = mode.levels(app.content)
        return Loading(
            cls.scenery_ahead(app, levels), _pictures_ahead(app, ((mode, each) for each in levels))
        )

    def __init__(self, app: App, mode: Mode, at: Level | None = None) -> None:
        self._mode, self._levels = mode, mode.levels(app.content)
        super().__init__(app, next(iter(self._levels), None))
        self._first = next((place for place, level in enumerate(self._levels) if at and level.id == at.id), 0)

    def build(self, width: float, height: float) -> None:
        app, columns, unfinished = self.app, min(int(width // 146), 5), campaign.unfinished(self.app)
        across = min(width / columns - 8, 180) // 2 * 2
        tiles = [LevelTile(app, self._mode, level, across, level.id in unfinished) for level in self._levels]
        self.hang(self._mode.name, tiles, columns, self._first)

    def back(self) -> None:
        self.app.show("modes")
