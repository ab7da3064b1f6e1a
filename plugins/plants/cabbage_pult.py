from pvz.game import Lob, Lobber, art_file

CABBAGE = Lob(id="cabbage", name="Cabbage", art=art_file(__file__, "cabbage"), damage=40, splat="leaf_splat")
CABBAGE_PULT = Lobber(
    id="cabbage_pult",
    name="Cabbage-pult",
    art=art_file(__file__),
    about="Lobs a cabbage over slopes and shields every three seconds. Her serve has never been returned.",
    cost=100,
    projectile="cabbage",
)
