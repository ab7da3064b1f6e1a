"""Cards: what one is, what playing it does, and how a choice of plants becomes a hand."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any, ClassVar

from pydantic import PlainSerializer

from pvz.core.errors import PvzError
from pvz.game.rules.entity import Thing
from pvz.game.rules.plant import PlantKind
from pvz.game.words import phrase

if TYPE_CHECKING:
    from pvz.game.rules.catalogue import Catalogue
    from pvz.game.rules.world import World


SEED = "seed"


@dataclass(slots=True, kw_only=True, eq=False)
class Card:
    """What the player can put on the board: a seed packet, unless its `type` says otherwise."""

    id: int  # from `World.new_id`
    kind: Annotated[Any, PlainSerializer(lambda kind: kind.id)]  # a plant, or whatever its type `holds`
    cost: int  # in sun
    wait: int = 0  # ticks until it is ready
    full_wait: int = 0  # what `wait` began at
    single_use: bool = False  # it goes when it is played
    via: PlantKind | None = None  # the mimic that is planted first, and turns into `kind`
    type: str = SEED  # the id of its `CardType`

    @property
    def charge(self) -> float:
        """How far it has recharged, from 0 to 1."""
        return 1 - self.wait / self.full_wait if self.wait else 1.0

    def refusal(self, world: World) -> str | None:
        """Why it cannot be played anywhere now."""
        if self.wait:
            return phrase("Still recharging")
        return phrase("Not enough sun") if self.cost > world.sun else None


class CardType(Thing):
    """What a card holds, and what playing it in a cell does. `Sow` pays for the card and recharges it."""

    sort = "card_type"
    holds: ClassVar[str] = "plant"  # the sort of a card's `kind`, which must be a `Kind`

    def refusal(self, world: World, card: Card, row: int, column: int) -> str | None:
        """Why a card cannot be played in a cell, in words for the player."""
        return None

    def play(self, world: World, card: Card, row: int, column: int) -> None:
        """Do what the card does."""
        raise NotImplementedError(f"the card type {self.id!r} must define `play`")

    def recharge(self, card: Card) -> int:
        """Ticks until a card that was played is ready again."""
        return 0


def read_choice(content: Catalogue, name: str) -> tuple[PlantKind, PlantKind | None]:
    """The plant that `PLANT` or `MIMIC:PLANT` names, and the mimic."""
    mimic, _, plant = name.rpartition(":")
    kind = content.kind(PlantKind, plant)
    via = content.kind(PlantKind, mimic) if mimic else None
    if via and not via.can_copy(kind):
        raise PvzError(f"{via.name} cannot copy {kind.name}")
    return kind, via


def deal(world: World, names: Iterable[str]) -> None:
    """Replace the cards that recharge with ready ones of these plants."""
    world.cards[:] = [card for card in world.cards if card.single_use]
    for name in names:
        kind, via = read_choice(world.content, name)
        world.cards.append(Card(id=world.new_id(), kind=kind, cost=kind.cost, via=via))
