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

Outcome = Literal["won", "lost"]  # how a game ends


@dataclass(slots=True)
class Progress:
    """What the progress bar shows. A level without waves leaves it all at 0."""

    wave: int = 0  # waves that have come
    waves: int = 0  # in the level, or in a round
    flags: tuple[int, ...] = ()  # the numbers of the flag waves
    round: int = 0  # of a level that starts its waves again
    coming: tuple[str, ...] = ()  # the kinds of zombie of this round
    # For a level that measures its progress in something other than waves.
    title: str = ""
    done: int = 0
    total: int = 0

    @property
    def fraction(self) -> float:
        """How full the bar is, from 0 to 1."""
        return self.done / self.total if self.total else self.wave / max(self.waves, 1)


@dataclass(slots=True, kw_only=True, eq=False)
class State:
    stage: Stage  # that it is played on
    terrain: list[str]  # of each row
    rng: Rng  # the only chance that rules may use
    sun: int  # that the player has
    coins: int = 0  # collected in this game
    tick: int = 0  # 100 are a second
    last_id: int = 0  # the newest entity's or card's
    outcome: Outcome | None = None  # None while it goes on
    had_zombies: bool = False  # whether any has come
    choosing: bool = False  # the player may choose cards again
    progress: Progress = field(default_factory=Progress)  # what the bar shows
    script: list[Arrival] = field(default_factory=list)  # zombies yet to come, the next one last
    cards: list[Card] = field(default_factory=list)  # in the player's hand
    plants: list[Plant] = field(default_factory=list)  # in the order in which they came, like the lists below
    zombies: list[Zombie] = field(default_factory=list)  # that are alive
    fallen: list[Zombie] = field(default_factory=list)  # dead, and still toppling
    projectiles: list[Projectile] = field(default_factory=list)  # in flight
    pickups: list[Pickup] = field(default_factory=list)  # that can be collected
    mowers: list[Mower] = field(default_factory=list)  # waiting or running
    obstacles: list[Obstacle] = field(default_factory=list)  # such as graves
