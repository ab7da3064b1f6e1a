from pvz.game import Shooter, art_file

REPEATER = Shooter(
    id="repeater",
    name="Repeater",
    art=art_file(__file__),
    about="Slings two peas at a time. Slings two peas at a time. Fastest pod west of the shed.",
    cost=200,
    projectile="pea",
    volley=(35, 60),
    recovery=30,
)
