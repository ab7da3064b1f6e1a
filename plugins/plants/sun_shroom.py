from pvz.game import Plant, Producer, World, art_file


class GrowingProducer(Producer):
    """Gives less until it has grown up."""

    young_value: int = 15
    grows_at: int = 12000

    def start(self, world: World, plant: Plant) -> None:
        super().start(world, plant)
        plant.play("small")

    def tick(self, world: World, plant: Plant) -> None:
        super().tick(world, plant)
        if plant.age == self.grows_at:
            plant.play("grow")
            world.cue("grow", plant)

    def worth(self, plant: Plant) -> int:
        return self.young_value if plant.age < self.grows_at else self.value

    def actions(self, plant: Plant) -> tuple[str, str]:
        return ("small", "small_produce") if plant.age <= self.grows_at else super().actions(plant)


SUN_SHROOM = GrowingProducer(
    id="sun_shroom",
    name="Sun-shroom",
    art=art_file(__file__),
    about="Gives 15 sun at first, and 25 once it has had two minutes to grow. Leaves the light on.",
    traits=("nocturnal",),
    cost=25,
)
