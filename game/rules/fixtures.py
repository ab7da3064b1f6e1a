"""What stands on the board besides plants and zombies: mowers and obstacles."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from pvz.game.rules.entity import SCREEN_RIGHT, Entity, Kind, fine
from pvz.game.rules.stage import CELL_WIDTH, LAWN_LEFT

if TYPE_CHECKING:
    from pvz.game.rules.world import World

MOWER_WIDTH = 50
MOWER_SLOW_TICKS = 25


class MowerKind(Kind):
    """Waits for a zombie's touch, then clears the row once."""

    sort = "mower"

    speed: float = 3.33
    terrain: tuple[str, ...] = ("soil", "roof")  # it sinks in any other

    def tick(self, world: World, mower: Mower) -> None:
        if mower.action == "idle" and not world.lanes[mower.row]:
            return
        left, right = mower.x, mower.x + MOWER_WIDTH
        touched = [
            zombie
            for zombie in world.lanes[mower.row]
            if zombie.x + zombie.kind.box[0] < right
            and zombie.right > left
            and zombie.stance in ("ground", "raised", "diving")
            and "anchored" not in zombie.kind.traits
        ]
        if mower.action == "idle":
            if not touched or not any(zombie.has_head for zombie in touched):
                return
            mower.play("run")
            world.emit("mower", row=mower.row)
        for zombie in touched:
            world.cue("mown", zombie)
            zombie.kill(world)
            mower.timer = MOWER_SLOW_TICKS
        mower.move(fine(self.speed) // (3 if mower.timer else 1))
        mower.timer = max(mower.timer - 1, 0)
        # It runs on past the screen's edge, where the newest zombies are.
        if mower.x > SCREEN_RIGHT + MOWER_WIDTH:
            world.remove(mower)
        elif mower.x > LAWN_LEFT and world.terrain[mower.row] not in self.terrain:
            world.effect("splash", mower)
            world.remove(mower)


@dataclass(slots=True, kw_only=True, eq=False)
class Mower(Entity):
    anchor = 36

    kind: MowerKind
    x: int = -21


class ObstacleKind(Kind):
    """Something in a cell that is not a plant. Zombies cross one with the trait `climbable`."""

    sort = "obstacle"

    layer: Literal["ground", "behind", "front"] = "behind"  # where it is drawn, as seen from a plant
    blocks: bool = True  # planting
    lasts: int | None = None  # ticks; the flag `fading` is set for the second half
    styles: int = 1  # looks; all but the first are the flags `style_1`, `style_2`, ...

    def start(self, world: World, obstacle: Obstacle) -> None:
        if style := obstacle.id % self.styles:
            obstacle.flag(f"style_{style}")

    def tick(self, world: World, obstacle: Obstacle) -> None:
        if self.lasts is not None:
            obstacle.flag("fading", obstacle.age * 2 > self.lasts)
            if obstacle.age >= self.lasts:
                world.remove(obstacle)


@dataclass(slots=True, kw_only=True, eq=False)
class Obstacle(Entity):
    """Its `x` is the left edge of its cell."""

    anchor = CELL_WIDTH // 2

    kind: ObstacleKind
    column: int
