"""A file that is always either its old self or its new self, with a backup that is known to load."""

import glob
import itertools
import os
import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Generic, Literal

from pvz.core.errors import PvzError, warn
from pvz.game.storage.formats import MAX_BYTES, D, Damaged, Format

# A draft this old was left by a process that was killed.
STALE_DRAFT_SECONDS = 600

Backup = Literal["previous", "mirror", "none"]


class StoredFile(Generic[D]):
    """Its backup holds the last sound version that was replaced ("previous") or a copy ("mirror")."""

    def __init__(
        self, path: Path, form: Format[D], backup: Backup, notify: Callable[[str], None] = warn
    ) -> None:
        self.path = path
        self.backup_path = Path(f"{path}.bak")
        self._format = form
        self._backup = backup
        self._notify = notify
        self._last_written: bytes | None = None  # known to be sound, which spares decoding it

    def read(self) -> D | None:
        """The document, from the backup if need be, or None if there is no file. Changes nothing on disk."""
        with self._naming_errors("read"):
            raw = _read(self.path)
            if raw is None:
                return None
            try:
                return self._format.decode(raw)
            except Damaged as damage:
                with suppress(Damaged):
                    document = self._format.decode(_read(self.backup_path) or b"")
                    self._notify(f"{self.path} is damaged ({damage}); loaded {self.backup_path.name} instead")
                    return document
                raise Damaged(f"the file is damaged ({damage}) and has no sound backup") from None

    def require(self) -> D:
        document = self.read()
        if document is None:
            raise PvzError(f"{self.path}: there is no such {self._format.name} file; check the path")
        return document

    def write(self, document: D) -> None:
        """Replace the file, or raise `PvzError` and leave it as it was."""
        with self._naming_errors("write"):
            raw = self._format.encode(document)
            previous = self._sound_contents()
            backup = {"previous": previous, "mirror": raw, "none": None}[self._backup]
            contents = {self.backup_path: backup} if backup else {}
            _replace_all({**contents, self.path.resolve(): raw})
            self._last_written = raw

    def remove(self) -> None:
        with self._naming_errors("remove"):
            self._sound_contents()
            self.backup_path.unlink(missing_ok=True)
            self.path.unlink(missing_ok=True)

    def _sound_contents(self) -> bytes | None:
        """What is about to be replaced. A damaged file is copied aside, and a newer one raises."""
        raw = _read(self.path)
        if raw is None or raw == self._last_written:
            return raw
        try:
            self._format.decode(raw)
        except Damaged as damage:
            names = (Path(f"{self.path}.damaged-{number}") for number in itertools.count(1))
            kept = next(name for name in names if _read(name) in (None, raw))
            _replace_all({kept: raw})
            self._notify(f"{self.path} was damaged ({damage}); it is kept as {kept.name}")
            return None
        return raw

    @contextmanager
    def _naming_errors(self, verb: str) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            cause = f"cannot {verb} the {self._format.name} file: {error.strerror}"
            raise PvzError(f"{self.path}: {cause}; check the folder and its free space") from None
        except PvzError as error:
            raise type(error)(f"{self.path}: {error}") from None


def _read(path: Path) -> bytes | None:
    if not path.exists():
        return None
    if not path.is_file():
        raise PvzError("this is a folder or a device; name a file")
    with path.open("rb") as file:
        return file.read(min(os.fstat(file.fileno()).st_size, MAX_BYTES) + 1)


def _replace_all(contents: dict[Path, bytes]) -> None:
    """Every draft is on the disk before the first file is replaced, so a full disk changes nothing."""
    drafts = {path: path.with_name(f".{path.name}.{secrets.token_hex(4)}.draft") for path in contents}
    try:
        for path, draft in drafts.items():
            _remove_stale_drafts(path)
            with draft.open("xb") as file:
                file.write(contents[path])
                file.flush()
                os.fsync(file.fileno())
        for path, draft in drafts.items():
            draft.replace(path)
    finally:
        for draft in drafts.values():
            draft.unlink(missing_ok=True)
    for folder in {path.parent for path in contents}:
        _sync_folder(folder)


def _remove_stale_drafts(path: Path) -> None:
    for draft in path.parent.glob(f".{glob.escape(path.name)}.*.draft"):
        with suppress(OSError):
            if time.time() - draft.stat().st_mtime > STALE_DRAFT_SECONDS:
                draft.unlink()


def _sync_folder(folder: Path) -> None:
    """Makes a rename outlast a power cut. Windows cannot open a folder, and some mounts cannot sync one."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
