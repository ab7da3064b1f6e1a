from typing import Annotated, ClassVar

from pydantic import Field

from pvz.game import Card, Part, PlantId, PlantKind, Whole, World

CAPACITY = 10
MOST_BASES = 3  # on the belt at once, so that they do not crowd out what stands on them


class Conveyor(Part):
    """Free plants arrive on a belt, in place of sun and seed cards."""

    id = "conveyor"
    traits = ("free_cards",)
    settings: ClassVar[tuple[str, ...]] = ("plants",)
    replaces = ("cards", "sky_sun")
    order = 20

    plants: Annotated[dict[PlantId, Annotated[Whole, Field(ge=1, le=10_000)]], Field(min_length=1)]  # weights

    countdown: int = 1

    def tick(self, world: World) -> None:
        self.countdown -= 1
        if self.countdown > 0:
            return
        known = world.content.plants
        weights = {known[name]: weight for name, weight in self.plants.items() if name in known}
        weights = {kind: weight for kind, weight in weights.items() if _is_of_use(world, kind)}
        if weights and len(world.cards) < CAPACITY:
            _add_card(world, world.rng.weighted(weights))
            world.cue("card_arrived")
        self.countdown = self.interval(len(world.cards))

    def interval(self, waiting: int) -> int:
        return 400 if waiting < 5 else 425 if waiting < 7 else 500 if waiting < 9 else 1000


class PacedConveyor(Conveyor):
    """A conveyor that runs slower or faster, and may start with cards on it."""

    id = "paced_conveyor"
    settings = ("plants", "stretch", "waiting")

    stretch: Annotated[Whole, Field(ge=10, le=1000)] = 100  # percent of the usual time between cards
    waiting: Annotated[tuple[PlantId, ...], Field(max_length=CAPACITY)] = ()  # cards at the start

    def start(self, world: World) -> None:
        for name in self.waiting:
            _add_card(world, world.content.plants[name])

    def interval(self, waiting: int) -> int:
        return super().interval(waiting) * self.stretch // 100


def _add_card(world: World, kind: PlantKind) -> None:
    world.cards.append(Card(id=world.new_id(), kind=kind, cost=0, single_use=True))


def _is_of_use(world: World, kind: PlantKind) -> bool:
    """A card that can never be played would take up room on the belt for good."""
    waiting = sum(card.kind is kind for card in world.cards)
    if kind.slot == "base":
        free = [cell for terrain in kind.terrain for cell in world.free_cells(terrain)]
        return waiting < min(len(free), MOST_BASES)
    if not kind.stands_on:
        return True
    places = sum(obstacle.kind.id == kind.stands_on for obstacle in world.obstacles)
    return places > waiting + sum(plant.kind is kind for plant in world.plants)
