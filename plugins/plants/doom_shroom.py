from pvz.game import Bomb, art_file

DOOM_SHROOM = Bomb(
    id="doom_shroom",
    name="Doom-shroom",
    art=art_file(__file__),
    about="Blasts half the lawn, and leaves a crater for three minutes. Nobody said not to press it.",
    traits=("nocturnal",),
    cost=125,
    radius=250,
    rows=3,
    effect="doom_blast",
    shake=14,
    leaves="crater",
)
