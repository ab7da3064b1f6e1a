"""The pots of one garden, with their plants, wishes and coins."""

import math
from functools import partial
from pathlib import Path

from pvz.core import Node, RenderQueue
from pvz.game import App, Box, Point, Widget, phrase
from pvz.game.ui import Control, theme
from pvz.plugins.garden.growing import GREENHOUSE, SHAPES, WATER, Pot
from pvz.plugins.garden.visit import GOLD, Visit
from pvz.plugins.garden.wares import ART, TOOLS

PROPS, SPROUT = ART / "props.svg", ART / "sprout.toml"
SOIL = 31  # how far above its foot a pot holds its plant
SIZES = (0.7, 0.64, 0.8, 0.98)  # a sprout has a small rig of its own
DEED_SECONDS = 1.2


def rigs_of(app: App, pot: Pot) -> list[Path]:
    """Back to front. One whose plugin is gone shows as a sprout until that returns."""
    kind = app.content.plants.get(pot.plant)
    return [rig for rig in (kind.art_behind, kind.art) if rig] if kind and pot.size else [SPROUT]


def paint_deed(queue: RenderQueue, app: App, tool: str, at: Point, size: float, done: float) -> None:
    """A tool tips over a point, and something falls from it or rises. `done` runs from 0 to 1."""
    (x, y), shown = at, min(done * 8, (1 - done) * 6, 1)
    bit = {"water": "drop", "wide_can": "drop", "tree_food": "drop", "compost": "crumb", "music_box": "note"}
    name = bit.get(tool, "heart")
    for index in range(7):
        along = (done * 2 + index / 7) % 1
        fall = -30 + 50 * along**2 if name in ("drop", "crumb") else -10 - 50 * along
        where = x + (6 - (index * 5 % 7) * 5 * along) * size, y + fall * size
        app.kit.picture(queue, PROPS, name, where, scale=size * shown)
    tilt = -32 * shown if name in ("drop", "crumb") else 6 * math.sin(done * 20)
    app.kit.picture(
        queue, TOOLS, tool, (x + 32 * size, y - 42 * size), rotation=tilt, scale=0.65 * size * shown
    )


class Spot(Control):
    """Its position is the foot of its pot."""

    cue, swell = "", 0


class Bed(Widget):
    """Fills a box with the visit's present garden. All plants are one call, and the rest seldom changes."""

    def __init__(self, app: App, visit: Visit, box: Box) -> None:
        super().__init__(app)
        self._visit, self._place = visit, visit.place
        (columns, rows), (left, top, right, bottom) = SHAPES[visit.place], box
        width, height = min((right - left) / columns, 140), min((bottom - top) / rows, 150 / app.layout.zoom)
        self.size = min(width / 84, height / 122, 1.12 / app.layout.zoom)
        self.spots = []
        for index in range(columns * rows):
            row, column = divmod(index, columns)
            x = (left + right) / 2 + (column - (columns - 1) / 2) * width
            y = bottom - (rows - 1 - row) * height - 16 * self.size
            spot = self.attach(Spot(app, (round(x), round(y)), partial(visit.choose, index)))
            spot.area = (-width / 2 + 1, 16 * self.size - height + 2, width / 2 - 1, 14 * self.size)
            self.spots.append(spot)
        self.paint(self._paint_stands, columns, width, height)
        self._pots, self._plants, self._signs, self._deeds = (self.add(Node()) for _ in range(4))
        self._pointed: Widget | None = None

    def foot(self, spot: int, rise: float = 0) -> Point:
        x, y = self.spots[spot].position
        return x, y - rise * self.size

    def update(self) -> None:
        visit, app = self._visit, self.app
        pots = tuple(pot for pot in visit.pots if pot.place == self._place and pot.spot < len(self.spots))
        if app.pointed is not self._pointed and app.device != "touch":
            self._pointed = app.pointed
            for pot in pots:
                if self.spots[pot.spot] is app.pointed and visit.tool == "water":
                    visit.tell_of(pot)
        signs = tuple((pot.spot, self._sign(pot), visit.lying.get(pot.number, ())) for pot in pots)
        deeds = tuple(deed for deed in visit.deeds if app.now - deed[0] < DEED_SECONDS)
        self._pots.paint(self._paint_pots, pots, visit.carried, visit.now)
        self._plants.paint(self._paint_plants, pots, app.now)
        self._signs.paint(self._paint_signs, signs)
        self._deeds.paint(self._paint_deeds, deeds, app.now if deeds else 0)

    def _sign(self, pot: Pot) -> str:
        if pot.number == self._visit.carried:
            return "glove"
        return pot.home if pot.homesick else pot.wish(self._visit.now)

    def _paint_stands(self, queue: RenderQueue, columns: int, width: float, height: float) -> None:
        picture, size = partial(self.kit.picture, queue, PROPS), self.size
        for index in range(len(self.spots)):
            x, y = self.foot(index)
            if self._place != GREENHOUSE:
                picture("bubble" if self._place == WATER else "stump", (x, y), scale=size)
                continue
            if index % columns == 0:
                for leg in (0.5, 3.5, 6.5):
                    picture("leg", (x + leg * width, y), scale=(size, height / 118))
                picture("bench", (x + 3.5 * width, y), scale=(columns * width / 800, size))
            picture("mat", (x, y), scale=size)

    def _paint_pots(self, queue: RenderQueue, pots: tuple[Pot, ...], carried: int | None, now: int) -> None:
        for pot in pots:
            if pot.happy.left(now) and not pot.homesick:
                self.kit.picture(queue, PROPS, "halo", self.foot(pot.spot), scale=self.size)
            flash = 0.35 * (pot.number == carried)
            self.kit.picture(
                queue, PROPS, f"pot_{pot.home}", self.foot(pot.spot), scale=self.size, flash=flash
            )
            for pip in range(pot.size):
                x, y = self.foot(pot.spot, 11)
                at = x + (pip - (pot.size - 1) / 2) * 9 * self.size, y
                self.kit.picture(queue, PROPS, "pip", at, scale=self.size)

    def _paint_plants(self, queue: RenderQueue, pots: tuple[Pot, ...], now: float) -> None:
        kit, figures = self.kit, []
        tended = {spot: now - when for when, spot, *_ in self._visit.deeds}
        for pot in pots:
            rigs, since = rigs_of(self.app, pot), tended.get(pot.spot, 9)
            bounce = 0 if self.app.gentle or since > 1 else 0.14 * math.sin(since * 14) * (1 - since)
            size = self.size * SIZES[0 if SPROUT in rigs else pot.size]
            stance = (
                now + pot.number * 0.73,
                self.foot(pot.spot, SOIL),
                (size - size * bounce, size + size * bounce),
            )
            figures += [(kit.clip(rig, "sleep" if pot.homesick else "idle"), *stance) for rig in rigs]
        if figures:
            clips, seconds, places, sizes = zip(*figures, strict=True)
            kit.puppets.draw(queue, clips, seconds, places, scale=sizes)

    def _paint_signs(self, queue: RenderQueue, signs: tuple[tuple[int, str, tuple[int, ...]], ...]) -> None:
        size = self.size
        for spot, sign, coins in signs:
            x, y = self.foot(spot)
            if sign:
                at = x + 27 * size, y - 98 * size
                self.kit.picture(queue, PROPS, "thought", at, scale=size)
                self.kit.picture(queue, TOOLS, "thirst" if sign == "water" else sign, at, scale=0.42 * size)
            for index, coin in enumerate(coins):
                at = x - 26 * size, y - (4 + 7 * index) * size
                self.kit.picture(queue, PROPS, "gold" if coin == GOLD else "silver", at, scale=size)

    def _paint_deeds(
        self, queue: RenderQueue, deeds: tuple[tuple[float, int, str, int], ...], now: float
    ) -> None:
        for when, spot, tool, pay in deeds:
            done = (now - when) / DEED_SECONDS
            if tool != "coin":
                shown = "wide_can" if tool == "water" and self._visit.stock("wide_can") else tool
                paint_deed(queue, self.app, shown, self.foot(spot, 55), self.size, done)
            if pay:
                words = phrase("+{coins}", coins=pay)
                theme.lettering(queue, self.kit, words, self.foot(spot, 10 + 30 * done), 20, theme.GOLD)
