"""What can befall a zombie for a time, such as chill or poison."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from pvz.game.rules.bounds import Bounds
from pvz.game.rules.entity import Thing

if TYPE_CHECKING:
    from pvz.game.rules.world import World
    from pvz.game.rules.zombie import Zombie

Percent = Annotated[int, Bounds(0, 100)]


class Status(Thing):
    """What `Zombie.afflict` gives for some ticks. One with the trait `cold` is ended by `Zombie.thaw`."""

    sort = "status"
    folder = "statuses"

    pace: Percent = 100  # of the ticks, those in which the zombie acts; the lowest of its statuses counts
    glide: Percent = 100  # of a step that is left in a gait that `glides`
    turns: bool = False  # the zombie fights for the plants
    wears_off: bool = True  # otherwise it lasts until it is cured
    outlives: bool = True  # it still shows while the zombie falls
    tint: Annotated[tuple[float, float, float], Bounds(0, 1)] | None = None  # of the zombie
    pallor: Annotated[float, Bounds(0, 1)] = 0  # how white it makes a zombie that has its tint
    opacity: Annotated[float, Bounds(0, 1)] | None = None  # of the zombie
    order: int = 50  # of several tints or opacities, that of the lowest shows
    art: Path | None = None  # a rig that is drawn over the zombie, from its feet

    def suits(self, zombie: Zombie) -> bool:
        """Whether a zombie can get it now."""
        return True

    def tick(self, world: World, zombie: Zombie) -> None:
        """Called each tick while it lasts, before the zombie acts, and even while something holds it."""

    def end(self, world: World, zombie: Zombie) -> None:
        """Called when it wears off or is cured."""

    def sinks(self, zombie: Zombie) -> float:
        """How far under the ground or the water it shows the zombie, from 0 to 1."""
        return 0


class TicksLeft:
    """An attribute of a zombie: the ticks left of the status of that name. It can be set."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, zombie: Zombie | None, owner: type) -> int:
        return zombie.statuses.get(self._name, 0) if zombie else 0

    def __set__(self, zombie: Zombie, ticks: int) -> None:
        if status := zombie._world.content.statuses.get(self._name):
            zombie._set_status(status, ticks)
