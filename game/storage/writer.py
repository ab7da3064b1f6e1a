"""Has the storage do its writing at a good time, tries again what fails, and turns failures into notices."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from pvz.core.errors import PvzError, warn
from pvz.core.plugins import describe_error
from pvz.core.storage import Storage
from pvz.game.words import phrase

LOCK_SECONDS = 5


def unreadable(path: Path | str, error: OSError) -> str:
    return phrase("cannot read {path}: {cause}", path=path, cause=error.strerror)


class Writer:
    def __init__(self, storage: Storage) -> None:
        self.storage = storage
        self._mutex = threading.Lock()  # the storage may work on a thread
        self._jobs: dict[object, Callable[[], None]] = {}
        self._failures: dict[object, str] = {}
        self._told: set[str] = set()
        self._notices: list[str] = []

    def submit(self, owner: object, job: Callable[[], None]) -> None:
        """Queue a job in place of its owner's last. One that fails is tried again with each later job."""
        with self._mutex:
            self._jobs[owner] = job
        self.storage.defer(self._work)

    def wait(self) -> None:
        """Return once every job has been tried."""
        self.storage.defer(self._work)
        self.storage.wait()

    def close(self) -> None:
        """Raises `PvzError` if anything is left unwritten."""
        self.wait()
        if self._failures:
            raise PvzError(f"not everything could be saved in {self.storage.folder}")

    @contextmanager
    def alone(self) -> Iterator[None]:
        """Held by one copy of the game at a time, from reading a shared file to replacing it."""
        release = self.storage.claim("lock", LOCK_SECONDS)
        if not release:
            raise PvzError(
                phrase(
                    "{path}: cannot save while another copy of the game holds the lock",
                    path=self.storage.folder,
                )
            )
        try:
            yield
        finally:
            release()

    def notify(self, message: str) -> None:
        """Tell the player, once."""
        with self._mutex:
            if message not in self._told:
                self._told.add(message)
                self._notices.append(message)
                warn(message)

    def take_notices(self) -> list[str]:
        with self._mutex:
            notices, self._notices = self._notices, []
        return notices

    def fail(self, owner: object, error: Exception) -> None:
        """Something of the owner's is unwritten, until a job of theirs succeeds."""
        if isinstance(error, OSError):
            message = phrase(
                "{path}: cannot save: {cause}; check it and its free space",
                path=self.storage.folder,
                cause=error.strerror,
            )
        else:
            message = describe_error(error)
        self._failures[owner] = message
        self.notify(message)

    def _work(self) -> None:
        with self._mutex:
            jobs = dict(self._jobs)
        for owner, job in jobs.items():
            try:
                job()
            except Exception as error:  # on a thread, nobody else would hear of it
                self.fail(owner, error)
            else:
                with self._mutex:
                    # Should the same trouble come back, it is news again.
                    self._told.discard(self._failures.pop(owner, ""))
                    if self._jobs[owner] is job:
                        del self._jobs[owner]
