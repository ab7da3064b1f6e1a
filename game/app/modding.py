"""What a running game can do about its mods."""

from abc import ABC, abstractmethod
from pathlib import Path

from pvz.game.rules.catalogue import Catalogue


class Mods(ABC):
    """Changes count from the next screen that is not about a game, such as the title."""

    content: Catalogue  # with the mods as they now are
    error = ""  # under `--watch`, why the files as they now are do not load

    @abstractmethod
    def refresh(self) -> None:
        """Load the mods again, but for those that the settings switch off."""

    @abstractmethod
    def is_mod(self, path: Path) -> bool:
        """Whether a zip or a folder holds a mod."""

    @abstractmethod
    def install(self, path: Path) -> list[str]:
        """Copy a zip's or a folder's mods into the data folder and give their names, or raise `PvzError`."""

    @abstractmethod
    def installed(self) -> list[str]:
        """The names of the mods in the data folder."""

    @abstractmethod
    def remove(self, name: str) -> None:
        """Move one of those aside, or raise `PvzError`."""

    def _update(self) -> None:  # noqa: B027 - optional
        """Called each frame."""
