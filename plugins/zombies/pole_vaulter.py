from pvz.game import World, Zombie, ZombieKind, art_file, fine


class Vaulter(ZombieKind):
    """Runs up to the first plant, jumps it, and walks on without the pole."""

    run_speed: float = 0.315
    take_off: tuple[int, int] = (-29, 41)  # a plant in this span, from its x, is jumped
    landing: int = -80  # from the left edge of the jumped cell
    vault: int = 100

    def start(self, world: World, zombie: Zombie) -> None:
        zombie.flag("pole")

    def pace(self, zombie: Zombie) -> tuple[str, tuple[float, float]]:
        return ("run", (self.run_speed, self.run_speed)) if "pole" in zombie.flags else super().pace(zombie)

    def tick(self, world: World, zombie: Zombie) -> None:
        if zombie.action == "vault":
            zombie.move(-zombie.speed)
            if zombie.clock >= self.vault:
                zombie.stance = "ground"
                zombie.flag("pole", False)
                zombie.set_off(world)
            return
        can_jump = "pole" in zombie.flags and zombie.has_head and not zombie.hypnotised
        if can_jump and (plant := zombie.plant_within(world, self.take_off)):
            zombie.speed = fine(zombie.x - plant.x - self.landing) // self.vault
            zombie.stance, zombie.meal = "leaping", 0
            zombie.play("vault")
            world.cue("vault", zombie)
        else:
            super().tick(world, zombie)


POLE_VAULTER = Vaulter(
    id="pole_vaulter",
    name="Pole Vaulter",
    art=art_file(__file__),
    about="Sprints in and clears the first plant in his way, then plods. Somebody is missing a curtain.",
    traits=("jumps",),
    body=500,
    goal=-150,
    points=2,
    first_wave=5,
    weight=2000,
)
