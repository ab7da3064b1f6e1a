"""Reads a level file, and reports all of its mistakes at once."""

from __future__ import annotations

import dataclasses
from collections import defaultdict
from collections.abc import Collection, Mapping
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from pydantic import ValidationError

from pvz.core.errors import PvzError, unknown_name
from pvz.game.rules.bounds import Vocabulary, to_id
from pvz.game.rules.level import Arrival, Level, Placing, Planting, Row
from pvz.game.rules.part import Part
from pvz.game.rules.plant import PlantKind
from pvz.game.rules.schema import adapter, describe
from pvz.game.rules.stage import COLUMNS, Stage
from pvz.game.rules.toml_file import MAX_REPORTED, located, one_error, read_table

if TYPE_CHECKING:
    from pvz.game.rules.catalogue import Catalogue

T = TypeVar("T")

MAX_ENTRIES = 5000
_LISTS = {"plant": Planting, "obstacle": Placing, "zombie": Arrival}
_NOT_KEYS = ("id", "parts", "own_plants", "own_mowers")
LEVEL_KEYS = tuple(each.name for each in dataclasses.fields(Level) if each.name not in _NOT_KEYS)


def read_level(path: Path, content: Catalogue) -> Level:
    return parse_level(read_table(path, "level"), content, path)


def _as_switch(value: Any) -> Any:
    """`"no"` and the like as true or false. Numbers stay numbers, since they may be a setting."""
    words = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
    return words.get(to_id(value), value) if isinstance(value, str) else value


def parse_level(table: Mapping[str, Any], content: Catalogue, path: Path = Path("level")) -> Level:
    """The level that the parsed text of a file describes."""
    reader = _Reader(content)
    level = reader.level(table)
    if level and not reader.mistakes:
        return dataclasses.replace(level, id=path.stem, name=level.name or path.stem)
    raise one_error(located(path, reader.mistakes), path)


def checked(level: Level, content: Catalogue, *, absent_ok: bool = False) -> Level:
    """The level of a save or a replay, after the checks that a level file gets.

    `absent_ok` is for a game that has begun: it may name what a missing plugin brought, and its plants stand.
    """
    table = adapter(Level).dump_python(level, mode="json", include=set(LEVEL_KEYS))
    parts = {name: each for name, each in level.parts.items() if name in content.parts or not absent_ok}
    if clash := parts.keys() & table.keys():
        raise PvzError(f"level {level.id:.80}: {unknown_name('part', min(clash), content.parts)}")
    reader = _Reader(content, absent_ok)
    read = reader.level(dict.fromkeys(content.parts, False) | parts | table)
    if not read or reader.mistakes:
        raise one_error([f"level {level.id:.80}: {each}" for each in reader.mistakes], Path(level.id[:80]))
    kept: dict[str, Any] = {key: getattr(level, key) for key in _NOT_KEYS}
    kept["parts"] = {name: read.parts.get(name, settings) for name, settings in level.parts.items()}
    return dataclasses.replace(read, **kept)


class _Reader:
    def __init__(self, content: Catalogue, absent_ok: bool = False) -> None:
        self.content = content
        self.mistakes: list[str] = []
        self.words = Vocabulary(content, absent_ok=absent_ok)

    def level(self, table: Mapping[str, Any]) -> Level | None:
        table = self._known(table, [*LEVEL_KEYS, *self.content.parts], "")
        stage = self.content.stages.get(to_id(str(table.get("stage"))))
        self.words = dataclasses.replace(self.words, rows=list(range(stage.rows)) if stage else None)
        own = {key: value for key, value in table.items() if key in LEVEL_KEYS and key not in _LISTS}
        level = self._record(Level, own, "")
        # Read apart, so that a mistake in another key does not hide an entry outside these rows.
        with suppress(ValidationError):
            if rows := adapter(tuple[Row, ...]).validate_python(own.get("rows", ()), context=self.words):
                self.words = dataclasses.replace(self.words, rows=sorted(set(rows)))
        lists = {key: self._entries(key, table.get(key, [])) for key in _LISTS}
        parts = self._parts(table, stage)
        if stage and not self.words.absent_ok:
            self._check_plantings(stage, lists["plant"])
        if not level:
            return None
        entries: dict[str, Any] = {key: tuple(found.values()) for key, found in lists.items()}
        zombies = tuple(dict.fromkeys(level.zombies))
        rows = tuple(self.words.rows or ())
        return dataclasses.replace(level, rows=rows, zombies=zombies, parts=parts, **entries)

    def _known(self, table: Mapping[str, Any], keys: Collection[str], where: str) -> dict[str, Any]:
        """The entries of a table whose keys are among `keys`, however they are capitalised."""
        known: dict[str, Any] = {}
        for typed, value in table.items():
            key = to_id(typed)
            if len(self.mistakes) > MAX_REPORTED:
                break
            if key in known:
                self.mistakes.append(f"{where}{key}: is given twice; keep one")
            elif key in keys:
                known[key] = value
            elif where and (key in LEVEL_KEYS or key in self.content.parts) and f"{key}s" not in keys:
                self.mistakes.append(f"{where}{key}: is a key of the level; move it above the first table")
            else:
                self.mistakes.append(f"{where}{key[:80]}: {unknown_name('key', typed[:80], keys)}")
        return known

    def _record(self, cls: type[T], table: Mapping[str, Any], where: str) -> T | None:
        for key, value in table.items():
            if isinstance(value, list | dict) and self._too_long(value, where + key):
                return None
        try:
            return adapter(cls).validate_python(table, context=self.words)
        except ValidationError as error:
            self.mistakes.extend(where + line for line in describe(error))
            return None

    def _too_long(self, values: Collection[object], where: str) -> bool:
        if len(values) > MAX_ENTRIES:
            self.mistakes.append(f"{where}: has {len(values):,} entries; the limit is {MAX_ENTRIES:,}")
        return len(values) > MAX_ENTRIES

    def _entries(self, key: str, tables: Any) -> dict[int, Any]:
        """The sound entries of a list of tables, by their place in it, counted from 1."""
        if not isinstance(tables, list) or not all(isinstance(each, dict) for each in tables):
            self.mistakes.append(f"{key}: write each one as a table under its own [[{key}]] line")
            return {}
        if self._too_long(tables, key):
            return {}
        keys = [each.name for each in dataclasses.fields(_LISTS[key])]
        found: dict[int, Any] = {}
        for number, table in enumerate(tables, 1):
            where = f"{key}[{number}]."
            if len(self.mistakes) > MAX_REPORTED:
                break
            if entry := self._record(_LISTS[key], self._known(table, keys, where), where):
                found[number] = entry
        return found

    def _parts(self, table: Mapping[str, Any], stage: Stage | None) -> dict[str, dict[str, Any]]:
        given = {key: _as_switch(value) for key, value in table.items() if key in self.content.parts}
        wanted = {key: value for key, value in given.items() if value is not False}
        replaced = {other for key in wanted for other in self.content.parts[key].replaces}
        for key in stage.parts if stage else ():
            if key not in given and key not in replaced:
                wanted[key] = True
        classes = sorted(map(self.content.part, wanted), key=lambda cls: (cls.order, cls.id))
        return {cls.id: self._settings(cls, wanted[cls.id]) for cls in classes}

    def _settings(self, cls: type[Part], value: Any) -> dict[str, Any]:
        where = f"{cls.id}."
        if isinstance(value, dict):
            table = self._known(value, cls.settings, where)
        elif value is True:
            table = {}
        elif cls.settings:
            table = {cls.settings[0]: value}
        else:
            self.mistakes.append(f"{cls.id}: should be true or false")
            return {}
        before = len(self.mistakes)
        part = self._record(cls, table, where)
        if table and not isinstance(value, dict):
            # The file has only the part's key, so that is the one to name.
            self.mistakes[before:] = [
                line.replace(f".{cls.settings[0]}", "", 1) + " (or true or false)"
                for line in self.mistakes[before:]
            ]
        return adapter(cls).dump_python(part, mode="json", include=set(table)) if part else {}

    def _check_plantings(self, stage: Stage, plantings: dict[int, Planting]) -> None:
        cells: dict[tuple[int, int], list[PlantKind]] = defaultdict(list)
        for number, entry in plantings.items():
            sown = self.content.plants[entry.kind]
            kind, _ = self.content.fuse(sown, cells[entry.row, entry.column])
            places = [(entry.row, entry.column + step) for step in range(kind.width)]
            covered = [
                [each for each in cells[place] if self.content._fusion_of(sown, each) is not kind]
                for place in places
            ]
            # A wide plant of the level's own needs a base only in the cell that is named.
            reasons = [kind._misfit(stage.terrain[entry.row], covered[0])]
            reasons += [kind._misfit(ground, each) for ground in kind.terrain[:1] for each in covered[1:]]
            if entry.column + kind.width > COLUMNS:
                reasons.append(f"It is {kind.width} cells wide")
            if reason := next(filter(None, reasons), None):
                cell = f"row {entry.row}, column {entry.column}"
                self.mistakes.append(f"plant[{number}]: {entry.kind} does not fit at {cell}. {reason}")
                continue
            for place, others in zip(places, covered, strict=True):
                cells[place] = [*others, kind]
