"""Does the data folder's writing on a thread of its own, and turns its failures into notices."""

import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from filelock import FileLock, Timeout

from pvz.core.errors import PvzError, warn

LOCK_SECONDS = 5


class Disk:
    def __init__(self, root: Path) -> None:
        self.root = root
        self._thread = ThreadPoolExecutor(1, "pvz-disk")
        self._mutex = threading.Lock()
        self._jobs: dict[object, Callable[[], None]] = {}
        self._failures: dict[object, str] = {}
        self._told: set[str] = set()
        self._notices: list[str] = []

    def submit(self, owner: object, job: Callable[[], None]) -> None:
        """Queue a job in place of its owner's last. One that fails is tried again with each later job."""
        with self._mutex:
            self._jobs[owner] = job
        self._thread.submit(self._work)

    def wait(self) -> None:
        """Return once every job has been tried."""
        self._thread.submit(self._work).result()

    def close(self) -> None:
        self.wait()
        self._thread.shutdown()

    def lock(self) -> FileLock:
        """Held by one copy of the game at a time, from reading a shared file to replacing it."""
        return FileLock(self.root / "lock", timeout=LOCK_SECONDS)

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

    def _work(self) -> None:
        with self._mutex:
            jobs = dict(self._jobs)
        for owner, job in jobs.items():
            try:
                job()
            except Timeout:
                self._fail(owner, f"{self.root}: cannot save while another copy of the game holds the lock")
            except OSError as error:
                self._fail(owner, f"{self.root}: cannot save: {error.strerror}; try another --data-dir")
            except PvzError as error:
                self._fail(owner, str(error))
            else:
                with self._mutex:
                    # Should the same trouble come back, it is news again.
                    self._told.discard(self._failures.pop(owner, ""))
                    if self._jobs[owner] is job:
                        del self._jobs[owner]

    def _fail(self, owner: object, message: str) -> None:
        self._failures[owner] = message
        self.notify(message)
