"""Shows the zombies: walking, wading, rising, flying or fallen."""

from collections.abc import Sequence

from pvz.game.rules.entity import FINE, TICKS_PER_SECOND
from pvz.game.rules.status import Status
from pvz.game.rules.world import World
from pvz.game.rules.zombie import HEIGHT, Zombie
from pvz.game.view.cast import PLAIN, WADING, Cast, Style, tilt
from pvz.game.view.depth import Depth
from pvz.game.view.kit import Kit
from pvz.game.view.looks import Looks
from pvz.game.view.street import ARRIVED, remoteness

ALOFT = ("aloft",)  # the flag that takes a rig's own shadow away
HURRY = 0.4  # how much of the ground made up in the street shows in the gait


class Horde:
    def __init__(self, kit: Kit, world: World, looks: Looks) -> None:
        self._kit, self._world, self._looks = kit, world, looks
        self.street = 0.0  # how much wider than the screen the way in is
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
        if before and before[0] == zombie.action:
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
        world, back, slopes = self._world, 1 - blend, self._world.stage.slopes
        for zombie in (*world.fallen, *world.zombies):
            aloft = zombie.y < 0 and zombie.stance != "ground"
            look = self._looks.of(zombie, None, ALOFT if aloft else ())
            x, y, seconds = self._pose(zombie, look.pace, back)
            seconds += zombie.id * look.stagger
            traits, z = zombie.kind.traits, zombie.row * Depth.ROW + Depth.ZOMBIE
            if "wide" in traits:
                z = Depth.OVERHEAD - 2
            elif "giant" in traits or "vehicle" in traits:
                z += Depth.GIANT - Depth.ZOMBIE
            turn = tilt(world.stage, x) if slopes and "vehicle" in traits else 0
            statuses = sorted(zombie._borne(), key=lambda each: each.order) if zombie.statuses else ()
            sunk = _sunk(zombie, statuses) if zombie.immersion or zombie.rising or statuses else 0
            if zombie.carried:
                self._add_loot(cast, zombie.carried, x, y, z)
            cast.add(look.clip, look.flags, seconds, x, y + sunk, z, self._style(zombie, statuses, turn))
            if sunk:
                cast.bury(y + 3)
            if aloft:
                cast.shade(x, world.stage.ground(zombie.row, int(x)), 2.4 * zombie.size, -zombie.y)
            for status in statuses:
                if status.art:
                    size, now = (
                        3 if "wide" in traits else zombie.size,
                        (world.tick + blend) / TICKS_PER_SECOND,
                    )
                    style = (0, size, size, *PLAIN[3:])
                    cast.add(self._kit.clip(status.art, "idle"), 0, now + zombie.id, x, y, z + 0.5, style)

    def _add_loot(self, cast: Cast, plant: str, x: float, y: float, z: float) -> None:
        if kind := self._world.content.plants.get(plant):
            cast.add(self._kit.clip(kind.art, "idle"), 0, 0, x, y + 30, z)

    def _style(self, zombie: Zombie, statuses: Sequence[Status], turn: float) -> Style:
        flash, size = self._looks.flash(zombie, self._world.tick), zombie.size
        if flash and "wide" in zombie.kind.traits:
            flash /= 2  # it fills much of the screen
        width = -zombie.direction * size
        for status in statuses:
            if status.tint:
                return (turn, width, size, *status.tint, 1, 0, max(flash, status.pallor))
        return (turn, width, size, 1, 1, 1, 1, 0, flash)


def _sunk(zombie: Zombie, statuses: Sequence[Status]) -> float:
    """How far its feet are below the ground or the waterline."""
    hidden = max([(1 - zombie.risen) ** 2, *(status.sinks(zombie) for status in statuses)])
    return (WADING * zombie.depth + hidden * (HEIGHT + 30)) * zombie.size
