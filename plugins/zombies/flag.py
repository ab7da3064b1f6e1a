from pvz.game import ZombieKind, art_file

FLAG = ZombieKind(
    id="flag",
    name="Flag Bearer",
    art=art_file(__file__),
    about="Walks briskly at the head of a huge wave. Is dreaming that he guides a tour.",
    speed=(0.21, 0.21),
    terrain=("soil", "roof", "water"),
)
