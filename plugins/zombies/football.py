from pvz.game import ZombieKind, art_file

FOOTBALL = ZombieKind(
    id="football",
    name="Linebacker",
    art=art_file(__file__),
    about="Twice as fast as most, under the toughest helmet on the street. Always sleeps in his kit.",
    traits=("metal",),
    helmet=1400,
    magnetic="helmet",
    speed=(0.315, 0.315),
    gait="run",
    goal=-175,
    points=7,
    first_wave=5,
    weight=2000,
)
