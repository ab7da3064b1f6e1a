"""Where a platform keeps what must outlast the program."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from pathlib import Path

MAX_BLOB_BYTES = 32_000_000

Release = Callable[[], None]


class Storage(ABC):
    """Blobs with names such as `profiles/a1/profile.json`, shared by every running copy of the program.

    Storage that is full, refused or broken raises `OSError`, whose `strerror` is shown to the user.
    """

    folder: Path  # where the user is told that the blobs are

    @abstractmethod
    def read(self, name: str) -> bytes | None:
        """None if there is no such blob. One over `MAX_BLOB_BYTES` may be cut off a byte past that."""

    @abstractmethod
    def write(self, blobs: Mapping[str, bytes]) -> None:
        """Replace these in order, each whole or not at all. Without room for all, replace none."""

    @abstractmethod
    def list(self, prefix: str) -> dict[str, int]:
        """The names directly under a prefix such as `profiles/`, each with the time of its last write.

        A name that ends in `/` is a further prefix.
        """

    @abstractmethod
    def delete(self, name: str) -> None:
        """The blob need not exist."""

    @abstractmethod
    def claim(self, name: str, seconds: float = 0) -> Release | None:
        """Hold a name against all other claims, or give None if it stays taken for so many seconds.

        A claim ends when its result is called or dropped, or the program dies. It may leave an empty blob.
        A second call does nothing.
        """

    def defer(self, work: Callable[[], None]) -> None:
        """Do `work` after all that was deferred before, at a time when it delays frames least."""
        work()

    def wait(self) -> None:  # noqa: B027
        """Finish all deferred work now."""
