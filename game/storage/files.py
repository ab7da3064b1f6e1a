"""A document in storage. It is replaced only by one that loads, and its backup is one that loaded."""

import itertools
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Generic

from pvz.core.errors import PvzError, warn
from pvz.core.folder import Folder
from pvz.core.plugins import describe_error
from pvz.core.storage import Storage
from pvz.game.storage.formats import D, Damaged, Format, looks_stored
from pvz.game.words import joined, phrase

BACKUP = ".bak"


class StoredFile(Generic[D]):
    def __init__(
        self, storage: Storage, name: str, form: Format[D], notify: Callable[[str], None] = warn
    ) -> None:
        self.name = name
        self.path = storage.folder / name
        self._storage = storage
        self._format = form
        self._notify = notify
        self._known: set[bytes | None] = {None}  # to be sound, which spares decoding them

    def read(self) -> D | None:
        """The document, from the backup if need be, or None if there is neither. Changes nothing."""
        with self._naming_errors("read"):
            raw = self._storage.read(self.name)
            try:
                if raw is not None:
                    return self._format.decode(raw)
                trouble = phrase("is missing")
            except Damaged as damage:
                trouble = str(damage)
            if document := self._from_backup():
                self._notify(
                    phrase(
                        "{path} {trouble}; loaded {backup} instead",
                        path=self.path,
                        trouble=trouble,
                        backup=self.path.name + BACKUP,
                    )
                )
                return document
            if raw is None:
                return None
            self._refuse_foreign(self.name, raw)
            raise Damaged(phrase("the file {trouble} and has no sound backup", trouble=trouble))

    def require(self) -> D:
        document = self.read()
        if document is None:
            raise PvzError(f"{self.path}: there is no such {self._format.name} file; check the path")
        return document

    def write(self, document: D, load: Callable[[D], object] = bool) -> None:
        """Replace the file, or raise `PvzError` and leave it. `load` raises if the document is of no use."""
        *_, raw = self.prove(document, load)
        self.write_proven(raw)

    def prove(self, document: D, load: Callable[[D], object]) -> Iterator[bytes]:
        """The same bytes after each step of encoding and loading them. Only the last are proven."""
        try:
            yield (raw := self._format.encode(document))
            document = self._format.decode(raw, just_encoded=True)
            yield raw
            load(document)
        except Exception as error:
            raise PvzError(
                phrase(
                    "{path}: not saved, since it would not load: {cause}",
                    path=self.path,
                    cause=describe_error(error),
                )
            ) from None
        yield raw

    def write_proven(self, raw: bytes) -> None:
        with self._naming_errors("write"):
            previous, blobs = self._about_to_go(self._notify)
            if backup := {"previous": previous, "mirror": raw, "none": None}[self._format.backup]:
                blobs[self.name + BACKUP] = backup
            self._storage.write({**blobs, self.name: raw})
            self._known = {None, raw, backup}

    def remove(self) -> None:
        with self._naming_errors("remove"):
            self._storage.write(self._about_to_go(self._notify)[1])
            # In this order, or a kill would leave a backup that brings the file back.
            self._storage.delete(self.name + BACKUP)
            self._storage.delete(self.name)

    def _from_backup(self) -> D | None:
        with suppress(Damaged):
            return self._format.decode(self._storage.read(self.name + BACKUP) or b"")
        return None

    def _about_to_go(self, notify: Callable[[str], None]) -> tuple[bytes | None, dict[str, bytes]]:
        """The file if it is sound, and copies to keep of it and its backup if not. Raises if it must stay."""
        sound, copies = {}, {}
        for name in (self.name, self.name + BACKUP)[: 1 if self._format.backup == "none" else 2]:
            raw = self._storage.read(name)
            try:
                if raw is not None and raw not in self._known:
                    self._format.decode(raw)
                sound[name] = raw
            except Damaged as damage:
                assert raw is not None
                if name != self.name or not self._from_backup():
                    self._refuse_foreign(name, raw)
                spares = (f"{name}.damaged-{number}" for number in itertools.count(1))
                kept = next(spare for spare in spares if self._storage.read(spare) in (None, raw))
                copies[kept] = raw
                path, copy = self._storage.folder / name, Path(kept).name
                notify(
                    phrase(
                        "{path} {trouble}; it is kept as {copy}", path=path, trouble=str(damage), copy=copy
                    )
                )
        return sound.get(self.name), copies

    def _refuse_foreign(self, name: str, raw: bytes) -> None:
        """In the data folder every file is ours, whatever has become of it."""

    @contextmanager
    def _naming_errors(self, verb: str) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            facts = {"path": self.path, "format": self._format.name, "cause": error.strerror}
            words = {
                "read": phrase("{path}: cannot read the {format} file: {cause}", **facts),
                "remove": phrase("{path}: cannot remove the {format} file: {cause}", **facts),
                "write": phrase(
                    "{path}: cannot write the {format} file: {cause}; check the folder and its free space",
                    **facts,
                ),
            }
            raise PvzError(words[verb]) from None
        except PvzError as error:
            raise type(error)(joined(": ", (str(self.path), str(error)))) from None


class NamedFile(StoredFile[D]):
    """At a path that the user typed, where there may be a file of any other kind."""

    def __init__(self, path: Path, form: Format[D]) -> None:
        super().__init__(Folder(path.parent), path.name, form)

    def check_replaceable(self) -> None:
        """Raise now what `write` would raise because of the file that is there."""
        with self._naming_errors("write"):
            self._about_to_go(lambda _: None)

    def _refuse_foreign(self, name: str, raw: bytes) -> None:
        if not looks_stored(raw):
            what = "this" if name == self.name else f"{name}, where its backup goes,"
            raise PvzError(f"{what} is not a {self._format.name} file; name another")
