"""The level in play: its autosaves, and what is left of it when it ends."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from pvz.core import Loading
from pvz.core.errors import PvzError
from pvz.core.storage import Release
from pvz.game.rules.catalogue import Catalogue
from pvz.game.rules.entity import TICKS_PER_SECOND
from pvz.game.rules.schema import adapter, state_reader
from pvz.game.rules.state import State
from pvz.game.rules.world import World
from pvz.game.storage.files import StoredFile
from pvz.game.storage.fingerprint import fingerprint
from pvz.game.storage.games import SavedGame, game_of
from pvz.game.storage.recording import REPLAY, Recording, Save
from pvz.game.words import phrase

if TYPE_CHECKING:
    from pvz.game.storage.profile import Profile

AUTOSAVE_TICKS = 10 * TICKS_PER_SECOND
REPLAYS = "replays/"


class Run:
    """The saving of a level in play. It claims a file, so two copies of the game never share one."""

    def __init__(
        self,
        profile: Profile,
        recording: Recording,
        file: StoredFile[Save],
        release: Release | None = None,
        replaces: Run | None = None,
    ) -> None:
        self.world = recording.world  # the game that it saves
        self._profile = profile
        self._writer = profile._writer
        self._games = profile._games
        self._recording = recording
        self._file = file
        self._release = release or self._games.claim(file) or (lambda: None)
        self._replaces = replaces
        self._over = False
        self._autosave: Iterator[bool] = iter(())
        self._banked = int(self.world.coins)
        # The first snapshot is slow, so it is better taken now than in mid-play.
        self.save()

    @staticmethod
    def preparation(world: World) -> Loading:
        """The slow work behind the first save of all, to do ahead and in steps."""
        readers = partial(adapter, State), partial(state_reader, State), partial(adapter, Save)
        return Loading(*readers, partial(fingerprint, world.content))

    @classmethod
    def _start(cls, profile: Profile, world: World, replaces: Run | None) -> Run:
        return cls(profile, Recording(world), profile._games.new_file(world.level), replaces=replaces)

    @classmethod
    def _resume(cls, profile: Profile, content: Catalogue, saved: SavedGame) -> Run:
        games = profile._games
        profile._writer.wait()
        file = games.file(saved.path.name)
        release = games.claim(file)
        try:
            # Read after claiming: another copy may have played on since the menu was drawn.
            recording = Recording.resume(content, file.require())
        except PvzError:
            if release:
                release()
            raise
        if recording.world.absent:
            profile._writer.notify(
                phrase("some of this game belongs to a missing plugin, and is kept for its return")
            )
        return cls(profile, recording, file if release else games.file_for_copy(file), release)

    def update(self) -> None:
        """Call after each frame's steps, and before `World._linger` changes the final state."""
        world = self.world
        if world.outcome:
            self.close()
        elif not (self._over or world.awaiting):
            due = world.progress.wave != self._saved_wave or world.tick >= self._saved_tick + AUTOSAVE_TICKS
            # A step a frame, since all of an autosave in one would show on a slow machine.
            if not next(self._autosave, False) and due:
                self._autosave = self._saving()
                next(self._autosave, False)

    def save(self) -> None:
        """Save now, and not over the next few frames."""
        if self.world.outcome:
            self.close()
        elif not (self._over or self.world.awaiting):  # a game that halted goes on from its last save
            self._autosave = self._saving()
            all(self._autosave)

    def close(self) -> None:
        """Leave the level. If it is unfinished, it can be resumed."""
        self._end(keep=not self.world.outcome)

    def abandon(self) -> None:
        """Leave the level for good."""
        self._end(keep=False)

    def give_way(self) -> None:
        """Leave the level to start it again. The save stays until the next game of it has been saved."""
        self.close()
        self._profile._restarting = self

    def _break_off(self) -> None:
        """Leave a world that is not fit to be saved. Its last save can be resumed."""
        if not self._over:
            self._over = True
            self._writer.wait()
            self._release()

    def _bank(self) -> None:
        """Coins go to the profile before each save, so a resumed game has lost none."""
        if (coins := int(self.world.coins)) != self._banked:
            self._profile._pay(game_of(self._file.name), self._banked, coins)
            self._banked = coins

    def _saving(self, last: bool = False) -> Iterator[bool]:
        """Take a save, prove that it loads and hand it to the writer, with a True after each step."""
        self._saved_wave, self._saved_tick = self.world.progress.wave, self.world.tick
        self._bank()
        try:
            save = self._recording.save()
            yield True
            for raw in self._file.prove(save, self._recording.loads):  # noqa: B007
                yield True
        except (PvzError, ValueError, TypeError) as error:
            self._fail(error)
            if last:
                self._release()
        else:
            self._writer.submit(self._file.name, lambda: self._write(raw, last))

    def _fail(self, error: Exception) -> None:
        """A plugin has put into the world what cannot be stored."""
        self._writer.wait()  # or an earlier save, landing now, would pass for this one
        named = (
            error
            if isinstance(error, PvzError)
            else PvzError(phrase("{path}: not saved: {cause}", path=self._file.path, cause=str(error)))
        )
        self._writer.fail(self._file.name, named)

    def _end(self, keep: bool) -> None:
        if self._over:
            return
        self._over = True
        self._bank()
        world, writer = self.world, self._writer
        if world.content.has_level(world.level.id):
            if mode := world.content._mode_of(world.level):
                mode.settle(self._profile, world)
            if world.outcome == "won":
                self._profile.win(world.level.id)
        if not keep:
            writer.submit(self._file.name, lambda: self._remove(self._release))
        elif world.awaiting:
            writer.wait()
            self._release()
        else:
            all(self._saving(last=True))
        try:
            replay = self._recording.replay()
        except (ValueError, TypeError) as error:
            self._fail(error)
        else:
            file = StoredFile(writer.storage, REPLAYS + self._file.path.name, REPLAY, writer.notify)
            # A job apart, since trying it again must not put an old save over that of a later sitting.
            writer.submit(file.name, lambda: file.write(replay))

    def _write(self, raw: bytes, last: bool) -> None:
        self._profile._file.write()
        self._file.write_proven(raw)
        if (old := self._replaces) and (release := self._games.claim(old._file)):
            self._replaces = None
            stored = old._file.read()
            if stored and stored.world["state"]["tick"] > old.world.tick:  # another copy has played it on
                release()
            else:
                old._remove(release)
        if last:
            self._release()

    def _remove(self, release: Release) -> None:
        self._profile._file.write()  # the save goes only once the win is stored
        self._games.remove(self._file, release)
        self._profile._close_account(game_of(self._file.name))
