from pvz.game import FUME, Damage, Projectile, ProjectileKind, Shooter, World, art_file


class Cloud(ProjectileKind):
    """Hits everything along its length at once, then hangs in the air for show."""

    damage_kind: Damage = FUME
    length: int = 340

    def start(self, world: World, shot: Projectile) -> None:
        for zombie in world.targets(shot.row, shot.x, shot.x + self.length, self.damage_kind):
            zombie.hit(world, self.damage, self.damage_kind)

    def tick(self, world: World, shot: Projectile) -> None:
        if shot.age >= 60:
            world.remove(shot)


FUME_CLOUD = Cloud(id="fume", name="Fume", art=art_file(__file__, "fume"))
FUME_SHROOM = Shooter(
    id="fume_shroom",
    name="Fume-shroom",
    art=art_file(__file__),
    about="One blast of its horn hits every zombie within four cells, through shields. Knows one note.",
    traits=("nocturnal",),
    cost=75,
    projectile="fume",
    volley=(50,),
    recovery=50,
    reach=(60, 400),
    muzzle_height=35,
)
