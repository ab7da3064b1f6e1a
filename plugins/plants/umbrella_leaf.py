from pvz.game import Plant, PlantKind, World, art_file

BLOCK_CLIP = 80


class Canopy(PlantKind):
    """`World.shelter` opens it; it closes by itself."""

    def tick(self, world: World, plant: Plant) -> None:
        if plant.action == "block" and plant.clock >= BLOCK_CLIP:
            plant.play("idle")


UMBRELLA_LEAF = Canopy(
    id="umbrella_leaf",
    name="Umbrella Leaf",
    art=art_file(__file__),
    about="Keeps bungees and basketballs off the nine cells around him. Will that be all?",
    traits=("canopy",),
    cost=100,
)
