from pvz.game import Plant, ProjectileKind, Shooter, World, art_file

DUCK_TICKS = 30


class TimidShooter(Shooter):
    """Holds its fire and hides while a zombie is near."""

    fright: int = 120

    def tick(self, world: World, plant: Plant) -> None:
        scared = world.targets_around(plant.row, plant.centre, self.fright, 1)
        if scared and plant.action not in ("duck", "hide"):
            plant.play("duck")
        elif plant.action == "hide" and not scared:
            plant.play("rise")
        elif plant.action in ("duck", "rise") and plant.clock >= DUCK_TICKS:
            plant.play("hide" if plant.action == "duck" else "idle")
        super().tick(world, plant)


SPORE = ProjectileKind(id="spore", name="Spore", art=art_file(__file__, "spore"), splat="spore_splat")
SCAREDY_SHROOM = TimidShooter(
    id="scaredy_shroom",
    name="Scaredy-shroom",
    art=art_file(__file__),
    about="Shoots the length of the lawn for very little, but hides if a zombie is near. Brave from afar.",
    traits=("nocturnal",),
    cost=25,
    projectile="spore",
)
