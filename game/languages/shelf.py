"""Finds the catalogues of the game, its plugins and its mods, and chooses a language among them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from pvz.core.errors import PvzError, unknown_name, warn
from pvz.core.plugins import Plugin
from pvz.game.languages import po
from pvz.game.languages.language import OWN_NAME, Language

FOLDER = "languages"  # in a plugin's package or in a mod
GAME = Path(__file__).parents[1]  # which has one too
AUTO = "auto"


def code_of(tag: str) -> str | None:
    """The gettext code for "pt-br", "pt_BR.UTF-8" and the like, or None if it is no language's."""
    found = re.fullmatch(r"([a-z]{2,3})((?:[-_][a-z0-9]{2,8}){0,3})([.@].*)?", tag.strip().lower())
    if not found:
        return None
    rest = (each.title() if len(each) == 4 else each.upper() for each in re.findall(r"[^-_]+", found[2]))
    return "_".join([found[1], *rest])


def catalogues_in(home: Path) -> list[Path]:
    """Those of a plugin or mod, without the copies that a system or an editor hides beside them."""
    with suppress(OSError):
        folders = [each for each in home.iterdir() if each.name.lower() == FOLDER and each.is_dir()]
        files = (file for folder in folders for file in folder.iterdir() if file.suffix.lower() == ".po")
        return sorted(file for file in files if not file.name.startswith((".", "~")))
    return []


def check(path: Path) -> None:
    """Raise `PvzError` unless it is a sound catalogue, under a language's code."""
    if not code_of(path.stem):
        raise PvzError(f"{path}: name it by its language's code, as in de.po or pt_BR.po")
    po.read(path)


def _base(code: str) -> str:
    return code.partition("_")[0]


class Shelf:
    """A catalogue is read when its language is first wanted. Later plugins' entries win."""

    def __init__(self, plugins: Sequence[Plugin]) -> None:
        self.plugins = plugins
        homes = [GAME, *(each.folder for each in plugins if each.loaded and each.folder)]
        found = (file for home in homes for file in catalogues_in(home))
        self._files = {file: code for file in found if (code := code_of(file.stem))}
        self._entries: dict[Path, dict[str, po.Entry]] = {}
        self._languages: dict[str, Language] = {}

    @cached_property
    def codes(self) -> list[str]:
        """English first."""
        return list(dict.fromkeys(["en", *sorted(map(self._language_of, self._files))]))

    def require(self, tag: str) -> str:
        """The code for a language that somebody named, or else an error."""
        if not (code := AUTO if tag.strip().lower() == AUTO else self.nearest(tag)):
            raise PvzError(unknown_name("language", tag[:40], [AUTO, *self.codes]))
        return code

    def choose(self, tags: Iterable[str]) -> Language:
        """The first of somebody's languages that there is, or else English."""
        return self._load(next(filter(None, map(self.nearest, tags)), "en"))

    def nearest(self, tag: str) -> str | None:
        code = code_of(tag) or ""
        wanted = [code, _base(code), *(each for each in self.codes if _base(each) == _base(code))]
        return next((each for each in wanted if each in self.codes), None)

    def files_of(self, code: str) -> Iterator[Path]:
        """A regional language lies over its base."""
        for layer in dict.fromkeys((_base(code), code)):
            yield from (file for file in self._files if self._language_of(file) == layer)

    def _load(self, code: str) -> Language:
        if code not in self._languages:
            entries = {key: entry for file in self.files_of(code) for key, entry in self._read(file).items()}
            self._languages[code] = Language(code, entries)
        return self._languages[code]

    def _language_of(self, file: Path) -> str:
        """Editors like to call German de_DE, so a region stands apart only if it gives itself a name."""
        code = self._files[file]
        alike = (each for each in self._files if self._files[each] == code)
        return code if "_" in code and any(OWN_NAME in self._read(each) for each in alike) else _base(code)

    def _read(self, file: Path) -> dict[str, po.Entry]:
        if file not in self._entries:
            try:
                self._entries[file] = po.read(file)
            except PvzError as error:  # a mod's has been checked, but a plugin's is first read here
                warn(f"a translation is left out: {str(error).splitlines()[0]}")
                self._entries[file] = {}
        return self._entries[file]
