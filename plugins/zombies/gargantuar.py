from dataclasses import replace

from pvz.game import FINE, World, Zombie, ZombieId, ZombieKind, art_file

THROW_CLIP = 140
RELEASE_AT = 100
FLIGHT_TICKS = 110
THROWN_FROM = -150
GRAVITY = 60
LAND_CLIP = 50


class Giant(ZombieKind):
    """Smashes whole cells, and when hurt throws the rider that it has as its gear."""

    swing: int = 206
    strikes_at: int = 133
    damage_to_zombies: int = 1800
    rider: ZombieId = "imp"
    throws_beyond: int = 400

    def tick(self, world: World, zombie: Zombie) -> None:
        if zombie.action == "smash":
            if zombie.clock == self.strikes_at:
                self.smash(world, zombie)
            elif zombie.clock >= self.swing:
                zombie.set_off(world)
                self.tick(world, zombie)
        elif zombie.action == "throw":
            if zombie.clock == RELEASE_AT:
                self.throw(world, zombie)
            elif zombie.clock >= THROW_CLIP:
                zombie.set_off(world)
        elif (
            zombie.has("gear")
            and zombie.body * 200 < self.body * zombie.vigour
            and zombie.x > self.throws_beyond
        ):
            zombie.play("throw")
        elif self.column(world, zombie) is not None or zombie.foe(world):
            zombie.play("smash")
        else:
            zombie.walk(world)

    def column(self, world: World, zombie: Zombie) -> int | None:
        """The cell under its club that holds a plant, or something `fragile`."""
        for column in zombie.columns_within(self.mouth):
            if world.plants_at(zombie.row, column) or world.obstacle_with("fragile", zombie.row, column):
                return column
        return None

    def smash(self, world: World, zombie: Zombie) -> None:
        world.effect("thud", zombie, dx=-45, shake=5)
        if foe := zombie.foe(world):
            foe.wound(world, self.damage_to_zombies)
        if (column := self.column(world, zombie)) is not None:
            world.crush(zombie.row, column, zombie)
            if fragile := world.obstacle_with("fragile", zombie.row, column):
                world.remove(fragile)

    def throw(self, world: World, zombie: Zombie) -> None:
        zombie.lose(world, "gear")
        world.cue("throw", zombie)
        world.spawn(self.rider, zombie.row, zombie.x, lands_at=zombie.x // 3 + world.rng.between(-20, 40))


class Thrown(ZombieKind):
    """Arrives through the air, if it is told where it `lands_at`."""

    def start(self, world: World, zombie: Zombie) -> None:
        if "lands_at" in zombie.memory:
            zombie.stance, zombie.y = "leaping", THROWN_FROM
            zombie.speed = (zombie.x - zombie.memory["lands_at"]) * FINE // FLIGHT_TICKS
            zombie.play("thrown")

    def tick(self, world: World, zombie: Zombie) -> None:
        if zombie.action == "thrown":
            zombie.move(-zombie.speed)
            left = FLIGHT_TICKS - zombie.clock
            zombie.y = THROWN_FROM * left // FLIGHT_TICKS - GRAVITY * left * zombie.clock // (2 * FINE)
            if not left:
                zombie.stance = "ground"
                zombie.play("land")
        elif zombie.action != "land":
            super().tick(world, zombie)
        elif zombie.clock >= LAND_CLIP:
            zombie.set_off(world)


GARGANTUAR = Giant(
    id="gargantuar",
    name="Gargantuar",
    art=art_file(__file__),
    about="Flattens a cell with each shake of his rattle, and throws his grandfather when hurt. Is teething.",
    traits=("giant", "solid", "heavy"),
    body=3000,
    gear="imp",
    box=(36, 116),
    goal=-150,
    points=10,
    first_wave=15,
    weight=1500,
)
RED_EYED_GARGANTUAR = replace(
    GARGANTUAR,
    id="red_eyed_gargantuar",
    name="Red-eyed Gargantuar",
    art=art_file(__file__, "red_eyed_gargantuar"),
    about="Twice as tough, and met only deep into endless survival. Missed his nap.",
    traits=("giant", "solid", "elite"),
    listed=False,
    body=6000,
    first_wave=1,
    weight=6000,
)
IMP = Thrown(
    id="imp",
    name="Imp",
    art=art_file(__file__, "imp"),
    about="Is thrown deep into your garden by a hurt Gargantuar. Says that he was the same at that age.",
    points=10,
)
