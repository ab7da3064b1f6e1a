from pvz.game import Producer, art_file

SUNFLOWER = Producer(
    id="sunflower",
    name="Sunflower",
    art=art_file(__file__),
    about="Fries up 25 sun about every 24 seconds, sunny side up. Plant several, and plant them early.",
    cost=50,
)
