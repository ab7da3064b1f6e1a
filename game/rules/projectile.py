"""Things that plants throw."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from pvz.game.rules.damage import SHOT, Damage
from pvz.game.rules.entity import SCREEN_RIGHT, Entity, Kind, fine

if TYPE_CHECKING:
    from pvz.game.rules.world import World
    from pvz.game.rules.zombie import Zombie


class ProjectileKind(Kind):
    """Flies straight and stops at its first hit. Subclasses override `start`, `tick` and `strike`."""

    sort = "projectile"

    damage: int = 20
    damage_kind: Damage = SHOT
    speed: float = 3.33
    radius: int = 10
    lifetime: int | None = None
    chill: int = 0
    splat: str = "splat"  # the effect where it hits

    def start(self, world: World, shot: Projectile) -> None:
        """Called once, when it is fired."""

    def tick(self, world: World, shot: Projectile) -> None:
        shot.move(fine(self.speed) * shot.direction)
        touched = world.targets(shot.row, shot.x - self.radius, shot.x + self.radius, self.damage_kind)
        if touched:
            self.strike(world, shot, min(touched, key=lambda zombie: zombie.x * shot.direction))
            world.remove(shot)
        elif shot.age == self.lifetime or not -self.radius < shot.x < SCREEN_RIGHT + self.radius:
            world.remove(shot)

    def strike(self, world: World, shot: Projectile, zombie: Zombie) -> None:
        if self.chill and not (zombie.shield and self.damage_kind.shield == "blocks"):
            zombie.chill(self.chill)
        zombie.hit(world, self.damage, self.damage_kind)
        world.effect(self.splat, shot, dx=20 * shot.direction)


@dataclass(slots=True, kw_only=True, eq=False)
class Projectile(Entity):
    """Its `x` is its centre."""

    kind: ProjectileKind
    direction: int = 1
