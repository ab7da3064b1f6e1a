"""What the player sees of an event: a short animation, particles, or a part that flies off."""

from __future__ import annotations

import math
import random
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from pvz.core import Burst, Particles
from pvz.game.rules.entity import TICKS_PER_SECOND, Entity
from pvz.game.rules.zombie import Zombie
from pvz.game.view.cast import PLAIN, WADING, Cast
from pvz.game.view.depth import Depth

if TYPE_CHECKING:
    from pvz.game.rules.events import Event
    from pvz.game.rules.stage import Stage
    from pvz.game.view.kit import Kit

GRAVITY = 900
DEBRIS_SECONDS = 1.7
HAUL_SECONDS = 0.62

# Groups for any `Burst` to use, such as "leaf", "spark", "star", "smoke" and "glow".
PARTICLES = Path(__file__).with_name("particles.svg")


@dataclass(frozen=True)
class Effect:
    """Shown for `world.effect(id, ...)`, and at the subject of any event whose name is `id`.

    In a row of some terrain, one with an id such as `planted_on_water` takes the place of `planted`.
    The event's data may name another `piece`, the `flags` that show it, and a point that it flies `to`.
    """

    id: str  # for `World.effect`, and the event that shows it
    rig: Path | None = None  # its `idle` clip plays once
    bursts: tuple[Burst, ...] = ()  # of particles
    piece: str | None = None  # the part of the subject's rig that flies off
    offset: tuple[float, float] = (0, 0)  # from its subject
    overhead: bool = False  # covers every row
    # Unless this is None, its art loads ahead only for a level whose kinds, parts or terrain name its id or
    # one of these words, such as a trait. Elsewhere it loads when it is first shown.
    only_with: tuple[str, ...] | None = None


class _Playing(NamedTuple):
    clip: int
    born: float
    ends: float
    x: float
    y: float
    z: float
    size: float


class _Debris(NamedTuple):
    clip: int
    flags: int
    born: float
    x: float
    floor: float
    z: float
    drop: float  # how far above the floor it starts
    dx: float
    lift: float
    spin: float
    facing: float
    size: float
    sinks: bool

    def height(self, age: float) -> float:
        """It falls, and then either sinks or bounces once and lies still."""
        impact = math.sqrt(self.lift**2 + 2 * GRAVITY * self.drop)
        after = age - (self.lift + impact) / GRAVITY
        if after < 0:
            return self.drop + self.lift * age - GRAVITY * age * age / 2
        return -70 * after if self.sinks else max(0.35 * impact * after - GRAVITY * after * after / 2, 0)


class _Haul(NamedTuple):
    clip: int
    flags: int
    born: float
    start: complex
    end: complex
    facing: float
    size: float

    def add_to(self, cast: Cast, now: float) -> None:
        """It rattles loose, gathers speed, and crumples as it arrives."""
        done = max(now - self.born, 0) / HAUL_SECONDS
        at = self.start + (self.end - self.start) * done**3 - 22j * math.sin(math.pi * done)
        size, turn = self.size * (1 - 0.7 * done**4), 9 * math.sin(done * 28) - 120 * done**3
        style = (turn, size * self.facing, size, *PLAIN[3:])
        cast.add(self.clip, self.flags, 0, at.real, at.imag, Depth.OVERHEAD, style)


class Effects:
    """The effects in progress. Their randomness is their own, so the rules never feel them."""

    def __init__(self, kit: Kit, known: Mapping[str, Effect], stage: Stage, seed: int) -> None:
        self._kit, self._known, self._stage = kit, known, stage
        self._random = random.Random(seed)
        self._playing: list[_Playing] = []
        self._debris: list[_Debris] = []
        self._hauls: list[_Haul] = []
        self.particles = Particles(kit.art, seed % 2**64)

    def show(self, event: Event, overhead: bool = False, shift: float = 0) -> None:
        """`shift` moves it to the right."""
        name, subject = event.data.get("effect", event.name), event.subject
        if subject is None:
            return
        terrain = self._stage.terrain[subject.row]
        effect = self._known.get(f"{name}_on_{terrain}") or self._known.get(name)
        if effect is None:
            return
        x, y = (event.data["x"], event.data["y"]) if "effect" in event.data else subject.position(self._stage)
        size, sunk = (subject.size, WADING * subject.depth) if isinstance(subject, Zombie) else (1, 0)
        x += shift
        x, y = x + effect.offset[0] * size, y + (effect.offset[1] + (sunk if effect.offset[1] else 0)) * size
        now = event.tick / TICKS_PER_SECOND
        z = Depth.OVERHEAD if effect.overhead or overhead else subject.row * Depth.ROW + Depth.PARTICLE
        if effect.rig:
            puppets = self._kit.puppets
            ends = now + puppets.durations(effect.rig)["idle"]
            self._playing.append(_Playing(puppets.clip(effect.rig), now, ends, x, y, z, size))
        for burst in effect.bursts:
            self.particles.emit(burst, (x, y), now, z)
        if effect.piece:
            self._break_off(subject, event.data.get("piece", effect.piece), event, size, sunk, shift)

    def _break_off(
        self, subject: Entity, piece: str, event: Event, size: float, sunk: float, shift: float
    ) -> None:
        puppets, rig, between = self._kit.puppets, subject.kind.art, self._random.uniform
        pivot = puppets.pivot(rig, piece)
        if pivot is None:
            return
        clip, flags = (
            puppets.clip(rig, piece=piece),
            puppets.flags(rig, event.data.get("flags", subject.flags)),
        )
        now, facing = event.tick / TICKS_PER_SECOND, -getattr(subject, "direction", -1)
        x, y = subject.position(self._stage)
        start = complex(x + shift + pivot[0] * facing * size, y + (pivot[1] + sunk) * size)
        if "to" in event.data:
            self._hauls.append(_Haul(clip, flags, now, start, complex(*event.data["to"]), facing, size))
            return
        floor = self._stage.ground(subject.row, int(x)) - 16 * size
        self._debris.append(
            _Debris(
                clip,
                flags,
                born=now,
                x=start.real,
                floor=floor,
                z=subject.row * Depth.ROW + Depth.PARTICLE,
                drop=max(floor - start.imag, 0),
                dx=between(25, 80) * facing,
                lift=between(110, 220),
                spin=between(90, 220) * facing,
                facing=facing,
                size=size,
                sinks=bool(sunk),
            )
        )

    def add_to(self, cast: Cast, now: float) -> None:
        self._playing = [each for each in self._playing if now < each.ends]
        for clip, born, _, x, y, z, size in self._playing:
            cast.add(clip, 0, now - born, x, y, z, (0, size, size, *PLAIN[3:]))
        self._hauls = [each for each in self._hauls if now < each.born + HAUL_SECONDS]
        for haul in self._hauls:
            haul.add_to(cast, now)
        self._debris = [each for each in self._debris if now < each.born + DEBRIS_SECONDS]
        for bit in self._debris:
            age = max(now - bit.born, 0)
            rolled = 1 - math.exp(-2.2 * age)
            size = bit.size * min(1, (DEBRIS_SECONDS - age) * 4)
            style = (bit.spin * rolled, size * bit.facing, size, *PLAIN[3:])
            cast.add(
                bit.clip, bit.flags, 0, bit.x + bit.dx * rolled, bit.floor - bit.height(age), bit.z, style
            )
            if bit.sinks:
                cast.bury(bit.floor + 19 * bit.size)
