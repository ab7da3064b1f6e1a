from pvz.game import PlantKind, ProjectileKind, Splash, art_file

FIRE_PEA = ProjectileKind(
    id="fire_pea",
    name="Fire pea",
    art=art_file(__file__, "fire_pea"),
    traits=("fiery",),
    damage=40,
    splash=Splash(damage=13, span=(0, 100), total=40),
    splat="fire_splat",
)
TORCHWOOD = PlantKind(
    id="torchwood",
    name="Torchwood",
    art=art_file(__file__),
    about="Passing peas catch fire and do double damage; frost peas only thaw. The marshmallow is his.",
    traits=("torch",),
    cost=175,
)
