"""Plants, and the rules for where they may stand."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from pvz.game.rules.entity import Entity, Kind
from pvz.game.rules.stage import BARE, CELL_WIDTH

if TYPE_CHECKING:
    from pvz.game.rules.world import World
    from pvz.game.rules.zombie import Zombie

Slot = Literal["shell", "main", "base", "top"]
# A cell holds one plant in each slot, and zombies eat them in this order.
SLOTS: tuple[Slot, ...] = ("shell", "main", "base", "top")


class PlantKind(Kind):
    """A plant that only stands there. Subclasses override `start`, `tick` and `bitten`.

    The kernel knows two traits: `nocturnal` sleeps by day, and `inedible` is walked over.
    """

    sort = "plant"

    cost: int
    recharge: int = 750
    health: int = 300
    slot: Slot = "main"
    terrain: tuple[str, ...] = ("soil", "platform")  # a plant in the base slot makes a platform
    upgrades: str | None = None  # the plant that it must be put on, and replaces
    stands_on: str | None = None  # the obstacle that it must be put on
    listed: bool = True  # in the almanac and the seed chooser

    def start(self, world: World, plant: Plant) -> None:
        """Called once, when it is planted awake or wakes up."""

    def tick(self, world: World, plant: Plant) -> None:
        """Called each tick while it is awake."""

    def bitten(self, world: World, plant: Plant, zombie: Zombie, damage: int) -> None:
        """Called for each bite while it is awake."""
        plant.hurt(world, damage)

    def refusal(self, world: World, row: int, column: int) -> str | None:
        """Why it cannot be planted in a cell, in words for the player."""
        obstacles = [each.kind for each in world.obstacles_at(row, column)]
        for obstacle in obstacles:
            if obstacle.blocks and obstacle.id != self.stands_on:
                return f"A {obstacle.name.lower()} is in the way"
        if self.stands_on and all(each.id != self.stands_on for each in obstacles):
            return f"Plant it on a {self.stands_on.replace('_', ' ')}"
        present = [plant.kind for plant in world.plants_at(row, column)]
        if self.upgrades and all(each.id != self.upgrades for each in present):
            return f"Plant it on a {world.content.kind(PlantKind, self.upgrades).name}"
        return self.misfit(world.terrain[row], present)

    def misfit(self, terrain: str, present: Sequence[PlantKind]) -> str | None:
        """Why it does not fit on this terrain with these plants, which also holds for a level's own."""
        others = [each for each in present if each.id != self.upgrades]
        if terrain == BARE:
            return "Nothing grows on bare earth"
        if any(each.slot == self.slot for each in others):
            return "Something is already planted there"
        if any(each.slot == "base" for each in others):
            terrain = "platform"
        return None if terrain in self.terrain else f"{self.name} cannot stand on {terrain}"


@dataclass(slots=True, kw_only=True, eq=False)
class Plant(Entity):
    """Its `x` is the left edge of its cell."""

    anchor = CELL_WIDTH // 2

    kind: PlantKind
    column: int
    health: int
    asleep: bool = False

    def wake(self, world: World) -> None:
        self.asleep = False
        self.play("idle")
        self.kind.start(world, self)

    def hurt(self, world: World, damage: int) -> None:
        self.health -= damage
        self.hit_at = world.tick
        self.flag("hurt", self.health * 3 < self.kind.health * 2)
        self.flag("battered", self.health * 3 < self.kind.health)
        if self.health <= 0:
            world.emit("eaten", self)
            world.remove(self)
