from pvz.game import ZombieKind, art_file

BUCKETHEAD = ZombieKind(
    id="buckethead",
    name="Buckethead",
    art=art_file(__file__),
    about="Shrugs off more than sixty peas. Put it on to keep out the light, and has never slept better.",
    traits=("metal",),
    helmet=1100,
    points=4,
    weight=3000,
)
