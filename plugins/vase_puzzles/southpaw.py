from pvz.game import SCREEN_RIGHT, Plant, Shooter, World, art_file


class LeftShooter(Shooter):
    """Fires towards the house."""

    def fire(self, world: World, plant: Plant) -> None:
        world.shoot(self.projectile, plant, dx=20, height=self.muzzle_height, direction=-1)


SOUTHPAW = LeftShooter(
    id="southpaw",
    name="Southpaw",
    art=art_file(__file__),
    about="Pitches two peas at a time to the left, so plant him behind a zombie. Wears his cap to match.",
    traits=("rearguard",),
    listed=False,
    cost=200,
    projectile="pea",
    volley=(35, 60),
    recovery=30,
    reach=(-SCREEN_RIGHT, 20),
)
