from pvz.game import Mower, MowerId, MowerKind, Part, World, art_file

MOWER = MowerKind(id="mower", name="Mower", art=art_file(__file__))


class Mowers(Part):
    """A last defence at the left of each row in play."""

    id = "mowers"
    settings = ("kind",)
    order = 10

    kind: MowerId = "mower"

    def start(self, world: World) -> None:
        for row in world.level.rows:
            world.add(Mower(kind=world.content.kind(MowerKind, self.kind), row=row))
