"""What a plugin keeps in a profile."""

import itertools
import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ClassVar, TypeVar, dataclass_transform

from pydantic import ValidationError

from pvz.core.errors import PvzError
from pvz.game.rules.schema import adapter, describe

MAX_BYTES = 1_000_000


@dataclass_transform(kw_only_default=True, frozen_default=True)
class PlayerData:
    """What a plugin keeps in a profile. Each subclass is a frozen dataclass of plain data with defaults."""

    id: ClassVar[str]  # its key in the profile

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True, kw_only=True)(cls)

    def totals(self) -> dict[str, int]:
        """What it has brought to each counter in all. A change to these moves them in the same write."""
        return {}


P = TypeVar("P", bound=PlayerData)
Entries = dict[str, dict[str, Any]]


def read_entry(entries: Entries, cls: type[P]) -> P:
    """Raises `PvzError` if what is stored does not fit the class."""
    try:
        return adapter(cls).validate_json(json.dumps(entries.get(cls.id, {})))
    except ValidationError as error:
        raise PvzError(f"the player's data {cls.id!r} does not fit: {describe(error)[0]}") from None


def with_entry_changed(entries: Entries, cls: type[P], edit: Callable[[P], P]) -> Entries:
    """Keys that the class lacks stay, and so does an entry that does not fit it, under another name."""
    try:
        old = read_entry(entries, cls)
    except PvzError:
        old = read_entry({}, cls)
        spare = next(name for number in itertools.count(1) if (name := f"{cls.id}~{number}") not in entries)
        entries = entries | {spare: entries[cls.id], cls.id: {}}
    new = edit(old)
    if not isinstance(new, cls):
        raise PvzError(f"a change to {cls.id!r} must return a {cls.__name__}, not {new!r:.40}")
    try:
        text = adapter(cls).dump_json(new, warnings=False)
    except ValueError as error:
        raise PvzError(f"the player's data {cls.id!r} must be plain data: {error}") from None
    if len(text) > MAX_BYTES:
        raise PvzError(f"the player's data {cls.id!r} may have at most {MAX_BYTES:,} bytes as JSON")
    changed = entries | {cls.id: entries.get(cls.id, {}) | json.loads(text)}
    read_entry(changed, cls)
    return changed
