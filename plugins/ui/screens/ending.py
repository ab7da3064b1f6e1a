"""After the last level: the sun comes up, and the whole street walks home."""

from functools import partial

import numpy as np

from pvz.core import KeyEvent, Node, RenderQueue
from pvz.game import SCREEN, App, Level, paint_stage
from pvz.game.ui import Backdrop, Button, theme

DAWN_SECONDS = 5
LINE_SECONDS = 4.5
LINES = (
    "Morning.",
    "All down the street, alarm clocks ring.",
    "One by one, the neighbours turn for home.",
    "None of them will remember a thing.",
    "The garden will.",
    "Thank you for playing!",
)
SPACING, PACE = 150, 42  # of the parade, in units and units a second
STRIDE = 30


class Ending(Backdrop):
    id = "ending"

    def __init__(self, app: App, level: Level) -> None:
        super().__init__(app)
        content, self._opened = app.content, app.now
        self._stage = content.stages[next(content.playable(), level).stage]
        self._plants = [kind for kind in content.plants.values() if kind.listed and kind.width == 1]
        self._plants = [kind for kind in self._plants if "soil" in kind.terrain and kind.slot == "main"][:36]
        walkers = (kind for kind in content.zombies.values() if kind.listed and "anchored" not in kind.traits)
        self._zombies = [kind for kind in walkers if "walk" in self.kit.puppets.durations(kind.art)]
        self.scenery.paint(paint_stage, self.kit, self._stage)
        self._cast, self._night, self._line = self.add(Node()), self.add(Node()), self.add(Node((400, 60)))
        self._night.paint(theme.veil, self.kit, (0.1, 0.06, 0.3, 0.85))
        entries = app.menu("ending")
        left = 400 - 112 * len(entries)
        self.focus = self.attach(Button(app, "Main menu", (left, 570), lambda: app.show("title"), 210, True))
        for place, entry in enumerate(entries, 1):
            self.attach(Button(app, entry.label, (left + 224 * place, 570), partial(entry.action, app), 210))
        app.audio.music("title")

    def update(self) -> None:
        age = self.app.now - self._opened
        self._night.opacity = max(1 - age / DAWN_SECONDS, 0)
        line = min(int(age / LINE_SECONDS), len(LINES) - 1)
        self._line.paint(self._paint_line, line)
        self._line.scale = 0.8 + 0.2 * theme.pop(age - line * LINE_SECONDS, 0.4)
        self._cast.paint(self._paint_cast, age)

    def _paint_line(self, queue: RenderQueue, line: int) -> None:
        theme.strip(queue, self.kit, "plank", self.kit.text.measure(LINES[line], 26)[0] + 90)
        theme.lettering(queue, self.kit, LINES[line], (0, -2), 26, theme.GOLD)

    def _paint_cast(self, queue: RenderQueue, age: float) -> None:
        kit, length = self.kit, max(len(self._zombies) * SPACING, SCREEN[0] + 2 * SPACING)
        for place, kind in enumerate(self._zombies):
            x = (age * PACE + 4 * SPACING - place * SPACING) % length - SPACING
            if x < SCREEN[0] + SPACING:
                seconds = age * PACE / STRIDE * kit.puppets.durations(kind.art)["walk"] + place
                flags = ("armoured", kind.gear) if kind.gait == "walk" else ()
                kit.figure(queue, kind.art, (x, 272), seconds, "walk", flags, scale=[(-1, 1)])
        # The plants stand in three rows, and a wave of hops runs along them.
        rows, columns = np.divmod(np.arange(len(self._plants)), 12)
        hops = 16 * np.maximum(np.sin(age * 2.4 - columns * 0.5 - rows * 0.4) * 4 - 3, 0)
        places = np.c_[54 + 61 * columns + 22 * (rows % 2), 378 + 76 * rows - hops]
        clips = [kit.clip(kind.art, "idle") for kind in self._plants]
        kit.puppets.draw(queue, clips, age + columns * 0.3, places, scale=0.9)

    def key(self, event: KeyEvent) -> bool:
        if event.key == "escape" and "mouse" not in event.modifiers:
            self.app.show("title")
        return event.key == "escape"
