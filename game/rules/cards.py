"""Turns the player's choice of plants into cards."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from pvz.core.errors import PvzError
from pvz.game.rules.plant import PlantKind
from pvz.game.rules.state import Card

if TYPE_CHECKING:
    from pvz.game.rules.catalogue import Catalogue
    from pvz.game.rules.world import World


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
