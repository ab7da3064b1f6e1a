from functools import partial

from pvz.game import FINE, Plant, Projectile, ProjectileKind, Shooter, World, art_file, fine

HEIGHT = 35
# Back, up, down, and 30 degrees either side of forward, in thousandths.
RAYS = ((-1000, 0), (0, -1000), (0, 1000), (866, -500), (866, 500))


class Stray(ProjectileKind):
    """Flies straight in any direction, across the rows."""

    def tick(self, world: World, shot: Projectile) -> None:
        before = shot.x
        shot.move(shot.dx, shot.dy)
        shot.cross_rows(world, HEIGHT)
        if not (shot.gone or self.collide(world, shot)) and world.stage.slopes:
            self.hits_slope(world, shot, before)


class StarShooter(Shooter):
    """Fires along all of its rays if a zombie is on any."""

    def sees_target(self, world: World, plant: Plant) -> bool:
        targets = partial(world.targets, damage=self.projectile_kind(world).damage_kind)
        if targets(plant.row, 0, plant.centre):
            return True
        height = world.stage.row_height
        for row in world.level.rows:
            rise = abs(row - plant.row) * height
            # Where a slanting ray enters and leaves the row.
            near, far = (plant.centre + (rise + half) * 866 // 500 for half in (-height // 2, height // 2))
            if rise and (targets(row, plant.centre - 10, plant.centre + 20) or targets(row, near, far)):
                return True
        return False

    def fire(self, world: World, plant: Plant) -> None:
        speed = fine(self.projectile_kind(world).speed)
        for dx, dy in RAYS:
            shot = world.shoot(self.projectile, plant, dx=plant.anchor, height=HEIGHT + plant.y)
            shot.dx, shot.dy, shot.direction = dx * speed // FINE, dy * speed // FINE, -1 if dx < 0 else 1


STAR = Stray(id="star", name="Star", art=art_file(__file__, "star"), shadow=False)
STARFRUIT = StarShooter(
    id="starfruit",
    name="Starfruit",
    art=art_file(__file__),
    about="Throws five stars: back, up, down and slantwise, but never ahead. Does not take requests.",
    traits=("crossfire",),
    cost=125,
    projectile="star",
)
