from pvz.game import ProjectileKind, Shooter, art_file

SHORT_SPORE = ProjectileKind(
    id="short_spore", name="Spore", art=art_file(__file__, "spore"), lifetime=75, splat="spore_splat"
)
PUFF_SHROOM = Shooter(
    id="puff_shroom",
    name="Puff-shroom",
    art=art_file(__file__),
    about="Costs nothing, and puffs spores about three cells ahead. Is only here for the experience.",
    traits=("nocturnal",),
    cost=0,
    projectile="short_spore",
    reach=(60, 290),
    muzzle_height=20,
)
