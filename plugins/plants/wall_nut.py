from pvz.game import PlantKind, art_file

WALL_NUT = PlantKind(
    id="wall_nut",
    name="Wall-nut",
    art=art_file(__file__),
    about="Keeps one zombie chewing for 40 seconds while the others work. Laid every brick himself.",
    traits=("wall",),
    cost=50,
    recharge=3000,
    health=4000,
)
