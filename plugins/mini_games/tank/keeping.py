"""What the keeper of the tank can do, and how that ends."""

from typing import Annotated

from pydantic import Field

from pvz.game import Input, Outcome, Part, Sow, Whole, World, Zombie, art_file, cell_left, phrase
from pvz.plugins.mini_games.chores import Chore, card_for, offer
from pvz.plugins.mini_games.tank.swimmers import (
    BISCUIT,
    DEEPEST,
    GRAVEL,
    LEFT,
    RIGHT,
    SURFACE,
    SWIMMER,
    biscuits,
)

BISCUIT_COST = 5
MOST_BISCUITS = 3
MOST_SWIMMERS = 20
BOT_SHOAL = 7


def _release(world: World, x: int, y: int) -> Zombie:
    swimmer = world.spawn(SWIMMER.id, 0, min(max(x, LEFT), RIGHT) - Zombie.anchor)
    swimmer.y = min(max(y - world.stage.ground(0, x), 0), DEEPEST)
    return swimmer


class Feed(Input):
    """Drop a biscuit at a point of the screen."""

    id = "feed"

    x: int
    y: int

    def refusal(self, world: World) -> str | None:
        if Aquarium.id not in world.parts:
            return phrase("There is nobody to feed")
        if len(biscuits(world)) >= MOST_BISCUITS:
            return phrase("Only {count} biscuits at a time", count=MOST_BISCUITS)
        return phrase("Not enough sun") if world.sun < BISCUIT_COST else None

    def apply(self, world: World) -> None:
        world.sun -= BISCUIT_COST
        x, y = min(max(self.x, LEFT - 30), RIGHT + 30), min(max(self.y, SURFACE), GRAVEL - 50)
        world.cue("plopped", world.throw(BISCUIT.id, 0, x, y=y - world.stage.ground(0, x)))


class Adoption(Chore):
    def refusal(self, world: World, row: int, column: int) -> str | None:
        return phrase("The tank is full") if len(world.zombies) >= MOST_SWIMMERS else None

    def play(self, world: World, row: int, column: int) -> None:
        x = cell_left(column) + 40
        world.cue("plopped", _release(world, x, world.stage.ground(row, x)))


class Cup(Chore):
    def play(self, world: World, row: int, column: int) -> None:
        aquarium = world.parts[Aquarium.id]
        assert isinstance(aquarium, Aquarium)
        aquarium.has_cup = True


ADOPTION = Adoption(
    id="another_swimmer",
    name="Another swimmer",
    art=art_file(__file__, "swimmer"),
    about="More sun, and one more mouth to feed.",
    cost=100,
)
CUP = Cup(
    id="keepers_cup",
    name="Keeper's cup",
    art=art_file(__file__, "cup"),
    about="Put it in the tank, and you have won.",
    cost=1000,
)


class Aquarium(Part):
    """The player keeps swimmers for their sun, and wins by buying the cup before the last of them starves."""

    id = "aquarium"
    settings = ("swimmers",)
    replaces = ("cards", "mowers", "sky_sun")
    judges = True
    defeat = phrase("The tank is empty"), phrase("Drop a biscuit whenever a swimmer is thinking of one.")

    swimmers: Annotated[Whole, Field(ge=1, le=MOST_SWIMMERS)] = 2  # at the start

    has_cup: bool = False

    def brings(self, world: World) -> tuple[str, ...]:
        return SWIMMER.id, BISCUIT.id

    def start(self, world: World) -> None:
        offer(world, ADOPTION, CUP)
        for place in range(self.swimmers):
            _release(world, LEFT + (RIGHT - LEFT) * (place + 1) // (self.swimmers + 1), 250 + place % 2 * 110)

    def verdict(self, world: World) -> Outcome | None:
        if self.has_cup:
            return "won"
        return None if world.zombies or world.fallen else "lost"

    def advice(self, world: World) -> Input | None:
        if cup := card_for(world, CUP):
            return Sow(cup.id, 2, 4)
        hungry = [swimmer for swimmer in world.zombies if "hungry" in swimmer.flags]
        if len(hungry) > len(biscuits(world)):
            x, y = min(hungry, key=lambda swimmer: swimmer.body).position(world.stage)
            return Feed(int(x), int(y) - 40)
        another = card_for(world, ADOPTION)
        if another and len(world.zombies) < BOT_SHOAL and world.sun >= another.cost + 3 * BISCUIT_COST:
            return Sow(another.id, 2, 4)
        return None
