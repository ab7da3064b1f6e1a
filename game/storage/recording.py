"""A game as a save or as a replay. A save holds the inputs too, so a replay can span many sittings."""

from __future__ import annotations

from typing import Annotated, Any

from pydantic import AfterValidator, Field

from pvz.core.errors import PvzError, warn
from pvz.game.rules.catalogue import Catalogue
from pvz.game.rules.inputs import Input
from pvz.game.rules.level import Level
from pvz.game.rules.snapshot import restore, snapshot, state_hash
from pvz.game.rules.world import World
from pvz.game.storage.fingerprint import differences, fingerprint
from pvz.game.storage.formats import Document, Format

# An input as it is stored: its tick, its name and its values, such as (1900, "sow", (1, 2, 0)).
Row = tuple[int, str, tuple[Any, ...]]


def to_row(tick: int, move: Input) -> Row:
    return tick, move.id, move._values()


def to_input(content: Catalogue, row: Row) -> Input:
    tick, name, values = row
    cls: type[Input] | None = content.all("input").get(name)
    if cls is None:
        raise PvzError(f"the input at tick {tick} is {name!r:.80}, which no plugin provides")
    try:
        return cls._from_values(values)
    except ValueError:
        raise PvzError(f"the input at tick {tick} does not have the values of {name!r}") from None


def _in_order(rows: list[Row]) -> list[Row]:
    last = 0
    for tick, _, _ in rows:
        if tick < last:
            raise ValueError(f"the input at tick {tick} is out of order")
        last = tick
    return rows


class _Played(Document):
    rules: dict[str, str]  # the fingerprint at tick 0
    rules_changed: bool  # some of it was played under another
    inputs: Annotated[list[Row], AfterValidator(_in_order)]


class Save(_Played):
    world: dict[str, Any]  # a snapshot


class Replay(_Played):
    level: Level
    seed: int
    chosen: tuple[str, ...]
    ticks: Annotated[int, Field(ge=0)]
    state_hash: str


SAVE = Format("save", Save, "previous")
REPLAY = Format("replay", Replay, "none")


class Recording:
    """Follows a world that is at tick 0, or else was restored from `earlier`."""

    def __init__(self, world: World, earlier: Save | None = None) -> None:
        self.world = world
        self._earlier = earlier or _Played(rules=fingerprint(world.content), rules_changed=False, inputs=[])
        self._under_other_rules = bool(earlier and differences(earlier.rules, world.content))
        self._first_tick = world.tick
        self._rows: list[Row] = []
        self._loaded_level: Level | None = None

    @classmethod
    def resume(cls, content: Catalogue, save: Save) -> Recording:
        world = restore(content, save.world)
        if world.absent:
            names = ", ".join(world.absent)
            warn(f"the saved game uses {names}, which no plugin provides; kept for its return")
        return cls(world, save)

    def save(self) -> Save:
        """Shares nothing that changes with the world, so it may be written later."""
        return Save.model_construct(**self._played(), world=snapshot(self.world))

    def loads(self, save: Save) -> None:
        """Raises unless the save can be resumed."""
        self._loaded_level = restore(self.world.content, save.world, self._loaded_level).level

    def replay(self) -> Replay:
        world = self.world
        start: dict[str, Any] = {"level": world.level, "seed": world.seed, "chosen": world.chosen}
        end: dict[str, Any] = {"ticks": world.tick, "state_hash": state_hash(world)}
        return Replay.model_construct(**self._played(), **start, **end)

    def _played(self) -> dict[str, Any]:
        self._rows += [to_row(*entry) for entry in self.world.history[len(self._rows) :]]
        went_on = bool(self._rows) or self.world.tick > self._first_tick
        return {
            "rules": self._earlier.rules,
            "rules_changed": self._earlier.rules_changed or (self._under_other_rules and went_on),
            "inputs": self._earlier.inputs + self._rows,
        }
