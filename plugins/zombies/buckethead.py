from pvz.game import ZombieKind, art_file

BUCKETHEAD = ZombieKind(
    id="buckethead",
    name="Buckethead",
    art=art_file(__file__),
    about="Shrugs off more than sixty peas. Dozed off in the bath, and brought some of it along.",
    traits=("metal",),
    helmet=1100,
    magnetic="helmet",
    points=4,
    weight=3000,
    terrain=("soil", "roof", "water"),
)
