"""What stands in a cell and is not a plant, such as a grave."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from pvz.game.rules.bounds import Positive
from pvz.game.rules.entity import Entity, Kind
from pvz.game.rules.stage import CELL_WIDTH

if TYPE_CHECKING:
    from pvz.game.rules.world import World


class ObstacleKind(Kind):
    """Something in a cell that is not a plant. Zombies cross one with the trait `climbable`.

    Its rig is shown with a flag for its row's terrain, such as `on_water`.
    """

    sort = "obstacle"

    layer: Literal["ground", "behind", "front"] = "behind"  # where it is drawn, as seen from a plant
    blocks: bool = True  # planting
    lasts: int | None = None  # ticks; the flag `fading` is set for the second half
    styles: Positive = 1  # looks; all but the first are the flags `style_1`, `style_2`, ...

    def start(self, world: World, obstacle: Obstacle) -> None:
        """Called once, when it is placed."""
        if style := obstacle.id % self.styles:
            obstacle.flag(f"style_{style}")

    def tick(self, world: World, obstacle: Obstacle) -> None:
        """Called each tick."""
        if self.lasts is not None:
            obstacle.flag("fading", obstacle.age * 2 > self.lasts)
            if obstacle.age >= self.lasts:
                world.remove(obstacle)


@dataclass(slots=True, kw_only=True, eq=False)
class Obstacle(Entity):
    """Its `x` is the left edge of its cell."""

    anchor = CELL_WIDTH // 2

    kind: ObstacleKind
    column: int  # from 0 at the house
