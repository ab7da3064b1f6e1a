from pvz.game import ProjectileKind, Shooter, art_file

FROST_PEA = ProjectileKind(
    id="frost_pea",
    name="Frost pea",
    art=art_file(__file__, "frost_pea"),
    chill=1000,
    heats_to="pea",
    splat="frost_splat",
)
SNOW_PEA = Shooter(
    id="snow_pea",
    name="Snow Pea",
    art=art_file(__file__),
    about="Its peas halve a zombie's pace for ten seconds. Came straight from the freezer, and it shows.",
    cost=175,
    projectile="frost_pea",
)
