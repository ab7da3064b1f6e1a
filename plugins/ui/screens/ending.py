"""After the last level: the sun comes up, and the whole street walks home under the credits."""

from functools import partial
from typing import Any

import numpy as np

from pvz.core import KeyEvent, Loading, Node, RenderQueue
from pvz.game import App, Level, PlantKind, Stage, ZombieKind, paint_stage, phrase
from pvz.game.ui import Anchor, Backdrop, Button, theme
from pvz.plugins.ui.screens.credits import CREDITS, HEIGHT, WIDTH, paint_credit

DAWN_SECONDS = 5
LINE_SECONDS = 4.5
LINES = (
    phrase("Morning."),
    phrase("All down the street, alarm clocks ring."),
    phrase("One by one, the neighbours turn for home."),
    phrase("None of them will remember a thing."),
    phrase("The garden will."),
)
CARDS = (*LINES, *CREDITS, phrase("Thank you for playing!"))
SPACING, PACE = 150, 42  # of the parade, in units and units a second
STRIDE = 30
DOORSTEP = 70  # they come into sight over this distance, rather than walk across the house


def _troupe(app: App, level: Level) -> tuple[Stage, list[PlantKind], list[ZombieKind]]:
    content = app.content
    plants = [kind for kind in content.plants.values() if kind.listed and kind.width == 1]
    return (
        content.stages[next(content.playable(), level).stage],
        [kind for kind in plants if "soil" in kind.terrain and kind.slot == "main"][:36],
        [kind for kind in content.zombies.values() if kind.listed and "anchored" not in kind.traits],
    )


class Ending(Backdrop):
    id = "ending"

    @classmethod
    def art_ahead(cls, app: App, arguments: dict[str, Any]) -> Loading:
        kit, (stage, plants, zombies) = app.kit, _troupe(app, arguments["level"])
        rigs = (kit.loading(kind.art for kind in kinds) for kinds in (plants, zombies))
        return Loading(kit.scenery(stage.art).loading(kit.view), theme.loading(kit), *rigs)

    def __init__(self, app: App, level: Level) -> None:
        super().__init__(app)
        self._opened, (stage, self._plants, walkers) = app.now, _troupe(app, level)
        self._zombies = [kind for kind in walkers if "walk" in self.kit.puppets.durations(kind.art)]
        self.scenery.paint(paint_stage, self.kit, stage)
        self._cast, self._night = self.add(Node()), self.add(Node())
        self._line = self.attach(Anchor(app, 0.5, 0)).add(Node((0, 48)))
        self._night.paint(theme.veil, self.kit, (0.1, 0.06, 0.3, 0.85))
        entries, foot = app.menu("ending"), self.attach(Anchor(app, 0.5, 1))
        left = -110 * len(entries)
        self.focus = foot.attach(
            Button(app, phrase("Main menu"), (left, -28), lambda: app.show("title"), 210, True)
        )
        for place, entry in enumerate(entries, 1):
            foot.attach(Button(app, entry.label, (left + 220 * place, -28), partial(entry.action, app), 210))
        app.audio.music("title")

    def update(self) -> None:
        age = self.app.now - self._opened
        self._night.opacity = max(1 - age / DAWN_SECONDS, 0)
        line = min(int(age / LINE_SECONDS), len(CARDS) - 1)
        self._line.paint(self._paint_card, CARDS[line])
        self._line.scale = 1 if self.app.gentle else 0.8 + 0.2 * theme.pop(age - line * LINE_SECONDS, 0.4)
        self._cast.paint(self._paint_cast, 0 if self.app.gentle else age)

    def _paint_card(self, queue: RenderQueue, card: str | tuple[str, str]) -> None:
        if isinstance(card, str):
            theme.strip(queue, self.kit, "plank", min(self.kit.text.measure(card, 26)[0] + 90, 650))
            theme.label(queue, self.kit, card, (0, -2), 600, 26, theme.GOLD, outlined=True)
        else:
            theme.paper(queue, self.kit, WIDTH + 40, HEIGHT + 8)
            paint_credit(queue, self.kit, *card)

    def _paint_cast(self, queue: RenderQueue, age: float) -> None:
        kit, right = self.kit, self.kit.view[2]
        length = max(len(self._zombies) * SPACING, right + 2 * SPACING)
        for place, kind in enumerate(self._zombies):
            x = (age * PACE + 4 * SPACING - place * SPACING) % length - SPACING
            if -DOORSTEP < x < right + SPACING:
                seconds = age * PACE / STRIDE * kit.puppets.durations(kind.art)["walk"] + place
                flags = ("armoured", kind.gear) if kind.gait == "walk" else ()
                kit.figure(
                    queue,
                    kind.art,
                    (x, 272),
                    seconds,
                    "walk",
                    flags,
                    scale=[(-1, 1)],
                    color=(1, 1, 1, min(1 + x / DOORSTEP, 1)),
                )
        # The plants stand in three rows, and a wave of hops runs along them.
        rows, columns = np.divmod(np.arange(len(self._plants)), 12)
        hops = 16 * np.maximum(np.sin(age * 2.4 - columns * 0.5 - rows * 0.4) * 4 - 3, 0)
        places = np.c_[54 + 61 * columns + 22 * (rows % 2), 360 + 70 * rows - hops]
        clips = [kit.clip(kind.art, "idle") for kind in self._plants]
        kit.puppets.draw(queue, clips, age + columns * 0.3, places, scale=0.9)

    def key(self, event: KeyEvent) -> bool:
        if event.key == "escape" and "mouse" not in event.modifiers:
            self.app.show("title")
        return event.key == "escape"
