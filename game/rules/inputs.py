"""All that a player can do. The window, replays and the bot hand the same records to `World.act`."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from pvz.core.errors import PvzError
from pvz.game.rules.cards import deal, read_choice
from pvz.game.rules.entity import SCREEN_RIGHT
from pvz.game.rules.plant import Plant, PlantKind
from pvz.game.rules.stage import COLUMNS, LAWN_RIGHT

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
        return card.kind.refusal(world, self.row, self.left_end(world, card.kind))

    def left_end(self, world: World, kind: PlantKind) -> int:
        """The first column of the plant: a wide one may be put down by any of its cells."""
        columns = range(self.column, self.column - kind.width, -1) if kind.width > 1 else ()
        return next((each for each in columns if not kind.refusal(world, self.row, each)), self.column)

    def _apply(self, world: World) -> None:
        card = world.card(self.card)
        assert card is not None
        world.sun -= card.cost
        if card.single_use:
            world.cards.remove(card)
        else:
            card.wait = card.full_wait = card.kind.recharge
        column = self.left_end(world, card.kind)
        world.plant((card.via or card.kind).id, self.row, column, becomes=card.kind if card.via else None)


@dataclass(frozen=True, slots=True)
class Dig:
    """Remove the outermost plant of a cell, without refund."""

    row: int
    column: int

    def refusal(self, world: World) -> str | None:
        if not world.level.shovel:
            return "There is no shovel in this level"
        return None if world.plants_at(self.row, self.column) else "There is nothing to dig up"

    def _apply(self, world: World) -> None:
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

    def _apply(self, world: World) -> None:
        next(each for each in world.pickups if each.id == self.pickup).collect(world)


@dataclass(frozen=True, slots=True)
class Click:
    """Any other click on the board, for special modes to use."""

    x: int
    y: int

    def refusal(self, world: World) -> str | None:
        return None

    def _apply(self, world: World) -> None:
        for part in world.parts.values():
            part.click(world, self.x, self.y)


@dataclass(frozen=True, slots=True)
class Aim:
    """Point a plant, given by its id, at a place on the screen."""

    plant: int
    x: int
    y: int

    def _find(self, world: World) -> Plant | None:
        return next((each for each in world.plants if each.id == self.plant), None)

    def refusal(self, world: World) -> str | None:
        plant = self._find(world)
        if not (plant and plant.kind.can_aim(plant)):
            return "It is not ready to fire"
        return None if world.stage.cell_at(min(self.x, LAWN_RIGHT - 1), self.y) else "Aim at the lawn"

    def _apply(self, world: World) -> None:
        plant = self._find(world)
        assert plant is not None
        world.cue("aimed", plant)
        plant.kind.aim(world, plant, min(self.x, SCREEN_RIGHT), self.y)


@dataclass(frozen=True, slots=True)
class Choose:
    """Take other cards, between two rounds."""

    cards: tuple[str, ...]

    def refusal(self, world: World) -> str | None:
        if not world.choosing:
            return "Cards are chosen between rounds"
        if not 0 < len(self.cards) <= world.level.slots:
            return f"Choose from 1 to {world.level.slots} cards"
        offered = world.content.offered(world.level)
        try:
            choices = [read_choice(world.content, name) for name in self.cards]
        except PvzError as error:
            return str(error)
        if any(kind and kind not in offered for choice in choices for kind in choice):
            return "That plant is not on offer"
        return "Choose each card once" if len({via or kind for kind, via in choices}) < len(choices) else None

    def _apply(self, world: World) -> None:
        world.choosing = False
        deal(world, self.cards)


Input = Sow | Dig | Collect | Click | Aim | Choose
