"""All that a player can do. The window, replays and the bot hand the same records to `World.act`."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import TYPE_CHECKING, Any, ClassVar, Self, dataclass_transform

from pvz.core.errors import PvzError
from pvz.game.rules.cards import CardType, deal, read_choice
from pvz.game.rules.entity import SCREEN_RIGHT
from pvz.game.rules.plant import Plant, PlantKind
from pvz.game.rules.schema import adapter
from pvz.game.rules.stage import COLUMNS, LAWN_RIGHT
from pvz.game.words import phrase

if TYPE_CHECKING:
    from pvz.game.rules.world import World


@dataclass_transform(frozen_default=True)
class Input:
    """One thing that a player does. Every subclass is a frozen dataclass of plain data.

    Register the class, and `World.act` takes it; it is then recorded, saved and replayed like the others.
    """

    id: ClassVar[str]  # its name in saves and replays

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True)(cls)

    def refusal(self, world: World) -> str | None:
        """Why it cannot be done now, in words for the player. This must change nothing."""
        return None

    def apply(self, world: World) -> None:
        """Carry it out. Only `World.act` calls this, once there is no refusal."""
        raise NotImplementedError(f"the input {self.id!r} must define `apply`")

    def _values(self) -> tuple[Any, ...]:
        """Its fields as JSON types."""
        return tuple(adapter(type(self)).dump_python(self, mode="json").values())

    @classmethod
    def _from_values(cls, values: Sequence[Any]) -> Self:
        return adapter(cls).validate_python(dict(zip(_fields(cls), values, strict=True)))

    def _as_replayed(self) -> Self:
        """What a replay will hold, so that both play alike: a pointer's 10.5, say, as a whole number."""
        values = ((getattr(self, name), kind) for name, kind in _fields(type(self)).items())
        return self._from_values([int(value) if kind in (int, "int") else value for value, kind in values])


def _fields(cls: Any) -> dict[str, object]:
    return {field.name: field.type for field in fields(cls)}


class Sow(Input):
    """Play a card, given by its id, in a cell."""

    id = "sow"

    card: int  # its id
    row: int  # from 0 at the top
    column: int  # from 0 at the house

    def refusal(self, world: World) -> str | None:
        card = world.card(self.card)
        if card is None:
            return phrase("That card is gone")
        if reason := card.refusal(world):
            return reason
        if not (0 <= self.row < world.stage.rows and 0 <= self.column < COLUMNS):
            return phrase("Plant it on the lawn")
        return world.content.kind(CardType, card.type).refusal(world, card, self.row, self.column)

    def left_end(self, world: World, kind: PlantKind) -> int:
        """The first column of the plant: a wide one may be put down by any of its cells."""
        columns = range(self.column, self.column - kind.width, -1) if kind.width > 1 else ()
        return next((each for each in columns if not kind.refusal(world, self.row, each)), self.column)

    def apply(self, world: World) -> None:
        card = world.card(self.card)
        assert card is not None
        card_type = world.content.kind(CardType, card.type)
        world.sun -= card.cost
        if card.single_use:
            world.cards.remove(card)
        else:
            card.wait = card.full_wait = card_type.recharge(card)
        card_type.play(world, card, self.row, self.column)


class Dig(Input):
    """Remove the outermost plant of a cell, without refund."""

    id = "dig"

    row: int  # from 0 at the top
    column: int  # from 0 at the house

    def refusal(self, world: World) -> str | None:
        if not world.level.shovel:
            return phrase("There is no shovel in this level")
        return None if world.plants_at(self.row, self.column) else phrase("There is nothing to dig up")

    def apply(self, world: World) -> None:
        plant = world.plants_at(self.row, self.column)[0]
        world.cue("dug", plant)
        world.effect("dirt", plant)
        world.remove(plant)


class Collect(Input):
    """Take a pickup, given by its id."""

    id = "collect"

    pickup: int  # its id

    def refusal(self, world: World) -> str | None:
        return None if any(each.id == self.pickup for each in world.pickups) else phrase("Too late")

    def apply(self, world: World) -> None:
        next(each for each in world.pickups if each.id == self.pickup).collect(world)


class Click(Input):
    """Any other click on the board, for special modes to use."""

    id = "click"

    x: int  # on the screen
    y: int  # on the screen

    def apply(self, world: World) -> None:
        for part in world.parts.values():
            part.click(world, self.x, self.y)


class Aim(Input):
    """Point a plant, given by its id, at a place on the screen."""

    id = "aim"

    plant: int  # its id
    x: int  # on the screen
    y: int  # on the screen

    def _find(self, world: World) -> Plant | None:
        return next((each for each in world.plants if each.id == self.plant), None)

    def refusal(self, world: World) -> str | None:
        plant = self._find(world)
        if not (plant and plant.kind.can_aim(plant)):
            return phrase("It is not ready to fire")
        return None if world.stage.cell_at(min(self.x, LAWN_RIGHT - 1), self.y) else phrase("Aim at the lawn")

    def apply(self, world: World) -> None:
        plant = self._find(world)
        assert plant is not None
        world.cue("aimed", plant)
        plant.kind.aim(world, plant, min(self.x, SCREEN_RIGHT), self.y)


class Choose(Input):
    """Take other cards, between two rounds."""

    id = "choose"

    cards: tuple[str, ...]  # each `PLANT` or `MIMIC:PLANT`

    def refusal(self, world: World) -> str | None:
        if not world.choosing:
            return phrase("Cards are chosen between rounds")
        if not 0 < len(self.cards) <= world.level.slots:
            return phrase("Choose from 1 to {most} cards", most=world.level.slots)
        offered = world.content.offered(world.level)
        try:
            choices = [read_choice(world.content, name) for name in self.cards]
        except PvzError as error:
            return str(error)
        if any(kind and kind not in offered for choice in choices for kind in choice):
            return phrase("That plant is not on offer")
        return (
            phrase("Choose each card once")
            if len({via or kind for kind, via in choices}) < len(choices)
            else None
        )

    def apply(self, world: World) -> None:
        world.choosing = False
        deal(world, self.cards)
