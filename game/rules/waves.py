"""When each wave comes, what it is made of, and which rows it takes."""

from dataclasses import field
from typing import Annotated, ClassVar

from pydantic import Field

from pvz.game.rules.bounds import ZombieId
from pvz.game.rules.level import Ticks, Whole
from pvz.game.rules.part import Part
from pvz.game.rules.stage import COLUMNS
from pvz.game.rules.world import World
from pvz.game.rules.zombie import Zombie
from pvz.game.rules.zombie_kind import ZombieKind

MAX_ZOMBIES = 50  # in one wave
HURRIED = 200  # the countdown once a wave is mostly beaten
WARNING_AT = 5
WARNING_TICKS = 750
FIRST_LANDING = 4  # the leftmost column for those who come by air
WADING_FROM = 6  # the first wave in which those who can also walk take to the water


def _health(world: World, zombie: Zombie) -> int:
    if zombie.hypnotised or "anchored" in zombie.kind.traits:
        return 0
    return zombie.body + sum(
        left * world.content.armour[name].weight // 100 for name, left in zombie.armour.items()
    )


class Waves(Part):
    """Sends zombies in waves. A subclass gives it an `id`, and names its `filler` and `leader`."""

    courier: ClassVar[str] = ""  # the projectile that lowers a zombie that comes by air
    settings: ClassVar[tuple[str, ...]] = (
        *("count", "first", "interval", "budget", "introduce", "introduce_in", "flags"),
        *("filler", "leader", "grows", "visitor", "by_air", "raiders"),
    )
    order = 40

    count: Annotated[Whole, Field(ge=0, le=1000)] = 10  # of waves
    first: Ticks = 1800  # the tick of the first
    interval: Ticks | None = None  # in place of the usual countdowns
    budget: Annotated[Whole, Field(ge=1, le=100)] = 1  # multiplies what a wave has to spend
    introduce: ZombieId | None = None  # the level's new kind
    # The wave that brings it; by default the middle one.
    introduce_in: Annotated[Whole, Field(ge=1, le=1000)] | None = None
    flags: bool = True  # whether there are flag waves
    filler: ZombieId = ""  # always allowed
    leader: ZombieId = ""  # of a flag wave
    grows: bool = True  # has more waves in the second playthrough
    visitor: ZombieId | None = None  # sure to come halfway through the second playthrough
    by_air: bool = False  # zombies are lowered on to the lawn
    raiders: tuple[ZombieId, ...] = ()  # that come free with each flag

    countdown: int = 0  # ticks until the next wave
    elapsed: int = 0  # ticks since the last
    threshold: int = 0  # the health of the last wave at which the next one hurries
    warning: int = 0  # ticks for which a flag wave is still announced
    passed_over: list[int] = field(default_factory=list)  # for each row, picks since its last
    mown_in: list[int] = field(default_factory=list)  # for each row, the wave in which its mower ran

    def start(self, world: World) -> None:
        if world.level.second_playthrough and self.grows and self.count:
            self.count = max(self.count + 10, 20)
        self.countdown = self.first
        self.passed_over = [3] * world.stage.rows
        self.mown_in = [-10] * world.stage.rows
        world.progress.waves = self.count
        if self.flags and self.count:
            world.progress.flags = tuple(range(10, self.count + 1, 10)) or (self.count,)

    def has_zombies_to_send(self, world: World) -> bool:
        return world.progress.wave < self.count

    def tick(self, world: World) -> None:
        progress = world.progress
        if progress.wave >= self.count:
            return
        for mower in world.mowers:
            if mower.action == "run" and mower.clock == 0:
                self.mown_in[mower.row] = progress.wave
        if self.warning:
            self.warning -= 1
            return
        self.countdown -= 1
        self.elapsed += 1
        may_hurry = progress.wave and self.elapsed > 400 and self.countdown > HURRIED
        if may_hurry and self.is_down_to(world, self.threshold):
            self.countdown = HURRIED
        if self.countdown == WARNING_AT and progress.wave + 1 in progress.flags:
            self.warning = WARNING_TICKS
            world.cue("huge_wave")
        if self.countdown <= 0:
            self._send(world, progress.wave + 1)

    def is_down_to(self, world: World, threshold: int) -> bool:
        """Whether the present wave has no more health left than this."""
        left = 0
        for zombie in reversed(world.zombies):
            if zombie.wave == world.progress.wave:
                left += _health(world, zombie)
                if left > threshold:
                    return False
        return True

    def _send(self, world: World, number: int) -> None:
        is_flag = number in world.progress.flags
        world.progress.wave = number
        world.emit("wave", number=number, flag=is_flag)
        if not self.has_zombies_to_send(world):
            world.cue("final_wave")
        before = len(world.zombies)
        for kind in self._draw(world, number, is_flag):
            self._bring_on(world, kind, number, is_flag)
        for zombie in world.zombies[before:]:
            zombie.wave = number
        self.elapsed = 0
        if number + 1 in world.progress.flags and not self.interval:
            self.countdown, self.threshold = 4500, 0
        else:
            self.countdown = self.interval or world.rng.between(2500, 3099)
            health = sum(_health(world, zombie) for zombie in world.zombies[before:])
            self.threshold = health * world.rng.between(50, 65) // 100

    def _bring_on(self, world: World, kind: ZombieKind, number: int, is_flag: bool) -> None:
        x = world.rng.between(780, 819) + (40 if is_flag else 0)
        row = self._pick_row(world, kind, number)
        if self.by_air and "anchored" not in kind.traits:
            world.lower_into(kind.id, row, world.rng.between(FIRST_LANDING, COLUMNS - 1), self.courier)
        else:
            world.spawn(kind.id, row, x)

    def allowed(self, world: World) -> list[str]:
        """The kinds that a wave may draw."""
        return [self.filler, *world.level.zombies]

    def plain_budget(self, world: World, number: int) -> int:
        """The points that a wave has to spend, before flags and `budget`."""
        return 2 * (number - 1) // 5 + 1 if world.level.second_playthrough else (number - 1) // 3 + 1

    def weight(self, world: World, kind: ZombieKind, wave: list[ZombieKind]) -> int:
        """How likely a kind is to be drawn next into the present wave."""
        return kind.weight if kind.first_wave <= world.progress.wave else 0

    def _draw(self, world: World, number: int, is_flag: bool) -> list[ZombieKind]:
        def kinds(*names: str | None) -> list[ZombieKind]:
            return [world.content.zombies[name] for name in names if name and name in world.content.zombies]

        allowed = [kind for kind in kinds(*dict.fromkeys(self.allowed(world))) if _has_ground(world, kind)]
        budget = self.plain_budget(world, number)
        wave: list[ZombieKind] = []
        if is_flag:
            wave = kinds(self.leader, *[self.filler] * min(budget, 8))
            budget = budget * 5 // 2 - sum(kind.points for kind in wave)
            wave += kinds(*self.raiders)
        budget *= self.budget
        halfway = self.count // 2 + 1
        forced = kinds(self.introduce) if number in (self.introduce_in or halfway, self.count) else []
        if number == self.count:
            forced += [kind for kind in allowed if kind not in wave + forced]
        if world.level.second_playthrough:
            forced += kinds(self.visitor) if number == halfway else []
            allowed += [kind for kind in world.content.zombies.values() if "rare" in kind.traits]
        wave += forced
        budget -= sum(kind.points for kind in forced)
        while len(wave) < MAX_ZOMBIES:
            weights = {kind: self.weight(world, kind, wave) for kind in allowed if kind.points <= budget}
            if not any(weights.values()):
                break
            wave.append(world.rng.weighted(weights))
            budget -= wave[-1].points
        sent: list[ZombieKind] = []
        for kind in wave:
            has_row = any(kind.suits_row(world, row) for row in world.level.rows)
            sent += [kind] if has_row or not kind.stand_ins else kinds(*kind.stand_ins)
        return sent[:MAX_ZOMBIES]

    def prefers(self, world: World, kind: ZombieKind, row: int) -> bool:
        """Whether a kind takes a row that suits it while it has a choice."""
        if world.terrain[row] == "water" and "soil" in kind.terrain:
            return world.progress.wave >= WADING_FROM
        return row > 0 or "giant" not in kind.traits

    def _pick_row(self, world: World, kind: ZombieKind, number: int) -> int:
        rows = [row for row in world.level.rows if kind.suits_row(world, row)] or world.level.rows
        weights = {}
        for row in [row for row in rows if self.prefers(world, kind, row)] or rows:
            since_mown = number - self.mown_in[row]
            percent = 1 if since_mown <= 1 else 50 if since_mown == 2 else 100
            weights[row] = percent * (1 + min(self.passed_over[row], 6) ** 2)
        picked = world.rng.weighted(weights)
        self.passed_over = [0 if row == picked else count + 1 for row, count in enumerate(self.passed_over)]
        return picked


def _has_ground(world: World, kind: ZombieKind) -> bool:
    return any(terrain in kind.terrain for terrain in world.terrain)
