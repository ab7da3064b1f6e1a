from pvz.game import Shooter, art_file

SEA_SHROOM = Shooter(
    id="sea_shroom",
    name="Sea-shroom",
    art=art_file(__file__),
    about="Floats for free, and puffs spores about three cells ahead. This sailor has never seen the sea.",
    traits=("nocturnal",),
    cost=0,
    recharge=3000,
    terrain=("water",),
    projectile="short_spore",
    reach=(60, 290),
    muzzle_height=20,
)
