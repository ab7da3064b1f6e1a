"""A small file that several copies of the game may change at once."""

import threading
from collections.abc import Callable
from typing import Generic

from pvz.core.plugins import describe_error
from pvz.game.storage.files import StoredFile
from pvz.game.storage.formats import D, Damaged, Format
from pvz.game.storage.writer import Writer
from pvz.game.words import phrase


class SharedFile(Generic[D]):
    """A change is a function, applied at once to `value` and later to whatever the file holds by then.

    So no copy of the game undoes what another wrote, and a change that cannot be written yet is not lost.
    """

    def __init__(self, writer: Writer, name: str, form: Format[D], default: D) -> None:
        self.value = self._stored = default
        self._writer = writer
        self._file = StoredFile(writer.storage, name, form, writer.notify)
        self._mutex = threading.Lock()
        self._unwritten: list[Callable[[D], D]] = []

    def load(self) -> bool:
        """Take up what is stored, while no job is running, and say if there was anything sound.

        Raises `PvzError` for a file that cannot be read, or is of a newer version.
        """
        stored = self._read()
        self._settle(stored or self._stored, 0)
        return stored is not None

    def change(self, edit: Callable[[D], D]) -> None:
        with self._mutex:
            self.value = edit(self.value)
            self._unwritten.append(edit)
        self._writer.submit(self, self.write)

    def write(self, *more: Callable[[D], D]) -> None:
        """For a job: store the changes and any more, and bring the file back if it has gone."""
        edits = list(self._unwritten)
        if edits or more or self._writer.storage.read(self._file.name) is None:
            with self._writer.alone():
                document = self._edited(self._read() or self._stored, [*edits, *more])
                self._file.write(document)
                self._settle(document, len(edits))

    def _read(self) -> D | None:
        try:
            return self._file.read()
        except Damaged as error:
            self._writer.notify(str(error))
            return None

    def _settle(self, stored: D, written: int) -> None:
        with self._mutex:
            del self._unwritten[:written]
            self._stored, self.value = stored, self._edited(stored, self._unwritten)

    def _edited(self, document: D, edits: list[Callable[[D], D]]) -> D:
        for edit in edits:
            try:
                document = edit(document)
            except Exception as error:  # a plugin's change must not hold up all those after it
                self._writer.notify(
                    phrase(
                        "{path}: a change was left out: {cause}",
                        path=self._file.path,
                        cause=describe_error(error),
                    )
                )
        return document
