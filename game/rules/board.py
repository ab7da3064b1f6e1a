"""The state with its indexes: what is where, and who is in reach."""

from collections.abc import Sequence
from dataclasses import fields
from typing import Any, TypeVar

from pvz.game.rules.cards import SEED, Card
from pvz.game.rules.damage import SHOT, Damage
from pvz.game.rules.entity import SCREEN_RIGHT, Entity
from pvz.game.rules.mower import Mower
from pvz.game.rules.obstacle import Obstacle
from pvz.game.rules.pickup import Pickup
from pvz.game.rules.plant import EDIBLE, SLOTS, Plant
from pvz.game.rules.projectile import Projectile
from pvz.game.rules.stage import CELL_WIDTH, COLUMNS, cell_left
from pvz.game.rules.state import State
from pvz.game.rules.zombie import HEIGHT, Zombie

E = TypeVar("E", bound=Entity)
PLANT_HEIGHT = 80

_HOMES: dict[type[Entity], str] = {
    Plant: "plants",
    Zombie: "zombies",
    Projectile: "projectiles",
    Pickup: "pickups",
    Mower: "mowers",
    Obstacle: "obstacles",
}


def _stack(cell: list[Plant]) -> None:
    cell.sort(key=lambda plant: SLOTS.index(plant.slot))
    lift = sum(plant.kind.lift for plant in cell)
    for plant in cell:
        plant.y = 0 if plant.slot == "base" else -lift


class Board(State):
    """Indexes are not saved, so each keeps an order that follows from the state alone."""

    def __init__(self, state: State) -> None:
        for each in fields(State):
            setattr(self, each.name, getattr(state, each.name))
        # For each row, by id: the zombies that attack, and the hypnotised ones.
        self.lanes: list[list[Zombie]] = [[] for _ in self.terrain]
        self._allies: list[list[Zombie]] = [[] for _ in self.terrain]
        self._cells: dict[tuple[int, int], list[Plant]] = {}
        self._obstacles: dict[tuple[int, int], list[Obstacle]] = {}
        self._by_id: dict[int, Zombie] = {}

    def _index_all(self) -> None:
        for entity in (*self.plants, *self.zombies, *self.obstacles):
            self._index(entity)

    def new_id(self) -> int:
        """An id for a new card."""
        self.last_id += 1
        return self.last_id

    def add(self, entity: E) -> E:
        """Put an entity on the board with no event, and give it its id."""
        entity.id = self.new_id()
        getattr(self, _HOMES[type(entity)]).append(entity)
        self._index(entity)
        return entity

    def remove(self, entity: Entity) -> None:
        """Take something off the board without a word. Doing so twice is harmless."""
        if not entity.gone:
            entity.gone = True
            getattr(self, _HOMES[type(entity)]).remove(entity)
            self._unindex(entity)

    def transplant(self, plant: Plant, row: int, column: int) -> None:
        """Move a plant to another cell as it is, without asking whether it fits."""
        self._unindex(plant)
        plant.row, plant.column, plant.x = row, column, cell_left(column)
        self._index(plant)

    def carry(self, entity: Entity, row: int, x: int) -> None:
        """Put a zombie, a projectile or a mower somewhere else at once."""
        if isinstance(entity, Zombie):
            self._relist(entity, row=row, hypnotised=entity.hypnotised)
        entity.row, entity.x = row, x

    def _relist(self, zombie: Zombie, *, row: int, hypnotised: bool) -> None:
        """Move a zombie to another row or side."""
        self._unindex(zombie)
        zombie.row, zombie.hypnotised = row, hypnotised
        self._index(zombie)
        for index in self._indexes_of(zombie):
            index.sort(key=lambda each: each.id)

    def _index(self, entity: Entity) -> None:
        for index in self._indexes_of(entity):
            index.append(entity)
            if isinstance(entity, Plant):
                _stack(index)
        if isinstance(entity, Zombie):
            self._by_id[entity.id] = entity

    def _unindex(self, entity: Entity) -> None:
        for index in self._indexes_of(entity):
            index.remove(entity)
            if isinstance(entity, Plant):
                _stack(index)
        self._by_id.pop(entity.id, None)

    def _indexes_of(self, entity: Entity) -> list[list[Any]]:
        if isinstance(entity, Zombie):
            side = self._allies if entity.hypnotised else self.lanes
            return side if "wide" in entity.kind.traits else [side[entity.row]]
        if isinstance(entity, Plant):
            columns = range(entity.column, entity.column + entity.kind.width)
            return [self._cells.setdefault((entity.row, column), []) for column in columns]
        if isinstance(entity, Obstacle):
            return [self._obstacles.setdefault((entity.row, entity.column), [])]
        return []

    def zombie(self, zombie_id: int) -> Zombie | None:
        """The zombie with an id, unless it is gone."""
        return self._by_id.get(zombie_id)

    def attackers(self) -> list[Zombie]:
        """Every zombie that is not hypnotised."""
        return [zombie for zombie in self.zombies if not zombie.hypnotised]

    def card(self, card_id: int) -> Card | None:
        """The card with an id, unless it is gone."""
        return next((card for card in self.cards if card.id == card_id), None)

    def seeds(self) -> list[Card]:
        """The cards that sow a plant. Another part of the level may bring cards that hold anything."""
        return [card for card in self.cards if card.type == SEED]

    def plants_at(self, row: int, column: int) -> Sequence[Plant]:
        """The plants of a cell, in the order in which they are eaten."""
        return self._cells.get((row, column), ())

    def obstacles_at(self, row: int, column: int) -> list[Obstacle]:
        """The obstacles of a cell."""
        return list(self._obstacles.get((row, column), ()))

    def obstacle_with(self, trait: str, row: int, column: int) -> Obstacle | None:
        """An obstacle of a cell that has a trait."""
        for obstacle in self._obstacles.get((row, column), ()):
            if trait in obstacle.kind.traits:
                return obstacle
        return None

    def plant_with(self, trait: str, row: int, column: int) -> Plant | None:
        """An awake plant of a cell that has a trait."""
        found = (plant for plant in self.plants_at(row, column) if trait in plant.kind.traits)
        return next((plant for plant in found if not plant.asleep), None)

    def plants_around(self, row: int, x: int, radius: int) -> list[Plant]:
        """The plants that a circle touches, measured to the nearest point of the part that can be bitten."""
        found = []
        for plant in self.plants:
            right = plant.x + EDIBLE[1] + (plant.kind.width - 1) * CELL_WIDTH
            dx = max(plant.x + EDIBLE[0] - x, x - right, 0)
            dy = max(abs(plant.row - row) * self.stage.row_height - PLANT_HEIGHT // 2, 0)
            if dx * dx + dy * dy <= radius * radius:
                found.append(plant)
        return found

    def free_cells(self, terrain: str) -> list[tuple[int, int]]:
        """The row and column of each cell of a terrain that holds neither plant nor obstacle."""
        rows = [row for row, found in enumerate(self.terrain) if found == terrain]
        cells = [(row, column) for row in rows for column in range(COLUMNS)]
        return [cell for cell in cells if not self.plants_at(*cell) and not self.obstacles_at(*cell)]

    def pickup_at(self, x: float, y: float) -> Pickup | None:
        """The nearest pickup that a click at this point takes."""

        def distance(pickup: Pickup) -> float:
            return (pickup.x - x) ** 2 + (pickup.y - y) ** 2

        near = [each for each in self.pickups if distance(each) <= each.kind.radius**2]
        return min(near, key=distance, default=None)

    def targets(self, row: int, left: int, right: int, damage: Damage = SHOT) -> list[Zombie]:
        """The attackers in a row whose hit boxes overlap a span of the screen, and that `damage` reaches."""
        found = []  # not a comprehension, which is a call of its own for every shot in every tick
        if right > SCREEN_RIGHT:
            right = SCREEN_RIGHT
        for zombie in self.lanes[row]:
            near, far = zombie.kind.box
            if zombie.x + near <= right and zombie.x + far >= left and zombie.stance in damage.reaches:
                found.append(zombie)
        return found

    def targets_across(
        self, row: int, rows: int, left: int, right: int, damage: Damage = SHOT
    ) -> list[Zombie]:
        """The same for every row that is at most `rows` away."""
        near = range(max(row - rows, 0), min(row + rows + 1, len(self.lanes)))
        return list(
            dict.fromkeys(each for other in near for each in self.targets(other, left, right, damage))
        )

    def targets_around(self, row: int, x: int, radius: int, rows: int, damage: Damage = SHOT) -> list[Zombie]:
        """The same for a circle, at most `rows` rows away, measured to the nearest point of a hit box."""
        found = []
        for other in range(max(row - rows, 0), min(row + rows + 1, len(self.lanes))):
            dy = max(abs(other - row) * self.stage.row_height - HEIGHT // 2, 0)
            for zombie in self.targets(other, x - radius, x + radius, damage):
                dx = max(zombie.left - x, x - zombie.right, 0)
                if dx * dx + dy * dy <= radius * radius:
                    found.append(zombie)
        return list(dict.fromkeys(found))
