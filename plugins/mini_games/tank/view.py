"""The tank as it is seen and touched."""

from pathlib import Path

import numpy as np

from pvz.core import RenderQueue
from pvz.game import App, Depth, LevelWidget, Match, Point, World, art_file, phrase
from pvz.game.ui import Readout
from pvz.plugins.mini_games.chores import Chore
from pvz.plugins.mini_games.tank.keeping import CUP, Aquarium, Feed
from pvz.plugins.mini_games.tank.swimmers import BISCUIT, GRAVEL, SURFACE, SWIMMER

BUBBLE = Path(__file__).parent / "art" / "bubble.svg"
WEED = art_file(__file__, "weed")
TUFTS = np.array([(-170, 572), (-14, 590), (84, 562), (452, 562), (790, 592), (900, 574)])
VENTS = np.repeat([(536, 450), (300, GRAVEL), (-90, GRAVEL), (870, GRAVEL)], 6, axis=0)  # first, the teapot
RISE_SECONDS = 6


class Water(LevelWidget):
    """Takes a tap for a biscuit, and keeps the weed and the bubbles moving."""

    id = "aquarium"

    @classmethod
    def wanted(cls, world: World) -> bool:
        return Aquarium.id in world.parts

    def __init__(self, match: Match) -> None:
        super().__init__(match)
        self._paint_life(RenderQueue(), 0)  # so that its art is loaded before play
        match.view.painters.append(self._paint_life)

    def tap(self, point: Point) -> bool:
        self.match.act(Feed(round(point[0]), round(point[1])))
        return True

    def _paint_life(self, queue: RenderQueue, now: float) -> None:
        kit, tufts, each = self.kit, np.arange(len(TUFTS)), np.arange(len(VENTS))
        sizes = 0.7 + tufts * 0.618 % 0.5
        kit.puppets.draw(queue, kit.clip(WEED, "idle"), now + tufts * 0.9, TUFTS, scale=sizes, z=Depth.GROUND)
        risen = (now / RISE_SECONDS + each * 0.618) % 1
        x = VENTS[:, 0] + 14 * risen * np.sin(risen * 11 + each)
        y = VENTS[:, 1] + (SURFACE - 10 - VENTS[:, 1]) * risen
        size = (0.3 + 0.6 * risen) * (0.7 + each * 0.37 % 0.5)
        queue.sprites(kit.art.picture(BUBBLE, "bubble").image, np.c_[x, y], scale=size, z=Depth.GROUND)


class Savings(Readout):
    id = "aquarium_savings"

    @classmethod
    def wanted(cls, world: World) -> bool:
        return Aquarium.id in world.parts

    def words(self) -> str:
        return phrase("Saved for the cup")

    def fraction(self) -> float:
        price = self.world.content.kind(Chore, CUP.id).cost
        return 1 if self.world.outcome == "won" else self.world.sun / max(price, 1)


def paint_picture(queue: RenderQueue, app: App) -> None:
    app.kit.figure(queue, SWIMMER.art, (14, 6), action="paddle", flags=(), scale=0.75)
    app.kit.figure(queue, BISCUIT.art, (-42, -14), scale=0.7)
