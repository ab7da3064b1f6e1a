"""One view for every world. An entity's kind gives the rig, its action the clip, its state the tint."""

import math
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from pvz.core import RenderQueue
from pvz.game.rules.entity import FINE, TICKS_PER_SECOND, Entity, Kind
from pvz.game.rules.events import Event
from pvz.game.rules.stage import BARE, COLUMNS, Stage, cell_left
from pvz.game.rules.world import World
from pvz.game.rules.zombie import HEIGHT, Zombie
from pvz.game.view import cast as depth
from pvz.game.view.camera import Camera
from pvz.game.view.cast import PLAIN, ROW, Cast, Style
from pvz.game.view.effects import Effects
from pvz.game.view.kit import Kit
from pvz.game.view.preload import preload

MARKS = Path(__file__).with_name("marks.svg")
# The ground that one cycle of a gait covers, which keeps feet from sliding at any speed.
STRIDES = {"walk": 30, "run": 40}
# Clips that neighbours should not play in step.
RESTING = ("idle", "sleep")
FLASH_TICKS = 25
SPROUT_TICKS = 28
SLOT_DEPTHS = {"base": 0.0, "main": 0.02, "shell": 0.04, "top": 0.06}
CHILLED, FROZEN, HYPNOTISED = (0.55, 0.75, 1.0), (0.5, 0.78, 1.0), (1.0, 0.6, 0.95)


class _Look(NamedTuple):
    clip: int
    flags: int
    pace: float  # seconds of the clip for each thousandth of a pixel walked; 0 if it goes by the clock
    stagger: float  # seconds of head start for each id


def paint_stage(queue: RenderQueue, kit: Kit, stage: Stage, terrain: Iterable[str] = ()) -> None:
    """The stage's picture, with bare soil over the rows that are not in play."""
    kit.picture(queue, stage.art)
    soil = stage.art.with_name("bare_row.svg")
    for row, ground in enumerate(terrain):
        if ground == BARE and soil.exists():
            kit.picture(
                queue, soil, at=(cell_left(0), stage.cell_top(row, 0)), scale=(1, stage.row_height / 100)
            )


class WorldView:
    """Shows the world part of the way from its previous tick to its present one."""

    def __init__(self, kit: Kit, world: World) -> None:
        self.camera = Camera()
        self.gentle = False  # fainter flashes and no shaking
        self._kit, self._world = kit, world
        self._effects = Effects(kit, world.content.all("effect"), world.stage, world.seed)
        self._looks: dict[tuple[Kind, str, tuple[str, ...]], _Look] = {}
        self._before: dict[int, tuple[str, float, float, float]] = {}
        preload(kit, world)
        kit.art.picture(MARKS, "shadow")

    def remember(self) -> None:
        """Note where things are. Call it just before the last tick of a frame."""
        world, stage = self._world, self._world.stage
        self._before = before = {
            each.id: (each.action, *each.position(stage), 0.0)
            for each in (*world.projectiles, *world.pickups, *world.mowers)
        }
        for zombie in world.zombies:
            before[zombie.id] = (zombie.action, *zombie.position(stage), _seconds(zombie, self._look(zombie)))

    def show(self, events: Iterable[Event]) -> None:
        for event in events:
            self._effects.show(event)
            if event.data.get("shake") and not self.gentle:
                self.camera.shake(event.data["shake"], event.tick / TICKS_PER_SECOND)

    def update(self, blend: float) -> None:
        """Bring the camera's nodes up to date. `blend` is 0 at the previous tick and 1 at this one."""
        world, camera = self._world, self.camera
        camera.update((world.tick - 1 + blend) / TICKS_PER_SECOND)
        camera.scenery.paint(paint_stage, self._kit, world.stage, tuple(world.terrain))
        camera.board.paint(self._paint, world.tick, blend, len(world.history))

    def repaint(self) -> None:
        """Take up the kit's new images after a change of resolution."""
        self.camera.scenery.repaint()
        self.camera.board.repaint()

    def _paint(self, queue: RenderQueue, tick: int, blend: float, _inputs: int) -> None:
        cast, now = Cast(), (tick - 1 + blend) / TICKS_PER_SECOND
        self._add_plants(cast, blend)
        self._add_zombies(queue, cast, blend)
        self._add_the_rest(queue, cast, blend)
        self._effects.add_to(cast, now)
        cast.draw(queue, self._kit.puppets)
        self._effects.particles.draw(queue, now)

    def _look(self, entity: Entity) -> _Look:
        key = entity.kind, entity.action, entity.flags
        if look := self._looks.get(key):
            return look
        rig, puppets = entity.kind.art, self._kit.puppets
        stride = STRIDES.get(entity.action) if isinstance(entity, Zombie) else None
        durations = puppets.durations(rig)
        look = self._looks[key] = _Look(
            self._kit.clip(rig, entity.action),
            puppets.flags(rig, entity.flags),
            durations.get(entity.action, durations["idle"]) / (stride * FINE) if stride else 0,
            0.37 if stride or (entity.action in RESTING and entity.kind.sort != "projectile") else 0,
        )
        return look

    def _flash(self, entity: Entity) -> float:
        left = 1 - (self._world.tick - entity.hit_at) / FLASH_TICKS
        return left * (0.08 if self.gentle else 0.35) if left > 0 else 0

    def _add_plants(self, cast: Cast, blend: float) -> None:
        world, stage = self._world, self._world.stage
        calm_since = world.tick - FLASH_TICKS
        for plant in world.plants:
            clip, flags, _, stagger = self._look(plant)
            x, y = plant.position(stage)
            style, age = PLAIN, plant.clock if plant.asleep else plant.age
            if age < SPROUT_TICKS and age < world.tick:
                grown = (age + blend) / SPROUT_TICKS
                squash = 0.3 * math.cos(grown * 9) * (1 - grown)
                style = (0, 1 + squash, 1 - squash, 1, 1, 1, 1, 0, 0)
            elif plant.hit_at > calm_since:
                style = (0, 1, 1, 1, 1, 1, 1, 0, self._flash(plant) * 0.6)
            z = (
                plant.row * ROW
                + depth.PLANT
                + (COLUMNS - 1 - plant.column) / 10
                + SLOT_DEPTHS[plant.kind.slot]
            )
            cast.add(
                clip, flags, (plant.clock + blend) / TICKS_PER_SECOND + plant.id * stagger, x, y, z, style
            )

    def _add_zombies(self, queue: RenderQueue, cast: Cast, blend: float) -> None:
        world, stage, back = self._world, self._world.stage, 1 - blend
        for zombie in (*world.fallen, *world.zombies):
            look = self._look(zombie)
            (x, y), seconds = zombie.position(stage), _seconds(zombie, look)
            before = self._before.get(zombie.id)
            if before and before[0] == zombie.action:
                x, y = x + (before[1] - x) * back, y + (before[2] - y) * back
                seconds += (before[3] - seconds) * back
            elif zombie.gone:
                seconds -= back / TICKS_PER_SECOND
            traits = zombie.kind.traits
            z = zombie.row * ROW + (depth.GIANT if "giant" in traits or "vehicle" in traits else depth.ZOMBIE)
            sunk = (1 - zombie.risen) ** 2 * (HEIGHT + 30) if zombie.rising else 0
            cast.add(look.clip, look.flags, seconds, x, y + sunk, z, self._style(zombie))
            if sunk:
                cast.bury(y + 4)
            if zombie.frozen:
                self._kit.picture(queue, MARKS, "ice", (x, y), z=z + 0.5)

    def _style(self, zombie: Zombie) -> Style:
        flash, facing = self._flash(zombie), -zombie.direction
        if zombie.frozen:
            return (0, facing, 1, *FROZEN, 1, 0, max(flash, 0.25))
        if zombie.hypnotised:
            return (0, facing, 1, *HYPNOTISED, 1, 0, flash)
        if zombie.chilled:
            return (0, facing, 1, *CHILLED, 1, 0, max(flash, 0.06))
        return (0, facing, 1, 1, 1, 1, 1, 0, flash)

    def _add_the_rest(self, queue: RenderQueue, cast: Cast, blend: float) -> None:
        world, shadows = self._world, []
        for obstacle in world.obstacles:
            self._add(cast, obstacle, blend, obstacle.row * ROW + depth.OBSTACLE)
        for mower in world.mowers:
            self._add(cast, mower, blend, mower.row * ROW + depth.MOWER)
        for shot in world.projectiles:
            style = PLAIN if shot.direction > 0 else (0, -1, 1, 1, 1, 1, 1, 0, 0)
            x, y = self._add(cast, shot, blend, shot.row * ROW + depth.PROJECTILE, style)
            if shot.y < 0:
                shadows.append((x, y - shot.y))
        for pickup in world.pickups:
            size = min(0.4 + (pickup.age + blend) / 25, 1) * min(max(pickup.value / 25, 0.6), 1)
            self._add(cast, pickup, blend, depth.PICKUP, (0, size, size, 1, 1, 1, pickup.opacity, 0, 0))
        if shadows:
            queue.sprites(self._kit.art.picture(MARKS, "shadow").image, shadows, z=depth.GROUND)

    def _add(
        self, cast: Cast, entity: Entity, blend: float, z: float, style: Style = PLAIN
    ) -> tuple[float, float]:
        clip, flags, _, stagger = self._look(entity)
        x, y = entity.position(self._world.stage)
        if before := self._before.get(entity.id):
            x, y = before[1] + (x - before[1]) * blend, before[2] + (y - before[2]) * blend
        cast.add(clip, flags, (entity.clock + blend) / TICKS_PER_SECOND + entity.id * stagger, x, y, z, style)
        return x, y


def _seconds(zombie: Zombie, look: _Look) -> float:
    own = zombie.walked * look.pace if look.pace else zombie.clock / TICKS_PER_SECOND
    return own + zombie.id * look.stagger
