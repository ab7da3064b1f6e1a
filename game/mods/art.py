"""Loads a mod's art once as the mod is read, so that a mistake is named at once and not in mid-level."""

import difflib
import os
from pathlib import Path

from pvz.core import Art, Puppets, PvzError
from pvz.core.files import confine, named_by
from pvz.core.images import Images
from pvz.game.mods.folder import MANIFEST

MAX_PIXELS = 2**27


def try_art(path: Path, sort: str) -> int:
    """Load art as the game will, but without a renderer. Gives how many pixels it takes."""
    images = Images()
    if sort == "stage":
        Art(images).picture(path)
    else:
        puppets = Puppets(Art(images))
        for clip in puppets.durations(path):
            puppets.clip(path, clip)
    return sum(images[each].size // 4 for each in images)


class ModArt:
    def __init__(self, folder: Path, files: list[Path]) -> None:
        self._folder = folder.absolute()
        self._names = [file.relative_to(folder).as_posix() for file in files]
        self._pixels: dict[tuple[Path, bool], int] = {}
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
        key = path, sort == "stage"
        if key not in self._pixels and sum(self._pixels.values()) <= MAX_PIXELS:
            self._pixels[key] = try_art(path, sort)
        if sum(self._pixels.values()) > MAX_PIXELS:
            raise PvzError(f"{name} takes the mod's art past the limit of {MAX_PIXELS:,} pixels")
        return path
