"""The saves of one profile: their names, their claims, and what a menu shows of them."""

import re
import secrets
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from pvz.core.errors import PvzError
from pvz.core.storage import Release
from pvz.game.rules.level import Level
from pvz.game.rules.schema import adapter
from pvz.game.rules.state import Progress
from pvz.game.storage.files import BACKUP, StoredFile
from pvz.game.storage.formats import Damaged
from pvz.game.storage.recording import SAVE, Save
from pvz.game.storage.writer import Writer, unreadable
from pvz.game.words import phrase

_COPY = "~"


@dataclass(frozen=True)
class SavedGame:
    """An unfinished level, as a menu shows it."""

    path: Path  # of its file
    level: Level  # as it was when the game began
    tick: int  # at which it was saved
    wave: int  # how many have come
    waves: int  # how many there are


def game_of(name: str) -> str:
    """What a save has in common with its copies."""
    return PurePosixPath(name).stem.partition(_COPY)[0]


class Games:
    def __init__(self, writer: Writer, prefix: str) -> None:
        self._writer = writer
        self._storage = writer.storage
        self._prefix = prefix

    def file(self, name: str) -> StoredFile[Save]:
        return StoredFile(self._storage, self._prefix + PurePosixPath(name).name, SAVE, self._writer.notify)

    def new_file(self, level: Level) -> StoredFile[Save]:
        words = re.sub(r"[^A-Za-z0-9-]+", "_", level.id)[:40]
        return self.file(f"{time.strftime('%Y%m%d-%H%M%S')}_{words}_{secrets.token_hex(3)}.json")

    def file_for_copy(self, file: StoredFile[Save]) -> StoredFile[Save]:
        return self.file(f"{game_of(file.name)}{_COPY}{secrets.token_hex(3)}.json")

    def names(self) -> list[str]:
        """The last played first, with those of which only the backup is left."""
        times = self._storage.list(self._prefix)
        names = (name.removesuffix(BACKUP) for name in sorted(times, key=lambda name: -times[name]))
        return [name for name in dict.fromkeys(names) if name.endswith(".json") and "/." not in name]

    def has(self, game: str) -> bool:
        return game in map(game_of, self.names())

    def readable(self) -> list[SavedGame]:
        self._writer.wait()
        try:
            files = [self.file(name) for name in self.names()]
        except OSError as error:
            self._writer.notify(unreadable(self._storage.folder / self._prefix, error))
            return []
        found = []
        for file in files:
            try:
                if save := file.read():
                    found.append(_describe(file.path, save))
            except Damaged:
                self._writer.submit(file.name, file.remove)  # which keeps it under another name, and says so
            except PvzError as error:
                self._writer.notify(str(error))
        return found

    def claim(self, file: StoredFile[Save]) -> Release | None:
        """None if another run has it. Storage that refuses claims refuses writes too, and they say why."""
        with suppress(OSError):
            return self._storage.claim(_lock_of(file))
        return lambda: None

    def remove(self, file: StoredFile[Save], release: Release) -> None:
        file.remove()
        release()
        with suppress(OSError):  # it is only litter
            self._storage.delete(_lock_of(file))


def _lock_of(file: StoredFile[Save]) -> str:
    return f"{file.name.removesuffix('.json')}.lock"


def _describe(path: Path, save: Save) -> SavedGame:
    try:
        level = adapter(Level).validate_python(save.world["level"])
        progress = adapter(Progress).validate_python(save.world["state"]["progress"])
        return SavedGame(path, level, save.world["state"]["tick"], progress.wave, progress.waves)
    except (ValueError, LookupError, TypeError):
        raise PvzError(phrase("{path}: this pvz cannot use the save", path=path)) from None
