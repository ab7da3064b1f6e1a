from pvz.game import PlantKind, art_file

LILY_PAD = PlantKind(
    id="lily_pad",
    name="Lily Pad",
    art=art_file(__file__),
    about="Lets a land plant stand on water. Is on holiday, so put it down gently and let him be.",
    cost=25,
    slot="base",
    terrain=("water",),
    lift=5,
)
