"""A small file that several copies of the game may change at once."""

import threading
from collections.abc import Callable
from functools import reduce
from pathlib import Path
from typing import Generic

from pvz.game.storage.disk import Disk
from pvz.game.storage.files import StoredFile
from pvz.game.storage.formats import D, Damaged, Format


class SharedFile(Generic[D]):
    """A change is a function, applied at once to `value` and later to whatever the file holds by then.

    So no copy of the game undoes what another wrote, and a change that cannot be written yet is not lost.
    """

    def __init__(self, disk: Disk, path: Path, form: Format[D], default: D) -> None:
        self.value = self._stored = default
        self._disk = disk
        self._file = StoredFile(path, form, "mirror", disk.notify)
        self._mutex = threading.Lock()
        self._unwritten: list[Callable[[D], D]] = []

    def load(self) -> None:
        """Take up what is on disk, while no job is running. Raises `PvzError` for a newer version."""
        self._settle(self._read(), 0)

    def change(self, edit: Callable[[D], D]) -> None:
        with self._mutex:
            self.value = edit(self.value)
            self._unwritten.append(edit)
        self._disk.submit(self, self.write)

    def write(self) -> None:
        """For the disk's thread: store the changes, and bring the file back if it has gone."""
        edits = list(self._unwritten)
        if edits or not self._file.path.exists():
            self._file.path.parent.mkdir(parents=True, exist_ok=True)
            with self._disk.lock():
                document = _edited(self._read(), edits)
                self._file.write(document)
            self._settle(document, len(edits))

    def _read(self) -> D:
        try:
            return self._file.read() or self._stored
        except Damaged as error:
            self._disk.notify(str(error))
            return self._stored

    def _settle(self, stored: D, written: int) -> None:
        with self._mutex:
            del self._unwritten[:written]
            self._stored, self.value = stored, _edited(stored, self._unwritten)


def _edited(document: D, edits: list[Callable[[D], D]]) -> D:
    return reduce(lambda edited, edit: edit(edited), edits, document)
