"""The end of a level: a prize drops on the lawn, or the camera follows the zombie in."""

import math

from pvz.core import Blend, KeyEvent, Node, RenderQueue
from pvz.game import Entity, Kit, Level, LevelWidget, Match, Point, World, mode_of
from pvz.game.ui import theme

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
        self._arrow.paint(theme.piece, self.kit, "arrow")
        self.visible = False

    def update(self) -> None:
        for event in self.match.events:
            if event.name == "died" and event.subject:
                self._from = event.subject.position(self.world.stage)
        if self.world.outcome != "won" or self.match.watching:
            return
        if any("wide" in zombie.kind.traits for zombie in self.world.fallen):  # let him finish falling
            return
        self._age += self.app.elapsed
        self.visible = True
        self.paint(paint_prize, self.kit, self.world)
        flown, (x, y) = min(self._age / 0.9, 1), self._from
        hop = 150 * 4 * flown * (1 - flown)
        self.position = (x + (theme.CENTRE[0] - x) * flown, y + (theme.CENTRE[1] - y) * flown - hop)
        self.scale = 0.3 + 0.7 * flown + (0.1 if self.app.hovered is self else 0)
        self._rays.rotation, self._rays.opacity = self._age * 25, flown
        self._arrow.visible = self._age > 2
        self._arrow.position = (0, 52 + 6 * math.sin(self._age * 6))

    def press(self, point: Point) -> None:
        self.app.audio.play("reward")
        mode = mode_of(self.app.content, self.world.level)
        self.app.show("reward", level=self.world.level, summary=mode and mode.summary(self.app, self.world))

    def key(self, event: KeyEvent) -> bool:
        if event.key in ("enter", "space", "escape", "c"):
            self.press(self.app.pointer)
            return True
        return False


class Defeat(LevelWidget):
    id = "defeat"
    order = 55
    SECONDS = 2.2

    def __init__(self, match: Match) -> None:
        super().__init__(match)
        self._age = 0.0
        self._culprit: Entity | None = None
        self.paint(theme.veil, self.kit, (0.16, 0.03, 0.2, 0.3))
        self.visible = False

    def update(self) -> None:
        camera = self.match.view.camera
        if self.world.awaiting and self.match.run and len(self.app.screens) == 1:
            self.app.push("halted", names=self.world.awaiting)
        if self.world.outcome != "lost" or self.match.watching:
            return
        for event in self.match.events:
            if event.name == "lost" and event.subject:
                self._culprit = event.subject
                camera.focus = (0, event.subject.position(self.world.stage)[1] - 40)
        self._age += self.app.elapsed
        spent = min(self._age / self.SECONDS, 1)
        self.visible, self.opacity = True, spent
        camera.zoom = 1 + 0.3 * spent * spent * (3 - 2 * spent)
        if spent == 1:
            self.app.push("lost", world=self.world, culprit=self._culprit)
