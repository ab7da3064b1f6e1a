import math

from pvz.game import (
    IN_SIGHT,
    SCREEN_RIGHT,
    Damage,
    Entity,
    Plant,
    Projectile,
    ProjectileKind,
    Shooter,
    World,
    Zombie,
    art_file,
    fine,
)

SEEKING = Damage(reaches=(*IN_SIGHT, "flying"))
HEIGHT = 55
FLYING_HEIGHT = 115
TURN = 12  # ticks in which it comes most of the way round


def _quarry(world: World, hunter: Entity, damage: Damage) -> Zombie | None:
    """A flier if there is one, and else the nearest zombie."""

    def rank(zombie: Zombie) -> tuple[bool, int]:
        dx, dy = zombie.centre - hunter.x, (zombie.row - hunter.row) * world.stage.row_height
        return zombie.stance != "flying", dx * dx + dy * dy

    return min(world.targets_across(0, world.stage.rows, 0, SCREEN_RIGHT, damage), key=rank, default=None)


class Homing(ProjectileKind):
    """Steers to its target, and hits nothing else. If that goes, it takes another."""

    damage_kind: Damage = SEEKING
    speed: float = 2
    shadow: bool = False
    points_ahead: bool = True

    def start(self, world: World, shot: Projectile) -> None:
        shot.dx = fine(self.speed)

    def tick(self, world: World, shot: Projectile) -> None:
        target = world.zombie(shot.target)
        if not target or target.hypnotised or target.stance not in self.damage_kind.reaches:
            target = _quarry(world, shot, self.damage_kind) if shot.age % 10 == 1 else None
            shot.target = target.id if target else 0
        if target and self.steer(world, shot, target):
            self.strike(world, shot, target)
            world.remove(shot)
            return
        shot.move(shot.dx, shot.dy)
        # Only between rows: it may climb to a balloon over the first.
        if shot.row or shot.y > -HEIGHT or not target:
            shot.cross_rows(world, HEIGHT)

    def steer(self, world: World, shot: Projectile, target: Zombie) -> bool:
        """Turn towards the target, and say whether it has arrived."""
        rows = 0 if "wide" in target.kind.traits else target.row - shot.row
        height = FLYING_HEIGHT if target.stance == "flying" else HEIGHT
        dx, dy = target.centre - shot.x, rows * world.stage.row_height - height - shot.y
        if abs(dy) <= 30 and target.left - self.radius <= shot.x <= target.right + self.radius:
            return True
        speed, distance = fine(self.speed), math.isqrt(dx * dx + dy * dy)
        shot.dx += (dx * speed // distance - shot.dx) // TURN
        shot.dy += (dy * speed // distance - shot.dy) // TURN
        shot.direction = 1 if shot.dx >= 0 else -1
        return False


class Hunter(Shooter):
    def sees_target(self, world: World, plant: Plant) -> bool:
        return _quarry(world, plant, self.projectile_kind(world).damage_kind) is not None


HOMING_THORN = Homing(id="homing_thorn", name="Homing thorn", art=art_file(__file__, "thorn"))
CATTAIL = Hunter(
    id="cattail",
    name="Cattail",
    art=art_file(__file__),
    about="Goes on a Lily Pad. Its darts find a zombie in any row, balloons first. Love is not quite blind.",
    traits=("platform", "anti_air"),
    cost=225,
    recharge=5000,
    terrain=("water",),
    upgrades="lily_pad",
    projectile="homing_thorn",
    volley=(35, 60),
    recovery=30,
)
