"""Reads the kinds and levels of one mod into the content."""

import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import MISSING, dataclass, fields, replace
from functools import cached_property, partial
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import Any

from pvz.core.errors import PvzError, unknown_name
from pvz.core.plugins import Key, Plugin, describe_error
from pvz.game.languages import shelf
from pvz.game.mods.art import ModArt, groups_of
from pvz.game.mods.folder import MANIFEST, Mod
from pvz.game.mods.numbers import faults
from pvz.game.mods.values import values_for
from pvz.game.rules.bounds import to_id
from pvz.game.rules.catalogue import SORTS, Catalogue
from pvz.game.rules.entity import Kind, Thing
from pvz.game.rules.level import LevelFile
from pvz.game.rules.shop import Ware
from pvz.game.rules.toml_file import MAX_REPORTED, located, one_error, read_table

MAX_MOD_CHARACTERS = 10_000_000
MAX_MOD_ENTRIES = 500_000  # a variant's count again, with those that it inherits

# Which mod last set each field of each thing.
Changers = dict[tuple[Key, str], str]

# The fields that decide whether a level's rows, parts and plants fit.
_SHAPES = {"stage": ("terrain", "parts"), "plant": ("slot", "width", "terrain", "traits", "upgrades")}
_KEEP_LEVELS = "change that level too, or add a variant with `like`"
# What makes a level a step of its campaign, which a variant of it is not.
_NOT_INHERITED = ("name", "reward", "gift", "note", "coins")


@dataclass(frozen=True)
class ModLevel(LevelFile):
    """A level whose keys are already read, and laid over those of the level that it is like."""

    table: dict[str, Any]

    def _table(self) -> dict[str, Any]:
        return self.table


@dataclass(frozen=True)
class _File:
    path: Path
    sort: str
    table: dict[str, Any]
    like: str | None


class Reader:
    """`bases` are the mods that this one requires, whose changes it may change again."""

    def __init__(
        self,
        content: Catalogue,
        plugin: Plugin,
        mod: Mod,
        paths: list[Path],
        earlier: Changers,
        bases: set[str],
    ) -> None:
        self.content, self.plugin, self.mod, self.paths = content, plugin, mod, paths
        self.earlier, self.bases = earlier, bases
        self.art = ModArt(mod.folder, paths)
        self.mistakes: list[str] = []
        self.changers: Changers = {}
        self.files: dict[Key, _File] = {}
        self.made: dict[Key, Any] = {}
        self.models: dict[Key, Any] = {}
        self.incomplete: set[Key] = set()  # a mistake may have left a required field of these empty
        self.characters = self.entries = 0

    def read(self) -> Changers:
        """Put its things into the content, or raise one error for all its mistakes."""
        for path in self.paths:
            with self._reporting():
                self._take(path)
        for path in shelf.catalogues_in(self.mod.folder):
            with self._reporting():
                shelf.check(path)
                self.characters += path.stat().st_size
        reshaping = [
            (file.path, key)
            for file in self.files.values()
            for key in file.table
            if self._reshapes(file, key)
        ]
        sound = [name for name in self.content.levels if not self._level_fault(name)] if reshaping else []
        for key, model in self._models_first():
            with self._reporting(self.files[key].path):
                self._make(key, self.files[key], model)
        self.content._take_stock()
        for key, thing in self.made.items():
            if isinstance(thing, Thing) and key not in self.incomplete:
                self._report(self.files[key].path, list(faults(thing, self.content, self.models[key])))
        # A level that names a broken kind would only repeat that mistake in other words.
        for sort, name in () if self.mistakes else self.made:
            if sort == "level":
                with self._reporting():
                    self.content.level(name)
        for name in () if self.mistakes else sound:
            if fault := self._level_fault(name):
                for path, field in reshaping:
                    self._report(
                        path, [f"{field}: level {name} would no longer load ({fault}); {_KEEP_LEVELS}"]
                    )
                break
        if self.mistakes:
            raise one_error(self.mistakes, self.mod.folder)
        return self.changers

    def _reshapes(self, file: _File, key: str) -> bool:
        return file.like is None and to_id(key) in _SHAPES.get(file.sort, ())

    def _level_fault(self, name: str) -> str | None:
        try:
            self.content.level(name)
        except PvzError as error:
            return str(error).splitlines()[0].removeprefix(f"{self.content.levels[name].path}: ")
        return None

    @contextmanager
    def _reporting(self, path: Path | None = None) -> Iterator[None]:
        try:
            yield
        except PvzError as error:
            self._report(path, str(error).splitlines())
        if self.characters > MAX_MOD_CHARACTERS or self.entries > MAX_MOD_ENTRIES:
            limits = f"{MAX_MOD_CHARACTERS:,} characters, and its levels {MAX_MOD_ENTRIES:,} entries"
            raise PvzError(f"{self.mod.folder}: a mod's files may have at most {limits}")
        if len(self.mistakes) > MAX_REPORTED:
            raise one_error(self.mistakes, self.mod.folder)

    def _report(self, path: Path | None, mistakes: list[str]) -> None:
        self.mistakes += located(path, mistakes) if path else mistakes

    def _take(self, path: Path) -> None:
        sort = self.mod.sort_of(path, self.content)
        if sort is None:
            return
        table = read_table(path, "level" if sort == "level" else "mod")
        self.characters += path.stat().st_size
        key = sort, path.stem if sort == "level" else to_id(path.stem)
        if sort != "level" and not re.fullmatch(r"[a-z0-9]+(_[a-z0-9]+)*", key[1]):
            raise PvzError(f"{path}: its name is the {sort}'s id, so use only a to z, digits and _")
        if key in self.files:
            raise PvzError(f"{path}: {self.files[key].path} is {sort} {key[1]!r} too; rename one")
        like = next((value for typed, value in table.items() if to_id(typed) == "like"), None)
        if isinstance(like, str | None):
            self.files[key] = _File(path, sort, table, like)
        else:
            self._report(path, [f"like: should be text in quotes, not {like!r:.40}"])

    def _models_first(self) -> list[tuple[Key, Key | None]]:
        """Each file with the thing that it starts from, if that is known."""
        keys = [(sort, name) for sort in {sort for sort, _ in self.files} for name in self.content.all(sort)]
        typed = {(sort, to_id(name)): (sort, name) for sort, name in reversed([*keys, *self.files])}
        models = {
            key: key if file.like is None else typed.get((key[0], to_id(file.like)))
            for key, file in self.files.items()
        }
        order = TopologicalSorter[Key]()
        for key, model in models.items():
            order.add(key, *([model] if model in self.files and model != key and model else []))
        try:
            return [(key, models[key]) for key in order.static_order()]
        except CycleError as error:
            ring: list[Key] = error.args[1]
            names = " > ".join(name for _, name in ring)
            self._report(self.files[ring[0]].path, [f"like: these are like each other: {names:.200}"])
            raise one_error(self.mistakes, self.mod.folder) from None

    def _make(self, key: Key, file: _File, model_key: Key | None) -> None:
        (sort, name), existing = key, self.content.all(key[0])
        if model_key is None or (model_key == key and file.like and name not in existing):
            others = [*existing, *(each[1] for each in self.files if each[0] == sort and each != key)]
            raise PvzError(f"like: {unknown_name(sort, str(file.like)[:80], others)}")
        if model_key != key and model_key in self.files and model_key not in self.made:
            return  # its model's mistake has been reported
        model = self.made.get(model_key) or existing.get(model_key[1])
        if sort == "level":
            # Every whole level has a stage, so a file without one can only mean a change.
            whole = file.like is None and (not model or "stage" in map(to_id, file.table))
            is_new = whole or model_key != key
            thing: Any = self._level(file, None if whole else model, is_new)
        elif model is None and not (issubclass(cls := self.content.sorts[sort], Kind) and cls in SORTS):
            model, is_new, before = _blank(cls, file), True, len(self.mistakes)
            thing = self._kind(file, model, name)
            if len(self.mistakes) > before:
                self.incomplete.add(key)
        elif model is None:
            unknown = unknown_name(sort, name, existing)
            raise PvzError(f'to add a {sort}, say which it is like: like = "..."; to change one: {unknown}')
        else:
            is_new = model_key != key
            thing = self._kind(file, model, name if is_new else None)
        if is_new:
            self.content.plugins.give(self.plugin, key, thing)
        else:
            self._claim(key, file)
            self.plugin.changed[key] = thing
        self.made[key], self.models[key] = thing, model

    @cached_property
    def _level_ids(self) -> Collection[str]:
        return dict.fromkeys([*self.content.levels, *(name for sort, name in self.files if sort == "level")])

    def _kind(self, file: _File, model: Thing, new_id: str | None) -> Thing:
        mistakes: list[str] = []
        values: dict[str, Any] = {"id": new_id, "name": new_id.replace("_", " ").title()} if new_id else {}
        find_art = partial(self.art.find, sort=model.sort)
        values |= values_for(model, file.table, find_art, mistakes, self._level_ids)
        self._report(file.path, mistakes)
        try:
            kind = replace(model, **values)
        except Exception as error:  # a plugin's kind may check its own numbers, in any way
            raise PvzError(str(error) or describe_error(error)) from None
        return _pictured(kind, "picture" in values) if isinstance(kind, Ware) else kind

    def _level(self, file: _File, model: LevelFile | None, is_new: bool) -> ModLevel:
        own = {key: value for key, value in file.table.items() if to_id(key) != "like"}
        left_out = {*map(to_id, own), *(_NOT_INHERITED if is_new else ())}
        table = model._table() if model else {}
        inherited = {key: value for key, value in table.items() if to_id(key) not in left_out}
        self.entries += _entries(inherited | own)
        return ModLevel(file.path, inherited | own)

    def _claim(self, key: Key, file: _File) -> None:
        """Two mods may change one thing, but not the same field of it, unless one requires the other."""
        for field in sorted({*map(to_id, file.table)} - {"like"}):
            first, self.changers[key, field] = self.earlier.get((key, field)), self.plugin.name
            if first in self.bases:
                self.plugin.notes.append(f"overrides the {field} that {first!r} gives {key[0]} {key[1]}")
            elif first:
                fix = f"disable one, or let one require the other in its {MANIFEST}"
                self._report(
                    file.path, [f"{field}: both {first!r} and {self.plugin.name!r} change it; {fix}"]
                )


def _blank(cls: Any, file: _File) -> Thing:
    """The model of a thing that is like no other: its class's defaults. The file must give the rest."""
    defaults = {each.name: each.default for each in fields(cls) if each.default is not MISSING}
    defaults |= {
        each.name: each.default_factory() for each in fields(cls) if each.default_factory is not MISSING
    }
    given = {"id", "name", *defaults, *map(to_id, file.table)}
    if lacking := [each.name for each in fields(cls) if each.name not in given]:
        raise PvzError("\n".join(f"{name}: is required" for name in lacking))
    blank: Thing = object.__new__(cls)
    vars(blank).update({each.name: defaults.get(each.name) for each in fields(cls)})
    return blank


def _entries(value: Any) -> int:
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return 1 + sum(map(_entries, inner))


def _pictured(ware: Ware, is_named: bool) -> Ware:
    """New art does not take over the name of a group in its model's."""
    if not ware.picture or ware.picture in (groups := groups_of(ware.art)):
        return ware
    if is_named:
        raise PvzError(f"picture: {unknown_name('group', ware.picture[:80], groups)}")
    return replace(ware, picture="")
