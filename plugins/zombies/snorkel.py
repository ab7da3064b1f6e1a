from pvz.game import World, Zombie, ZombieKind, art_file

SURFACE_TICKS = 50


class Diver(ZombieKind):
    """Swims under straight shots, and comes up only to eat."""

    def pace(self, zombie: Zombie) -> tuple[str, tuple[float, float]]:
        return "swim" if zombie.stance == "diving" else self.gait, self.speed

    def tick(self, world: World, zombie: Zombie) -> None:
        if zombie.action == "surface" and zombie.clock < SURFACE_TICKS:
            return
        under = bool(zombie.immersion) and not zombie.hypnotised and not zombie.food(world)
        if under and zombie.stance != "diving":
            zombie.stance = "diving"
            zombie.set_off(world)
            zombie.play("dive")
        elif not under and zombie.stance == "diving":
            zombie.stance = "ground"
            zombie.play("surface" if zombie.immersion else self.gait)
            return
        elif zombie.action == "surface" or (zombie.action == "dive" and zombie.clock >= SURFACE_TICKS):
            zombie.play(self.pace(zombie)[0])
        super().tick(world, zombie)


SNORKEL = Diver(
    id="snorkel",
    name="Snorkeller",
    art=art_file(__file__),
    about="Swims under peas, and comes up only to eat. Lobs still find him. Is not really a shark.",
    speed=(0.2, 0.3),
    glides=("swim", "dive"),
    goal=-130,
    points=3,
    first_wave=10,
    weight=2000,
    terrain=("water",),
)
