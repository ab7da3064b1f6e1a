"""Finds the clip and the flags that show an entity as it is now."""

from dataclasses import dataclass
from pathlib import Path

from pvz.game.rules.entity import FINE, TICKS_PER_SECOND, Entity, Kind
from pvz.game.rules.zombie import Zombie
from pvz.game.view.kit import Kit

# The ground that one cycle of a gait covers, which keeps feet from sliding at any speed.
STRIDES = {"walk": 30, "run": 40}
# Clips that neighbours should not play in step.
RESTING = ("idle", "sleep")
FLASH_TICKS = 25


@dataclass(frozen=True, slots=True)
class Look:
    clip: int
    flags: int
    pace: float  # seconds of the clip for each thousandth of a pixel walked; 0 if it goes by the clock
    stagger: float  # seconds of head start for each id

    def seconds(self, entity: Entity, blend: float) -> float:
        """How far into the clip something is that goes by the clock."""
        return (entity.clock + blend) / TICKS_PER_SECOND + entity.id * self.stagger


class Looks:
    def __init__(self, kit: Kit) -> None:
        self.gentle = False  # fainter flashes
        self._kit = kit
        self._known: dict[tuple[Kind | Path, str, tuple[str, ...]], Look] = {}

    def of(self, entity: Entity, rig: Path | None = None, more: tuple[str, ...] = ()) -> Look:
        """With `rig`, in place of its kind's; with `more` flags than its own."""
        key = rig or entity.kind, entity.action, entity.flags + more
        if look := self._known.get(key):
            return look
        rig, puppets = rig or entity.kind.art, self._kit.puppets
        stride = STRIDES.get(entity.action) if isinstance(entity, Zombie) else None
        durations = puppets.durations(rig)
        look = self._known[key] = Look(
            self._kit.clip(rig, entity.action),
            puppets.flags(rig, key[2]),
            durations.get(entity.action, durations["idle"]) / (stride * FINE) if stride else 0,
            0.37 if stride or (entity.action in RESTING and entity.kind.sort != "projectile") else 0,
        )
        return look

    def flash(self, entity: Entity, tick: int) -> float:
        """How white its last hit leaves it."""
        left = 1 - (tick - entity.hit_at) / FLASH_TICKS
        return left * (0.08 if self.gentle else 0.35) if left > 0 else 0
