from pvz.game import PlantKind, art_file

PUMPKIN = PlantKind(
    id="pumpkin",
    name="Pumpkin",
    art=art_file(__file__),
    art_behind=art_file(__file__, "pumpkin_back"),
    about="A wall that fits round another plant, and is eaten first. Every plant's home is its castle.",
    traits=("wall",),
    cost=125,
    recharge=3000,
    health=4000,
    slot="shell",
)
