from pvz.game import Producer, art_file

TWIN_SUNFLOWER = Producer(
    id="twin_sunflower",
    name="Twin Sunflower",
    art=art_file(__file__),
    about="Goes on a Sunflower, and pops up 50 sun at a time. Only one of them is a morning flower.",
    cost=150,
    recharge=5000,
    upgrades="sunflower",
    value=50,
)
