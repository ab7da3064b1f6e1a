from dataclasses import replace

from pvz.game import Lob, Lobber, Splash, art_file

MELON = Lob(
    id="melon",
    name="Melon",
    art=art_file(__file__, "melon"),
    damage=80,
    splash=Splash(damage=26, span=(-30, 30), rows=1, total=560),
    splat="melon_splat",
)
FROST_MELON = replace(
    MELON,
    id="frost_melon",
    name="Frost melon",
    art=art_file(__file__, "frost_melon"),
    chill=1000,
    splat="frost_melon_splat",
)
MELON_PULT = Lobber(
    id="melon_pult",
    name="Melon-pult",
    art=art_file(__file__),
    about="Lobs a melon as heavy as four peas, which splashes the rows beside it too. Lifts with his knees.",
    cost=300,
    projectile="melon",
)
WINTER_MELON = Lobber(
    id="winter_melon",
    name="Winter Melon",
    art=art_file(__file__, "winter_melon"),
    about="Goes on a Melon-pult. His melons chill all that they hit or splash. Will also clear your path.",
    cost=200,
    recharge=5000,
    upgrades="melon_pult",
    projectile="frost_melon",
)
