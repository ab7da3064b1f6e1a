"""Survival: round after round of waves, with the cards chosen again between them."""

from dataclasses import field
from typing import Annotated, ClassVar

from pydantic import Field

from pvz.game import Waves, Whole, World, ZombieId, ZombieKind, phrase

ROUND_TAIL = 5500
NEXT_ROUND = 600
MOST_OTHERS = 9
ELITE_FROM = 10  # flags
ELITE_SHARE = 6  # between flags, an elite's weight is divided by this
UPGRADE_SURCHARGE = 50
Weights = dict[ZombieId, Annotated[Whole, Field(ge=0, le=10_000)]]


def _ramp(flags: int, start: int, first: int, last: int) -> int:
    """`first` until flag `start`, then evenly to `last` at flag 50."""
    return first + (last - first) * (min(max(flags, start), 50) - start) // (50 - start)


def _flags_passed(world: World) -> int:
    progress = world.progress
    return progress.round * len(progress.flags) + sum(flag < progress.wave for flag in progress.flags)


class Endless(Waves):
    """Kinds go by their traits: `diurnal` ones stay away at night, `raider`s come only with a flag,
    `heavy` ones are rationed, and `elite` ones come late."""

    id = "endless"
    traits: ClassVar[tuple[str, ...]] = ("new_deck",)
    settings: ClassVar[tuple[str, ...]] = (
        "count",
        "first",
        "filler",
        "leader",
        "opening",
        "seconds",
        "fading",
    )
    replaces: ClassVar[tuple[str, ...]] = ("waves",)

    count: Annotated[Whole, Field(ge=1, le=1000)] = 20
    filler: ZombieId = "basic"
    leader: ZombieId = "flag"
    grows: bool = False
    opening: tuple[ZombieId, ...] = ("conehead", "buckethead")  # the first round's kinds, with the filler
    seconds: Weights = field(default_factory=lambda: {"conehead": 80, "newspaper": 20})
    fading: Weights = field(default_factory=lambda: {"basic": 400, "conehead": 1000})

    tail: int = 0

    def start(self, world: World) -> None:
        super().start(world)
        world.progress.coming = (self.filler, *self.opening)
        world.progress.title = phrase("Round {number}", number=1)

    def has_zombies_to_send(self, world: World) -> bool:
        return True

    def tick(self, world: World) -> None:
        for card in world.seeds():
            if card.kind.upgrades and not card.single_use:
                copies = sum(plant.kind is card.kind for plant in world.plants)
                card.cost = card.kind.cost + UPGRADE_SURCHARGE * copies
        if world.progress.wave < self.count:
            super().tick(world)
            world.choosing = world.choosing and not world.progress.wave
            return
        self.tail += 1
        if self.tail >= ROUND_TAIL or (self.tail > 400 and self.is_down_to(world, 0)):
            self._next_round(world)

    def _next_round(self, world: World) -> None:
        progress = world.progress
        progress.round, progress.wave = progress.round + 1, 0
        progress.coming, progress.title = (
            self._cast(world),
            phrase("Round {number}", number=progress.round + 1),
        )
        self.tail, self.countdown = 0, NEXT_ROUND
        self.mown_in = [wave - self.count for wave in self.mown_in]
        for zombie in world.zombies:
            zombie.wave = 0
        world.choosing = "cards" in world.parts
        world.emit("round", number=progress.round + 1)

    def _pool(self, world: World) -> list[ZombieKind]:
        return list(world.content.zombies.values())

    def _cast(self, world: World) -> tuple[str, ...]:
        cast = [self.filler, *([world.rng.weighted(self.seconds)] if any(self.seconds.values()) else [])]
        others = [
            kind.id
            for kind in self._pool(world)
            if kind.weight
            and kind.id not in cast
            and "rare" not in kind.traits
            and not ("diurnal" in kind.traits and world.stage.night)
            and not ("elite" in kind.traits and _flags_passed(world) < ELITE_FROM)
            and any(kind.suits_row(world, row) for row in world.level.rows)
            and not kind.stand_ins
        ]
        for _ in range(min(world.progress.round + 1, MOST_OTHERS, len(others))):
            cast.append(world.rng.pick(others))
            others.remove(cast[-1])
        return tuple(cast)

    def allowed(self, world: World) -> list[str]:
        return list(world.progress.coming)

    def plain_budget(self, world: World, number: int) -> int:
        if not world.progress.round:
            return (number - 1) // 3 + 1
        return 2 * (self.count * world.progress.round + number - 1) // 5 + 1

    def _is_due(self, world: World, kind: ZombieKind) -> bool:
        return kind.first_wave - _ramp(_flags_passed(world), 18, 0, 15) <= world.progress.wave

    def weight(self, world: World, kind: ZombieKind, wave: list[ZombieKind]) -> int:
        flags, is_flag = _flags_passed(world), world.progress.wave in world.progress.flags
        if not self._is_due(world, kind):
            return 0
        if "raider" in kind.traits and not is_flag:
            return 0
        if "heavy" in kind.traits and wave.count(kind) >= _ramp(flags, 10, 2, 50):
            return 0
        if "elite" in kind.traits and not is_flag:
            return kind.weight // ELITE_SHARE
        return _ramp(flags, 10, kind.weight, self.fading.get(kind.id, kind.weight))

    def prefers(self, world: World, kind: ZombieKind, row: int) -> bool:
        wading = world.terrain[row] == "water" and "soil" in kind.terrain
        return not wading or bool(world.progress.round) or super().prefers(world, kind, row)
