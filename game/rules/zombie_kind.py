"""What sets one species of zombie apart from another."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import field
from functools import cached_property
from typing import TYPE_CHECKING, Annotated

from pvz.core.errors import unknown_name
from pvz.game.rules.bounds import IdOf, Offset, PickupId, Positive, Span, Speeds, ZombieId
from pvz.game.rules.entity import Kind

if TYPE_CHECKING:
    from pvz.game.rules.world import World
    from pvz.game.rules.zombie import Zombie

Item = str  # what a zombie can lose: the id of an `Armour`, such as "helmet", or "gear"


class ZombieKind(Kind):
    """A zombie that walks and bites. Subclasses override `start`, `tick`, `pace` and `item_lost`.

    The kernel knows these traits: `solid` loses neither arm nor head, `coldproof` ignores frost,
    `fireproof` stops fire from splashing, `anchored` cannot be mown or held, and `wide` is in every row.
    """

    sort = "zombie"

    body: Positive = 270  # health
    helmet: int = 0  # health of the armour of this name
    shield: int = 0  # the same
    balloon: int = 0  # the same
    # The health of any other `Armour` that it wears, by id.
    other_armour: dict[Annotated[str, IdOf("armour")], Positive] = field(default_factory=dict)
    gear: str = ""  # something that it comes with and can lose, as a flag of its rig
    magnetic: Item | None = None  # what a magnet takes from it
    drains_below: int = 0  # body health under which it runs down although it has its head
    speed: Speeds = (0.108, 0.174)  # pixels a tick, drawn anew after each meal
    gait: str = "walk"  # the action in which it moves
    glides: tuple[str, ...] = ()  # gaits that chill slows to 0.4 instead of 0.5
    box: Span = (36, 78)  # offsets from x
    mouth: Span = (50, 70)  # offsets between which it bites
    goal: Offset = -100  # the x at which it is in the house
    fall: int = 150  # ticks of its `die` clip
    loot: tuple[PickupId, ...] = ()  # pickups that it always drops
    # What waves go by: its price, the first wave that may draw it, and how likely that is.
    points: Positive = 1
    first_wave: int = 1
    weight: int = 0
    terrain: tuple[str, ...] = ("soil", "roof")  # of the rows that it is sent down
    stand_ins: tuple[ZombieId, ...] = ()  # who comes instead when no row suits it

    @cached_property
    def full_armour(self) -> dict[str, int]:
        """The health of each piece of armour that it comes with."""
        usual = {"helmet": self.helmet, "shield": self.shield, "balloon": self.balloon}
        return {name: health for name, health in (usual | self.other_armour).items() if health}

    def faults(self) -> Iterable[str]:
        items = ["gear", "helmet", "shield", "balloon", *self.other_armour]
        if self.magnetic not in (None, *items):
            yield f"magnetic: {unknown_name('item', str(self.magnetic), items)}"

    def start(self, world: World, zombie: Zombie) -> None:
        """Called once, when it appears."""

    def tick(self, world: World, zombie: Zombie) -> None:
        """Called each tick; every other tick while it is chilled, and never while something holds it."""
        if not zombie.eat(world):
            zombie.walk(world)

    def pace(self, zombie: Zombie) -> tuple[str, tuple[float, float]]:
        """Its gait and range of speeds, asked each time that it sets off."""
        return self.gait, self.speed

    def item_lost(self, world: World, zombie: Zombie, item: Item) -> None:
        """Called when armour breaks, or when armour or gear is taken."""

    def feels_cold(self, zombie: Zombie) -> bool:
        """Whether it can be chilled or frozen now."""
        return "coldproof" not in self.traits and zombie.stance not in ("tunnelling", "away")

    def suits_row(self, world: World, row: int) -> bool:
        """Whether a wave may send it down a row."""
        return world.terrain[row] in self.terrain
