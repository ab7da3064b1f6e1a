"""What the reels show, and what that pays."""

from dataclasses import field
from typing import Annotated

from pydantic import Field

from pvz.game import (
    Card,
    Event,
    Input,
    Outcome,
    Part,
    Pickup,
    PickupKind,
    PlantId,
    Producer,
    Shooter,
    Whole,
    World,
    fine,
    phrase,
)
from pvz.plugins.mini_games.spare_cards import spend

SPIN_TICKS = 200
STOPS = (110, 60, 10)  # the ticks of a spin that are left when each reel stops
# For a pair and for three alike: how many of a pickup, and how many times its usual value each has.
PAYOUTS = {"sun": ((4, 1), (10, 2)), "diamond": ((1, 1), (5, 1))}
CARDS_WON = (1, 3)
PLENTY = 5  # with so many of the first plant on the lawn, it comes half as often
Weight = Annotated[Whole, Field(ge=1, le=10_000)]


class Reels(Part):
    """Plants and sun come out of a fruit machine. The level is won by holding enough sun."""

    id = "reels"
    traits = ("new_deck", "unmetered")
    settings = ("plants", "goal", "price", "sun", "diamond")
    replaces = ("cards",)
    listens = ("won",)
    judges = True

    plants: Annotated[dict[PlantId, Weight], Field(min_length=1)]
    goal: Annotated[Whole, Field(ge=1, le=9990)] = 2000
    price: Annotated[Whole, Field(ge=0, le=9990)] = 25  # of a pull
    sun: Weight = 100  # like the plants', these two are weights
    diamond: Weight = 30

    showing: list[str] = field(default_factory=list)  # what the reels have stopped on, or will
    spinning: int = 0  # ticks left

    def symbols(self, world: World) -> dict[str, int]:
        """The id of each plant and pickup on the reels, with its weight now."""
        weights = {name: weight for name, weight in self.plants.items() if name in world.content.plants}
        for first in list(weights)[:1]:
            planted = min(sum(plant.kind.id == first for plant in world.plants), PLENTY)
            weights[first] -= weights[first] * planted // (2 * PLENTY)
        return weights | {"sun": self.sun, "diamond": self.diamond}

    def start(self, world: World) -> None:
        self.showing = list(self.symbols(world))[:3]

    def spin(self, world: World) -> None:
        weights = self.symbols(world)
        first = [world.rng.weighted(weights), world.rng.weighted(weights)]
        leaning = {name: 2 * weights[name] for name in first if name != "diamond"}
        self.showing, self.spinning = [*first, world.rng.weighted(weights | leaning)], SPIN_TICKS

    def match(self) -> tuple[str, int]:
        """The commonest symbol, and how many reels show it."""
        name = max(self.showing, key=self.showing.count)
        return name, self.showing.count(name)

    def tick(self, world: World) -> None:
        if not self.spinning:
            return
        self.spinning -= 1
        if self.spinning in STOPS:
            world.cue("reel_stopped")
        if not self.spinning:
            name, alike = self.match()
            world.emit("spun", symbols=list(self.showing), alike=alike)
            if alike > 1:
                _pay(world, name, alike - 2)

    def verdict(self, world: World) -> Outcome | None:
        return "won" if world.sun >= self.goal else None

    def hear(self, world: World, event: Event) -> None:
        for zombie in world.attackers():
            zombie.kill(world)

    def advice(self, world: World) -> Input | None:
        """It pulls until it has a garden, and then only to keep up with the waves."""
        makers = [card for card in world.seeds() if isinstance(card.kind, Producer)]
        if spare := makers or world.seeds()[world.level.slots - 2 :]:
            return spend(world, spare[0])
        growing = sum(isinstance(plant.kind, Producer) for plant in world.plants) < 7
        outgunned = sum(isinstance(plant.kind, Shooter) for plant in world.plants) < 4 + world.progress.wave
        return Pull() if (growing or outgunned) and world.sun < self.goal * 3 // 4 else None


def _pay(world: World, name: str, jackpot: int) -> None:
    if name in PAYOUTS:
        kind, (count, worth) = world.content.kind(PickupKind, name), PAYOUTS[name][jackpot]
        for _ in range(count):
            dx, dy, floor = (world.rng.between(*each) for each in ((-fine(2), fine(2)), (0, 900), (170, 380)))
            world.add(
                Pickup(
                    kind=kind, value=kind.value * worth, x=440, y=70, floor=floor, dx=dx, dy=dy, tossed=True
                )
            )
    elif plant := world.content.plants.get(name):
        world.cards += [
            Card(id=world.new_id(), kind=plant, cost=0, single_use=True) for _ in range(CARDS_WON[jackpot])
        ]
        world.cue("card_arrived")


def reels_of(world: World) -> Reels:
    part = world.parts[Reels.id]
    assert isinstance(part, Reels)
    return part


class Pull(Input):
    """Pay for a spin of the reels."""

    id = "pull"

    def refusal(self, world: World) -> str | None:
        if Reels.id not in world.parts:
            return phrase("There is no lever in this level")
        if reels_of(world).spinning:
            return phrase("The reels are still turning")
        if len(world.cards) >= world.level.slots:
            return phrase("Plant some of your cards first")
        return phrase("Not enough sun") if world.sun < reels_of(world).price else None

    def apply(self, world: World) -> None:
        world.sun -= reels_of(world).price
        reels_of(world).spin(world)
        world.cue("lever_pulled")
