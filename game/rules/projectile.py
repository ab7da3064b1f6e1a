"""Things that plants and zombies throw."""

from __future__ import annotations

import math
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Annotated

from pvz.game.rules.bounds import EffectId, IdOf, Positive, ProjectileId, Span
from pvz.game.rules.damage import LOB, SHOT, Damage
from pvz.game.rules.entity import FINE, SCREEN_RIGHT, Entity, Kind, fine
from pvz.game.rules.stage import column_at

if TYPE_CHECKING:
    from pvz.game.rules.world import World
    from pvz.game.rules.zombie import Zombie

CLEARANCE = 30  # how much the ground may rise under a straight shot
VEER_SPEED = 4
GRAVITY = 115  # thousandths of a pixel a tick, each tick
ARC_TICKS = 120
LANDING_HEIGHT = 60


@dataclass(frozen=True, kw_only=True)
class Splash:
    """What a hit does to the zombies around its target."""

    damage: int  # to each
    span: Span  # offsets from the projectile, the way that it flies
    rows: int = 0  # above and below
    total: int  # at most, shared out evenly


class ProjectileKind(Kind):
    """Flies straight and stops at its first hit. Subclasses override `start`, `tick` and `strike`.

    The kernel knows one trait: `fiery` ends chill, and does not splash on what is `fireproof`.
    """

    sort = "projectile"

    damage: int = 20  # to its target
    damage_kind: Damage = SHOT  # how that treats armour, and whom it reaches
    speed: float = 3.33  # pixels a tick
    radius: int = 10  # in pixels
    lifetime: int | None = None  # ticks, if it does not fly for ever
    chill: int = 0  # ticks of it
    inflicts: dict[Annotated[str, IdOf("status")], Positive] = field(
        default_factory=dict
    )  # ticks of each status
    splash: Splash | None = None  # on those around its target
    heats_to: ProjectileId | None = None  # what a `torch` turns it into
    splat: EffectId = "splat"  # the effect where it hits
    shadow: bool = True  # whether it casts one
    points_ahead: bool = False  # its rig is turned the way that it flies

    @cached_property
    def _step(self) -> int:
        return fine(self.speed)

    @property
    def keeps_to_row(self) -> bool:
        """Whether it flies straight along its row, as all do that have no `tick` of their own."""
        return type(self).tick is ProjectileKind.tick

    def start(self, world: World, shot: Projectile) -> None:
        """Called once, when it is fired."""

    def tick(self, world: World, shot: Projectile) -> None:
        """Called each tick."""
        before = shot.x
        shot.move(self._step * shot.direction)
        if shot.veer:
            step = max(min(shot.veer, VEER_SPEED), -VEER_SPEED)
            shot.y, shot.veer = shot.y + step, shot.veer - step
        if self.heats_to and column_at(shot.x) != column_at(before):
            self._pass_torch(world, shot, self.heats_to)
        if shot.kind.collide(world, shot) or (world.stage.slopes and self.hits_slope(world, shot, before)):
            return
        if shot.age == self.lifetime or not -self.radius < shot.x < SCREEN_RIGHT + self.radius:
            world.remove(shot)

    def _pass_torch(self, world: World, shot: Projectile, heated: str) -> None:
        for plant in world.plants_at(shot.row, column_at(shot.x)):
            if "torch" in plant.kind.traits:
                shot.kind = world.content.kind(ProjectileKind, heated)
                world.cue("ignite", shot)

    def hits_slope(self, world: World, shot: Projectile, before: int) -> bool:
        """Keep it level over ground that has risen since x was `before`, and end it if that is too much."""
        rise = world.stage.ground(shot.row, before) - world.stage.ground(shot.row, shot.x)
        shot.y += rise
        shot.climbed += rise
        if shot.climbed > CLEARANCE:
            world.effect(self.splat, shot)
            world.remove(shot)
        return shot.gone

    def collide(self, world: World, shot: Projectile) -> bool:
        """Strike the first zombie that it touches, if any, and end."""
        touched = world.targets(shot.row, shot.x - self.radius, shot.x + self.radius, self.damage_kind)
        if touched:
            self.strike(world, shot, self.choose(shot, touched))
            world.remove(shot)
        return shot.gone

    def choose(self, shot: Projectile, touched: list[Zombie]) -> Zombie:
        """Which of the zombies that it touches is struck."""
        return min(touched, key=lambda zombie: (zombie.id != shot.target, zombie.x * shot.direction))

    def strike(self, world: World, shot: Projectile, zombie: Zombie) -> None:
        """Hurt a zombie, and those that it splashes."""
        damage = self.damage_kind
        if shot.direction == zombie.direction:
            damage = replace(damage, shield="skipped")
        others = self._splashed(world, shot, zombie, self.splash) if self.splash else []
        self._afflict(world, zombie, self.damage, damage)
        if self.splash and others:
            share = min(self.splash.damage, self.splash.total // len(others))
            through = replace(damage, shield="pierced")
            for other in others:
                self._afflict(world, other, share, through)
        world.effect(self.splat, shot, dx=20 * shot.direction)

    def _splashed(self, world: World, shot: Projectile, target: Zombie, splash: Splash) -> list[Zombie]:
        def resists(zombie: Zombie) -> bool:
            proof = "fiery" in self.traits and "fireproof" in zombie.kind.traits
            return proof and bool(zombie.shield or not zombie.kind.shield)

        if resists(target):
            return []
        left, right = sorted(shot.x + offset * shot.direction for offset in splash.span)
        near = world.targets_across(shot.row, splash.rows, left, right, self.damage_kind)
        return [zombie for zombie in near if zombie is not target and not resists(zombie)][: splash.total]

    def _afflict(self, world: World, zombie: Zombie, amount: int, damage: Damage) -> None:
        if "fiery" in self.traits:
            zombie.thaw()
        elif self.chill and not zombie.is_warded(damage):
            zombie.chill(self.chill)
        if self.inflicts and not zombie.is_warded(damage):
            for status, ticks in self.inflicts.items():
                zombie.afflict(status, ticks)
        zombie.hit(world, amount, damage)


class Lob(ProjectileKind):
    """Flies in an arc over everything, and comes down where `Projectile.launch` sent it."""

    damage_kind: Damage = LOB
    radius: int = 30

    def tick(self, world: World, shot: Projectile) -> None:
        shot.fly()
        if shot.age >= ARC_TICKS:
            self.land(world, shot)

    def land(self, world: World, shot: Projectile) -> None:
        """Called each tick from the end of its arc."""
        target = world.zombie(shot.target)
        # It allows for a target that has stopped or started since it was thrown.
        if target and target.row == shot.row and abs(target.centre - shot.x) <= 3 * self.radius:
            shot.x = min(max(shot.x, target.left - self.radius), target.right + self.radius)
        if not self.collide(world, shot) and shot.y >= 0:
            world.effect(self.splat, shot)
            world.remove(shot)


@dataclass(slots=True, kw_only=True, eq=False)
class Projectile(Entity):
    """Its `x` is its centre."""

    kind: ProjectileKind
    direction: int = 1  # 1 is to the right
    dx: int = 0  # thousandths of a pixel a tick, for what does not fly straight along its row
    dy: int = 0  # the same
    target: int = 0  # the id of what it was aimed at
    veer: int = 0  # pixels that it has yet to slide down to be in its row
    climbed: int = 0  # pixels by which the ground has risen under it

    @property
    def angle(self) -> float:
        """Degrees clockwise by which its rig is turned, after any flip, to point the way that it flies."""
        if not self.kind.points_ahead:
            return 0
        return math.degrees(math.atan2(self.dy * self.direction, self.dx * self.direction))

    def launch(self, x: int) -> None:
        """Start an arc that is at head height over `x` after `ARC_TICKS`."""
        self.dx = (x - self.x) * FINE // ARC_TICKS
        self.dy = (-LANDING_HEIGHT - self.y) * FINE // ARC_TICKS - GRAVITY * (ARC_TICKS - 1) // 2

    def fly(self) -> None:
        """Move one tick along its arc."""
        self.move(self.dx, self.dy)
        self.dy += GRAVITY

    def cross_rows(self, world: World, height: int) -> None:
        """Pass into the row that it is over, for what flies at `height`, or end if there is none."""
        step = (self.y + height + world.stage.row_height // 2) // world.stage.row_height
        if not (0 <= self.row + step < world.stage.rows and -20 < self.x < SCREEN_RIGHT + 20):
            world.remove(self)
        elif step:
            self.row += step
            self.y -= step * world.stage.row_height
