"""The title screen."""

import math

from pvz.core import Blend, Burst, Node, Particles, RenderQueue
from pvz.game import App
from pvz.plugins.effects import PARTICLES
from pvz.plugins.ui import campaign, theme
from pvz.plugins.ui.controls import Button
from pvz.plugins.ui.screens.backdrop import Backdrop
from pvz.plugins.ui.screens.play import enter, resume

FIREFLY = Burst(
    PARTICLES, "glow", 1, (2, 4), (6, 22), radius=380, scale=(0.02, 0.03), end_scale=16,
    color=(1, 0.95, 0.5, 1), blend=Blend.ADD,
)  # fmt: skip
# Who stands where, at what size. Any that is not installed is left out.
PLANTS = (("sunflower", (86, 520), 1.75), ("peashooter", (196, 566), 1.9))
ZOMBIES = (("conehead", (735, 512), 1.35), ("basic", (640, 566), 1.7))


class Title(Backdrop):
    id = "title"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.scenery.paint(self.kit.picture, theme.ART / "title.svg")
        self.scenery.add(Node((400, 112))).paint(self._paint_sign)
        self._cast = self.add(Node())
        self._fireflies, self._next_firefly = Particles(self.kit.art), app.now
        saved = app.profile.saved_games() if app.profile else []
        self._saved, self._level = next(iter(saved), None), campaign.next_level(app)
        if self._saved:
            label = (
                "Continue" if campaign.is_endless(self._saved.level) else f"Continue {self._saved.level.id}"
            )
        else:
            label = f"Play {self._level.id}" if self._level and app.profile and app.profile.won else "Play"
        name = app.profile.name if app.profile else "New player"
        # Endless levels come after the rest, so a player with a level still to win is spared reading them.
        opened = () if self._level else (each for each in campaign.levels(app) if campaign.is_open(app, each))
        endless = next(filter(campaign.is_endless, opened), None)
        choices = [
            (label, self._play),
            ("Levels", lambda: app.show("levels")),
            *([("Endless", lambda: app.show("levels", at=endless))] if endless else []),
            *([("Shop", lambda: app.show("shop"))] if campaign.shop_is_open(app) else []),
            ("Almanac", lambda: app.push("almanac")),
            ("Options", lambda: app.push("options")),
            ("Quit", app.quit),
        ]
        step = min(58, 312 // (len(choices) - 1))
        for place, (text, action) in enumerate(choices):
            width = 170 if text == "Quit" else 224 - 8 * place if place else 250
            button = self.attach(Button(app, text, (400, 258 + step * place), action, width, main=not place))
            self.focus = self.focus or button
        self.attach(Button(app, name, (92, 32), lambda: app.push("profiles"), 164)).tooltip = "Change player"
        app.audio.music("title")

    def _play(self) -> None:
        if self._saved and resume(self.app, self._saved):
            return
        if self._level:
            enter(self.app, self._level)
        else:
            self.app.show("levels")

    def _paint_sign(self, queue: RenderQueue) -> None:
        self.kit.picture(queue, theme.ART / "logo.svg", "sign", (0, 14), scale=0.98)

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
