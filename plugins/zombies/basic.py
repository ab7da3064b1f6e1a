from pvz.game import ZombieKind, art_file

BASIC = ZombieKind(
    id="basic",
    name="Sleepwalker",
    art=art_file(__file__),
    about="Got up for a midnight snack and took a wrong turn at the hedge. Ten peas send him back to bed.",
    weight=4000,
    terrain=("soil", "roof", "water"),
)
