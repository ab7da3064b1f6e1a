from pvz.game import ZombieKind, art_file

CONEHEAD = ZombieKind(
    id="conehead",
    name="Conehead",
    art=art_file(__file__),
    about="The ice cream nearly triples the peas that he can take. He fell asleep in his dessert.",
    helmet=370,
    points=2,
    weight=4000,
    terrain=("soil", "roof", "water"),
)
