"""The last defence of a row."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from pvz.game.rules.entity import SCREEN_RIGHT, Entity, Kind, fine
from pvz.game.rules.stage import LAWN_LEFT

if TYPE_CHECKING:
    from pvz.game.rules.world import World

MOWER_WIDTH = 50
MOWER_SLOW_TICKS = 25


class MowerKind(Kind):
    """Waits for a zombie's touch, then clears the row once."""

    sort = "mower"

    speed: float = 3.33  # pixels a tick
    terrain: tuple[str, ...] = ("soil", "roof")  # it sinks in any other

    def tick(self, world: World, mower: Mower) -> None:
        """Called each tick."""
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
    """The last defence of a row."""

    anchor = 36

    kind: MowerKind
    x: int = -21
