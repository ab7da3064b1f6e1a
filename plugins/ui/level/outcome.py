"""The end of a level: a prize drops on the lawn, or the camera follows the zombie in."""

import math
from functools import partial

from pvz.core import Blend, KeyEvent, Loading, Node, RenderQueue
from pvz.game import Box, Entity, Kit, Level, LevelWidget, Match, Point, World, mode_of, phrase
from pvz.game.ui import theme
from pvz.plugins.ui import campaign

HOUSE = -320  # how far to the left the camera goes
GIFTS = ("shovel", "note", "almanac", "shop", "key", "coins", "trophy")


def paint_prize(queue: RenderQueue, kit: Kit, world: World) -> None:
    level: Level = world.level
    if plant := world.content.plants.get(level.reward or ""):
        theme.seed_card(queue, kit, plant, plant.cost)
    else:
        theme.piece(queue, kit, level.gift if level.gift in GIFTS else "trophy")


def paint_rays(queue: RenderQueue, kit: Kit, size: float) -> None:
    theme.piece(queue, kit, "rays", scale=size, color=(1, 0.9, 0.5, 0.9))
    theme.piece(queue, kit, "glow", scale=size * 0.7, color=(1, 0.9, 0.5, 0.5), blend=Blend.ADD)


class Prize(LevelWidget):
    id = "prize"
    order = 55
    area = (-45, -50, 45, 50)

    def __init__(self, match: Match) -> None:
        super().__init__(match)
        self._age = 0.0
        self._from: Point = theme.CENTRE
        self._rays, self._arrow = self.add(Node(z=-1)), self.add(Node())
        self._rays.paint(paint_rays, self.kit, 1.7)
        self._key = self.add(Node())
        self._arrow.paint(theme.piece, self.kit, "arrow")
        self.visible = False

    def update(self) -> None:
        for event in self.match.events:
            if event.name == "died" and event.subject:
                self._from = event.subject.position(self.world.stage)
        if self.world.outcome != "won" or self.match.watching or self.match.retry:
            return
        if any("wide" in zombie.kind.traits for zombie in self.world.fallen):  # let him finish falling
            return
        self._age += self.app.elapsed
        self.visible = True
        self.paint(paint_prize, self.kit, self.world)
        flown, (x, y) = min(self._age / 0.9, 1), self._from
        hop = 150 * 4 * flown * (1 - flown)
        self.position = (x + (theme.CENTRE[0] - x) * flown, y + (theme.CENTRE[1] - y) * flown - hop)
        self.scale = self.app.layout.zoom * (0.3 + 0.7 * flown + 0.1 * (self.app.hovered is self))
        self._rays.rotation, self._rays.opacity = 0 if self.app.gentle else self._age * 25, flown
        self._arrow.visible = self._key.visible = self._age > 2
        key = self.app.hint("confirm") if self.app.keyboard else ""
        self._key.paint(theme.lettering, self.kit, phrase("Press {key}", key=key) if key else "", (0, 116))
        self._arrow.position = (0, 52 if self.app.gentle else 52 + 6 * math.sin(self._age * 6))

    def press(self, point: Point) -> None:
        app, level = self.app, self.world.level
        app.audio.play("reward")
        mode = mode_of(app.content, level)
        reward = partial(app.show, "reward", level=level, summary=mode and mode.summary(app, self.world))
        campaign.by_way_of_interludes(app, "after", level, reward)

    def key(self, event: KeyEvent) -> bool:
        if event.key in ("enter", "space", "escape"):
            self.press(self.app.pointer)
            return True
        return False

    def perform(self, action: str) -> bool:
        taken = action == "collect" and self._age > 1  # its key may still be held for the last sun
        if taken:
            self.press(self.app.pointer)
        return taken


class Defeat(LevelWidget):
    id = "defeat"
    order = 55
    SECONDS, TRAVEL = 2.9, 1.3  # until the notice, and until the camera has arrived
    CLOSE = 1.35

    def __init__(self, match: Match) -> None:
        super().__init__(match)
        self._age = 0.0
        self._culprit: Entity | None = None
        self._house: Loading | None = None
        self.paint(theme.veil, self.kit, (0.16, 0.03, 0.2, 0.3))
        self.visible = False

    def update(self) -> None:
        camera = self.match.view.camera
        if self.world.awaiting and self.match.run and len(self.app.screens) == 1:
            self.app.push("halted", names=self.world.awaiting)
        if self.world.outcome != "lost" or self.match.watching or self.match.retry:
            return
        for event in self.match.events:
            if event.name == "lost" and event.subject:
                self._culprit = event.subject
        if self._house is None:
            self._house = self.kit.scenery(self.world.stage.art).loading(self._beyond())
        if not self.app.load(self._house):
            return
        if not self._age:
            camera.scenery.add(Node(z=-1)).paint(self._paint_house)
        self._age += self.app.elapsed
        spent = min(self._age / self.TRAVEL, 1)
        self.visible, self.opacity = True, spent
        if self._culprit:
            x, y = self._culprit.position(self.world.stage)
            gone = 1 if self.app.gentle else spent * spent * (3 - 2 * spent)  # a cut, in place of a sweep
            camera.close_in((x, y - 60), self.CLOSE, gone, self.kit.view, HOUSE)
        if self._age >= self.SECONDS and len(self.app.screens) == 1:
            self.app.push("lost", world=self.world, culprit=self._culprit)

    def _beyond(self) -> Box:
        """What lies left of the lawn, which a narrow view has not shown yet."""
        return HOUSE, self.kit.view[1], 2, self.kit.view[3]

    def _paint_house(self, queue: RenderQueue) -> None:
        stage = self.world.stage
        if self.kit.view[0] > HOUSE:
            self.kit.backdrop(queue, stage.art, night=stage.night, view=self._beyond())
