from pvz.game import Plant, PlantKind, World, art_file, phrase


class Waker(PlantKind):
    """Dissolves over a sleeping plant, and wakes it."""

    delay: int = 200

    def refusal(self, world: World, row: int, column: int) -> str | None:
        if not any(plant.asleep for plant in world.plants_at(row, column)):
            return phrase("Plant it on a sleeping mushroom")
        return super().refusal(world, row, column)

    def start(self, world: World, plant: Plant) -> None:
        plant.play("dissolve")

    def tick(self, world: World, plant: Plant) -> None:
        if plant.clock >= self.delay:
            world.remove(plant)
            for sleeper in tuple(world.plants_at(plant.row, plant.column)):
                if sleeper.asleep:
                    sleeper.wake(world)
                    world.cue("woke", sleeper)


COFFEE_BEAN = Waker(
    id="coffee_bean",
    name="Coffee Bean",
    art=art_file(__file__),
    about="Wakes a mushroom for the rest of the day. Has no snooze button.",
    traits=("inedible",),
    cost=75,
    slot="top",
)
