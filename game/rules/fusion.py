"""What happens when one plant is put on another."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pvz.game.rules.bounds import PlantId
from pvz.game.rules.entity import Thing

if TYPE_CHECKING:
    from pvz.game.rules.plant import PlantKind
    from pvz.game.rules.world import World


class Fusion(Thing):
    """Putting `plant` on `host` replaces both with `result`. A subclass can go by any rule instead."""

    sort = "fusion"

    plant: PlantId | None = None  # that is put down
    host: PlantId | None = None  # that stands there already
    result: PlantId | None = None  # that grows in their place
    either_way: bool = True  # the host may also be put on the plant

    def gives(self, sown: PlantKind, host: PlantKind) -> str | None:
        """The plant that two kinds become, if any. The answer is remembered."""
        pair = self.plant, self.host
        meet = (sown.id, host.id) == pair or (self.either_way and (host.id, sown.id) == pair)
        return self.result if meet else None

    def refusal(self, world: World, sown: PlantKind) -> str | None:
        """Why a plant may not go where it fuses with nothing, in words for the player."""
        return None
