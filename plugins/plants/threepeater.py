from pvz.game import Shooter, art_file

THREEPEATER = Shooter(
    id="threepeater",
    name="Threepeater",
    art=art_file(__file__),
    about="Fires down its own row and both rows beside it. Is one tall pea, and not three in a coat.",
    cost=325,
    projectile="pea",
    spread=1,
)
