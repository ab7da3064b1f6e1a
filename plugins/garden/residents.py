"""The snail and the tree."""

import math

from pvz.core import Node, RenderQueue
from pvz.game import App, Box, Point, plural
from pvz.game.ui import Control, theme
from pvz.plugins.garden.beds import DEED_SECONDS, Bed, paint_deed
from pvz.plugins.garden.visit import Visit
from pvz.plugins.garden.wares import ART, WARES

SNAIL, OLD_NOD = ART / "snail.toml", ART / "tree.toml"
SPEED = 60  # units a second


class Snail(Control):
    """He is chosen at his corner, wherever his round has taken him."""

    area, cue, swell = (-25, -40, 25, 8), "", 0

    def __init__(self, app: App, visit: Visit, bed: Bed, position: Point) -> None:
        super().__init__(app, position, visit.wake_snail)
        self._visit, self._bed, self.tooltip = visit, bed, WARES["snail"].name
        self._at, self._facing = 0j, 1

    def update(self) -> None:
        super().update()
        visit, home = self._visit, complex(*self.position)
        awake = visit.garden.snail.left(visit.now)
        calls = {
            pot: complex(*self._bed.foot(pot.spot)) - home for pot in visit.pots if pot.number in visit.lying
        }
        pot = min(calls, key=lambda each: abs(calls[each] - self._at), default=None) if awake else None
        way, step = (calls[pot] if pot else 0) - self._at, SPEED * self.app.elapsed
        if abs(way) > step:
            self._at += way / abs(way) * step
            self._facing = -1 if way.real > 0 else 1
        elif pot:
            visit.gather(pot)
        action = "crawl" if abs(way) > step else "idle" if awake else "sleep"
        self.paint(self._paint, action, self.app.now)

    def _paint(self, queue: RenderQueue, action: str, now: float) -> None:
        at, size = (self._at.real, self._at.imag), 0.75 * self._bed.size
        self.kit.figure(queue, SNAIL, at, now, action, (), scale=(size * self._facing, size))


class Tree(Control):
    """Its position is its foot. It grows fast at first, and never out of its box."""

    cue, swell = "", 0

    def __init__(self, app: App, visit: Visit, box: Box) -> None:
        super().__init__(app, (round((box[0] + box[2]) / 2), round(box[3] - 24)), visit.feed_tree)
        self._visit, self._largest = visit, (box[3] - box[1] - 28) / 400
        self.area = (-110, box[1] - box[3] + 28, 110, 20)
        self._feet, self._label = float(visit.garden.height), self.add(Node((0, 6)))

    def update(self) -> None:
        super().update()
        height = self._visit.garden.height
        self._feet = theme.approach(self._feet, height, self.app.elapsed, 3)
        self.paint(self._paint, self.app.now)
        self._label.paint(self._paint_label, height)

    def _paint_label(self, queue: RenderQueue, height: int) -> None:
        theme.strip(queue, self.kit, "slip", 130)
        theme.label(queue, self.kit, plural("{count} foot", "{count} feet", height), (0, -1), 110, 17)

    def _paint(self, queue: RenderQueue, now: float) -> None:
        size = self._largest * (0.4 + 0.6 * math.sqrt(min(self._feet / 100, 1)))
        since = now - self._visit.deeds[-1][0] if self._visit.deeds else math.inf
        flags = [
            flag
            for flag, feet in (("leafy", 5), ("fruit", 25), ("nest", 50), ("cloud", 100))
            if self._feet > feet - 1
        ]
        self.kit.figure(queue, OLD_NOD, (0, -8), now, "talk" if since < 3 else "idle", flags, scale=size)
        if since < DEED_SECONDS:
            paint_deed(queue, self.app, "tree_food", (30 * size, -50 * size), 1, since / DEED_SECONDS)
