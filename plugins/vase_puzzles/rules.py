"""A block of vases, each with a card or a zombie in it. All must be broken, and all zombies stopped."""

from dataclasses import dataclass, field
from typing import Annotated

from pydantic import Field

from pvz.core import PvzError
from pvz.game import (
    COLUMNS,
    Card,
    Click,
    Column,
    Event,
    Input,
    Obstacle,
    ObstacleKind,
    Part,
    PlantId,
    Whole,
    World,
    Zombie,
    ZombieId,
    art_file,
    cell_left,
    phrase,
)
from pvz.plugins.vase_puzzles import advice

HAND = 10  # cards, with which no more vases can be broken
PAUSE = 300  # ticks between two rounds
RICH_ROUND, RICHES = 5, 500  # every fifth pays these coins
HARDER_EVERY = 4  # rounds
MOST_PROMOTED = 8
Count = Annotated[Whole, Field(ge=0, le=54)]

VASE = ObstacleKind(
    id="puzzle_vase", name="Vase", art=art_file(__file__, "vase"), traits=("fragile", "vases"), listed=False
)


@dataclass
class Filling:
    vase: int  # its id
    row: int
    column: int
    sort: str  # "plant", "zombie" or "pickup"
    kind: str


class VasePuzzle(Part):
    id = "vase_puzzle"
    traits = ("free_cards", "set_piece")
    settings = ("plants", "zombies", "last_column", "marked", "primed", "endless", "promotes", "for_sale")
    replaces = ("cards", "sky_sun", "ambush", "mowers", "loot")
    listens = ("effect",)
    order = 20

    plants: dict[PlantId, Count] = field(default_factory=dict)  # how many vases hide each
    zombies: dict[ZombieId, Count] = field(default_factory=dict)
    last_column: Column = COLUMNS - 1  # vases fill the lawn leftwards from here
    marked: Count = 2  # vases of plants that show it
    primed: tuple[ZombieId, ...] = ("jack_in_the_box",)  # their timers run out as they are freed
    endless: bool = False
    promotes: tuple[ZombieId, ZombieId] = ("basic", "gargantuar")  # as an endless one goes on
    for_sale: PlantId | None = None  # a card that costs sun, of which one vase then holds some

    hidden: list[Filling] = field(default_factory=list)
    pause: int = 0  # ticks until the next round

    def start(self, world: World) -> None:
        if self.for_sale:
            kind = world.content.plants[self.for_sale]
            world.cards.append(Card(id=world.new_id(), kind=kind, cost=kind.cost))
        world.had_zombies = True
        self._set_out(world)

    def brings(self, world: World) -> tuple[str, ...]:
        return (VASE.id,)

    def _set_out(self, world: World) -> None:
        zombies, (weak, strong) = dict(self.zombies), self.promotes
        promoted = min(world.progress.round // HARDER_EVERY, MOST_PROMOTED, zombies.get(weak, 0))
        for name, change in ((weak, -promoted), (strong, promoted)):
            zombies[name] = zombies.get(name, 0) + change
        sorts = {"plant": self.plants, "zombie": zombies, "pickup": {"sun": int(bool(self.for_sale))}}
        contents = [(sort, name) for sort in sorts for name in sorts[sort] for _ in range(sorts[sort][name])]
        cells = [cell for cell in world.free_cells("soil") if cell[1] <= self.last_column]
        if len(contents) > len(cells):
            raise PvzError(f"vase_puzzle: there are {len(contents)} vases, but only {len(cells)} free cells")
        for cell in sorted(cells, key=lambda cell: -cell[1])[: len(contents)]:
            content = contents.pop(world.rng.between(0, len(contents) - 1))
            self.hidden.append(Filling(world.place(VASE.id, *cell).id, *cell, *content))
        friendly = [vase for vase, filling in self.vases(world) if filling.sort == "plant"]
        for _ in range(min(self.marked, len(friendly))):
            friendly.pop(world.rng.between(0, len(friendly) - 1)).flag("leafy")
        world.progress.done, world.progress.total = 0, len(self.hidden)
        world.progress.title = "Vases"

    def vases(self, world: World) -> list[tuple[Obstacle, Filling]]:
        """Those that stand, each with what it holds."""
        standing = {obstacle.id: obstacle for obstacle in world.obstacles}
        return [(standing[each.vase], each) for each in self.hidden if each.vase in standing]

    def has_zombies_to_send(self, world: World) -> bool:
        return self.endless or bool(self.hidden)

    def waits_for_a_move(self, world: World) -> bool:
        return True

    def tick(self, world: World) -> None:
        for card in world.cards:
            card.wait = 0
        if sum(obstacle.kind.id == VASE.id for obstacle in world.obstacles) < len(self.hidden):
            whole = [filling for _, filling in self.vases(world)]
            for smashed in [filling for filling in self.hidden if filling not in whole]:
                self._spill(world, smashed)
        if world.tick % 10 == 0:
            lamps = [plant for plant in world.plants if plant.kind.light and not plant.asleep]
            for vase, _ in self.vases(world):
                vase.flag("lit", any(_touches(vase, lamp.row, lamp.column) for lamp in lamps))
        if self.pause:
            self.pause -= 1
            if not self.pause:
                self._start_afresh(world)
        elif self.endless and world.progress.total and not self.hidden and not any(world.lanes):
            self.pause = PAUSE
            world.progress.round += 1
            world.coins += 0 if world.progress.round % RICH_ROUND else RICHES
            world.cue("vases_cleared")
            world.emit("round", number=world.progress.round + 1)

    def _start_afresh(self, world: World) -> None:
        for plant in world.plants:
            world.effect("dirt", plant)
        for entity in (*world.plants, *world.zombies, *world.obstacles, *world.projectiles):
            world.remove(entity)
        world.cards[:] = [card for card in world.cards if not card.single_use]
        self._set_out(world)

    def hear(self, world: World, event: Event) -> None:
        """A zombie's blast breaks the vases round it."""
        if event.data["effect"] == "blast" and isinstance(zombie := event.subject, Zombie):
            column = advice.column_of(zombie)
            for vase, _ in self.vases(world):
                if _touches(vase, zombie.row, column):
                    world.remove(vase)

    def click(self, world: World, x: int, y: int) -> None:
        for vase, filling in self.vases(world):
            if (vase.row, vase.column) != world.stage.cell_at(x, y):
                continue
            if len(world.cards) >= HAND:
                world.cue("refused", reason=phrase("Plant some of your cards first"), input=Click(x, y))
            else:
                world.cue("swing", x=x, y=y)
                world.remove(vase)
                self._spill(world, filling)

    def _spill(self, world: World, filling: Filling) -> None:
        self.hidden.remove(filling)
        world.progress.done += 1
        shards = Obstacle(kind=VASE, row=filling.row, column=filling.column, x=cell_left(filling.column))
        world.effect("shards", shards, dy=-30)
        world.emit("vase", row=filling.row, column=filling.column, holds=filling.kind)
        if not (kind := world.content.all(filling.sort).get(filling.kind)):
            return
        if filling.sort == "zombie":
            zombie = world.spawn(kind.id, filling.row, shards.x - 20)
            zombie.timer = 0 if kind.id in self.primed else zombie.timer
        elif filling.sort == "plant":
            world.cards.append(Card(id=world.new_id(), kind=kind, cost=0, single_use=True))
            world.cue("card_arrived")
        else:
            for _ in range(world.rng.between(1, 3)):
                world.toss(kind.id, kind.value, shards)

    def advice(self, world: World) -> Input | None:
        seen = {
            vase: filling.sort if {"lit", "leafy"} & {*vase.flags} else ""
            for vase, filling in self.vases(world)
        }
        return advice.next_move(world, seen, len(world.cards) < HAND)


def _touches(vase: Obstacle, row: int, column: int) -> bool:
    return abs(vase.row - row) <= 1 and abs(vase.column - column) <= 1
