"""The fruit machine beside the cards."""

import math
from pathlib import Path

from pvz.core import Node, RenderQueue
from pvz.game import App, Kit, LevelWidget, Match, Point, World, phrase
from pvz.game.ui import Readout, theme
from pvz.plugins.mini_games.reels.rules import SPIN_TICKS, STOPS, Pull, Reels, reels_of

MACHINE = Path(__file__).parent / "art" / "machine.svg"
WINDOWS = (-72, -17, 38)  # the x of each reel
DRUM, FACE = 27, 1.05  # a reel's radius, and the radians from one symbol to the next
TICKS_A_SYMBOL = 9
HINGE, ARM = (87, 8), 32
SWING_TICKS = 50
CHEER_TICKS = 140


def _paint_symbol(queue: RenderQueue, app: App, name: str, x: float, turn: float = 0) -> None:
    """On a drum that has turned so many radians past it."""
    kit, kind = app.kit, app.content.plants.get(name) or app.content.all("pickup").get(name)
    if not kind:
        return
    left, top, right, bottom = kit.extent(kind.art) if kind.sort == "plant" else (-34, -34, 34, 34)
    size, facing = 46 / max(right - left, bottom - top), max(math.cos(turn), 0) ** 2
    at = x - (left + right) / 2 * size, 1 + DRUM * math.sin(turn) - (top + bottom) / 2 * size * facing
    kit.figure(queue, kind.art, at, scale=[(size, size * facing)])


def _paint_lever(queue: RenderQueue, kit: Kit, upright: float) -> None:
    """It swings towards the player, so it shortens and then points down."""
    kit.picture(queue, MACHINE, "lever", HINGE, scale=(1, upright))
    kit.picture(queue, MACHINE, "knob", (HINGE[0], HINGE[1] - ARM * upright), scale=1.15 - 0.15 * upright)


class Machine(LevelWidget):
    id = "fruit_machine"
    order = 22
    dock, size = "tools", (216, 76)
    area = (-108, -38, 108, 38)
    shortcut = "pull_lever"

    @classmethod
    def wanted(cls, world: World) -> bool:
        return Reels.id in world.parts

    def __init__(self, match: Match) -> None:
        super().__init__(match)
        self._reels = reels_of(self.world)
        self._strip = list(self._reels.symbols(self.world))
        self.tooltip = phrase(
            "Pull the lever\nCosts {price} sun. Two alike pay, and three pay far more.",
            price=self._reels.price,
        )
        self.paint(self.kit.picture, MACHINE, "case")
        self._drums = [self.add(Node()) for _ in WINDOWS]
        self._bulbs, self._lever = self.add(Node()), self.add(Node())
        self._paid_at = -CHEER_TICKS
        self._paint_bulbs(RenderQueue(), ("even_bulbs", "odd_bulbs"), 0)

    def press(self, point: Point) -> None:
        self.match.act(Pull())

    def perform(self, action: str) -> bool:
        if action == self.shortcut:
            self.match.act(Pull())
        return action == self.shortcut

    def update(self) -> None:
        reels, tick = self._reels, self.world.tick
        if any(event.name == "spun" and event.data["alike"] > 1 for event in self.match.events):
            self._paid_at = tick
        cheering = not reels.spinning and tick - self._paid_at < CHEER_TICKS
        winner = reels.match()[0] if cheering else ""
        for place, (drum, name, stop) in enumerate(zip(self._drums, reels.showing, STOPS, strict=True)):
            drum.paint(self._paint_drum, name, place, max(reels.spinning - stop, 0))
            drum.position = (WINDOWS[place], 0)
            drum.scale = 1 + 0.22 * abs(math.sin((tick - self._paid_at) / 15)) if name == winner else 1
        chasing = (reels.spinning or cheering) and not self.app.gentle
        lit = (("even_bulbs", "odd_bulbs")[tick // 18 % 2],) if chasing else ("even_bulbs", "odd_bulbs")
        self._bulbs.paint(self._paint_bulbs, lit, reels.price)
        swung = min((SPIN_TICKS - reels.spinning) / SWING_TICKS, 1)
        self._lever.paint(_paint_lever, self.kit, 1 - 1.5 * math.sin(math.pi * math.sqrt(swung)))

    def _paint_drum(self, queue: RenderQueue, name: str, place: int, ticks_left: int) -> None:
        to_go, part = divmod(ticks_left / TICKS_A_SYMBOL, 1)
        for step in (0, 1) if part else (0,):
            before = int(to_go) + step
            shown = self._strip[(before + 2 * place) % len(self._strip)] if before else name
            _paint_symbol(queue, self.app, shown, 0, (step - part) * FACE)

    def _paint_bulbs(self, queue: RenderQueue, lit: tuple[str, ...], price: int) -> None:
        for group in lit:
            self.kit.picture(queue, MACHINE, group)
        theme.lettering(queue, self.kit, str(price), (HINGE[0] + 2, 26), 18, theme.GOLD)


class Takings(Readout):
    id = "fruit_machine_goal"

    @classmethod
    def wanted(cls, world: World) -> bool:
        return Reels.id in world.parts

    def words(self) -> str:
        return phrase("Goal: {sun} sun", sun=reels_of(self.world).goal)

    def fraction(self) -> float:
        return self.world.sun / reels_of(self.world).goal


def paint_picture(queue: RenderQueue, app: App) -> None:
    machine = Node(scale=0.54)
    machine.paint(_paint_jackpot, app)
    machine.draw(queue)


def _paint_jackpot(queue: RenderQueue, app: App) -> None:
    for group in ("case", "even_bulbs", "odd_bulbs"):
        app.kit.picture(queue, MACHINE, group)
    for x in WINDOWS:
        _paint_symbol(queue, app, "sun", x)
    _paint_lever(queue, app.kit, 1)
