"""Shows the zombies: walking, wading, rising, flying or fallen."""

from collections.abc import Sequence
from dataclasses import dataclass

from pvz.game.rules.entity import FINE, TICKS_PER_SECOND
from pvz.game.rules.status import Status
from pvz.game.rules.world import World
from pvz.game.rules.zombie import HEIGHT, Zombie
from pvz.game.view.cast import PLAIN, WADING, Cast, Style, packed, tilt
from pvz.game.view.depth import Depth
from pvz.game.view.kit import Kit
from pvz.game.view.looks import FLASH_TICKS, Look, Looks
from pvz.game.view.street import ARRIVED, remoteness

ALOFT = ("aloft",)  # the flag that takes a rig's own shadow away
HURRY = 0.4  # how much of the ground made up in the street shows in the gait
LEAP = 50  # what is this far from its place of a tick ago was put there, and is not shown on the way
MOST_REMEMBERED = 2000


@dataclass(frozen=True, slots=True)
class _Guise:
    """What follows from the part of a zombie's state that holds for many frames."""

    look: Look
    z: float
    style: Style  # upright, and not lately hit
    packed_style: bytes
    statuses: Sequence[Status]
    marks: list[int]  # the clips that its statuses show over it
    tilts: bool


class Horde:
    def __init__(self, kit: Kit, world: World, looks: Looks) -> None:
        self._kit, self._world, self._looks = kit, world, looks
        self.street = 0.0  # how much wider than the screen the way in is
        self.flags: tuple[str, ...] = ()  # that every zombie is shown with
        self._guises: dict[object, _Guise] = {}
        self._before: dict[Zombie, tuple[str, tuple[float, float], int, int, float]] = {}

    def remember(self) -> None:
        stage, street = self._world.stage, self.street
        self._before = {
            each: (each.action, each.position(stage), each.walked, each.clock, street and self.lag(each))
            for each in self._world.zombies
        }

    def lag(self, zombie: Zombie) -> float:
        """How far to the right of its place it is drawn."""
        return self.street * remoteness(zombie) if zombie.x >= ARRIVED else 0

    def _pose(self, zombie: Zombie, pace: float, back: float) -> tuple[float, float, float]:
        """Where it is drawn, and how far into its clip, this part of a tick ago."""
        (x, y), lag = zombie.position(self._world.stage), self.street and self.lag(zombie)
        gone: float = zombie.walked if pace else zombie.clock
        before = self._before.get(zombie)
        if before and before[0] == zombie.action and abs(before[1][0] - x) < LEAP:
            _, (old_x, old_y), walked, clock, old_lag = before
            x, y, lag = x + (old_x - x) * back, y + (old_y - y) * back, lag + (old_lag - lag) * back
            gone += ((walked if pace else clock) - gone) * back
        elif zombie.gone and not pace:
            gone -= back
        if not pace:
            return x + lag, y, gone / TICKS_PER_SECOND
        lurch, direction = zombie._lurch, zombie.direction
        gone += (lurch + lag * direction * HURRY) * FINE
        return x + lag + lurch * direction, y, gone * pace / zombie.size

    def add_to(self, cast: Cast, blend: float) -> None:
        world, back, guises = self._world, 1 - blend, self._guises
        calm_since = world.tick - FLASH_TICKS
        if len(guises) > MOST_REMEMBERED:
            guises.clear()
        for zombie in (*world.fallen, *world.zombies):
            aloft = zombie.y < 0 and zombie.stance != "ground"
            key = (
                zombie.kind, zombie.action, zombie.flags, zombie.row, zombie.direction, zombie.stature,
                aloft, self.flags, tuple(zombie.statuses) if zombie.statuses else (),
            )  # fmt: skip
            guise = guises.get(key) or guises.setdefault(key, self._guise(zombie, aloft))
            look, z, style, statuses = guise.look, guise.z, guise.style, guise.statuses
            x, y, seconds = self._pose(zombie, look.pace, back)
            if guise.tilts:
                style = (tilt(world.stage, x), *style[1:])
            if zombie.hit_at > calm_since:
                style = (*style[:8], max(style[8], self._flash(zombie)))
            sunk = _sunk(zombie, statuses) if zombie.immersion or zombie.rising or statuses else 0
            if zombie.carried:
                self._add_loot(cast, zombie.carried, x, y, z)
            shown = guise.packed_style if style is guise.style else style
            cast.add(look.clip, look.flags, seconds + zombie.id * look.stagger, x, y + sunk, z, shown)
            if sunk:
                cast.bury(y + 3)
            if aloft:
                cast.shade(x, world.stage.ground(zombie.row, int(x)), 2.4 * zombie.size, -zombie.y)
            for mark in guise.marks:
                size = 3 if "wide" in zombie.kind.traits else zombie.size
                now = (world.tick + blend) / TICKS_PER_SECOND
                cast.add(mark, 0, now + zombie.id, x, y, z + 0.5, (0, size, size, *PLAIN[3:]))

    def _guise(self, zombie: Zombie, aloft: bool) -> _Guise:
        traits, z = zombie.kind.traits, zombie.row * Depth.ROW + Depth.ZOMBIE
        if "wide" in traits:
            z = Depth.OVERHEAD - 2
        elif "giant" in traits or "vehicle" in traits:
            z += Depth.GIANT - Depth.ZOMBIE
        statuses = sorted(zombie._borne(), key=lambda each: each.order)
        tints = ((each.tint, each.pallor) for each in statuses if each.tint)
        tint, pallor = next(tints, ((1.0, 1.0, 1.0), 0.0))
        opacity = next((each.opacity for each in statuses if each.opacity is not None), 1.0)
        style = (0.0, -zombie.direction * zombie.size, zombie.size, *tint, opacity, 0.0, pallor)
        return _Guise(
            self._looks.of(zombie, more=self.flags + (ALOFT if aloft else ())),
            z,
            style,
            packed(style),
            statuses,
            [self._kit.clip(each.art, "idle") for each in statuses if each.art],
            self._world.stage.slopes and "vehicle" in traits,
        )

    def _add_loot(self, cast: Cast, plant: str, x: float, y: float, z: float) -> None:
        if kind := self._world.content.plants.get(plant):
            cast.add(self._kit.clip(kind.art, "idle"), 0, 0, x, y + 30, z)

    def _flash(self, zombie: Zombie) -> float:
        flash = self._looks.flash(zombie, self._world.tick)
        return flash / 2 if "wide" in zombie.kind.traits else flash  # that fills much of the screen


def _sunk(zombie: Zombie, statuses: Sequence[Status]) -> float:
    """How far its feet are below the ground or the waterline."""
    hidden = (1 - zombie.risen) ** 2
    for status in statuses:
        hidden = max(hidden, status.sinks(zombie))
    return (WADING * zombie.depth + hidden * (HEIGHT + 30)) * zombie.size
