from pvz.game import Producer, art_file

SUNFLOWER = Producer(
    id="sunflower",
    name="Sunflower",
    art=art_file(__file__),
    about="Gives 25 sun about every 24 seconds. Plant several, and early: everyone else is on her payroll.",
    cost=50,
)
