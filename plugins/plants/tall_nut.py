from pvz.game import PlantKind, art_file

TALL_NUT = PlantKind(
    id="tall_nut",
    name="Tall-nut",
    art=art_file(__file__),
    about="Lasts twice as long as a Wall-nut, and nobody jumps over him. Can you not read the sign?",
    traits=("wall", "tall"),
    cost=125,
    recharge=3000,
    health=8000,
)
