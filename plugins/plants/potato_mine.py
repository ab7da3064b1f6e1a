from pvz.game import Damage, Entity, Offsets, Plant, PlantKind, World, Zombie, art_file

FROM_BELOW = Damage(shield="skipped", reaches=("ground", "tunnelling"), burns=True)


class Mine(PlantKind):
    """Lies helpless while it arms, then goes off under the first zombie to touch it."""

    arming: int = 1500
    rising: int = 106
    trigger: Offsets = (0, 55)
    radius: int = 60
    damage: int = 1800

    def start(self, world: World, plant: Plant) -> None:
        plant.play("buried")

    def tick(self, world: World, plant: Plant) -> None:
        if plant.action == "buried" and plant.clock >= self.arming:
            plant.play("rise")
        elif plant.action == "rise" and plant.clock >= self.rising:
            plant.play("idle")
            world.cue("armed", plant)
        if plant.action == "idle":
            near = world.targets(plant.row, plant.x + self.trigger[0], plant.x + self.trigger[1], FROM_BELOW)
            if any(zombie.has_head for zombie in near):
                self.explode(world, plant)

    def bitten(self, world: World, plant: Plant, zombie: Zombie, damage: int) -> None:
        if plant.action == "idle":
            self.explode(world, plant)
        else:
            plant.hurt(world, damage)

    def crushed(self, world: World, plant: Plant, crusher: Entity) -> None:
        if plant.action == "idle":
            self.explode(world, plant)
        else:
            super().crushed(world, plant, crusher)

    def explode(self, world: World, plant: Plant) -> None:
        world.remove(plant)
        world.effect("mine_blast", plant, shake=4)
        for zombie in world.targets_around(plant.row, plant.centre, self.radius, 0, FROM_BELOW):
            zombie.hit(world, self.damage, FROM_BELOW)


POTATO_MINE = Mine(
    id="potato_mine",
    name="Potato Mine",
    art=art_file(__file__),
    about="Takes 16 seconds to arm, then blows up whoever steps on it. Not a morning vegetable.",
    traits=("trap",),
    cost=25,
    recharge=3000,
)
