from pvz.game import Obstacle, ObstacleKind, World, art_file


class Leaning(ObstacleKind):
    """Falls when there is no `wall` left to lean on."""

    def tick(self, world: World, obstacle: Obstacle) -> None:
        if not world.plant_with("wall", obstacle.row, obstacle.column):
            world.remove(obstacle)


CRATER = ObstacleKind(
    id="crater", name="Crater", art=art_file(__file__, "crater"), layer="ground", lasts=18000
)
ICE = ObstacleKind(
    id="ice", name="Ice", art=art_file(__file__, "ice"), traits=("icy",), layer="ground", lasts=3000
)
LEANING_LADDER = Leaning(
    id="leaning_ladder",
    name="Ladder",
    art=art_file(__file__, "leaning_ladder"),
    traits=("climbable", "metal"),
    layer="front",
    blocks=False,
)
