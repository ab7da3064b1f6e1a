"""One player's progress and unfinished levels."""

import unicodedata
from collections.abc import Callable, Mapping
from typing import Any

from pvz.core.errors import PvzError
from pvz.game.rules.catalogue import Catalogue
from pvz.game.rules.level import Level
from pvz.game.rules.shop import equip
from pvz.game.rules.world import World
from pvz.game.storage.formats import Document, Format
from pvz.game.storage.games import Games, SavedGame
from pvz.game.storage.player_data import Entries, P, read_entry, with_entry_changed
from pvz.game.storage.run import Run
from pvz.game.storage.shared import SharedFile
from pvz.game.storage.writer import Writer
from pvz.game.words import phrase

MAX_NAME = 24
PROFILES = "profiles/"
FILE_NAME = "profile.json"


class ProfileData(Document):
    name: str
    won: tuple[str, ...] = ()  # level ids
    counters: dict[str, int] = {}  # noqa: RUF012 (pydantic copies it)
    purchases: dict[str, int] = {}  # noqa: RUF012
    paid: dict[str, int] = {}  # noqa: RUF012 (the coins that each unfinished game has added to the counter)
    plugins: Entries = {}  # noqa: RUF012


# Version 2 added `paid` and `plugins`.
PROFILE = Format("profile", ProfileData, "mirror", (lambda data: data,))


def tidy_name(typed: str) -> str:
    """A name is only ever text, never part of a path, so nothing but control characters is dropped."""
    kept = "".join(c for c in typed if c.isspace() or unicodedata.category(c) not in ("Cc", "Cs"))
    name = unicodedata.normalize("NFC", " ".join(kept.split()))
    if not name:
        raise PvzError(phrase("Type a name"))
    if len(name) > MAX_NAME:
        raise PvzError(phrase("A name may have at most {most} characters", most=MAX_NAME))
    return name


class Profile:
    """One player's progress, counters, plugins' data and saved games. Get one from a `Store`."""

    def __init__(self, writer: Writer, key: str) -> None:
        self._key = key
        self._prefix = f"{PROFILES}{key}/"
        self._writer = writer
        self._games = Games(writer, f"{self._prefix}games/")
        # The default stands in for a file that is lost with its backup, whose games may be sound.
        default = ProfileData(name=f"Recovered {key[:4]}")
        self._file = SharedFile(writer, self._prefix + FILE_NAME, PROFILE, default)
        self._restarting: Run | None = None

    @property
    def name(self) -> str:
        """As the player typed it."""
        return self._file.value.name

    @property
    def won(self) -> tuple[str, ...]:
        """The ids of the levels won, in that order."""
        return self._file.value.won

    @property
    def purchases(self) -> Mapping[str, int]:
        """How many of each item have been bought."""
        return self._file.value.purchases

    def equip(self, content: Catalogue, level: Level) -> Level:
        """The level with what this player has won and bought. Saves and replays hold it whole."""
        return equip(content, level, self.won, self.purchases)

    def has_unlocked(self, level: Level) -> bool:
        """Whether the level before it, if any, has been won."""
        return level.after is None or level.after in self.won

    def count(self, counter: str) -> int:
        """A counter, such as `coins`. It starts at 0."""
        return self._file.value.counters.get(counter, 0)

    def owned(self, item: str) -> int:
        """How many of an item have been bought."""
        return self._file.value.purchases.get(item, 0)

    def win(self, level_id: str) -> None:
        """Note a level as won."""
        self._file.change(lambda data: _with(data, won=[*dict.fromkeys((*data.won, level_id))]))

    def add(self, counter: str, amount: int) -> None:
        """Add to a counter, which stops at 0. What two copies of the game add is summed."""
        self._file.change(lambda data: _with(data, counters=_plus(data.counters, counter, amount)))

    def keep_best(self, counter: str, score: int) -> bool:
        """Raise a counter to a score, and say if that is a record. Two copies keep the higher."""
        if score <= self.count(counter):
            return False

        def edit(data: ProfileData) -> ProfileData:
            return _with(data, counters=data.counters | {counter: max(data.counters.get(counter, 0), score)})

        self._file.change(edit)
        return True

    def buy(self, item: str, price: int, currency: str = "coins") -> bool:
        """Pay and receive in one write, or do neither, as when another copy has spent the money."""
        owned, bought = self.owned(item), False

        def edit(data: ProfileData) -> ProfileData:
            nonlocal bought
            bought = data.counters.get(currency, 0) >= price and data.purchases.get(item, 0) == owned
            if not bought:
                return data
            counters, purchases = _plus(data.counters, currency, -price), _plus(data.purchases, item, 1)
            return _with(data, counters=counters, purchases=purchases)

        self._file.change(edit)
        self._writer.wait()
        return bought

    def award(self, counter: str, coins: int = 0) -> bool:
        """Raise a counter from 0 to 1 and pay for it in one write. False if any copy has done so already."""
        first = False

        def edit(data: ProfileData) -> ProfileData:
            nonlocal first
            first = not data.counters.get(counter)
            paid = _plus(data.counters, "coins", coins) | {counter: 1}
            return _with(data, counters=paid) if first else data

        self._file.change(edit)
        self._writer.wait()
        return first

    def data(self, cls: type[P]) -> P:
        """A plugin's data, or its defaults."""
        try:
            return read_entry(self._file.value.plugins, cls)
        except PvzError as error:
            defaults = read_entry({}, cls)
            self._writer.notify(phrase("{trouble}; it is kept, and starts afresh", trouble=str(error)))
            return defaults

    def change(self, cls: type[P], edit: Callable[[P], P]) -> None:
        """Store what `edit` makes of a plugin's data. It is called again on what other copies have stored."""

        def edit_and_count(data: ProfileData) -> ProfileData:
            counters = data.counters

            def counted(old: P) -> P:
                nonlocal counters
                before, new = old.totals(), edit(old)
                after = new.totals() if isinstance(new, cls) else before
                for name in before | after:
                    counters = _plus(counters, name, after.get(name, 0) - before.get(name, 0))
                return new

            plugins = with_entry_changed(data.plugins, cls, counted)
            return _with(data, plugins=plugins, counters=counters)

        self._file.change(edit_and_count)

    def saved_games(self) -> list[SavedGame]:
        """The unfinished levels that can be read now, the last played first."""
        return self._games.readable()

    def saved_game(self, level: Level) -> SavedGame | None:
        """The last game of this very level; a level file that has been edited since has none."""
        return next((game for game in self.saved_games() if game.level == level), None)

    def start(self, world: World) -> Run:
        """Begin saving a world that is at tick 0."""
        old, self._restarting = self._restarting, None
        return Run._start(self, world, old if old and old.world.level.id == world.level.id else None)

    def resume(self, content: Catalogue, saved: SavedGame) -> Run:
        """Go on with a saved game, or raise `PvzError` and leave it untouched."""
        self._restarting = None
        return Run._resume(self, content, saved)

    def _load(self) -> bool:
        """Take up what is stored. False if the folder holds neither a profile nor a game."""
        if self._file.load() or self._writer.storage.read(self._prefix + FILE_NAME) is not None:
            return True
        if has_games := bool(self._games.names()):
            path = self._writer.storage.folder / self._prefix / FILE_NAME
            self._writer.notify(
                phrase(
                    "{path} and its backup are lost; the games are under {name}",
                    path=path,
                    name=repr(self.name),
                )
            )
        return has_games

    def _rename(self, name: str) -> None:
        """`Store.rename_profile` checks the name first."""
        self._file.change(lambda data: _with(data, name=name))

    def _pay(self, game: str, before: int, coins: int) -> None:
        """A game's coins have changed. After a kill, or in a copy of it, some may have been paid already."""

        def edit(data: ProfileData) -> ProfileData:
            paid = data.paid.get(game, before)
            due = max(coins - paid, 0) if coins > before else coins - before
            return _with(
                data, counters=_plus(data.counters, "coins", due), paid=data.paid | {game: paid + due}
            )

        self._file.change(edit)

    def _close_account(self, game: str) -> None:
        """For a job, once a save has been removed."""
        if game in self._file.value.paid and not self._games.has(game):
            self._file.write(lambda data: _with(data, paid={g: n for g, n in data.paid.items() if g != game}))


def _with(data: ProfileData, **changes: Any) -> ProfileData:
    return ProfileData.model_validate(vars(data) | changes)


def _plus(counts: dict[str, int], key: str, amount: int) -> dict[str, int]:
    return counts | {key: max(counts.get(key, 0) + amount, 0)}
