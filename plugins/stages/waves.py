"""When each wave comes, what it is made of, and which rows it takes."""

from dataclasses import field
from typing import Annotated

from pydantic import Field

from pvz.game import Part, Ticks, Whole, World, Zombie, ZombieId, ZombieKind

MAX_ZOMBIES = 50  # in one wave
HURRIED = 200  # the countdown once a wave is mostly beaten
WARNING_AT = 5
WARNING_TICKS = 750


def _health(zombie: Zombie) -> int:
    return zombie.body + zombie.helmet + zombie.shield // 5


class Waves(Part):
    id = "waves"
    settings = ("count", "first", "budget", "introduce", "flags", "filler", "leader")
    order = 40

    count: Annotated[Whole, Field(ge=0, le=1000)] = 10
    first: Ticks = 1800
    budget: Annotated[Whole, Field(ge=1, le=100)] = 1  # multiplies what a wave has to spend
    introduce: ZombieId | None = None  # the level's new kind
    flags: bool = True
    filler: ZombieId = "basic"  # always allowed
    leader: ZombieId = "flag"

    countdown: int = 0
    elapsed: int = 0
    threshold: int = 0
    warning: int = 0
    passed_over: list[int] = field(default_factory=list)  # for each row, picks since its last
    mown_in: list[int] = field(default_factory=list)  # for each row, the wave in which its mower ran

    def start(self, world: World) -> None:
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
        if may_hurry and self._is_beaten(world):
            self.countdown = HURRIED
        if self.countdown == WARNING_AT and progress.wave + 1 in progress.flags:
            self.warning = WARNING_TICKS
            world.cue("huge_wave")
        if self.countdown <= 0:
            self._send(world, progress.wave + 1)

    def _is_beaten(self, world: World) -> bool:
        left = 0
        for zombie in reversed(world.zombies):
            if zombie.wave == world.progress.wave and not zombie.hypnotised:
                left += _health(zombie)
                if left > self.threshold:
                    return False
        return True

    def _send(self, world: World, number: int) -> None:
        is_flag = number in world.progress.flags
        world.progress.wave = number
        world.emit("wave", number=number, flag=is_flag)
        if number == self.count:
            world.cue("final_wave")
        health = 0
        for kind in self._draw(world, number, is_flag):
            x = world.rng.between(780, 819) + (40 if is_flag else 0)
            zombie = world.spawn(kind.id, self._pick_row(world, kind, number), x)
            zombie.wave = number
            health += _health(zombie)
        self.elapsed = 0
        if number + 1 in world.progress.flags:
            self.countdown, self.threshold = 4500, 0
        else:
            self.countdown = world.rng.between(2500, 3099)
            self.threshold = health * world.rng.between(50, 65) // 100

    def _draw(self, world: World, number: int, is_flag: bool) -> list[ZombieKind]:
        known = world.content.zombies
        names = dict.fromkeys((self.filler, *world.level.zombies))
        allowed = [known[name] for name in names if name in known]
        budget = (number - 1) // 3 + 1
        wave: list[ZombieKind] = []
        if is_flag:
            wave = [known[name] for name in [self.leader] + [self.filler] * min(budget, 8) if name in known]
            budget = budget * 5 // 2 - sum(kind.points for kind in wave)
        budget *= self.budget
        forced = []
        if self.introduce and self.introduce in known and number in (self.count // 2 + 1, self.count):
            forced.append(known[self.introduce])
        if number == self.count:
            forced += [kind for kind in allowed if kind not in wave + forced]
        wave += forced
        budget -= sum(kind.points for kind in forced)
        while len(wave) < MAX_ZOMBIES:
            weights = {k: k.weight for k in allowed if k.points <= budget and k.first_wave <= number}
            if not any(weights.values()):
                break
            wave.append(world.rng.weighted(weights))
            budget -= wave[-1].points
        return wave[:MAX_ZOMBIES]

    def _pick_row(self, world: World, kind: ZombieKind, number: int) -> int:
        rows = [row for row in world.level.rows if kind.suits_row(world, row)] or world.level.rows
        weights = {}
        for row in rows:
            since_mown = number - self.mown_in[row]
            percent = 1 if since_mown <= 1 else 50 if since_mown == 2 else 100
            weights[row] = percent * (1 + min(self.passed_over[row], 6) ** 2)
        picked = world.rng.weighted(weights)
        self.passed_over = [0 if row == picked else count + 1 for row, count in enumerate(self.passed_over)]
        return picked
