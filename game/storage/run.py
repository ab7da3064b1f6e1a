"""The level in play: its autosaves, and what is left of it when it ends."""

from __future__ import annotations

import re
import secrets
import time
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from filelock import FileLock, Timeout

from pvz.core.errors import PvzError
from pvz.game.rules.catalogue import Catalogue
from pvz.game.rules.entity import TICKS_PER_SECOND
from pvz.game.rules.level import Level
from pvz.game.rules.schema import adapter
from pvz.game.rules.state import Progress
from pvz.game.rules.world import World
from pvz.game.storage.disk import Disk
from pvz.game.storage.files import StoredFile
from pvz.game.storage.recording import REPLAY, SAVE, Recording, Save

if TYPE_CHECKING:
    from pvz.game.storage.profile import Profile

AUTOSAVE_TICKS = 10 * TICKS_PER_SECOND


@dataclass(frozen=True)
class SavedGame:
    """An unfinished level, as a menu shows it."""

    path: Path
    level: Level
    tick: int
    wave: int
    waves: int

    @classmethod
    def _describe(cls, path: Path, save: Save) -> SavedGame:
        try:
            level = adapter(Level).validate_python(save.world["level"])
            progress = adapter(Progress).validate_python(save.world["state"]["progress"])
            return cls(path, level, save.world["state"]["tick"], progress.wave, progress.waves)
        except (ValueError, LookupError, TypeError):
            raise PvzError(f"{path}: the saved game is damaged") from None


class Run:
    """Each run has a file of its own and a lock on it, so two copies of the game never share one."""

    def __init__(
        self, disk: Disk, profile: Profile, recording: Recording, path: Path, lock: FileLock
    ) -> None:
        self.world = recording.world
        self._disk = disk
        self._profile = profile
        self._recording = recording
        self._lock = lock
        self._save_file = StoredFile(path, SAVE, "previous", disk.notify)
        self._replay_file = StoredFile(disk.root / "replays" / path.name, REPLAY, "none", disk.notify)
        self._over = False
        self._banked = self.world.coins
        # The first snapshot is slow, so it is better taken now than in mid-play.
        self.save()

    @classmethod
    def _start(cls, disk: Disk, profile: Profile, world: World) -> Run:
        return cls._in_new_file(disk, profile, Recording(world))

    @classmethod
    def _resume(cls, disk: Disk, profile: Profile, content: Catalogue, saved: SavedGame) -> Run:
        disk.wait()
        lock = _lock_of(saved.path)
        is_ours = _take(lock)
        try:
            # Read after locking: another copy may have played on since the menu was drawn.
            save = StoredFile(saved.path, SAVE, "previous", disk.notify).require()
            recording = Recording.resume(content, save)
        except PvzError:
            lock.release()
            raise
        if recording.world._set_aside:
            disk.notify("some of this game belongs to a missing plugin, and is kept for its return")
        if is_ours:
            return cls(disk, profile, recording, saved.path, lock)
        return cls._in_new_file(disk, profile, recording)

    @classmethod
    def _in_new_file(cls, disk: Disk, profile: Profile, recording: Recording) -> Run:
        level = re.sub(r"[^A-Za-z0-9-]+", "_", recording.world.level.id)[:40]
        path = profile._games_folder / f"{time.strftime('%Y%m%d-%H%M%S')}_{level}_{secrets.token_hex(3)}.json"
        lock = _lock_of(path)
        _take(lock)
        return cls(disk, profile, recording, path, lock)

    def update(self) -> None:
        """Call after each frame's steps, and before `World._linger` changes the final state."""
        world = self.world
        due = world.progress.wave != self._saved_wave or world.tick >= self._saved_tick + AUTOSAVE_TICKS
        if due or world.outcome:
            self.save()

    def save(self) -> None:
        if self.world.outcome:
            self.close()
        elif not self._over:
            self._bank()
            self._saved_wave, self._saved_tick = self.world.progress.wave, self.world.tick
            save = self._recording.save()
            self._disk.submit(self._save_file.path, lambda: self._write(save))

    def close(self) -> None:
        """Leave the level. If it is unfinished, it can be resumed."""
        self._end(keep=not self.world.outcome)

    def abandon(self) -> None:
        """Leave the level for good."""
        self._end(keep=False)

    def _bank(self) -> None:
        """Coins go to the profile with each save, so a resumed game neither loses nor repeats any."""
        if earned := self.world.coins - self._banked:
            self._profile.add("coins", earned)
            self._banked += earned

    def _end(self, keep: bool) -> None:
        if self._over:
            return
        self._over = True
        self._bank()
        world = self.world
        if world.outcome == "won" and world.level.id in world.content.levels:
            self._profile.win(world.level.id)
        save = self._recording.save() if keep else None
        replay = self._recording.replay()

        def write_save() -> None:
            if save:
                self._write(save)
            else:
                # The save goes only once the win is on the disk.
                self._profile._write()
                self._save_file.remove()
            self._lock.release()
            if not save:
                Path(self._lock.lock_file).unlink(missing_ok=True)

        def write_replay() -> None:
            self._replay_file.path.parent.mkdir(parents=True, exist_ok=True)
            self._replay_file.write(replay)

        self._disk.submit(self._save_file.path, write_save)
        # A job apart, since trying it again must not put an old save over that of a later sitting.
        self._disk.submit(self._replay_file.path, write_replay)

    def _write(self, save: Save) -> None:
        self._profile._write()
        self._save_file.path.parent.mkdir(exist_ok=True)
        self._save_file.write(save)


def _lock_of(path: Path) -> FileLock:
    # The disk's thread releases it, after the last write.
    return FileLock(path.with_suffix(".lock"), blocking=False, thread_local=False)


def _take(lock: FileLock) -> bool:
    """False if another run holds it. If the disk refuses it, the writes will fail too, and say why."""
    try:
        lock.acquire()
    except OSError as error:
        return not isinstance(error, Timeout)
    return True
