"""One player's progress and unfinished levels."""

import unicodedata
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path

from pvz.core.errors import PvzError
from pvz.game.rules.catalogue import Catalogue
from pvz.game.rules.level import Level
from pvz.game.rules.shop import equip
from pvz.game.rules.world import World
from pvz.game.storage.disk import Disk
from pvz.game.storage.files import StoredFile
from pvz.game.storage.formats import Damaged, Document, Format
from pvz.game.storage.recording import SAVE
from pvz.game.storage.run import Run, SavedGame
from pvz.game.storage.shared import SharedFile

MAX_NAME = 24
FILE_NAME = "profile.json"


class ProfileData(Document):
    name: str
    won: tuple[str, ...] = ()  # level ids
    counters: dict[str, int] = {}  # noqa: RUF012 (pydantic copies it)
    purchases: dict[str, int] = {}  # noqa: RUF012


PROFILE = Format("profile", ProfileData)


def tidy_name(typed: str) -> str:
    """A name is only ever text, never part of a path, so nothing but control characters is dropped."""
    kept = "".join(c for c in typed if c.isspace() or unicodedata.category(c) not in ("Cc", "Cs"))
    name = unicodedata.normalize("NFC", " ".join(kept.split()))
    if not name:
        raise PvzError("Type a name")
    if len(name) > MAX_NAME:
        raise PvzError(f"A name may have at most {MAX_NAME} characters")
    return name


class Profile:
    """Get one from a `Store`."""

    def __init__(self, disk: Disk, folder: Path) -> None:
        self._folder = folder
        self._games_folder = folder / "games"
        self._disk = disk
        # The default stands in for a file that is damaged beyond its backup, whose games may be sound.
        default = ProfileData(name=f"Recovered {folder.name[:4]}")
        self._file = SharedFile(disk, folder / FILE_NAME, PROFILE, default)
        self._load = self._file.load
        self._write = self._file.write

    @property
    def name(self) -> str:
        return self._file.value.name

    @property
    def won(self) -> tuple[str, ...]:
        return self._file.value.won

    @property
    def purchases(self) -> Mapping[str, int]:
        return self._file.value.purchases

    def equip(self, content: Catalogue, level: Level) -> Level:
        """The level with what this player has won and bought. Saves and replays hold it whole."""
        return equip(content, level, self.won, self.purchases)

    def has_unlocked(self, level: Level) -> bool:
        return level.after is None or level.after in self.won

    def count(self, counter: str) -> int:
        return self._file.value.counters.get(counter, 0)

    def owned(self, item: str) -> int:
        return self._file.value.purchases.get(item, 0)

    def _rename(self, name: str) -> None:
        """`Store.rename_profile` checks the name first."""
        self._change(name=lambda _: name)

    def win(self, level_id: str) -> None:
        self._change(won=lambda won: won if level_id in won else (*won, level_id))

    def add(self, counter: str, amount: int) -> None:
        self._change(counters=_plus(counter, amount))

    def buy(self, item: str, price: int, currency: str = "coins") -> bool:
        """Pay and receive in one write, or do neither."""
        if self.count(currency) < price:
            return False
        self._change(counters=_plus(currency, -price), purchases=_plus(item, 1))
        return True

    def saved_games(self) -> list[SavedGame]:
        """The unfinished levels that can be read, the last played first."""
        self._disk.wait()
        found = []
        for path in self._games_folder.glob("*.json"):
            file = StoredFile(path, SAVE, "previous", self._disk.notify)
            try:
                with suppress(FileNotFoundError):  # another copy has just finished it
                    if save := file.read():
                        found.append((path.stat().st_mtime_ns, SavedGame._describe(path, save)))
            except Damaged:
                self._disk.submit(path, file.remove)  # which keeps it under another name, and says so
            except PvzError as error:
                self._disk.notify(str(error))
        return [game for _, game in sorted(found, key=lambda pair: -pair[0])]

    def saved_game(self, level: Level) -> SavedGame | None:
        """The last game of this very level; a level file that has been edited since has none."""
        return next((game for game in self.saved_games() if game.level == level), None)

    def start(self, world: World) -> Run:
        return Run._start(self._disk, self, world)

    def resume(self, content: Catalogue, saved: SavedGame) -> Run:
        return Run._resume(self._disk, self, content, saved)

    def _change(self, **edits: Callable[..., object]) -> None:
        def edit(data: ProfileData) -> ProfileData:
            changed = {field: change(getattr(data, field)) for field, change in edits.items()}
            return ProfileData.model_validate(vars(data) | changed)

        self._file.change(edit)


def _plus(key: str, amount: int) -> Callable[[dict[str, int]], dict[str, int]]:
    return lambda counts: counts | {key: max(counts.get(key, 0) + amount, 0)}
