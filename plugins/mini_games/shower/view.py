"""The cards on the lawn, in place of the bank, and the rain that brings them."""

import math
from pathlib import Path

import numpy as np

from pvz.core import Node, RenderQueue
from pvz.game import CELL_WIDTH, App, Card, Depth, LevelWidget, Match, Point, Sow, Widget, World, cell_left
from pvz.game.ui import theme
from pvz.plugins.mini_games.shower.rules import FALL_TICKS, Catch, Shower, shower_of

WEATHER = Path(__file__).parent / "art" / "weather.svg"
STREAKS = np.arange(48)
FOLD_TICKS = 30  # in which the leaf shrinks away after landing
FADE_TICKS = 40
STEPS = {"next_card": 1, "collect": 1, "previous_card": -1}


class Packet(Widget):
    """One card, falling or lying. A bar under it shows how long it will last."""

    area = (-36, -42, 36, 42)

    def __init__(self, match: Match, card: Card) -> None:
        super().__init__(match.app)
        self.match, self.card, self._shower = match, card, shower_of(match.world)
        self.drop_at = self._shower.drops[card.id]
        self.tooltip = theme.tooltip(card.kind)
        self.paint(theme.seed_card, self.kit, card.kind, None)
        self._leaf, self._bar = self.add(Node(z=-1)), self.add(Node())
        self._leaf.paint(self.kit.picture, WEATHER, "parachute")

    def contains(self, point: Point) -> bool:
        return not (self.match.held or self.match.digging) and super().contains(point)

    def pick(self) -> None:
        if self.match.act(Catch(self.card.id)):
            self.match.take_up(self.card)
            self.app.audio.play("card")

    def press(self, point: Point) -> None:
        self.pick()

    def release(self, point: Point) -> None:
        """It can be dragged to its cell."""
        match, contact, cell = self.match, self.app.contact, self.match.world.stage.cell_at(*point)
        dragged = contact and contact.dragged and not Widget.contains(self, point)
        if dragged and cell and match.held is self.card:
            match.act(Sow(self.card.id, *cell))

    def update(self) -> None:
        drop, stage, left = self.drop_at, self.match.world.stage, self._shower.left(self.card)
        aloft = max(1 - drop.age / FALL_TICKS, 0)
        sway = math.sin(drop.age / 30 + self.card.id) * math.sqrt(aloft)
        y = stage.cell_top(drop.row, drop.column) + stage.row_height / 2
        top = self.kit.view[1] - 40
        self.position = (cell_left(drop.column) + CELL_WIDTH / 2 + 22 * sway, y + (top - y) * aloft**1.3)
        self.rotation = -9 * sway
        self.opacity = 0.3 if self.match.held is self.card else min(left / FADE_TICKS, 1)
        self._leaf.scale = spread = min(max(1 - (drop.age - FALL_TICKS) / FOLD_TICKS, 0), 1)
        self._leaf.visible, self._bar.visible = spread > 0, not aloft
        self._bar.paint(self._paint_bar, min(round(48 * left / self._shower.lies), 48))

    def _paint_bar(self, queue: RenderQueue, length: int) -> None:
        theme.block(queue, self.kit, (-26, 36, 26, 44), theme.INK)
        theme.block(queue, self.kit, (-24, 38, length - 24, 42), theme.GOLD if length > 14 else theme.RED)


class Packets(LevelWidget):
    id = "shower"
    order = 35
    replaces = ("seed_bank",)

    @classmethod
    def wanted(cls, world: World) -> bool:
        return Shower.id in world.parts

    def __init__(self, match: Match) -> None:
        super().__init__(match)
        self._packets: dict[Card, Packet] = {}
        self._paint_rain(RenderQueue(), 0)  # so that its art is loaded before play
        self.kit.picture(RenderQueue(), WEATHER, "parachute")
        match.view.painters.append(self._paint_rain)

    def update(self) -> None:
        cards = [] if self.world.over else shower_of(self.world).lying(self.world)
        for gone in [card for card in self._packets if card not in cards]:
            self._packets.pop(gone).detach()
        for card in cards:
            if card not in self._packets:
                self._packets[card] = self.attach(Packet(self.match, card))

    def tap(self, point: Point) -> bool:
        cell = self.world.stage.cell_at(*point)
        for packet in self._packets.values():
            if (packet.drop_at.row, packet.drop_at.column) == cell and packet.drop_at.age > FALL_TICKS // 2:
                packet.pick()
                return True
        return False

    def perform(self, action: str) -> bool:
        """The keys for the bank's cards go through these, the oldest first."""
        cards, held = list(self._packets), self.match.held
        if action in STEPS and cards:
            place = (cards.index(held) + STEPS[action]) % len(cards) if held in self._packets else 0
        elif (keys := [f"card_{slot + 1}" for slot in range(len(cards))]).count(action):
            place = keys.index(action)
        else:
            return False
        self._packets[cards[place]].pick()
        return action != "collect"  # which also gathers coins

    def _paint_rain(self, queue: RenderQueue, now: float) -> None:
        left, top, right, bottom = self.kit.view
        fall, fallen = np.divmod(now * 0.9 + STREAKS * 0.618, 1)
        x = left + (STREAKS * 0.755 + fall * 0.414 - 0.12 * fallen) % 1 * (right - left)
        image = self.kit.art.picture(WEATHER, "streak").image
        queue.sprites(image, np.c_[x, top + fallen * (bottom - top)], z=Depth.WEATHER + 1)


def paint_picture(queue: RenderQueue, app: App) -> None:
    for name, at, turn in (("cabbage_pult", (-26, 10), 10), ("threepeater", (24, 20), -8)):
        if kind := app.content.plants.get(name):
            packet = Node(at, scale=0.55, rotation=turn)
            packet.add(Node(z=-1)).paint(app.kit.picture, WEATHER, "parachute")
            packet.paint(theme.seed_card, app.kit, kind, None)
            packet.draw(queue)
