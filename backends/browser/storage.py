"""Storage in the browser's own, which is small, so blobs are compressed."""

import errno
import time
import zlib
from collections.abc import Mapping
from pathlib import Path

import pvz_page as page

from pvz.core.storage import Release, Storage

_TROUBLES = {
    "full": (errno.ENOSPC, "the browser's storage for this site is full"),
    "refused": (errno.EACCES, "the browser does not let this site store anything"),
}


class PageStorage(Storage):
    """A value is the time of its writing, a space, and a character for each compressed byte."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def read(self, name: str) -> bytes | None:
        if not (value := page.readBlob(name)):
            return None
        try:
            return zlib.decompress(value.partition(" ")[2].encode("latin-1"))
        except (zlib.error, UnicodeError):
            return str(value).encode(errors="replace")  # the caller knows what to do with damage

    def write(self, blobs: Mapping[str, bytes]) -> None:
        now = time.time_ns()
        pairs = [
            (name, f"{now + order} {zlib.compress(data).decode('latin-1')}")
            for order, (name, data) in enumerate(blobs.items())
        ]
        if pairs and (trouble := page.writeBlobs(*(part for pair in pairs for part in pair))):
            raise OSError(*_TROUBLES[trouble])

    def list(self, prefix: str) -> dict[str, int]:
        found: dict[str, int] = {}
        for name, written in page.listBlobs(prefix):
            step, slash, _ = name.removeprefix(prefix).partition("/")
            found[prefix + step + slash] = max(int(written), found.get(prefix + step + slash, 0))
        return found

    def delete(self, name: str) -> None:
        page.deleteBlob(name)

    def claim(self, name: str, seconds: float = 0) -> Release | None:
        # A page cannot wait. What is worth waiting for is held within one frame, of the tab that is in use.
        if seconds:
            return lambda: None
        return _Claim(name) if page.claim(name) else None


class _Claim:
    def __init__(self, name: str) -> None:
        self._name: str | None = name

    def __call__(self) -> None:
        name, self._name = self._name, None
        if name:
            page.release(name)

    __del__ = __call__
