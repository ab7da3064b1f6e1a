from pvz.game import Plant, PlantKind, World, art_file


class Clearer(PlantKind):
    """Works its way down through the obstacle that it stands on, and goes with it."""

    landing: int = 50
    chew: int = 400

    def start(self, world: World, plant: Plant) -> None:
        plant.play("land")

    def tick(self, world: World, plant: Plant) -> None:
        if plant.age == self.landing:
            plant.play("chew")
            world.cue("chomp", plant)
        if plant.age >= self.landing + self.chew:
            for obstacle in world.obstacles_at(plant.row, plant.column):
                if obstacle.kind.id == self.stands_on:
                    world.remove(obstacle)
            world.effect("dirt", plant)
            world.remove(plant)


GRAVE_BUSTER = Clearer(
    id="grave_buster",
    name="Grave Buster",
    art=art_file(__file__),
    about="Planted on a grave, it drills the stone away in under five seconds. Has a permit for it.",
    cost=75,
    stands_on="grave",
)
