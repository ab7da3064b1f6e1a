"""All that a player can do. The window, replays and the bot hand the same records to `World.act`."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from pvz.game.rules.stage import COLUMNS

if TYPE_CHECKING:
    from pvz.game.rules.world import World


@dataclass(frozen=True, slots=True)
class Sow:
    """Plant a card, given by its id, in a cell."""

    card: int
    row: int
    column: int

    def refusal(self, world: World) -> str | None:
        card = world.card(self.card)
        if card is None:
            return "That card is gone"
        if reason := card.refusal(world):
            return reason
        if not (0 <= self.row < world.stage.rows and 0 <= self.column < COLUMNS):
            return "Plant it on the lawn"
        for part in world.parts.values():
            if reason := part.refusal(world, card.kind, self.row, self.column):
                return reason
        return card.kind.refusal(world, self.row, self.column)

    def apply(self, world: World) -> None:
        card = world.card(self.card)
        assert card is not None
        world.sun -= card.cost
        if card.single_use:
            world.cards.remove(card)
        else:
            card.wait = card.full_wait = card.kind.recharge
        world.plant(card.kind.id, self.row, self.column)


@dataclass(frozen=True, slots=True)
class Dig:
    """Remove the outermost plant of a cell, without refund."""

    row: int
    column: int

    def refusal(self, world: World) -> str | None:
        if not world.level.shovel:
            return "There is no shovel in this level"
        return None if world.plants_at(self.row, self.column) else "There is nothing to dig up"

    def apply(self, world: World) -> None:
        plant = world.plants_at(self.row, self.column)[0]
        world.cue("dug", plant)
        world.effect("dirt", plant)
        world.remove(plant)


@dataclass(frozen=True, slots=True)
class Collect:
    """Take a pickup, given by its id."""

    pickup: int

    def refusal(self, world: World) -> str | None:
        return None if any(each.id == self.pickup for each in world.pickups) else "Too late"

    def apply(self, world: World) -> None:
        pickup = next(each for each in world.pickups if each.id == self.pickup)
        world.remove(pickup)
        pickup.kind.collect(world, pickup)
        world.cue("collected", pickup, value=pickup.value)


@dataclass(frozen=True, slots=True)
class Click:
    """Any other click on the board, for special modes to use."""

    x: int
    y: int

    def refusal(self, world: World) -> str | None:
        return None

    def apply(self, world: World) -> None:
        for part in world.parts.values():
            part.click(world, self.x, self.y)


Input = Sow | Dig | Collect | Click
