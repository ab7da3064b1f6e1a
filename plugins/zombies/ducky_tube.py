from pvz.game import ZombieKind, art_file

DUCKY_TUBE = ZombieKind(
    id="ducky_tube",
    name="Ducky Tube",
    art=art_file(__file__),
    about="Any sleepwalker can cross the pool in a rubber ring. This one brought a mallard, and a cap.",
    first_wave=5,
    terrain=("water",),
)
