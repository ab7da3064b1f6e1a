"""Storage as the files of a folder, and the replacing of a file that a kill or a full disk cannot spoil."""

import errno
import glob
import os
import secrets
import stat
import sys
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TypeVar

from pvz.core.errors import PvzError
from pvz.core.storage import MAX_BLOB_BYTES, Release, Storage

T = TypeVar("T")

# A draft this old was left by a process that was killed.
STALE_DRAFT_SECONDS = 600
# Windows denies access to a file that another process has open or is replacing, which is mostly brief.
BUSY_SECONDS = 1 if sys.platform == "win32" else 0
_ABSENT = (FileNotFoundError, NotADirectoryError)


class Folder(Storage):
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def read(self, name: str) -> bytes | None:
        with suppress(*_ABSENT):
            return _patiently(partial(_read, self.folder / name))
        return None

    def write(self, blobs: Mapping[str, bytes]) -> None:
        contents = {self.folder / name: data for name, data in blobs.items()}
        for path in contents:
            path.parent.mkdir(parents=True, exist_ok=True)
        _replace_all(contents)

    def list(self, prefix: str) -> dict[str, int]:
        found = {}
        with suppress(*_ABSENT), os.scandir(self.folder / prefix) as entries:
            for entry in entries:
                with suppress(*_ABSENT):  # another copy has just deleted it
                    found[prefix + entry.name + "/" * entry.is_dir()] = entry.stat().st_mtime_ns
        return found

    def delete(self, name: str) -> None:
        with suppress(*_ABSENT):
            _patiently((self.folder / name).unlink)
        for folder in Path(name).parents[:-2]:  # those at the top stay, for users to put things in
            with suppress(OSError):  # it is not empty
                (self.folder / folder).rmdir()

    def claim(self, name: str, seconds: float = 0) -> Release | None:
        from filelock import FileLock, Timeout  # slow to import, and most commands claim nothing

        lock = FileLock(self.folder / name, timeout=seconds, thread_local=False)
        with suppress(Timeout):
            _patiently(lock.acquire)
            return lock.release
        return None


def write_file(path: Path, data: bytes) -> None:
    """Write what a user asked for, or raise `PvzError` and leave an earlier file as it was."""
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(data)  # a pipe or a device
        else:
            _replace_all({path: data})
    except OSError as error:
        raise PvzError(f"cannot write {path}: {error.strerror}") from None


def _read(path: Path) -> bytes:
    if not stat.S_ISREG(path.stat().st_mode):
        raise OSError(errno.EINVAL, "this is a folder or a device, not a file")
    with path.open("rb") as file:
        return file.read(min(os.fstat(file.fileno()).st_size, MAX_BLOB_BYTES) + 1)


def _replace_all(contents: Mapping[Path, bytes]) -> None:
    """Every draft is on the disk before the first file is replaced, so a full disk changes nothing."""
    contents = {Path(os.path.realpath(path)): data for path, data in contents.items()}
    drafts = {path: path.with_name(f".{path.name[:50]}.{secrets.token_hex(4)}.draft") for path in contents}
    try:
        for path, draft in drafts.items():
            _remove_stale_drafts(path)
            _write(draft, "xb", contents[path])
        for path, draft in drafts.items():
            try:
                _patiently(partial(draft.replace, path))
            except PermissionError:
                if not (BUSY_SECONDS and path.is_file()):
                    raise
                # Windows still lets a file that is held open be written to. A backup covers a kill.
                _write(path, "r+b", contents[path])
    finally:
        for draft in drafts.values():
            with suppress(OSError):
                draft.unlink()
    for folder in {path.parent for path in contents}:
        _sync_folder(folder)


def _write(path: Path, mode: str, data: bytes) -> None:
    with path.open(mode) as file:
        file.write(data)
        file.truncate()
        os.fsync(file.fileno())


def _patiently(action: Callable[[], T]) -> T:
    deadline = time.monotonic() + BUSY_SECONDS
    while time.monotonic() < deadline:
        with suppress(PermissionError):
            return action()
        time.sleep(0.01)
    return action()


def _remove_stale_drafts(path: Path) -> None:
    for draft in path.parent.glob(f".{glob.escape(path.name[:50])}.*.draft"):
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
