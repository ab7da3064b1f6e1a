from pvz.game import Damage, Plant, ProjectileId, ProjectileKind, Shooter, World, art_file

OVERHEAD = Damage(reaches=("flying",))
STRETCH_TICKS = 40


class Stretcher(Shooter):
    """Stands up tall, and fires high, for as long as something flies ahead of it."""

    high_projectile: ProjectileId
    high_muzzle: int = 82

    def tick(self, world: World, plant: Plant) -> None:
        if plant.action in ("stretch", "shrink"):
            if plant.clock >= STRETCH_TICKS:
                plant.play("tall" if plant.action == "stretch" else "idle")
        elif plant.action in ("idle", "tall"):
            fliers = world.targets_ahead(
                plant.row, plant.x + self.reach[0], plant.x + self.reach[1], OVERHEAD
            )
            if bool(fliers) != (plant.action == "tall"):
                plant.play("stretch" if fliers else "shrink")
        super().tick(world, plant)

    def take_aim(self, world: World, plant: Plant) -> None:
        if plant.action == "tall":
            plant.play("shoot_high")
        else:
            super().take_aim(world, plant)

    def rest(self, plant: Plant) -> None:
        plant.play("tall" if plant.action == "shoot_high" else "idle")

    def fire(self, world: World, plant: Plant) -> None:
        if plant.action == "shoot_high":
            world.shoot(self.high_projectile, plant, height=self.high_muzzle)
        else:
            super().fire(world, plant)


THORN = ProjectileKind(id="thorn", name="Thorn", art=art_file(__file__, "thorn"))
HIGH_THORN = ProjectileKind(id="high_thorn", name="Thorn", art=THORN.art, damage_kind=OVERHEAD)
CACTUS = Stretcher(
    id="cactus",
    name="Cactus",
    art=art_file(__file__),
    about="Spits pins down her row, and rises on her tape measure to pop balloons. Alterations extra.",
    traits=("anti_air",),
    cost=125,
    projectile="thorn",
    high_projectile="high_thorn",
)
