from pvz.game import ZombieKind, art_file

SCREEN_DOOR = ZombieKind(
    id="screen_door",
    name="Screen Door",
    art=art_file(__file__),
    about="His door stops peas and frost, but not fumes. He left the house without opening it first.",
    traits=("metal", "fireproof"),
    shield=1100,
    magnetic="shield",
    points=4,
    first_wave=5,
    weight=3500,
)
