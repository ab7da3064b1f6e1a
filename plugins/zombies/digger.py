from pvz.game import Item, World, Zombie, ZombieKind, art_file

# Facing right, its rig is mirrored about its mouth.
MIRRORED = -32


class Tunneller(ZombieKind):
    """Digs to the far end, comes up, and eats its way back. Without its gear it comes up where it is."""

    dig_speed: float = 0.67
    return_speed: float = 0.056
    surfaces_at: int = 10
    emerge: int = 130
    daze: int = 350

    def start(self, world: World, zombie: Zombie) -> None:
        zombie.stance, zombie.shift = "tunnelling", MIRRORED

    def pace(self, zombie: Zombie) -> tuple[str, tuple[float, float]]:
        if zombie.stance == "tunnelling":
            return "dig", (self.dig_speed, self.dig_speed)
        return (
            (self.gait, (self.return_speed, self.return_speed))
            if zombie.direction > 0
            else super().pace(zombie)
        )

    def tick(self, world: World, zombie: Zombie) -> None:
        if zombie.stance == "tunnelling":
            zombie.walk(world)
            if zombie.x <= self.surfaces_at:
                zombie.direction = 1
                self.come_up(world, zombie)
        elif zombie.action == "emerge":
            if zombie.clock >= self.emerge:
                zombie.play("dazed")
        elif zombie.action != "dazed":
            super().tick(world, zombie)
        elif zombie.clock >= self.daze or zombie.direction < 0:
            zombie.set_off(world)

    def come_up(self, world: World, zombie: Zombie) -> None:
        zombie.stance = "ground"
        zombie.play("emerge")
        world.effect("dirt", zombie)

    def item_lost(self, world: World, zombie: Zombie, item: Item) -> None:
        if item == "gear" and zombie.stance == "tunnelling":
            zombie.shift = 0
            self.come_up(world, zombie)


DIGGER = Tunneller(
    id="digger",
    name="Digger",
    art=art_file(__file__),
    about="Tunnels under the lawn with a spoon, and eats his way back from behind. Is breaking in, not out.",
    traits=("tunnels",),
    helmet=100,
    gear="pick",
    magnetic="gear",
    points=4,
    first_wave=10,
    weight=1000,
    terrain=("soil",),
)
