"""Everything that a game in progress consists of, apart from its parts."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal

from pvz.game.rules.cards import Card
from pvz.game.rules.level import Arrival
from pvz.game.rules.mower import Mower
from pvz.game.rules.obstacle import Obstacle
from pvz.game.rules.pickup import Pickup
from pvz.game.rules.plant import Plant
from pvz.game.rules.projectile import Projectile
from pvz.game.rules.rng import Rng
from pvz.game.rules.stage import Stage
from pvz.game.rules.zombie import Zombie

Outcome = Literal["won", "lost"]


@dataclass(slots=True)
class Progress:
    """What the progress bar shows. A level without waves leaves it all at 0."""

    wave: int = 0  # waves that have come
    waves: int = 0
    flags: tuple[int, ...] = ()  # the numbers of the flag waves
    round: int = 0  # of a level that starts its waves again
    coming: tuple[str, ...] = ()  # the kinds of zombie of this round
    # For a level that measures its progress in something other than waves.
    title: str = ""
    done: int = 0
    total: int = 0

    @property
    def fraction(self) -> float:
        return self.done / self.total if self.total else self.wave / max(self.waves, 1)


@dataclass(slots=True, kw_only=True, eq=False)
class State:
    stage: Stage
    terrain: list[str]  # of each row
    rng: Rng
    sun: int
    coins: int = 0  # collected in this game
    tick: int = 0
    last_id: int = 0
    outcome: Outcome | None = None
    had_zombies: bool = False
    choosing: bool = False  # the player may choose cards again
    progress: Progress = field(default_factory=Progress)
    script: list[Arrival] = field(default_factory=list)  # zombies yet to come, the next one last
    cards: list[Card] = field(default_factory=list)
    plants: list[Plant] = field(default_factory=list)
    zombies: list[Zombie] = field(default_factory=list)
    fallen: list[Zombie] = field(default_factory=list)  # dead, and still toppling
    projectiles: list[Projectile] = field(default_factory=list)
    pickups: list[Pickup] = field(default_factory=list)
    mowers: list[Mower] = field(default_factory=list)
    obstacles: list[Obstacle] = field(default_factory=list)
