"""A folder that is written on a thread of its own, since syncing a file can take many frames."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from pvz.core.folder import Folder


class BackgroundFolder(Folder):
    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        self._thread = ThreadPoolExecutor(1, "pvz-disk")  # it ends when this is dropped

    def defer(self, work: Callable[[], None]) -> None:
        self._thread.submit(work)

    def wait(self) -> None:
        self._thread.submit(lambda: None).result()
