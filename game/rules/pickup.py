"""Things that the player collects."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from pvz.game.rules.bounds import Positive
from pvz.game.rules.entity import FINE, Entity, Kind

if TYPE_CHECKING:
    from pvz.game.rules.stage import Stage
    from pvz.game.rules.world import World

MAX_SUN = 9990
GRAVITY = 90


class PickupKind(Kind):
    """Drops to the ground, lies there a while and fades. Subclasses override `collect`."""

    sort = "pickup"

    value: Positive = 25  # at which it is drawn at full size
    lasts: int = 750  # ticks on the ground
    fades: int = 15  # ticks after that
    radius: int = 40  # within which a click takes it

    def collect(self, world: World, pickup: Pickup) -> None:
        """Give the player what it holds: by default, sun."""
        world.sun = min(world.sun + pickup.value, MAX_SUN)

    def tick(self, world: World, pickup: Pickup) -> None:
        """Called each tick."""
        if pickup.y < pickup.floor or pickup.dy < 0:
            pickup.move(pickup.dx, pickup.dy)
            pickup.dy += GRAVITY if pickup.tossed else 0
        else:
            pickup.timer += 1
            if pickup.timer >= self.lasts + self.fades:
                world.remove(pickup)


@dataclass(slots=True, kw_only=True, eq=False)
class Pickup(Entity):
    """It belongs to no row: `x` and `y` are its centre on the screen."""

    kind: PickupKind
    row: int = 0
    value: int  # what it gives
    floor: int  # the y at which it comes to rest
    dx: int = 0  # thousandths of a pixel a tick
    dy: int = 0  # the same
    tossed: bool = False  # it falls in an arc

    @property
    def size(self) -> float:
        """The scale at which it is drawn."""
        return min(max(self.value / self.kind.value, 0.6), 1.25)

    @property
    def opacity(self) -> float:
        """From 1 down to 0 as it fades."""
        return min(1.0, (self.kind.lasts + self.kind.fades - self.timer) / max(self.kind.fades, 1))

    def collect(self, world: World) -> None:
        """Take it off the board, and give the player what it holds."""
        world.remove(self)
        self.kind.collect(world, self)
        world.cue("collected", self, value=self.value)

    def position(self, stage: Stage) -> tuple[float, float]:
        return self.x + self.x_fine / FINE, self.y + self.y_fine / FINE
