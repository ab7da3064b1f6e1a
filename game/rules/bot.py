"""What stands in for the player in `pvz sim --bot`."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, ClassVar

if TYPE_CHECKING:
    from pvz.game.rules.catalogue import Catalogue
    from pvz.game.rules.level import Level
    from pvz.game.rules.world import World


class Bot(ABC):
    """A player that acts through `world.act`. To go on the same after a save, it must keep no memory."""

    id: ClassVar[str]  # unique among bots

    @abstractmethod
    def choose_cards(self, content: Catalogue, level: Level) -> list[str]:
        """The plants that it brings to a level."""

    @abstractmethod
    def play(self, world: World) -> None:
        """Called before each tick. It should try the `advice` of the level's parts first."""
