"""The title screen."""

import math
from functools import partial
from typing import Any

from pvz.core import Blend, Burst, KeyEvent, Loading, Node, Particles, RenderQueue
from pvz.game import (
    PARTICLES,
    App,
    Level,
    MenuEntry,
    Point,
    SavedGame,
    mode_of,
    phrase,
    verbatim,
)
from pvz.game.ui import Button, Grid, Page, theme
from pvz.plugins.ui import campaign
from pvz.plugins.ui.folders import ART
from pvz.plugins.ui.screens.play import enter, resume

FIREFLY = Burst(
    PARTICLES, "glow", 1, (2, 4), (6, 22), radius=380, scale=(0.02, 0.03), end_scale=16,
    color=(1, 0.95, 0.5, 1), blend=Blend.ADD,
)  # fmt: skip
SCENERY, LOGO, POST = (ART / f"{name}.svg" for name in ("title", "logo", "post"))
MOST_ROWS, ROW = 6, 47
# Who stands how far from the post, how low and at what size. Any that is not installed is left out.
CAST = (
    ("plant", "sunflower", -340, 510, 1.65),
    ("plant", "peashooter", -262, 572, 1.8),
    ("zombie", "conehead", 345, 512, 1.3),
    ("zombie", "basic", 268, 572, 1.6),
)
# The name's letters, with their places on the sign, sizes and colours.
NAME = (verbatim("Peas"), (-100, -2), 88, (0.66, 0.93, 0.35, 1)), (verbatim("vs"), (24, 12), 36, theme.GOLD)
SNORE = ("Z", 80), ("z", 126), ("z", 166)


def _way_on(app: App) -> tuple[SavedGame | None, Level | None]:
    """The game that was last played and the next level to win, by what is stored now."""
    if app.store:
        app.store.profiles()
    saved = app.profile.saved_games() if app.profile else []
    return next(iter(saved), None), campaign.next_level(app)


class Title(Page):
    id = "title"

    @classmethod
    def art_ahead(cls, app: App, arguments: dict[str, Any]) -> Loading:
        kit, kinds = app.kit, (app.content.all(sort).get(name) for sort, name, *_ in CAST)
        letters = (partial(kit.prepare_text, each, size=88, outline=theme.INK) for each in "PeasZz")
        return Loading(
            kit.scenery(SCENERY).loading(kit.view),
            app.close_up.loading(kind.art for kind in kinds if kind),
            theme.loading(kit),
            Loading(kit.rehearse(kit.picture, LOGO, "sign"), kit.rehearse(kit.picture, POST), *letters),
            kit.art.loading(PARTICLES, "glow"),
            (0 for _ in app.content.playable()),  # the menu reads every level's file
        )

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.scenery.paint(self.kit.backdrop, SCENERY)
        self._stand, self._cast = self.add(Node(z=-2)), self.add(Node(z=-1))
        self._sign = self._stand.add(Node())
        self._sign.paint(self._paint_sign)
        self._snore = self._sign.add(Node())
        self._stand.paint(self.kit.picture, POST)
        self._fireflies, self._next_firefly = Particles(self.kit.art), app.now
        app.audio.music("title")

    def build(self, width: float, height: float) -> None:
        app, entries = self.app, self.app.menu("title")
        columns = 1 if len(entries) <= 5 else 2
        across = 250 if columns == 1 else 180 if width >= 740 else 160
        rows = min(math.ceil(len(entries) / columns), MOST_ROWS)
        x, y, step = 0, -42, min(56, 290 // max(rows, 1))
        self._stand.position, self._sign.position, self._sign.scale, self._spread = (400, 0), (0, 126), 1, 1.0
        if app.layout.compact:  # the sign and the cast move to the left, and the menu stands beside them
            x, y, step = round(width / 2 - columns * (across + 6) / 2 - 10), round(-rows * ROW / 2), ROW
            left, right = app.layout.safe[0], self.sheet.position[0] + (2 * x - width / 2) * app.layout.zoom
            self._stand.position, self._sign.position = (round((left + right) / 2), 0), (0, 180)
            self._sign.scale, self._spread = min((right - left) / 510, 1), min((right - left) / 900, 1)
        elif width > 900:
            self._spread = 1.15
        self.focus = self.sheet.attach(Button(app, self._way_in(), (x, y), self._play, 250, main=True))
        self._add_entries(entries, (x, y + step), columns, (across, step))
        name = verbatim(app.profile.name) if app.profile else phrase("New player")
        at = round(98 - width / 2), round(28 - height / 2)
        change = self.sheet.attach(Button(app, name, at, lambda: app.push("profiles"), 180))
        change.tooltip = phrase("Change player")

    def _way_in(self) -> str:
        (saved, level), profile = _way_on(self.app), self.app.profile
        if saved and mode_of(self.app.content, saved.level):
            return phrase("Continue")
        if saved:
            return phrase("Continue {level}", level=saved.level.id)
        return phrase("Play {level}", level=level.id) if level and profile and profile.won else phrase("Play")

    def _add_entries(self, entries: list[MenuEntry], top: Point, columns: int, cell: Point) -> None:
        app, (across, step) = self.app, cell
        width = across - 34 if columns == 1 else across
        buttons = [Button(app, each.label, (0, 0), partial(each.action, app), width) for each in entries]
        rows = MOST_ROWS - (len(entries) > MOST_ROWS * columns)  # the last makes way for the page buttons
        first = top[0] - (columns - 1) * (across + 6) / 2, top[1]
        self.sheet.attach(Grid(app, first, buttons, (columns, rows), (across + 6, step), slots=False))
        if len(buttons) % columns:  # the odd one out hangs on the post
            buttons[-1].position = ((across + 6) / 2, buttons[-1].position[1])

    def key(self, event: KeyEvent) -> bool:
        """There is nothing to go back to."""
        return False

    def _play(self) -> None:
        saved, level = _way_on(self.app)  # afresh, since another copy of the game may have played meanwhile
        if saved and resume(self.app, saved):
            return
        if level:
            enter(self.app, level)
        else:
            self.app.show("levels")

    def _paint_sign(self, queue: RenderQueue) -> None:
        self.kit.picture(queue, LOGO, "sign", scale=0.98)
        for letters in NAME:
            theme.lettering(queue, self.kit, *letters)

    def update(self) -> None:
        now = self.app.ambient
        if now and now >= self._next_firefly:
            self._next_firefly = now + 0.15
            self._fireflies.emit(FIREFLY, (400, 520), now)
        self._cast.paint(self._paint_cast, now)
        self._snore.paint(self._paint_snore, now)

    def _paint_cast(self, queue: RenderQueue, now: float) -> None:
        for sort, name, offset, y, size in CAST:
            if kind := self.app.content.all(sort).get(name):
                # In a huddle, those in front come closer still, so as not to hide the others.
                closer = 0.55 if self._spread < 1 and abs(offset) < 300 else 1
                x = max(self._stand.position[0] + offset * self._spread * closer, -120)  # clear of the bath
                self.app.close_up.figure(queue, kind.art, (x, y), now + offset, scale=size)
        if now:
            self._fireflies.draw(queue, now)

    def _paint_snore(self, queue: RenderQueue, now: float) -> None:
        for index, (letter, x) in enumerate(SNORE):
            y = 4 * math.sin(now * 1.7 - index) - 11 * index
            theme.lettering(queue, self.kit, letter, (x, y), 88, (0.85, 0.72, 1, 1))
