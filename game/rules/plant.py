"""Plants, and the rules for where they may stand."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from pvz.game.rules.bounds import Bounds, ObstacleId, PlantId, Positive
from pvz.game.rules.entity import Entity, Kind
from pvz.game.rules.stage import BARE, CELL_WIDTH, COLUMNS
from pvz.game.words import phrase, standing_for

if TYPE_CHECKING:
    from pvz.game.rules.world import World
    from pvz.game.rules.zombie import Zombie

Slot = Literal["shell", "main", "base", "top"]
# A cell holds one plant in each slot, and zombies eat them in this order.
SLOTS: tuple[Slot, ...] = ("shell", "main", "base", "top")
# Offsets from a cell's left edge between which its plant can be bitten.
EDIBLE = (10, 70)
Cause = Literal["crushed", "stolen", "blasted", "struck"]

# Translators: these end "{plant} grows only in {ground}".
_GROUNDS = {"soil": phrase("soil"), "water": phrase("water"), "roof": phrase("roof")}


class PlantKind(Kind):
    """A plant that only stands there. Subclasses override `start`, `tick`, `bitten` and `crushed`.

    The kernel knows these traits: `nocturnal` sleeps by day, `inedible` is walked over, `platform` carries
    others as a base does, `torch` heats shots, `canopy` shelters its neighbours, and `mimic` copies a card.
    """

    sort = "plant"

    cost: int  # in sun
    recharge: int = 750  # ticks until its card is ready again
    health: Positive = 300  # a bite takes 4
    slot: Slot = "main"  # a cell holds one plant in each
    width: Annotated[int, Bounds(1, COLUMNS)] = 1  # cells
    terrain: tuple[str, ...] = ("soil", "platform")  # a plant in the base slot makes a platform
    lift: int = 0  # pixels by which it raises what stands on it
    light: Annotated[tuple[int, int], Bounds()] | None = None  # rows and columns that it clears of fog
    upgrades: PlantId | None = None  # the plant that it must be put on, and replaces
    stands_on: ObstacleId | None = None  # the obstacle that it must be put on
    art_behind: Path | None = None  # a second rig, drawn behind the other plants of its cell

    def start(self, world: World, plant: Plant) -> None:
        """Called once, when it is planted awake or wakes up."""

    def tick(self, world: World, plant: Plant) -> None:
        """Called each tick while it is awake."""

    def bitten(self, world: World, plant: Plant, zombie: Zombie, damage: int) -> None:
        """Called for each bite while it is awake."""
        plant.hurt(world, damage)

    def crushed(self, world: World, plant: Plant, crusher: Entity) -> None:
        """Called when something rolls over it or smashes it while it is awake."""
        plant.destroy(world, "crushed")

    def is_edible(self, plant: Plant) -> bool:
        """Whether zombies stop to bite it now."""
        return "inedible" not in self.traits

    def can_aim(self, plant: Plant) -> bool:
        """Whether the player may now point it at a place."""
        return False

    def aim(self, world: World, plant: Plant, x: int, y: int) -> None:
        """Called when the player does."""

    def can_copy(self, kind: PlantKind) -> bool:
        """Whether it is a mimic that can stand in for a kind."""
        return "mimic" in self.traits and "mimic" not in kind.traits and not kind.upgrades

    def refusal(self, world: World, row: int, column: int) -> str | None:
        """Why it cannot be planted with its left end in a cell, in words for the player."""
        grown, _ = world.content.fuse(self, [plant.kind for plant in world.plants_at(row, column)])
        reasons = (self._refusal_in(world, row, each, grown) for each in range(column, column + grown.width))
        return next(filter(None, reasons), None)

    def _refusal_in(self, world: World, row: int, column: int, grown: PlantKind) -> str | None:
        obstacles = [each.kind for each in world.obstacles_at(row, column)]
        for obstacle in obstacles:
            if obstacle.blocks and obstacle.id != self.stands_on:
                name = standing_for(obstacle.name, obstacle.name.lower())
                return phrase("The {obstacle} is in the way", obstacle=name)
        if self.stands_on and all(each.id != self.stands_on for each in obstacles):
            wanted = world.content.all("obstacle").get(self.stands_on)
            name = standing_for(wanted.name if wanted else self.stands_on, self.stands_on.replace("_", " "))
            return phrase("Plant it on a {name}", name=name)
        plants = world.plants_at(row, column)
        result, hosts = world.content.fuse(self, [plant.kind for plant in plants])
        if not hosts or result is not grown:
            hosts = []
            for fusion in world.content.fusions.values():
                if reason := fusion.refusal(world, self):
                    return reason
        return grown._misfit(world.terrain[row], [plant._role for plant in plants if plant.kind not in hosts])

    def _misfit(self, terrain: str, others: Sequence[PlantKind]) -> str | None:
        """Why it does not fit on this terrain with these plants, which also holds for a level's own."""
        if terrain == BARE:
            return phrase("Nothing grows on bare earth")
        if any(self.slot in (each.slot, "base") for each in others):
            return phrase("Something is already planted there")
        if any(
            {one.slot, other.slot} == {"shell", "main"} and one.width > 1
            for one, other in _pairs(self, others)
        ):
            return phrase("A shell fits round only one cell")
        if any(each.slot == "base" or "platform" in each.traits for each in others):
            terrain = "platform"
        if terrain in self.terrain or self.slot == "top":
            return None
        if "platform" in self.terrain:
            return phrase("{plant} needs something to stand on there", plant=self.name)
        grounds = [_GROUNDS.get(each, each) for each in self.terrain] or [""]
        ground = reduce(lambda one, other: phrase("{one} or {other}", one=one, other=other), grounds)
        return phrase("{plant} grows only in {ground}", plant=self.name, ground=ground)


def _pairs(kind: PlantKind, others: Sequence[PlantKind]) -> list[tuple[PlantKind, PlantKind]]:
    return [pair for other in others for pair in ((kind, other), (other, kind))]


@dataclass(slots=True, kw_only=True, eq=False)
class Plant(Entity):
    """Its `x` is the left edge of its cell."""

    anchor = CELL_WIDTH // 2

    kind: PlantKind
    column: int  # of its left end
    health: int  # that is left
    asleep: bool = False  # it does nothing until woken
    becomes: PlantKind | None = None  # what a mimic is turning into

    @property
    def _role(self) -> PlantKind:
        """The kind whose place in the cell it takes up."""
        return self.becomes or self.kind

    @property
    def slot(self) -> Slot:
        """The place in its cell that it takes up."""
        return (self.becomes or self.kind).slot

    @property
    def centre(self) -> int:
        """The x of the middle of its first cell."""
        return self.x + self.anchor

    def wake(self, world: World) -> None:
        """End its sleep, and start it."""
        self.asleep = False
        self.play("idle")
        self.kind.start(world, self)

    def hurt(self, world: World, damage: int, cause: Cause | None = None) -> None:
        """Lose health: to a bite, unless there is another cause."""
        self.health -= damage
        self.hit_at = world.tick
        self.flag("hurt", self.health * 3 < self.kind.health * 2)
        self.flag("battered", self.health * 3 < self.kind.health)
        if self.health <= 0 and cause:
            self.destroy(world, cause)
        elif self.health <= 0:
            world.emit("eaten", self)
            world.remove(self)

    def destroy(self, world: World, cause: Cause) -> None:
        """Leave the board other than by being eaten."""
        if not self.gone:
            world.emit("destroyed", self, cause=cause)
            if cause != "stolen":
                world.effect("leaf_splat", self, dy=-25)
            world.remove(self)
