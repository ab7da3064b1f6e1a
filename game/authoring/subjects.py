"""Loads what `pvz plugins check` was pointed at, and knows which of its files holds what."""

import sys
import traceback
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from importlib.metadata import EntryPoint
from pathlib import Path
from typing import Any

from pvz.core.errors import PvzError
from pvz.core.plugins import Key, Plugin
from pvz.game.content import Content
from pvz.game.mods.folder import Mod, find_mods
from pvz.game.rules.bounds import to_id
from pvz.game.rules.level import LevelFile
from pvz.game.rules.toml_file import read_table

PROJECT = "pyproject.toml"


@dataclass(frozen=True)
class Subject:
    """A plugin or a mod under check. `home` is its module's file, or the mod's folder."""

    plugin: Plugin
    home: Path
    mod: Mod | None = None

    def file_of(self, key: Key, content: Content) -> Path:
        """Where a thing is defined."""
        thing = (self.plugin.added | self.plugin.changed)[key]
        if isinstance(thing, LevelFile):
            return thing.path
        if self.mod:
            files = [file for file in self.mod.files() if self.mod.sort_of(file, content) == key[0]]
            return next(file for file in files if to_id(file.stem) == key[1])
        quoted = (f'"{key[1]}"'.encode(), f"'{key[1]}'".encode())
        return next(
            (file for file in self._code() if any(each in file.read_bytes() for each in quoted)), self.home
        )

    def line_of(self, error: BaseException) -> str | None:
        """The last line of its own code that an exception passed through."""
        own = {file.resolve() for file in self._code()}
        places = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
        if isinstance(error, SyntaxError):
            places.append((error.filename or "", error.lineno))
        return next(
            (f"{file}:{line}" for file, line in reversed(places) if Path(file).resolve() in own), None
        )

    def _code(self) -> list[Path]:
        if self.home.name == "__init__.py":
            return sorted(self.home.parent.rglob("*.py"))
        return [self.home] if self.home.suffix == ".py" else []


class NoEntryPoint(PvzError):
    """A project that pvz would never find. That is a finding, where a wrong PATH is bad input."""


def load(path: Path, mods: Iterable[Path], disabled: Collection[str]) -> tuple[Content, list[Subject]]:
    """The installed content with what is at `path`, which takes the place of an installed copy."""
    path = path.parent if path.name in (PROJECT, "__init__.py", "mod.toml") else path
    if (path / PROJECT).is_file():
        entries, roots = _entry_points(path / PROJECT), [path / "src", path]
    elif path.suffix == ".py" or (path / "__init__.py").is_file():
        module = path.resolve().stem
        entries, roots = {module.removeprefix("pvz_"): module}, [path.resolve().parent]
    else:
        own = (
            {mod.source: mod for mod in find_mods(path)}
            if path.is_dir() or path.suffix.lower() == ".zip"
            else {}
        )
        if not own:
            raise PvzError(f"{path} is not a plugin; name a folder with a {PROJECT}, a Python file or a mod")
        content = Content(mods=[*mods, path], disabled=disabled)
        return content, [
            Subject(each, own[each.source].folder, own[each.source])
            for each in content.plugins.all
            if each.source in own
        ]
    sys.path[:0] = [str(root.resolve()) for root in roots]
    extra = {name: EntryPoint(name, value, "pvz") for name, value in entries.items()}
    content = Content(extra, mods=mods, disabled=disabled)
    plugins = [each for each in content.plugins.all if entries.get(each.name) == each.source]
    return content, [Subject(each, _home_of(each.source, roots) or path / PROJECT) for each in plugins]


def unpackaged(path: Path, files: Iterable[Path]) -> Iterator[Path]:
    """Those of a project's data files that work from its folder, but that setuptools would not install."""
    if not (path / PROJECT).is_file() or (path / "MANIFEST.in").exists():
        return
    project, root = read_table(path / PROJECT, "project"), path.resolve()
    build = str(_at(project, "build-system") or "setuptools")
    if "setuptools" not in build or "scm" in build:
        return
    lists = (_at(project, "tool", "setuptools", "package-data") or {}).values()
    patterns = [pattern for each in lists for pattern in each]
    for file in sorted({file.resolve() for file in files if file.is_file()}):
        packages = [folder for folder in file.parents if (folder / "__init__.py").exists()]
        covered = any(file in package.glob(pattern) for package in packages for pattern in patterns)
        if file.is_relative_to(root) and not covered:
            yield file.relative_to(root)


def _entry_points(file: Path) -> dict[str, str]:
    try:
        entries = _at(read_table(file, "project"), "project", "entry-points", "pvz")
    except PvzError as error:
        raise NoEntryPoint(str(error)) from None
    if not (entries and isinstance(entries, dict)):
        raise NoEntryPoint(
            f'{file}: it names no plugin; add [project.entry-points.pvz], and under it NAME = "MODULE"'
        )
    for name, value in entries.items():
        if not (isinstance(value, str) and EntryPoint.pattern.match(value)):
            raise NoEntryPoint(f"{file}: the entry point {name} should be a module's name, not {value!r:.80}")
    return entries


def _at(table: Any, *keys: str) -> Any:
    for key in keys:
        table = table.get(key) if isinstance(table, dict) else None
    return table


def _home_of(source: str, roots: list[Path]) -> Path | None:
    name = source.partition(":")[0].strip().replace(".", "/")
    files = [file for root in roots for file in (root / name / "__init__.py", root / f"{name}.py")]
    return next((file for file in files if file.is_file()), None)
