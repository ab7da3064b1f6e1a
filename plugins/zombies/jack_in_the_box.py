from pvz.game import Range, World, Zombie, ZombieKind, art_file


class Bomber(ZombieKind):
    """Sooner or later its gear goes off, and takes it along."""

    fuse: Range = (1320, 2270)
    early_percent: int = 5  # of fuses, which are a third as long
    opening: int = 110
    radius: int = 90

    def start(self, world: World, zombie: Zombie) -> None:
        zombie.timer = world.rng.between(*self.fuse) // (3 if world.rng.chance(self.early_percent) else 1)

    def tick(self, world: World, zombie: Zombie) -> None:
        live = zombie.has("gear") and zombie.has_head
        # Chill slows its legs, but not the clockwork.
        zombie.timer -= 2 if zombie.chilled else 1
        if zombie.action == "open":
            if not zombie.has("gear"):
                zombie.set_off(world)
            elif zombie.clock >= self.opening:
                self.explode(world, zombie)
        elif live and zombie.timer <= 0:
            zombie.meal = 0
            zombie.play("open")
            world.cue("unbox", zombie)
        else:
            super().tick(world, zombie)

    def explode(self, world: World, zombie: Zombie) -> None:
        world.effect("blast", zombie, dx=-16, dy=-50, shake=6)
        if zombie.hypnotised:
            world.blast(zombie.row, zombie.centre, self.radius, 1, 1800)
        else:
            for plant in world.plants_around(zombie.row, zombie.centre, self.radius):
                plant.destroy(world, "blasted")
        zombie.kill(world, "vanishes")


JACK_IN_THE_BOX = Bomber(
    id="jack_in_the_box",
    name="Jack-in-the-box",
    art=art_file(__file__),
    about="Runs in winding a box that blows up the plants around him. It is a very loud alarm clock.",
    body=500,
    gear="box",
    magnetic="gear",
    speed=(0.315, 0.315),
    gait="run",
    points=3,
    first_wave=10,
    weight=1000,
)
