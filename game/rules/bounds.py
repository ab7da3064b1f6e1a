"""Annotations that say, beside a field of a kind or a part, which values a file may give it."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import GetCoreSchemaHandler
from pydantic_core import core_schema

from pvz.core.errors import unknown_name

if TYPE_CHECKING:
    from pvz.game.rules.catalogue import Catalogue

MAX_NUMBER = 10_000_000


@lru_cache(2**14)
def to_id(typed: str) -> str:
    """A name as someone typed it, such as ` Wall-Nut`, as an id."""
    return re.sub(r"[\s_\-\u2010-\u2015]+", "_", unicodedata.normalize("NFKC", typed).strip().lower())


def find_id(typed: str, known: Collection[str]) -> str | None:
    """The one among `known` that was meant."""
    wanted = to_id(typed)
    if typed in known or wanted in known:
        return typed if typed in known else wanted
    return next((name for name in known if to_id(name) == wanted), None)


def leaves(value: Any, wanted: Any) -> Iterator[Any]:
    """The values of a type in a field, however its lists are nested."""
    if isinstance(value, tuple | list | dict):
        for each in value.items() if isinstance(value, dict) else value:
            yield from leaves(each, wanted)
    elif isinstance(value, wanted) and not isinstance(value, bool):
        yield value


@dataclass(frozen=True)
class Bounds:
    """Every number of the field lies from `least` to `most`. With `rising`, a list goes from low to high."""

    least: float = 0  # that is allowed
    most: float = MAX_NUMBER  # that is allowed
    rising: bool = False  # a list must go from low to high

    def fault(self, value: Any) -> str | None:
        """What is wrong with a value, if anything."""
        if isinstance(value, tuple | list) and any(isinstance(each, tuple | list) for each in value):
            return next(filter(None, map(self.fault, value)), None)
        numbers = list(leaves(value, int | float))
        for number in numbers:
            if not self.least <= number <= self.most:
                return f"should be from {self.least:,} to {self.most:,}, not {number!r:.40}"
        if self.rising and numbers != sorted(numbers):
            return f"should go from low to high, not {numbers!r:.40}"
        return None

    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> Any:
        def check(value: Any) -> Any:
            if fault := self.fault(value):
                raise ValueError(fault)
            return value

        return core_schema.no_info_after_validator_function(check, handler(source))


@dataclass(frozen=True)
class Vocabulary:
    """What a level file may name. Ids and rows are checked only when this is the validation context."""

    content: Catalogue
    rows: list[int] | None = None  # in play; unknown if the stage is
    absent_ok: bool = False


class UnknownId(ValueError):
    def __init__(self, sort: str, typed: str, known: Collection[str]) -> None:
        super().__init__(unknown_name(sort, typed.strip()[:80], known))
        self.key = sort, typed


@dataclass(frozen=True)
class IdOf:
    """The field names a thing of this sort, such as "projectile"."""

    sort: str  # as in `Catalogue.find`

    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> Any:
        def resolve(typed: str, info: core_schema.ValidationInfo) -> str:
            if not isinstance(info.context, Vocabulary) or info.context.absent_ok:
                return typed
            known = info.context.content.all(self.sort)
            name = find_id(typed, known)
            if name is None:
                raise UnknownId(self.sort, typed, known)
            return name

        return core_schema.with_info_after_validator_function(resolve, handler(source))


Positive = Annotated[int, Bounds(1)]  # a whole number from 1
Offset = Annotated[int, Bounds(-MAX_NUMBER)]  # a whole number that may be negative
Offsets = Annotated[tuple[int, int], Bounds(-MAX_NUMBER)]  # two such
Span = Annotated[tuple[int, int], Bounds(-MAX_NUMBER, rising=True)]  # two offsets, from low to high
Range = Annotated[tuple[int, int], Bounds()]  # the two ends of a draw
Cycle = Annotated[tuple[int, int], Bounds(1, rising=True)]  # a range of ticks, from 1
Speeds = Annotated[tuple[float, float], Bounds(rising=True)]  # a range of pixels a tick

# Each names a thing of its sort, and is checked wherever a file sets it.
PlantId = Annotated[str, IdOf("plant")]
ZombieId = Annotated[str, IdOf("zombie")]
ProjectileId = Annotated[str, IdOf("projectile")]
PickupId = Annotated[str, IdOf("pickup")]
ObstacleId = Annotated[str, IdOf("obstacle")]
MowerId = Annotated[str, IdOf("mower")]
StageId = Annotated[str, IdOf("stage")]
LevelId = Annotated[str, IdOf("level")]
EffectId = Annotated[str, IdOf("effect")]
