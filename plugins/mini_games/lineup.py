"""Waves for a level with a cast of its own."""

from dataclasses import dataclass, field
from typing import Annotated

from pydantic import Field

from pvz.game import Waves, Whole, World, ZombieId, ZombieKind

Count = Annotated[Whole, Field(ge=1, le=50)]


@dataclass(frozen=True)
class Extra:
    """Zombies that come free with one wave."""

    wave: Annotated[Whole, Field(ge=1, le=1000)]
    kind: ZombieId
    count: Count = 1


class Lineup(Waves):
    """The level gives the odds of each kind, so it can use those that waves draw late or never."""

    id = "lineup"
    settings = (*Waves.settings, "odds", "eager", "head_start", "hurries", "extras")

    filler: ZombieId = "basic"
    odds: dict[ZombieId, Annotated[Whole, Field(ge=0, le=10_000)]] = field(default_factory=dict)  # weights
    eager: bool = False  # no kind waits for its `first_wave`
    head_start: Annotated[Whole, Field(ge=0, le=100)] = 0  # each wave is as large as one this much later
    hurries: bool = True  # a wave comes early once the last is mostly beaten
    extras: Annotated[tuple[Extra, ...], Field(max_length=100)] = ()

    def is_down_to(self, world: World, threshold: int) -> bool:
        return self.hurries and super().is_down_to(world, threshold)

    def plain_budget(self, world: World, number: int) -> int:
        return super().plain_budget(world, number + self.head_start)

    def weight(self, world: World, kind: ZombieKind, wave: list[ZombieKind]) -> int:
        is_due = self.eager or kind.first_wave <= world.progress.wave + self.head_start
        return self.odds.get(kind.id, kind.weight) if is_due else 0

    def tick(self, world: World) -> None:
        before = world.progress.wave
        super().tick(world)
        for extra in self.extras if world.progress.wave != before else ():
            kind = world.content.zombies.get(extra.kind)
            if kind and extra.wave == world.progress.wave:
                rows = [row for row in world.level.rows if kind.suits_row(world, row)] or world.level.rows
                for place in range(extra.count):
                    world.spawn(kind.id, rows[place % len(rows)]).wave = extra.wave
