from pvz.game import Plant, Shooter, World, art_file


class TwoWayShooter(Shooter):
    """Fires its whole volley at what is behind it, and one shot at what is ahead."""

    def take_aim(self, world: World, plant: Plant) -> None:
        ahead = self.sees_target(world, plant)
        behind = world.targets(plant.row, 0, plant.x + 20, self.projectile_kind(world).damage_kind)
        plant.memory["ahead"] = int(ahead)
        if ahead or behind:
            plant.play("shoot_back" if behind else "shoot")

    def fire(self, world: World, plant: Plant) -> None:
        if plant.memory["ahead"] and plant.clock == self.volley[0]:
            super().fire(world, plant)
        if plant.action == "shoot_back":
            world.shoot(self.projectile, plant, dx=20, height=self.muzzle_height, direction=-1)


SPLIT_PEA = TwoWayShooter(
    id="split_pea",
    name="Split Pea",
    art=art_file(__file__),
    about="Fires one pea ahead, while the baby fires two behind. Only one of them slept last night.",
    traits=("rearguard",),
    cost=125,
    projectile="pea",
    volley=(35, 60),
    recovery=30,
)
