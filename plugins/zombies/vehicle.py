from pvz.game import World, Zombie, ZombieKind


class Vehicle(ZombieKind):
    """Rolls over plants instead of eating them."""

    gait: str = "drive"
    glides: tuple[str, ...] = ("drive",)
    box: tuple[int, int] = (0, 153)
    mouth: tuple[int, int] = (10, 143)
    goal: int = -175
    drains_below: int = 200

    def tick(self, world: World, zombie: Zombie) -> None:
        for column in zombie.columns_within(self.mouth):
            if world.plants_at(zombie.row, column) and not zombie.gone:
                world.crush(zombie.row, column, zombie)
        if not zombie.gone:
            zombie.walk(world)
