from pvz.game import Lob, Lobber, Plant, Projectile, ProjectileId, World, Zombie, art_file


class Sticky(Lob):
    """Holds its target still."""

    hold: int = 400

    def strike(self, world: World, shot: Projectile, zombie: Zombie) -> None:
        if zombie.kind.feels_cold(zombie) and "wide" not in zombie.kind.traits:
            zombie.stuck = max(zombie.stuck, self.hold)
            zombie.flag("buttered")
        super().strike(world, shot, zombie)


class LuckyLobber(Lobber):
    """Now and then loads something better, which is also a flag of its rig."""

    special: ProjectileId
    percent: int = 25

    def take_aim(self, world: World, plant: Plant) -> None:
        super().take_aim(world, plant)
        if plant.action == "shoot":
            plant.flag(self.special, world.rng.chance(self.percent))

    def ammunition(self, plant: Plant) -> str:
        return self.special if self.special in plant.flags else self.projectile

    def rest(self, plant: Plant) -> None:
        plant.flag(self.special, False)
        super().rest(plant)


KERNEL = Lob(id="kernel", name="Kernel", art=art_file(__file__, "kernel"), splat="butter_splat")
BUTTER = Sticky(id="butter", name="Butter", art=art_file(__file__, "butter"), damage=40, splat="butter_splat")
KERNEL_PULT = LuckyLobber(
    id="kernel_pult",
    name="Kernel-pult",
    art=art_file(__file__),
    about="Lobs kernels, and one time in four butter that stops a zombie for four seconds. Enjoy the film.",
    cost=100,
    projectile="kernel",
    special="butter",
)
