from pvz.game import Bomb, art_file

CHERRY_BOMB = Bomb(
    id="cherry_bomb",
    name="Cherry Bomb",
    art=art_file(__file__),
    about="A second after planting, blasts the cells all round it. Was told not to play with matches.",
    cost=150,
)
