from pvz.game import Entity, Plant, PlantKind, World, Zombie, art_file

BLOW_CLIP = 200


class Blower(PlantKind):
    """One gust carries off all that flies. Fog listens for its `wind`."""

    delay: int = 50

    def start(self, world: World, plant: Plant) -> None:
        plant.play("blow")

    def tick(self, world: World, plant: Plant) -> None:
        if plant.clock == self.delay:
            self.blow(world, plant)
        elif plant.clock >= BLOW_CLIP:
            world.remove(plant)

    def blow(self, world: World, plant: Plant) -> None:
        world.cue("wind", plant)
        world.effect("gust", plant, dx=40, dy=-40)
        for zombie in world.attackers():
            if zombie.stance == "flying":
                zombie.kill(world, "drifts")

    def bitten(self, world: World, plant: Plant, zombie: Zombie, damage: int) -> None:
        """It is gone before a bite could matter."""

    def crushed(self, world: World, plant: Plant, crusher: Entity) -> None:
        if plant.clock < self.delay:
            self.blow(world, plant)
        super().crushed(world, plant, crusher)


BLOVER = Blower(
    id="blover",
    name="Blover",
    art=art_file(__file__),
    about="One puff carries off every balloon, and the fog for 40 seconds. Has yet to leave the ground.",
    traits=("gale",),
    cost=100,
)
