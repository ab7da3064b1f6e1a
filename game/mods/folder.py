"""Finds mods, and lists a mod's files without following anything out of it."""

import atexit
import os
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, cached_property
from pathlib import Path

from pvz.core.errors import PvzError, unknown_name
from pvz.game.languages import shelf
from pvz.game.mods.archive import MAX_DEPTH, MAX_FILES, is_litter, unpack
from pvz.game.rules.bounds import to_id
from pvz.game.rules.catalogue import SORTS, Catalogue
from pvz.game.rules.entity import Thing

MANIFEST = "mod.toml"
ART = "art"
USER_FOLDER = "mods"  # in the data folder
# An archive often unpacks into a folder of its own name, so a mod may lie this far down.
SEARCH_DEPTH = 2


def folders_of(sorts: Iterable[type[Thing]]) -> dict[str, str]:
    """The folders that a mod may have, and the sort of thing that each file in them is."""
    return {cls.folder or f"{cls.sort}s": cls.sort for cls in sorts} | {"levels": "level"}


# A folder with one of these is a mod. One with nothing but a plugin's sorts needs a manifest.
_USUAL = folders_of(SORTS)


@dataclass(frozen=True)
class Mod:
    """A mod that was found, and is not yet read."""

    folder: Path  # for a zip, where it is unpacked
    shown: Path  # as its user knows it: for a zip, a path that goes on into the zip
    apart: frozenset[Path] = frozenset()  # other mods that lie in its folder
    failure: str | None = None

    @cached_property
    def name(self) -> str:
        folder = self.folder.resolve() if self.folder.name in ("", "..") else self.folder
        return folder.stem if _is_zip(folder) else folder.name

    @cached_property
    def source(self) -> str:
        return os.path.realpath(self.shown)

    @cached_property
    def manifest(self) -> Path | None:
        found = next(filter(_is_manifest, _peek(self.folder)), None)
        return found if found and _is_within(found, self.folder) and found.is_file() else None

    def retold(self, words: str) -> str:
        """A message about its files, by the paths that its user knows."""
        if self.shown == self.folder:
            return words
        return words.replace(os.path.realpath(self.folder), str(self.shown))

    def files(self) -> list[Path]:
        """Every file, or an error if the mod is too large or has a link to somewhere else."""
        if self.failure:
            raise PvzError(self.failure)
        files, count = [], 0
        waiting = [(self.folder, 0)]
        for folder, depth in waiting:
            if depth > MAX_DEPTH:
                raise PvzError(f"{folder}: folders may be nested at most {MAX_DEPTH} deep")
            for entry in (each for each in _entries(folder) if each not in self.apart):
                count += 1
                if count > MAX_FILES:
                    raise PvzError(f"{self.folder}: a mod may have at most {MAX_FILES:,} files and folders")
                if entry.is_symlink() and not _is_within(entry, self.folder):
                    raise PvzError(
                        f"{entry}: this link leaves the mod; put a copy of what it names in its place"
                    )
                if _is_folder(entry):
                    waiting.append((entry, depth + 1))
                elif os.path.isfile(entry):  # noqa: PTH113, since Path.is_file raises where it may not look
                    files.append(entry)
                else:
                    raise PvzError(f"{entry}: this is neither a file nor a folder; remove it")
        return files

    def copy_to(self, folder: Path) -> None:
        for file in self.files():
            copy = folder / file.relative_to(self.folder)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, copy)

    def sort_of(self, file: Path, content: Catalogue) -> str | None:
        """What a file describes, by its place: a sort, or None for the manifest, art and the like."""
        known = folders_of(content.sorts.values())
        folders, name = (
            [to_id(each) for each in file.relative_to(self.folder).parent.parts],
            file.name.lower(),
        )
        if name.endswith((".toml.txt", ".po.txt")):
            raise PvzError(f"{file}: remove .txt from its name; some editors add it and then hide it")
        if name.endswith(".po") and folders != [shelf.FOLDER]:
            raise PvzError(f"{file}: move it into the folder {shelf.FOLDER}, as in {shelf.FOLDER}/de.po")
        if ART in folders or not name.endswith(".toml"):
            return None
        if not folders and name == MANIFEST:
            return None
        if not folders:
            raise PvzError(f"{file}: move it into one of the folders {', '.join([*known, ART])}")
        if folders[0] not in known:
            raise PvzError(f"{file}: {unknown_name('folder', folders[0], [*known, ART])}")
        return known[folders[0]]


def find_mods(path: Path, depth: int = SEARCH_DEPTH, zips: bool = True) -> Iterator[Mod]:
    """The folder or zip if it is a mod, and those in it. Strays come too, so that they can be reported."""
    try:
        if _is_zip(path):
            yield from _in_zip(path) if zips else ()
        elif os.path.isfile(path):  # noqa: PTH113
            fix = "move it into plants/, levels/, languages/ or the like"
            raise PvzError(f"{path}: a mod is a folder or a zip that holds such folders as plants; {fix}")
        else:
            yield from _in_folder(path, depth, zips)
    except PvzError as error:
        yield Mod(path, path, failure=str(error))


def mods_in(paths: Iterable[str | Path]) -> list[Mod]:
    return [mod for path in paths for mod in find_mods(Path(path))]


def _in_folder(folder: Path, depth: int, zips: bool) -> Iterator[Mod]:
    entries = _entries(folder)
    # A mod may itself be called Zombies, so a folder of such a name is judged by what it holds.
    is_mod = any(_is_manifest(each) or (_is_sort(each) and not _wraps(each)) for each in entries)
    is_mod = is_mod or bool(shelf.catalogues_in(folder))
    if is_mod:
        others = [each for each in entries if _is_another(each)]
        others += [each for each in entries if _is_zip(each) and (others or folder.name == USER_FOLDER)]
        yield Mod(folder, folder, frozenset(others))
    else:
        others = [
            each for each in entries if each.suffix.lower() in (".toml", ".po", ".zip") or _is_folder(each)
        ]
    for other in others:
        if depth or not _is_folder(other):
            yield from find_mods(other, max(depth - 1, 0), zips)


def _in_zip(archive: Path) -> Iterator[Mod]:
    status = archive.stat()
    folder = _unpacked(archive, archive.resolve(), status.st_mtime_ns, status.st_size)
    found = list(find_mods(folder, zips=False))
    if not found:
        raise PvzError(f"{archive}: there is no mod in it: no {MANIFEST}, and no folder such as plants")
    for mod in found:
        failure = mod.failure and mod.failure.replace(str(folder), str(archive))
        yield replace(mod, shown=archive / mod.folder.relative_to(folder), failure=failure)


@cache
def _unpacked(archive: Path, *_identity: object) -> Path:
    """Art is read whenever it is first shown, so the folder lasts as long as the process."""
    try:
        home = Path(tempfile.mkdtemp(prefix="pvz-mod-")).resolve()
        atexit.register(shutil.rmtree, home, ignore_errors=True)
        folder = home / (archive.stem.strip(". ") or "mod")
        folder.mkdir()
    except OSError as error:
        raise PvzError(f"{archive}: cannot unpack it: {error.strerror}") from None
    unpack(archive, folder)
    return folder


def _is_another(entry: Path) -> bool:
    """Whether what lies in a mod's folder is a mod of its own. A link out of a mod is never followed."""
    if to_id(entry.name) == ART or (entry.is_symlink() and entry.parent.name != USER_FOLDER):
        return False
    return any(map(_is_manifest, _peek(entry))) if _is_sort(entry) else _wraps(entry)


def _wraps(folder: Path, depth: int = SEARCH_DEPTH) -> bool:
    """Whether it is a mod or leads to one, and is not just a folder of kinds."""
    entries = _peek(folder)
    if any(map(_is_toml, entries)):
        return any(map(_is_manifest, entries))
    inner = [each for each in entries if _is_folder(each) and to_id(each.name) != ART]
    return bool(shelf.catalogues_in(folder)) or any(
        (_is_sort(each) and any(map(_is_toml, _peek(each)))) or (depth > 1 and _wraps(each, depth - 1))
        for each in inner
    )


def _is_sort(entry: Path) -> bool:
    name = to_id(entry.name)
    return (name in _USUAL or name in _USUAL.values()) and _is_folder(entry)


def _is_manifest(entry: Path) -> bool:
    return entry.name.lower() == MANIFEST


def _is_toml(entry: Path) -> bool:
    return entry.suffix.lower() == ".toml"


def _is_zip(entry: Path) -> bool:
    return entry.suffix.lower() == ".zip" and os.path.isfile(entry)  # noqa: PTH113


def _is_folder(entry: Path) -> bool:
    return os.path.isdir(entry)  # noqa: PTH112


def _is_within(entry: Path, folder: Path) -> bool:
    return Path(os.path.realpath(entry)).is_relative_to(os.path.realpath(folder))


def _peek(folder: Path) -> list[Path]:
    with suppress(PvzError):
        return _entries(folder)
    return []


def _entries(folder: Path) -> list[Path]:
    try:
        return sorted(each for each in folder.iterdir() if not is_litter(each.name))
    except OSError as error:
        raise PvzError(f"{folder}: cannot read the folder: {error.strerror}") from None
