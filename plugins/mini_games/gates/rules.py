"""Two pairs of gates. What goes into one comes out of its twin, heading the same way."""

from collections.abc import Iterator, Mapping
from dataclasses import field
from typing import Annotated

from pydantic import Field

from pvz.game import (
    CELL_WIDTH,
    COLUMNS,
    SCREEN_RIGHT,
    Entity,
    Input,
    Obstacle,
    ObstacleKind,
    Shooter,
    Sow,
    Whole,
    World,
    ZombieKind,
    art_file,
    cell_left,
)
from pvz.plugins.mini_games.lineup import Lineup

Cell = tuple[int, int]  # a gate stands on its left edge
Links = Mapping[Cell, Cell]  # from each gate to its twin

GATE = ObstacleKind(id="gate", name="Gate", art=art_file(__file__, "gate"), blocks=False, listed=False)
FIRST_COLUMN = 2
SHORTEST_WAY = 5  # cells from the street to the house
WARNING_TICKS = 500
THRESHOLD = 8  # pixels before a gate at which things go in; more for what is faster
TRIES = 200
OTHER_ROWS = 20  # the chance in percent that a row without a gate is in the draw for a zombie


def way_home(links: Links, row: int, column: int = COLUMNS - 1) -> list[Cell]:
    """The cells that a zombie crosses from this one to the house."""
    way: list[Cell] = []
    while column >= 0 and (row, column) not in way:
        way.append((row, column))
        row, column = links.get((row, column), (row, column))
        column -= 1
    return way


def _linked(cells: list[Cell]) -> Links:
    """The first two are twins, and so are the next."""
    return {cell: cells[place ^ 1] for place, cell in enumerate(cells) if place ^ 1 < len(cells)}


def _is_fair(world: World, cells: list[Cell]) -> bool:
    """No twins share a row or a column, no way home is short, and nothing can go round for ever."""
    links = _linked(cells)
    if len(links) < len(cells) or any(a[0] == b[0] or a[1] == b[1] for a, b in links.items()):
        return False
    lengths = [len(way_home(links, row)) for row in world.level.rows]
    return min(lengths) >= SHORTEST_WAY and sum(lengths) == COLUMNS * len(lengths)


def _any_cell(world: World) -> Cell:
    return world.rng.pick(world.level.rows), world.rng.between(FIRST_COLUMN, COLUMNS - 1)


class Gates(Lineup):
    """Waves that favour the rows with a gate. Now and then one gate moves."""

    id = "gates"
    settings = (*Lineup.settings, "moves_every")
    replaces = ("waves",)

    moves_every: Annotated[Whole, Field(ge=WARNING_TICKS + 1, le=10_000_000)] = 4500  # ticks

    cells: list[Cell] = field(default_factory=list)
    until_move: int = 0
    moving: tuple[int, Cell] | None = None  # which of them is about to move, and where to

    def brings(self, world: World) -> tuple[str, ...]:
        return (GATE.id,)

    def start(self, world: World) -> None:
        super().start(world)
        self.until_move = self.moves_every * 3 // 2
        layouts = ([_any_cell(world) for _ in range(4)] for _ in range(TRIES))
        self.cells = next((cells for cells in layouts if _is_fair(world, cells)), [])
        for place, cell in enumerate(self.cells):
            _put_up(world, place, cell)

    def prefers(self, world: World, kind: ZombieKind, row: int) -> bool:
        has_gate = any(cell[0] == row for cell in self.cells)
        return super().prefers(world, kind, row) and (has_gate or world.rng.chance(OTHER_ROWS))

    def tick(self, world: World) -> None:
        super().tick(world)
        self._pass_through(world)
        self.until_move -= 1
        if self.until_move == WARNING_TICKS and self.cells:
            self._warn(world)
        elif self.until_move <= 0:
            self.until_move = self.moves_every
            self._move(world)

    def _warn(self, world: World) -> None:
        for _ in range(TRIES):
            place, cell = world.rng.between(0, len(self.cells) - 1), _any_cell(world)
            if cell not in self.cells and _is_fair(
                world, [*self.cells[:place], cell, *self.cells[place + 1 :]]
            ):
                self.moving = place, cell
                for gate in _gates_at(world, self.cells[place]):
                    gate.play("leave")
                _put_up(world, place, cell).play("arrive")
                world.cue("gate_stirs")
                return

    def _move(self, world: World) -> None:
        if not self.moving:
            return
        (place, cell), self.moving = self.moving, None
        for gate in _gates_at(world, self.cells[place]):
            world.cue("gate_crossed", gate)
            world.remove(gate)
        for gate in _gates_at(world, cell):
            gate.play("idle")
            world.emit("gate_moved", gate, row=cell[0], column=cell[1])
        self.cells[place] = cell

    def _pass_through(self, world: World) -> None:
        links = _linked(self.cells)
        for mover, x, heading, speed in _movers(world):
            depth = max(THRESHOLD, int(speed) + 2)
            for cell, twin in links.items():
                # It comes out a pixel short of the next cell, so that a torch there still lights a pea.
                ahead = cell_left(cell[1]) - (heading > 0) - x
                if cell[0] == mover.row and 0 < ahead * heading <= depth:
                    world.carry(mover, twin[0], mover.x + ahead + (twin[1] - cell[1]) * CELL_WIDTH)
                    if mover.kind.sort != "projectile":
                        for gate in _gates_at(world, cell) + _gates_at(world, twin):
                            world.cue("gate_crossed", gate)
                    break

    def line_of_fire(self, world: World, row: int, left: int, right: int) -> list[tuple[int, int, int]]:
        links, spans = _linked(self.cells), list[tuple[int, int, int]]()
        # A reach that spans the lawn has no end.
        reach = right - left if right - left < COLUMNS * CELL_WIDTH else SCREEN_RIGHT * (len(links) + 1)
        for _ in range(len(links) + 1):
            ahead = [cell for cell in links if cell[0] == row and left < cell_left(cell[1]) < left + reach]
            if not ahead:
                return [*spans, (row, left, left + reach)]
            gate = min(ahead)
            spans.append((row, left, cell_left(gate[1])))
            reach -= cell_left(gate[1]) - left
            row, left = links[gate][0], cell_left(links[gate][1])
        return spans

    def advice(self, world: World) -> Input | None:
        """Guns at the end of a zombie's way, wherever that is now, and first for those that fly."""
        links = _linked(self.cells)
        for zombie in sorted(world.attackers(), key=lambda zombie: (zombie.stance != "flying", zombie.x)):
            way = way_home(links, zombie.row, min((zombie.centre - cell_left(0)) // CELL_WIDTH, COLUMNS - 1))
            guns = [
                each.kind for cell in way for each in world.plants_at(*cell) if isinstance(each.kind, Shooter)
            ]
            if zombie.stance == "flying":
                wanted = all("anti_air" not in gun.traits for gun in guns)
                cards = [card for card in world.seeds() if wanted and "anti_air" in card.kind.traits]
            else:
                wanted = 400 * len(guns) < zombie.body + sum(zombie.armour.values())
                cards = [card for card in world.seeds() if wanted and isinstance(card.kind, Shooter)]
            for move in (Sow(card.id, *cell) for card in cards for cell in way[:0:-1]):
                if not world.refusal(move):
                    return move
        return None


def _put_up(world: World, place: int, cell: Cell) -> Obstacle:
    gate = world.place(GATE.id, *cell)
    gate.flag("star", place >= 2)
    return gate


def _gates_at(world: World, cell: Cell) -> list[Obstacle]:
    return [each for each in world.obstacles_at(*cell) if each.kind.id == GATE.id]


def _movers(world: World) -> Iterator[tuple[Entity, int, int, float]]:
    """Each that can go through a gate, with the x of its middle, its heading and its pixels a tick."""
    for zombie in world.zombies:
        if zombie.stance != "away" and "anchored" not in zombie.kind.traits:
            yield zombie, zombie.centre, zombie.direction, 0
    for shot in world.projectiles:
        if shot.kind.keeps_to_row:
            yield shot, shot.x, shot.direction, shot.kind.speed
    for mower in world.mowers:
        if mower.action == "run":
            yield mower, mower.x + mower.anchor, 1, mower.kind.speed
