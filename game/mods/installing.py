"""Installs mods in the data folder, and removes them. Whatever goes is moved aside, never deleted."""

import os
import shutil
import tempfile
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path

from pvz.core.errors import PvzError, unknown_name
from pvz.game.mods.folder import USER_FOLDER, Mod, find_mods
from pvz.game.mods.manifest import read_manifest
from pvz.game.rules.bounds import to_id
from pvz.game.rules.catalogue import Catalogue
from pvz.game.words import joined, phrase

REMOVED = "removed_mods"  # in the data folder

# Loads the content with these mods, leaving out what the user has switched off, except for these names.
Load = Callable[[Sequence[Path], set[str]], Catalogue]


def installed(data: Path) -> list[Mod]:
    return list(find_mods(data / USER_FOLDER)) if (data / USER_FOLDER).is_dir() else []


def required_by(mods: Sequence[Mod], data: Path) -> list[Mod]:
    """The installed mods that these require, directly or not, and do not include."""
    spare, found = {to_id(each.name): each for each in installed(data)}, list(mods)
    for mod in mods:
        spare.pop(to_id(mod.name), None)
    for mod in found:
        with suppress(PvzError):  # loading it will say what is wrong
            names = read_manifest(mod.manifest).requires if mod.manifest else ()
            found += [spare.pop(name) for name in dict.fromkeys(map(to_id, names)) if name in spare]
    return found[len(mods) :]


def require_sound(mods: Sequence[Mod], data: Path, load: Load) -> list[str]:
    """Raise unless these load, in place of any of their names. Gives why others would then not."""
    names, present = {mod.name for mod in mods}, installed(data)
    for mod in mods:
        mod.files()
    before = load([mod.folder for mod in present], set()).plugins.all
    after = load(
        [mod.folder for mod in (*(each for each in present if each.name not in names), *mods)], names
    )
    errors = [(each.name, each.error) for each in after.plugins.all if each.error]
    for mod in (*mods, *present):
        errors = [(name, mod.retold(error)) for name, error in errors]
    if own := [error for name, error in errors if name in names]:
        raise PvzError("\n".join(own))
    sound = {each.name for each in before if each.loaded}
    return [error for name, error in errors if name in sound]


def install(path: Path, data: Path, load: Load) -> list[str]:
    """Copy the mods of a zip or a folder, if they and those already there then load. Says what was done."""
    mods = list(find_mods(path))
    if not mods:
        raise PvzError(phrase("there is no mod in {path}", path=path))
    if broken := require_sound(mods, data, load):
        raise PvzError(
            joined(
                "\n",
                [phrase("{path} is not installed, since it would stop another mod:", path=path), *broken],
            )
        )
    try:
        return [line for mod in mods for line in _copy(mod, data)]
    except OSError as error:
        raise PvzError(
            phrase("cannot install into {path}: {cause}", path=data / USER_FOLDER, cause=error.strerror)
        ) from None


def remove(name: str, data: Path) -> Path:
    """Gives where the mod is now."""
    mods = installed(data)
    mod = next((each for each in mods if each.name == name), None)
    if mod is None:
        raise PvzError(unknown_name("installed mod", name, [each.name for each in mods]))
    try:
        return _put_away(_home_of(mod, mods, data), data)
    except OSError as error:
        raise PvzError(
            phrase("cannot remove {path}: {cause}", path=mod.shown, cause=error.strerror)
        ) from None


def _copy(mod: Mod, data: Path) -> list[str]:
    target, present = data / USER_FOLDER / mod.name, installed(data)
    old = [_home_of(each, present, data) for each in present if each.name == mod.name]
    if os.path.lexists(target) and target not in old:
        raise PvzError(f"{target} is in the way, and is not an earlier {mod.name!r}; rename one")
    target.parent.mkdir(parents=True, exist_ok=True)
    # Hidden until it is whole, so that a copy that is cut short is never loaded.
    with tempfile.TemporaryDirectory(prefix=".installing-", dir=target.parent) as hidden:
        draft = Path(hidden, mod.name)
        mod.copy_to(draft)
        moved = [_put_away(each, data) for each in old]
        draft.rename(target)
    return [f"Installed {mod.name} in {target}", *(f"The one before is now {each}" for each in moved)]


def _home_of(mod: Mod, mods: Sequence[Mod], data: Path) -> Path:
    """The outermost folder or zip that holds this mod and no other."""
    others = [each.shown for each in mods if each is not mod]
    for home in reversed([mod.shown, *mod.shown.parents]):
        is_inside = data / USER_FOLDER in home.parents and os.path.lexists(home)
        if is_inside and not any(each.is_relative_to(home) for each in others):
            return home
    raise PvzError(
        phrase(
            "{path} shares its folder or zip with other mods; switch it off, or move it yourself",
            path=mod.shown,
        )
    )


def _put_away(home: Path, data: Path) -> Path:
    places = (data / REMOVED / str(number) / home.name for number in count(1))
    place = next(each for each in places if not os.path.lexists(each))
    place.parent.mkdir(parents=True, exist_ok=True)
    return Path(shutil.move(home, place))
