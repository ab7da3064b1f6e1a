from pvz.game import PlantKind, art_file

PLANTERN = PlantKind(
    id="plantern",
    name="Plantern",
    art=art_file(__file__),
    about="Clears the fog for three cells each way and two rows. The only lighthouse with a leek in it.",
    cost=25,
    recharge=3000,
    light=(2, 3),
)
