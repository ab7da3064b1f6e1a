from pvz.game import Bomb, art_file

CHERRY_BOMB = Bomb(
    id="cherry_bomb",
    name="Cherry Bomb",
    art=art_file(__file__),
    about="A second after planting, blasts its own cell and the eight around it. Ripens very suddenly.",
    cost=150,
)
