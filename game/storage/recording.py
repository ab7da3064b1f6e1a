"""A game as a save or as a replay. A save holds the inputs too, so a replay can span many sittings."""

from __future__ import annotations

from dataclasses import fields
from typing import Annotated, Any, get_args

from pydantic import AfterValidator, Field

from pvz.game.rules.catalogue import Catalogue
from pvz.game.rules.inputs import Input
from pvz.game.rules.level import Level
from pvz.game.rules.snapshot import restore, snapshot, state_hash
from pvz.game.rules.world import World
from pvz.game.storage.fingerprint import differences, fingerprint
from pvz.game.storage.formats import Document, Format

_INPUTS = {cls.__name__.lower(): cls for cls in get_args(Input)}

# An input as it is stored: its tick, its name and its values, such as (1900, "sow", (1, 2, 0)).
Row = tuple[int, str, tuple[int | tuple[str, ...], ...]]


def to_row(tick: int, move: Input) -> Row:
    values = (getattr(move, each.name) for each in fields(move))
    stored = tuple(tuple(each) if isinstance(each, tuple | list) else int(each) for each in values)
    return tick, type(move).__name__.lower(), stored


def to_input(row: Row) -> Input:
    move: Input = _INPUTS[row[1]](*row[2])
    return move


def _playable(rows: list[Row]) -> list[Row]:
    last = 0
    for tick, name, numbers in rows:
        shape = [each.type == "int" for each in fields(_INPUTS[name])] if name in _INPUTS else None
        if shape != [isinstance(each, int) for each in numbers] or tick < last:
            raise ValueError(f"the input at tick {tick} is unknown or out of order")
        last = tick
    return rows


class _Played(Document):
    rules: dict[str, str]  # the fingerprint at tick 0
    rules_changed: bool  # some of it was played under another
    inputs: Annotated[list[Row], AfterValidator(_playable)]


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

    @classmethod
    def resume(cls, content: Catalogue, save: Save) -> Recording:
        return cls(restore(content, save.world), save)

    def save(self) -> Save:
        """Shares nothing that changes with the world, so another thread may write it."""
        return Save.model_construct(**self._played(), world=snapshot(self.world))

    def loads(self, save: Save) -> World:
        """Raises unless the save can be resumed. It reads nothing that play changes."""
        return restore(self.world.content, save.world)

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
