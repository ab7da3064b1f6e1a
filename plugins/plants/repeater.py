from pvz.game import Shooter, art_file

REPEATER = Shooter(
    id="repeater",
    name="Repeater",
    art=art_file(__file__),
    about="Fires two peas at a time from a single cell. Two peas at a time, from a single cell.",
    cost=200,
    projectile="pea",
    volley=(35, 60),
    recovery=30,
)
