from pvz.game import Shooter, art_file

GATLING_PEA = Shooter(
    id="gatling_pea",
    name="Gatling Pea",
    art=art_file(__file__),
    about="Goes on a Repeater, and cranks out four peas at a time. The admiral has no fleet.",
    cost=250,
    recharge=5000,
    upgrades="repeater",
    projectile="pea",
    volley=(35, 52, 69, 86),
    recovery=24,
)
