from pvz.game import Plant, PlantKind, World, art_file


class Mimic(PlantKind):
    """Turns into the plant of its card. Without one, it just stands there."""

    change: int = 320

    def start(self, world: World, plant: Plant) -> None:
        if plant.becomes:
            plant.play("change")

    def tick(self, world: World, plant: Plant) -> None:
        if plant.becomes and plant.age >= self.change:
            world.remove(plant)
            world.effect("poof", plant, dy=-30)
            world.plant(plant.becomes.id, plant.row, plant.column).flag("imitation")


IMITATER = Mimic(
    id="imitater",
    name="Imitater",
    art=art_file(__file__),
    about="A second card of any plant but an upgrade. Needs three seconds behind the curtain to change.",
    traits=("mimic",),
    cost=0,
)
