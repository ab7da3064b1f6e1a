"""`mod.toml`: a mod's version and what it requires, and the order of loading that follows."""

import heapq
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from importlib.metadata import version as installed_version
from pathlib import Path
from typing import Any

from pvz.core.errors import unknown_name
from pvz.core.plugins import Plugin
from pvz.game.mods.values import known_keys
from pvz.game.rules.bounds import to_id
from pvz.game.rules.level import MAX_TEXT
from pvz.game.rules.toml_file import located, one_error, read_table

GAME = "pvz"  # the name by which a mod requires a version of the game
MAX_REQUIREMENTS = 100
_EXAMPLE = 'requires = ["other_mod >= 1.2", "pvz >= 0.2"]'


@dataclass(frozen=True)
class Manifest:
    path: Path | None = None
    version: str = ""
    about: str = ""
    requires: dict[str, str] = field(default_factory=dict)  # by name, the versions that will do


def read_manifest(path: Path) -> Manifest:
    mistakes: list[str] = []
    # As a number, version 1.10 would be 1.1.
    table = known_keys(read_table(path, "mod", parse_float=str), ("version", "about", "requires"), mistakes)
    requires = {}
    try:
        requires = dict(_requirements(table.get("requires", [])))
    except ValueError as error:
        mistakes.append(f"requires: {error}; write it as {_EXAMPLE}")
    if mistakes:
        raise one_error(located(path, mistakes), path)
    version, about = (str(table.get(key, "")).strip() for key in ("version", "about"))
    return Manifest(path, version[:40], about[:MAX_TEXT], requires)


def _requirements(typed: Any) -> Iterator[tuple[str, str]]:
    if isinstance(typed, dict):
        typed = [
            f"{name} {'>=' * str(each)[:1].isdigit()}{each}".removesuffix("*") for name, each in typed.items()
        ]
    entries = typed if isinstance(typed, list) else [typed]
    if len(entries) > MAX_REQUIREMENTS:
        raise ValueError(f"has {len(entries):,} entries; the limit is {MAX_REQUIREMENTS}")
    for entry in entries:
        found = re.fullmatch(r"([^<>=!~]+)(.*)", entry.strip()) if isinstance(entry, str) else None
        if not found:
            raise ValueError(f"{entry!r:.40} is not a name")
        versions = re.sub(r"^=(?!=)", "==", found[2])
        _allows(versions, "0")
        yield found[1].strip(), versions


def _allows(versions: str, version: str) -> bool:
    if not versions:
        return True
    from packaging.specifiers import (
        InvalidSpecifier,
        SpecifierSet,
    )  # few mods need it, and it is slow to load
    from packaging.version import InvalidVersion, Version

    try:
        return SpecifierSet(versions).contains(Version(version), prereleases=True)
    except InvalidSpecifier:
        raise ValueError(f"{versions!r:.40} is not a range of versions") from None
    except InvalidVersion:
        return False


def check_requirements(manifest: Manifest, earlier: Sequence[Plugin], later: Sequence[str]) -> list[str]:
    """The names of those among `earlier` that it requires. `later` are the mods that have yet to load."""
    if not (manifest.path and manifest.requires):
        return []
    known = {to_id(each.name): each for each in sorted(earlier, key=lambda each: each.loaded)}
    known[GAME] = Plugin(GAME, GAME, installed_version("pvz-engine"))
    mistakes = []
    for name, versions in manifest.requires.items():
        other = known.get(to_id(name))
        if other is None and to_id(name) in map(to_id, later):
            mistakes.append(
                f"{name!r} cannot load first, since mods require each other; remove one requirement"
            )
        elif other is None:
            names = [*(each.name for each in known.values()), *later]
            mistakes.append(f"install it first: {unknown_name('mod', name[:80], names)}")
        elif not other.loaded:
            mistakes.append(f"{other.name!r} is {'switched off' if other.disabled else 'left out'}")
        elif not _allows(versions, other.version):
            mistakes.append(
                f"{other.name!r} should be {versions}, but is {other.version or 'without a version'}"
            )
    if mistakes:
        raise one_error(located(manifest.path, [f"requires: {each}" for each in mistakes]), manifest.path)
    return [known[to_id(name)].name for name in manifest.requires]


def load_order(names: Sequence[str], manifests: Mapping[int, Manifest]) -> list[int]:
    """Places in `names`: each mod after those that it requires, and otherwise as they are."""
    places = {to_id(name): place for place, name in reversed(list(enumerate(names)))}
    waits = {
        place: {places[to_id(name)] for name in manifest.requires if to_id(name) in places}
        for place, manifest in manifests.items()
        if manifest.requires
    }
    ready, order = [place for place in range(len(names)) if not waits.get(place)], []
    while ready:
        order.append(done := heapq.heappop(ready))
        for place, awaited in waits.items():
            if done in awaited:
                awaited.remove(done)
                if not awaited:
                    heapq.heappush(ready, place)
    return order + [place for place, awaited in waits.items() if awaited]
