"""Loads data mods into the content, each whole or not at all."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pvz.core.errors import PvzError, unknown_name
from pvz.core.plugins import Key, Plugin
from pvz.game.mods.art import ModArt
from pvz.game.mods.folder import files_of, find_mods, sort_of
from pvz.game.mods.numbers import faults
from pvz.game.mods.values import known_keys, values_for
from pvz.game.rules.bounds import to_id
from pvz.game.rules.entity import Kind
from pvz.game.rules.level import LevelFile
from pvz.game.rules.toml_file import MAX_REPORTED, one_error, read_table

if TYPE_CHECKING:
    from pvz.game.rules.catalogue import Catalogue

# What makes a level a step of its campaign, which a variant of it is not.
_NOT_INHERITED = ("name", "reward", "gift", "note", "coins")


@dataclass(frozen=True)
class ModLevel(LevelFile):
    """A level whose keys are already read, and laid over those of the level that it is like."""

    table: dict[str, Any]

    def _table(self) -> dict[str, Any]:
        return self.table


def load_mods(content: Catalogue, folders: Iterable[Path], disabled: Collection[str]) -> None:
    """In the order of their names, whatever the order of `folders`."""
    found = {mod.resolve(): mod for folder in folders for mod in find_mods(folder)}
    changers: dict[tuple[Key, str], str] = {}
    for real, folder in sorted(found.items(), key=lambda pair: (_name_of(pair[1]), pair[0])):
        mod = Plugin(_name_of(folder), str(real), disabled=_name_of(folder) in disabled)
        namesake = next((each for each in content.plugins.all if each.name == mod.name), None)
        content.plugins.all.append(mod)
        if mod.disabled:
            continue
        try:
            if namesake:
                raise PvzError(
                    f"{folder}: {namesake.source} is already called {mod.name!r}; rename the folder"
                )
            changers = _Reader(content, mod, folder, dict(changers)).read()
        except PvzError as error:
            content.plugins.leave_out(mod, error)
            content._take_stock()


def _name_of(folder: Path) -> str:
    return folder.resolve().name if folder.name in ("", "..") else folder.name


@dataclass(frozen=True)
class _File:
    path: Path
    table: dict[str, Any]
    like: str | None


class _Reader:
    """`changers` says which mod has set each field of each thing."""

    def __init__(self, content: Catalogue, mod: Plugin, folder: Path, changers: dict[tuple[Key, str], str]):
        self.content, self.mod, self.folder, self.changers = content, mod, folder, changers
        self.paths = files_of(folder)
        self.art = ModArt(folder, self.paths)
        self.mistakes: list[str] = []
        self.files: dict[Key, _File] = {}
        self.made: dict[Key, Any] = {}
        self.models: dict[Key, Any] = {}

    def read(self) -> dict[tuple[Key, str], str]:
        for path in self.paths:
            with self._reporting():
                self._take(path)
            if len(self.mistakes) > MAX_REPORTED:
                raise one_error(self.mistakes, self.folder)
        for key in self._models_first():
            with self._reporting(self.files[key].path):
                self._make(key, self.files[key])
        self.content._take_stock()
        for key, thing in self.made.items():
            if isinstance(thing, Kind):
                path = self.files[key].path
                self.mistakes += (f"{path}: {line}" for line in faults(thing, self.content, self.models[key]))
        # A level that names a broken kind would only repeat that mistake in other words.
        for sort, name in () if self.mistakes else self.made:
            if sort == "level":
                with self._reporting():
                    self.content.level(name)
        if self.mistakes:
            raise one_error(self.mistakes, self.folder)
        return self.changers

    @contextmanager
    def _reporting(self, path: Path | None = None) -> Iterator[None]:
        try:
            yield
        except PvzError as error:
            self.mistakes += (f"{path}: {line}" if path else line for line in str(error).splitlines())

    def _take(self, path: Path) -> None:
        sort = sort_of(self.folder, path)
        if sort is None:
            return
        table = read_table(path, "level" if sort == "level" else "mod")
        if sort == "mod":
            mistakes: list[str] = []
            self.mod.version = str(known_keys(table, ("version", "about"), mistakes).get("version", ""))[:40]
            self.mistakes += (f"{path}: {line}" for line in mistakes)
            return
        key = sort, path.stem if sort == "level" else to_id(path.stem)
        if sort != "level" and not re.fullmatch(r"[a-z0-9]+(_[a-z0-9]+)*", key[1]):
            raise PvzError(f"{path}: its name is the {sort}'s id, so use only a to z, digits and _")
        if key in self.files:
            raise PvzError(f"{path}: {self.files[key].path} is {sort} {key[1]!r} too; rename one")
        like = next((value for typed, value in table.items() if to_id(typed) == "like"), None)
        if not isinstance(like, str | None):
            raise PvzError(f"{path}: like: should be text in quotes, not {like!r:.40}")
        self.files[key] = _File(path, table, like)

    def _model_of(self, key: Key) -> Key | None:
        like, sort = self.files[key].like, key[0]
        names = [*self.content.all(sort), *(name for other, name in self.files if other == sort)]
        return next(((sort, name) for name in names if like is not None and to_id(name) == to_id(like)), None)

    def _models_first(self) -> list[Key]:
        models = {key: self._model_of(key) for key in self.files}
        order = TopologicalSorter[Key]()
        for key, model in models.items():
            order.add(key, *([model] if model in self.files and model != key and model else []))
        try:
            return list(order.static_order())
        except CycleError as error:
            ring: list[Key] = error.args[1]
            names = " > ".join(name for _, name in ring)
            raise PvzError(f"{self.files[ring[0]].path}: like: these are like each other: {names}") from None

    def _make(self, key: Key, file: _File) -> None:
        (sort, name), existing = key, self.content.all(key[0])
        model_key = key if file.like is None else self._model_of(key)
        if model_key is None or (model_key == key and file.like and name not in existing):
            raise PvzError(f"like: {unknown_name(sort, str(file.like)[:80], existing)}")
        if model_key != key and model_key in self.files and model_key not in self.made:
            return  # its model's mistake has been reported
        model = self.made.get(model_key) or existing.get(model_key[1])
        if sort == "level":
            # Every whole level has a stage, so a file without one can only mean a change.
            whole = file.like is None and (not model or "stage" in map(to_id, file.table))
            is_new = whole or model_key != key
            thing: Any = self._level(file, None if whole else model, is_new)
        elif model is None:
            unknown = unknown_name(sort, name, existing)
            raise PvzError(f'to add a {sort}, say which it is like: like = "..."; to change one: {unknown}')
        else:
            is_new = model_key != key
            thing = self._kind(file, model, name if is_new else None)
        if is_new:
            self.content.plugins.give(self.mod, key, thing)
        else:
            self._claim(key, file)
            self.mod.changed[key] = thing
        self.made[key], self.models[key] = thing, model

    def _kind(self, file: _File, model: Kind, new_id: str | None) -> Kind:
        mistakes: list[str] = []
        values: dict[str, Any] = {"id": new_id, "name": new_id.replace("_", " ").title()} if new_id else {}
        values |= values_for(model, file.table, lambda name: self.art.find(name, model.sort), mistakes)
        self.mistakes += (f"{file.path}: {line}" for line in mistakes)
        try:
            return replace(model, **values)
        except (ValueError, TypeError) as error:  # a plugin's kind may check its own numbers
            raise PvzError(str(error)) from None

    def _level(self, file: _File, model: LevelFile | None, is_new: bool) -> ModLevel:
        own = {key: value for key, value in file.table.items() if to_id(key) != "like"}
        left_out = {*map(to_id, own), *(_NOT_INHERITED if is_new else ())}
        table = model._table() if model else {}
        inherited = {key: value for key, value in table.items() if to_id(key) not in left_out}
        return ModLevel(file.path, inherited | own)

    def _claim(self, key: Key, file: _File) -> None:
        """Two mods may change one thing, but not the same field of it: neither could be said to win."""
        for field in sorted({*map(to_id, file.table)} - {"like"}):
            first = self.changers.setdefault((key, field), self.mod.name)
            if first != self.mod.name:
                self.mistakes.append(
                    f"{file.path}: {field}: both {first!r} and {self.mod.name!r} change it; disable one"
                )
