"""The title screen."""

import math
from functools import partial

from pvz.core import Blend, Burst, Node, Particles, RenderQueue
from pvz.game import PARTICLES, App, Level, MenuEntry, SavedGame, mode_of
from pvz.game.ui import Backdrop, Button, theme
from pvz.plugins.ui import campaign
from pvz.plugins.ui.folders import ART
from pvz.plugins.ui.screens.play import enter, resume

FIREFLY = Burst(
    PARTICLES, "glow", 1, (2, 4), (6, 22), radius=380, scale=(0.02, 0.03), end_scale=16,
    color=(1, 0.95, 0.5, 1), blend=Blend.ADD,
)  # fmt: skip
MOST_ROWS = 6
# Who stands where, at what size. Any that is not installed is left out.
PLANTS = (("sunflower", (86, 520), 1.75), ("peashooter", (196, 566), 1.9))
ZOMBIES = (("conehead", (735, 512), 1.35), ("basic", (640, 566), 1.7))


def _way_on(app: App) -> tuple[SavedGame | None, Level | None]:
    """The game that was last played and the next level to win, by what is stored now."""
    if app.store:
        app.store.profiles()
    saved = app.profile.saved_games() if app.profile else []
    return next(iter(saved), None), campaign.next_level(app)


class Title(Backdrop):
    id = "title"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.scenery.paint(self.kit.picture, ART / "title.svg")
        self.scenery.add(Node((400, 112))).paint(self._paint_sign)
        self._cast = self.add(Node())
        self._fireflies, self._next_firefly = Particles(self.kit.art), app.now
        saved, level = _way_on(app)
        if saved:
            label = "Continue" if mode_of(app.content, saved.level) else f"Continue {saved.level.id}"
        else:
            label = f"Play {level.id}" if level and app.profile and app.profile.won else "Play"
        name = app.profile.name if app.profile else "New player"
        self.focus = self.attach(Button(app, label, (400, 258), self._play, 250, main=True))
        self._add_entries(app.menu("title"))
        self.attach(Button(app, name, (92, 32), lambda: app.push("profiles"), 164)).tooltip = "Change player"
        app.audio.music("title")

    def _add_entries(self, entries: list[MenuEntry]) -> None:
        """In one column that narrows downwards or, if that would be too long, in several."""
        columns = max(math.ceil(len(entries) / MOST_ROWS), 1)
        step = min(58, 312 // max(math.ceil(len(entries) / columns), 1))
        for place, entry in enumerate(entries):
            row, column = divmod(place, columns)
            width = 216 - 8 * row if columns == 1 else min(170, 780 / columns - 8)
            at = 400 + (column - (columns - 1) / 2) * (width + 8), 258 + step * (row + 1)
            self.attach(Button(self.app, entry.label, at, partial(entry.action, self.app), width))

    def _play(self) -> None:
        saved, level = _way_on(self.app)  # afresh, since another copy of the game may have played meanwhile
        if saved and resume(self.app, saved):
            return
        if level:
            enter(self.app, level)
        else:
            self.app.show("levels")

    def _paint_sign(self, queue: RenderQueue) -> None:
        self.kit.picture(queue, ART / "logo.svg", "sign", (0, 14), scale=0.98)

    def update(self) -> None:
        now = self.app.now
        if now >= self._next_firefly:
            self._next_firefly = now + 0.15
            self._fireflies.emit(FIREFLY, (400, 520), now)
        self._cast.paint(self._paint_cast, now)

    def _paint_cast(self, queue: RenderQueue, now: float) -> None:
        content, kit = self.app.content, self.kit
        for kinds, parts in ((content.plants, PLANTS), (content.zombies, ZOMBIES)):
            for name, at, size in parts:
                if name in kinds:
                    self.app.close_up.figure(queue, kinds[name].art, at, now + at[0], scale=size)
        self._fireflies.draw(queue, now)
        theme.lettering(queue, kit, "Peas", (300, 124), 88, (0.66, 0.93, 0.35, 1))
        theme.lettering(queue, kit, "vs", (424, 138), 36, theme.GOLD)
        for index, (letter, x) in enumerate((("Z", 480), ("z", 526), ("z", 566))):
            y = 126 - 11 * index + 4 * math.sin(now * 1.7 - index)
            theme.lettering(queue, kit, letter, (x, y), 88, (0.85, 0.72, 1, 1))
