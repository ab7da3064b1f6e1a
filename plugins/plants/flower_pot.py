from pvz.game import PlantKind, art_file

FLOWER_POT = PlantKind(
    id="flower_pot",
    name="Flower Pot",
    art=art_file(__file__),
    about="Lets a plant stand on the roof. Could lift two, and would like to be asked.",
    cost=25,
    slot="base",
    terrain=("roof", "soil"),
    lift=14,
)
