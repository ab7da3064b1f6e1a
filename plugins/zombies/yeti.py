from pvz.game import Range, World, Zombie, ZombieKind, art_file


class Visitor(ZombieKind):
    """Stays a while, then runs off the way that it came."""

    stay: Range = (1500, 2000)
    run_speed: float = 0.38

    def start(self, world: World, zombie: Zombie) -> None:
        zombie.timer = world.tick + world.rng.between(*self.stay)

    def pace(self, zombie: Zombie) -> tuple[str, tuple[float, float]]:
        return (
            ("run", (self.run_speed, self.run_speed))
            if zombie.memory.get("fleeing")
            else super().pace(zombie)
        )

    def tick(self, world: World, zombie: Zombie) -> None:
        if zombie.memory.get("fleeing"):
            zombie.walk(world)
        elif world.tick >= zombie.timer and zombie.has_head and not zombie.hypnotised:
            zombie.memory["fleeing"] = zombie.direction = 1
            zombie.set_off(world)
            world.cue("flee", zombie)
        else:
            super().tick(world, zombie)


YETI = Visitor(
    id="yeti",
    name="Yeti",
    art=art_file(__file__),
    about="Seen only once the Sandman is beaten, and not for long. Drops diamonds. May be a rug.",
    traits=("rare",),
    body=1350,
    speed=(0.19, 0.19),
    loot=("diamond",) * 4,
    points=4,
    weight=1,
)
