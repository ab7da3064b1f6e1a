from pvz.game import ZombieKind, art_file

CONEHEAD = ZombieKind(
    id="conehead",
    name="Conehead",
    art=art_file(__file__),
    about="His pointed headgear nearly triples the peas that he can take. He believes that it is a crown.",
    helmet=370,
    points=2,
    weight=4000,
)
