from pvz.game import Plant, Shooter, World, art_file


class Pulser(Shooter):
    """Each shot of its volley hits everything in reach at once, as its projectile would."""

    def fire(self, world: World, plant: Plant) -> None:
        fume = self.projectile_kind(world)
        world.emit("shot", plant, projectile=fume.id)
        for zombie in self.targets(world, plant):
            zombie.hit(world, fume.damage, fume.damage_kind)


GLOOM_SHROOM = Pulser(
    id="gloom_shroom",
    name="Gloom-shroom",
    art=art_file(__file__),
    about="Goes on a Fume-shroom. Four skirls of the pipes hit all in the cells around. It is a lament.",
    traits=("nocturnal",),
    cost=150,
    recharge=5000,
    upgrades="fume_shroom",
    projectile="fume",
    cycle=(186, 200),
    volley=(40, 68, 96, 124),
    recovery=36,
    reach=(-80, 160),
    spread=1,
)
