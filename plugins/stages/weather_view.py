"""Fog and the storm, which hide the board but never the sun, the coins or the cards."""

import math

import numpy as np

from pvz.core import Blend, Loading, RenderQueue
from pvz.game import CELL_WIDTH, COLUMNS, App, Depth, LevelWidget, Match, World, art_file, cell_left
from pvz.game.ui import theme

FOG_BANK = art_file(__file__, "fog_bank")
WEATHER = FOG_BANK.with_name("weather.svg")
FOG_RATE = 3.5  # by this factor of e a second, what is shown closes in on what the rules say
STREET = (0.75, 0.3, 0.16, 0.12)  # of the last column's fog, in each column that a wide view adds
NIGHT = (0.02, 0.02, 0.09)
FLASH_SECONDS = 0.35
# With reduced flashing the darkness only swells and ebbs, between these bounds and this much a second.
GENTLE_RANGE, GENTLE_RATE = (0.45, 0.88), 0.4
RAINDROPS = 70
RAIN_SPEED = (-260, 900)


class FogBanks(LevelWidget):
    id = "fog_banks"

    @classmethod
    def wanted(cls, world: World) -> bool:
        return "fog" in world.parts

    @classmethod
    def art_ahead(cls, app: App, world: World) -> Loading:
        return app.kit.loading([FOG_BANK])

    def __init__(self, match: Match) -> None:
        super().__init__(match)
        stage = self.world.stage
        # One more row above the first, for the heads of those who walk there.
        rows, columns = np.mgrid[-1 : stage.rows, : COLUMNS + 1 + len(STREET)].reshape(2, -1)
        middle = stage.top + (rows + 0.5) * stage.row_height + np.take(stage.drop, columns, mode="clip")
        self._places = np.c_[cell_left(0) + (columns + 0.5) * CELL_WIDTH + 10 * (rows % 2), middle]
        self._places[rows < 0] += (0, 14)
        self._phases = rows * 2.3 + columns * 3.7
        # At the start of a level it rolls in.
        self._cover, self._then = self._goal() * bool(self.world.tick), self.app.now
        self.kit.load(FOG_BANK)
        match.view.painters.append(self._paint)

    def _goal(self) -> np.ndarray:
        goal = np.zeros((self.world.stage.rows + 1, COLUMNS + 1 + len(STREET)))
        for (row, column), cover in self.world.fog().items():
            goal[row + 1, column] = cover
        goal[0] = goal[1]
        goal[:, COLUMNS + 1 :] = goal[:, COLUMNS, None] * STREET
        return goal.ravel()

    def _paint(self, queue: RenderQueue, now: float) -> None:
        passed, self._then = min(self.app.now - self._then, 0.1), self.app.now
        self._cover += (self._goal() - self._cover) * (1 - math.exp(-FOG_RATE * passed))
        shown = np.flatnonzero((self._cover > 0.02) & (self._places[:, 0] < self.kit.view[2] + 70))
        cover, phases = self._cover[shown], self._phases[shown]
        color = np.ones((len(shown), 4))
        color[:, 3] = np.minimum(cover * 1.05, 1)
        self.kit.puppets.draw(
            queue,
            self.kit.clip(FOG_BANK, "idle"),
            now + phases,
            self._places[shown] + np.c_[5 * np.sin(now * 0.5 + phases) + 30 * (1 - cover), 0 * cover],
            color=color,
            z=Depth.WEATHER,
        )


class Darkness(LevelWidget):
    id = "storm"

    @classmethod
    def wanted(cls, world: World) -> bool:
        return "storm" in world.parts

    @classmethod
    def art_ahead(cls, app: App, world: World) -> Loading:
        return app.kit.art.loading(WEATHER, "bolt")

    def __init__(self, match: Match) -> None:
        super().__init__(match)
        self._dark, self._then = self.world.darkness(), 0.0
        self._struck, self._strikes = -math.inf, 0
        self._drops = np.random.default_rng(0).random((RAINDROPS, 3))
        self.kit.art.picture(WEATHER, "bolt")
        match.view.painters.append(self._paint)

    def update(self) -> None:
        if self.match.speed and not self.world.outcome:
            self.app.audio.play("rain")
        for event in self.match.events:
            if event.name == "thunder":
                self._struck, self._strikes = self._then, self._strikes + 1

    def _paint(self, queue: RenderQueue, now: float) -> None:
        passed, self._then = now - self._then, now
        gentle, over = self.app.gentle, self.world.outcome
        goal = 0 if over else self.world.darkness()
        if gentle or over:
            goal = goal if over else min(max(goal, GENTLE_RANGE[0]), GENTLE_RANGE[1])
            most = GENTLE_RATE * min(max(passed, 0), 0.1)
            goal = self._dark + min(max(goal - self._dark, -most), most)
        self._dark = goal
        theme.veil(queue, self.kit, (*NIGHT, goal), z=Depth.WEATHER)
        if not over:
            self._paint_rain(queue, now)
        if not gentle and (glare := 1 - (now - self._struck) / FLASH_SECONDS) > 0:
            self._paint_lightning(queue, glare)

    def _paint_rain(self, queue: RenderQueue, now: float) -> None:
        nearness = 0.7 + 0.5 * self._drops[:, 2]
        corner, room = (
            np.subtract(self.kit.view[:2], 40),
            np.subtract(self.kit.view[2:], self.kit.view[:2]) + 80,
        )
        places = (self._drops[:, :2] * room + np.outer(nearness * now, RAIN_SPEED)) % room + corner
        image = self.kit.art.picture(WEATHER, "raindrop").image
        queue.sprites(image, places, scale=nearness, color=(0.75, 0.85, 1, 0.4), z=Depth.WEATHER)

    def _paint_lightning(self, queue: RenderQueue, glare: float) -> None:
        at, facing = (300 + self._strikes * 277 % 440, self.kit.view[1]), 1 if self._strikes % 2 else -1
        light = (0.7, 0.75, 1, 0.3 * glare**2)
        theme.veil(queue, self.kit, light, blend=Blend.ADD, z=Depth.WEATHER)
        self.kit.picture(
            queue, WEATHER, "bolt", at, scale=(facing, 1), color=(1, 1, 1, glare), z=Depth.WEATHER
        )
