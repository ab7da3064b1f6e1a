"""Cards that fall on the lawn, and spoil unless they are planted."""

from dataclasses import dataclass, field
from typing import Annotated

from pydantic import Field

from pvz.game import COLUMNS, Card, Input, Part, PlantKind, Producer, Shooter, Ticks, Whole, World, phrase
from pvz.plugins.mini_games.spare_cards import spend

FALL_TICKS = 300
PAD_PERCENT = 30  # of cards, with no pad on the water
ENOUGH_PADS = 12
SHOOTER_ODDS = 3  # against 1 for any other plant
BOT_PATIENCE = 200  # ticks before a card spoils at which the bot plants it anywhere


@dataclass
class Drop:
    """Where one card comes down."""

    row: int
    column: int
    age: int = 0


def _suits(world: World, kind: PlantKind) -> bool:
    """It needs no sun, no other plant and nothing that the stage lacks."""
    asleep = "nocturnal" in kind.traits and not world.stage.night
    needy = kind.upgrades or kind.stands_on or kind.slot == "top" or {"mimic", "canopy"} & set(kind.traits)
    grounds = set(world.terrain) - ({"soil"} if kind.slot == "base" else set())
    return bool(grounds & set(kind.terrain)) and not (asleep or needy or isinstance(kind, Producer))


class Shower(Part):
    """In place of sun, any of the level's plants may come down as a free card."""

    id = "shower"
    settings = ("every", "lies")
    replaces = ("cards", "sky_sun")
    order = 20

    every: Annotated[Whole, Field(ge=100, le=100_000)] = 500  # ticks between cards, give or take a third
    lies: Annotated[Ticks, Field(ge=100, le=3000)] = 900  # ticks before one that has landed spoils

    countdown: int = 1
    drops: dict[int, Drop] = field(default_factory=dict)  # by the id of the card
    caught: int = 0  # the card that was last picked up, which keeps

    def brings(self, world: World) -> tuple[str, ...]:
        return tuple(kind.id for kind in world.content.offered(world.level) if _suits(world, kind))

    def left(self, card: Card) -> int:
        """Ticks until a card spoils."""
        return FALL_TICKS + self.lies - self.drops[card.id].age

    def lying(self, world: World) -> list[Card]:
        return [card for card in world.cards if card.id in self.drops]

    def tick(self, world: World) -> None:
        for card in self.lying(world):
            drop = self.drops[card.id]
            drop.age += card.id != self.caught or drop.age < FALL_TICKS
            if self.left(card) <= 0:
                world.cards.remove(card)
                world.cue("card_spoilt")
        if len(self.drops) != len(world.cards):
            self.drops = {card.id: self.drops[card.id] for card in self.lying(world)}
        self.countdown -= 1
        if self.countdown <= 0:
            self.countdown = world.rng.between(self.every * 2 // 3, self.every * 4 // 3)
            self._drop(world)

    def _drop(self, world: World) -> None:
        kinds = [world.content.plants[name] for name in self.brings(world)]
        taken = [(drop.row, drop.column) for drop in self.drops.values()]
        cells = [(row, column) for row in world.level.rows for column in range(1, COLUMNS - 1)]
        cells = [cell for cell in cells if cell not in taken]
        if not (kinds and cells):
            return
        pads = sum(plant.slot == "base" for plant in world.plants)
        wants_pad = world.rng.chance(max(PAD_PERCENT - PAD_PERCENT * pads // ENOUGH_PADS, 1))
        kinds = [kind for kind in kinds if (kind.slot == "base") == wants_pad] or kinds
        kind = world.rng.weighted({kind: SHOOTER_ODDS if isinstance(kind, Shooter) else 1 for kind in kinds})
        world.cards.append(Card(id=world.new_id(), kind=kind, cost=0, single_use=True))
        clear = [cell for cell in cells if not world.plants_at(*cell)]
        self.drops[world.cards[-1].id] = Drop(*world.rng.pick(clear or cells))
        world.cue("card_falling")

    def advice(self, world: World) -> Input | None:
        spoiling = (card for card in self.lying(world) if self.left(card) < BOT_PATIENCE)
        return next(filter(None, (spend(world, card) for card in spoiling)), None)


def shower_of(world: World) -> Shower:
    part = world.parts[Shower.id]
    assert isinstance(part, Shower)
    return part


class Catch(Input):
    """Pick up a card, given by its id. It does not spoil until another is picked up."""

    id = "catch"

    card: int

    def refusal(self, world: World) -> str | None:
        return None if Shower.id in world.parts and world.card(self.card) else phrase("That card is gone")

    def apply(self, world: World) -> None:
        shower_of(world).caught = self.card
