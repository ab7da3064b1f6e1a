"""A lawn full of plants that fight as usual, and vanish in lines of three."""

from dataclasses import field
from typing import Annotated, ClassVar

from pydantic import Field

from pvz.core import PvzError
from pvz.game import (
    CELL_WIDTH,
    Card,
    CardType,
    Event,
    Input,
    Outcome,
    Part,
    Plant,
    PlantId,
    Sow,
    Whole,
    World,
    art_file,
    fine,
    phrase,
)
from pvz.plugins.mini_games.chores import Chore, card_for, offer
from pvz.plugins.mini_games.matching.lines import (
    WIDTH,
    Bed,
    Cell,
    Cycle,
    after,
    block_at,
    is_in_line,
    lines_in,
    makes_line,
    moves_in,
    steps_of,
)

CRATER = "crater"
SLIDE = fine(5)  # a tick
BEAT = 22  # ticks for which a gap, or a new plant, is seen before the next step
SUNS = {3: 1, 4: 2}  # by the length of a line
MOST_SUNS = 5
DEALS = 30  # tries at a bed that has a move
BOT_THINKS = 250  # ticks, which is about what a person needs
Price = Annotated[Whole, Field(ge=0, le=9990)]


def plants_in(world: World) -> dict[Cell, Plant]:
    return {(each.row, each.column): each for each in world.plants if each.column < WIDTH}


def bed_of(world: World) -> Bed:
    return {cell: plant.kind.id for cell, plant in plants_in(world).items()}


def _plots(world: World) -> list[Cell]:
    """The cells that can hold a plant."""
    cells = ((row, column) for row in world.level.rows for column in range(WIDTH))
    return [cell for cell in cells if not any(each.kind.blocks for each in world.obstacles_at(*cell))]


def _slide(world: World, plant: Plant, cell: Cell) -> None:
    """It is in the other cell at once. Only its picture lags, by fractions that no rule reads."""
    plant.x_fine += fine((plant.column - cell[1]) * CELL_WIDTH)
    plant.y_fine += fine((plant.row - cell[0]) * world.stage.row_height)
    world.transplant(plant, *cell)


def _glide(plant: Plant) -> bool:
    """Let its picture catch up a little, and say whether it lagged."""
    lags = bool(plant.x_fine or plant.y_fine)
    plant.x_fine -= max(min(plant.x_fine, SLIDE), -SLIDE)
    plant.y_fine -= max(min(plant.y_fine, SLIDE), -SLIDE)
    return lags


class Matching(Part):
    """The player swaps neighbours, or turns blocks of four, to line up three of a kind."""

    id = "matching"
    traits = ("unmetered",)
    settings = ("plants", "goal", "turns", "promotions", "prices")
    replaces = ("cards", "mowers", "sky_sun", "ambush")
    listens = ("eaten", "destroyed", "won")
    judges = True

    plants: Annotated[list[PlantId], Field(min_length=4, max_length=9)]  # that fill the bed
    goal: Annotated[Whole, Field(ge=1, le=10_000)] = 75  # lines
    turns: bool = False
    promotions: dict[PlantId, PlantId] = field(
        default_factory=dict
    )  # what all of one kind can be turned into
    prices: dict[PlantId, Price] = field(default_factory=dict)  # of that, by the new kind; else its cost

    lines: int = 0  # made so far
    chain: int = 0  # lines since the last move
    unsettled: bool = False  # there may be gaps to fill, or lines to clear
    pause: int = 0
    idle: int = 0  # ticks since it settled

    def start(self, world: World) -> None:
        for kind in (world.content.plants[name] for name in (*self.plants, *self.promotions.values())):
            if kind.width > 1 or "mimic" in kind.traits:
                raise PvzError(
                    f"matching: {kind.id} cannot stand in one cell by itself; choose another plant"
                )
        for name in self.promotions.values():
            kind = world.content.plants[name]
            cost = self.prices.get(name, kind.cost)
            world.cards.append(Card(id=world.new_id(), kind=kind, cost=cost, type=PROMOTION.id))
        offer(world, RESHUFFLE, TOPSOIL)
        self.deal(world)

    def moves(self, world: World) -> list[Cycle]:
        return list(moves_in(bed_of(world), world.stage.rows, self.turns))

    def _kinds(self, world: World) -> list[str]:
        return [name for name in self.plants if name in world.content.plants]

    def deal(self, world: World) -> None:
        """A new bed without a line, and with a move unless the craters leave no room for one."""
        kinds, bed = self._kinds(world), dict[Cell, str]()
        for _ in range(DEALS if kinds else 0):
            bed.clear()
            for cell in _plots(world):
                bed[cell] = world.rng.pick(
                    [name for name in kinds if not is_in_line({**bed, cell: name}, cell)] or kinds
                )
            if any(moves_in(bed, world.stage.rows, self.turns)):
                break
        for plant in plants_in(world).values():
            world.remove(plant)
        for cell, name in bed.items():
            world.plant(name, *cell)
        self.idle = 0

    def move(self, world: World, cycle: Cycle) -> None:
        plants = plants_in(world)
        for start, end in steps_of(cycle):
            _slide(world, plants[start], end)
        self.chain, self.unsettled, self.idle = 0, True, 0
        world.cue("plants_moved")

    def tick(self, world: World) -> None:
        if not self.unsettled:
            self.idle += 1
            # A crater grows over by itself in the end.
            self.unsettled = world.tick % 100 == 0 and len(plants_in(world)) < len(_plots(world))
        elif sum(map(_glide, plants_in(world).values())):
            return
        elif self.pause:
            self.pause -= 1
        elif not (self._fall(world) or self._sprout(world) or self._clear(world)):
            self.unsettled, self.chain, self.idle = False, 0, 0
            if not self.moves(world):
                self.deal(world)
                world.cue("bed_dealt", stuck=True)

    def _fall(self, world: World) -> bool:
        plants, plots, fell = plants_in(world), _plots(world), False
        for column in range(WIDTH):
            upwards = [cell for cell in reversed(plots) if cell[1] == column]
            standing = [cell for cell in upwards if cell in plants]
            for start, end in zip(standing, upwards, strict=False):
                if start != end:
                    _slide(world, plants[start], end)
                    fell = True
        return fell

    def _sprout(self, world: World) -> bool:
        kinds = self._kinds(world)
        gaps = [cell for cell in _plots(world) if kinds and not world.plants_at(*cell)]
        for cell in gaps:
            world.plant(world.rng.pick(kinds), *cell)
            self.pause = BEAT
        return bool(gaps)

    def _clear(self, world: World) -> bool:
        plants, lines = plants_in(world), lines_in(bed_of(world), world.stage.rows)
        for line in lines:
            suns = min(SUNS.get(len(line), MOST_SUNS) + self.chain, MOST_SUNS)
            self.lines, self.chain, self.pause = self.lines + 1, self.chain + 1, BEAT
            world.emit("lined_up", length=len(line), chain=min(self.chain, MOST_SUNS))
            for place in range(suns):
                world.toss("sun", 25, plants[line[(place + 1) % len(line)]])
            for cell in line:
                world.effect("matched", plants[cell])
                world.remove(plants[cell])
        return bool(lines)

    def hear(self, world: World, event: Event) -> None:
        if event.name == "won":
            for zombie in world.attackers():
                zombie.kill(world)
            for each in world.plants:
                each.x_fine = each.y_fine = 0
        elif isinstance(plant := event.subject, Plant) and plant.column < WIDTH:
            world.place(CRATER, plant.row, plant.column)
            self.unsettled = True

    def brings(self, world: World) -> tuple[str, ...]:
        return (CRATER,)

    def verdict(self, world: World) -> Outcome | None:
        return "won" if self.lines >= self.goal else None

    def advice(self, world: World) -> Input | None:
        if self.unsettled or self.idle < BOT_THINKS:
            return None
        holes = [each for each in world.obstacles if each.kind.id == CRATER]
        if holes and (sack := card_for(world, TOPSOIL)):
            return Sow(sack.id, holes[0].row, holes[0].column)
        bed, saving_for = bed_of(world), [card for card in world.cards if card.type == PROMOTION.id][:1]
        for move in (Sow(card.id, *cell) for card in saving_for for cell in bed):
            if not world.refusal(move):
                return move

        def worth(cycle: Cycle) -> tuple[int, Cell]:
            return sum(map(len, lines_in(after(bed, cycle), world.stage.rows))), max(cycle)

        best = max(self.moves(world), key=worth, default=None)
        if best is None:
            return None
        return Turn(*best[0]) if self.turns else Swap(*best[0], *best[1])


def matching_of(world: World) -> Matching:
    part = world.parts[Matching.id]
    assert isinstance(part, Matching)
    return part


class Move(Input):
    """Something done to the bed, which must make a line."""

    turns: ClassVar[bool]

    def cycle(self) -> Cycle:
        raise NotImplementedError

    def refusal(self, world: World) -> str | None:
        if Matching.id not in world.parts or matching_of(world).turns != self.turns:
            return phrase("Plants do not move that way here")
        bed, cycle = bed_of(world), self.cycle()
        if any(abs(start[0] - end[0]) + abs(start[1] - end[1]) != 1 for start, end in steps_of(cycle)):
            return phrase("Swap two neighbours")
        if not all(cell in bed for cell in cycle):
            return phrase("Only plants can be moved")
        return None if makes_line(bed, cycle) else phrase("That makes no line of three")

    def apply(self, world: World) -> None:
        matching_of(world).move(world, self.cycle())


class Swap(Move):
    """Let two neighbours change places."""

    id = "swap"
    turns = False

    row: int
    column: int
    other_row: int
    other_column: int

    def cycle(self) -> Cycle:
        return (self.row, self.column), (self.other_row, self.other_column)


class Turn(Move):
    """Turn a block of four, given by its top left cell, clockwise."""

    id = "turn"
    turns = True

    row: int
    column: int

    def cycle(self) -> Cycle:
        return block_at(self.row, self.column)


class Promotion(CardType):
    """Turns every plant of one kind into the card's, and those to come too."""

    def _junior(self, world: World, card: Card) -> str:
        return next(old for old, new in matching_of(world).promotions.items() if new == card.kind.id)

    def refusal(self, world: World, card: Card, row: int, column: int) -> str | None:
        junior = self._junior(world, card)
        if bed_of(world).get((row, column)) == junior:
            return None
        kind = world.content.plants.get(junior, card.kind)
        return phrase("Put it on one {plant} to change them all", plant=kind.name)

    def play(self, world: World, card: Card, row: int, column: int) -> None:
        part, junior = matching_of(world), self._junior(world, card)
        part.plants = [card.kind.id if name == junior else name for name in part.plants]
        for cell, plant in plants_in(world).items():
            if plant.kind.id == junior:
                world.remove(plant)
                world.effect("matched", world.plant(card.kind.id, *cell))
        part.unsettled = True
        world.cards.remove(card)
        world.cue("bed_dealt", stuck=False)


class Reshuffle(Chore):
    def play(self, world: World, row: int, column: int) -> None:
        matching_of(world).deal(world)
        world.cue("bed_dealt", stuck=False)


class Topsoil(Chore):
    def refusal(self, world: World, row: int, column: int) -> str | None:
        holed = any(each.kind.id == CRATER for each in world.obstacles_at(row, column))
        return None if holed else phrase("Put it in a crater")

    def play(self, world: World, row: int, column: int) -> None:
        for hole in world.obstacles_at(row, column):
            world.effect("dirt", hole)
            world.remove(hole)
        matching_of(world).unsettled = True


PROMOTION = Promotion(id="promotion", name="Promotion")
RESHUFFLE = Reshuffle(
    id="reshuffle",
    name="Fresh bed",
    art=art_file(__file__, "reshuffle"),
    about="Put it anywhere, and every plant is replaced.",
    cost=100,
)
TOPSOIL = Topsoil(
    id="topsoil",
    name="Topsoil",
    art=art_file(__file__, "topsoil"),
    about="Fills one crater, so that plants can stand there again.",
    cost=200,
)
