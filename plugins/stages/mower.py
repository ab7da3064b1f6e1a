from pvz.game import Mower, MowerId, MowerKind, Part, World, art_file

MOWERS = (
    MowerKind(id="mower", name="Mower", art=art_file(__file__)),
    MowerKind(
        id="pool_cleaner",
        name="Pool Cleaner",
        art=art_file(__file__, "pool_cleaner"),
        speed=2.5,
        terrain=("water",),
    ),
    MowerKind(
        id="roof_cleaner", name="Roof Cleaner", art=art_file(__file__, "roof_cleaner"), terrain=("roof",)
    ),
)


class Mowers(Part):
    """A last defence at the left of each row: `kind` or a bought one where it suits, or else the stage's."""

    id = "mowers"
    settings = ("kind", "free")
    order = 10

    kind: MowerId | None = None
    free: bool = True  # the stage's own need not be bought

    def start(self, world: World) -> None:
        known = world.content.all("mower")
        special = [known[name] for name in (self.kind, *world.level.own_mowers) if name and name in known]
        usual = [world.content.kind(MowerKind, world.stage.mower)] if self.free else []
        for row in world.level.rows:
            for kind in ([each for each in special if world.terrain[row] in each.terrain] + usual)[:1]:
                world.add(Mower(kind=kind, row=row))
