"""Reads a mod's art as the mod loads, so that a mistake is named at once and not in mid-level."""

import difflib
import os
from pathlib import Path

from pvz.core import PvzError, load_image, sheets
from pvz.core.art.rig import load_rig
from pvz.core.art.svg import Drawing
from pvz.core.art.svg_cost import MAX_STEPS, Cost
from pvz.core.files import confine, is_installed, named_by
from pvz.game.mods.folder import MANIFEST

MAX_PIXELS = 2**27
MAX_MOD_STEPS = 5 * MAX_STEPS


def groups_of(path: Path) -> list[str]:
    """The pictures that a file has in it."""
    if path.suffix.lower() == ".svg":
        return Drawing(path).groups()
    return list(sheets.read_sheet(path).frames) if path.suffix.lower() in sheets.SUFFIXES else []


def _cost(path: Path, split: bool) -> Cost:
    """Everything is read and checked, but nothing is drawn: the command may show no art at all."""
    if path.suffix.lower() == ".svg":
        return Drawing(path).cost(split)
    pictures = sheets.read_sheet(path).cut().values() if split else [load_image(path)]
    return Cost(0, sum(pixels.size // 4 for pixels in pictures))


class ModArt:
    def __init__(self, folder: Path, files: list[Path]) -> None:
        self._folder = folder.absolute()
        self._names = [file.relative_to(folder).as_posix() for file in files]
        self._rigs: set[Path] = set()
        self._files: dict[tuple[Path, bool], PvzError | None] = {}
        self._steps = self._pixels = 0.0
        confine(folder)

    def find(self, name: str, sort: str) -> Path:
        """The art that a file names by its path from the mod's folder."""
        manifest = self._folder / MANIFEST
        try:
            path = named_by(manifest, name.strip())
        except PvzError as error:
            raise PvzError(str(error).removeprefix(f"{manifest}: ")) from None
        if not os.path.isfile(path):  # noqa: PTH113, since Path.is_file raises for a name that is too long
            near = difflib.get_close_matches(name[:200], self._names, 1)
            fix = f"did you mean {near[0]!r}?" if near else "give its path from the mod's folder"
            raise PvzError(f"there is no file {name!r:.200}; {fix}")
        if sort == "stage":
            self._count(path, split=False)
        elif path not in self._rigs:
            rig = load_rig(path)
            is_whole = any(cel.frame is None for clip in rig.clips.values() for cel in clip.cels)
            for drawing in dict.fromkeys(part.drawing for part in rig.parts.values() if part.drawing):
                self._count(drawing, split=not is_whole)
            self._rigs.add(path)
        return path

    def _count(self, path: Path, split: bool) -> None:
        key = path.resolve(), split
        if key not in self._files and not is_installed(path) and not self._excess():
            try:
                steps, pixels = _cost(path, split)
                self._files[key], self._steps, self._pixels = None, self._steps + steps, self._pixels + pixels
            except PvzError as error:
                self._files[key], self._steps = (
                    error,
                    self._steps + MAX_STEPS / 4,
                )  # finding out took time too
        if failure := self._files.get(key):
            raise failure
        if excess := self._excess():
            raise PvzError(f"{path.name} takes the mod's art past the limit {excess}")

    def _excess(self) -> str | None:
        if self._pixels > MAX_PIXELS:
            return f"of {MAX_PIXELS:,} pixels"
        return "of what may be drawn in all" if self._steps > MAX_MOD_STEPS else None
