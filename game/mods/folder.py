"""Finds mods, and lists a mod's files without following anything out of it."""

import os
from collections.abc import Iterator
from pathlib import Path

from pvz.core.errors import PvzError, unknown_name
from pvz.game.rules.bounds import to_id

MANIFEST = "mod.toml"
ART = "art"
# The folders of a mod, and the sort of thing that each file in them is.
FOLDERS = {
    f"{sort}s": sort
    for sort in ("plant", "zombie", "projectile", "pickup", "mower", "obstacle", "stage", "ware", "level")
}
MAX_FILES = 5000
MAX_DEPTH = 8
# An archive often unpacks into a folder of its own name, so a mod may lie this far down.
SEARCH_DEPTH = 2


def find_mods(folder: Path, depth: int = SEARCH_DEPTH) -> Iterator[Path]:
    """The folder if it is a mod, or else those in it. Strays come too, so that they can be reported."""
    try:
        entries = _entries(folder)
    except PvzError:
        yield folder
        return
    if any(each.name.lower() == MANIFEST or _is_mod_folder(each) for each in entries):
        yield folder
        return
    for entry in entries:
        if entry.suffix.lower() in (".toml", ".zip"):
            yield entry
        elif depth and entry.is_dir():
            yield from find_mods(entry, depth - 1)


def files_of(mod: Path) -> list[Path]:
    """Every file, or an error if the mod is too large or has a link to somewhere else."""
    if mod.is_file():
        fix = "unpack it" if mod.suffix.lower() == ".zip" else "move it into plants/, levels/ or the like"
        raise PvzError(f"{mod}: a mod is a folder that holds such folders as plants and levels; {fix}")
    root, files, count = mod.resolve(), [], 0
    waiting = [(mod, 0)]
    for folder, depth in waiting:
        if depth > MAX_DEPTH:
            raise PvzError(f"{folder}: folders may be nested at most {MAX_DEPTH} deep")
        for entry in _entries(folder):
            count += 1
            if count > MAX_FILES:
                raise PvzError(f"{mod}: a mod may have at most {MAX_FILES:,} files and folders")
            if entry.is_symlink() and not Path(os.path.realpath(entry)).is_relative_to(root):
                raise PvzError(f"{entry}: this link leaves the mod; put a copy of what it names in its place")
            if entry.is_dir():
                waiting.append((entry, depth + 1))
            elif entry.is_file():
                files.append(entry)
            else:
                raise PvzError(f"{entry}: this is neither a file nor a folder; remove it")
    return files


def sort_of(mod: Path, file: Path) -> str | None:
    """What a file describes, by its place: a sort, "mod" for the manifest, or None for anything else."""
    folders, name = [to_id(each) for each in file.relative_to(mod).parent.parts], file.name.lower()
    if name.endswith(".toml.txt"):
        raise PvzError(f"{file}: remove .txt from its name; some editors add it and then hide it")
    if ART in folders or not name.endswith(".toml"):
        return None
    if not folders and name == MANIFEST:
        return "mod"
    if not folders:
        raise PvzError(f"{file}: move it into one of the folders {', '.join([*FOLDERS, ART])}")
    if folders[0] not in FOLDERS:
        raise PvzError(f"{file}: {unknown_name('folder', folders[0], [*FOLDERS, ART])}")
    return FOLDERS[folders[0]]


def _is_mod_folder(entry: Path) -> bool:
    return to_id(entry.name).removesuffix("s") in FOLDERS.values() and entry.is_dir()


def _entries(folder: Path) -> list[Path]:
    """Without the litter of editors, version control and archivers."""
    try:
        return sorted(each for each in folder.iterdir() if not each.name.startswith((".", "__MACOSX", "~")))
    except OSError as error:
        raise PvzError(f"{folder}: cannot read the folder: {error.strerror}") from None
