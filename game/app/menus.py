"""How a plugin gets into the game's menus: an entry of its own, and a mode that owns some levels."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

from pvz.game.rules.catalogue import Catalogue
from pvz.game.rules.level import Level
from pvz.game.rules.world import World

if TYPE_CHECKING:
    from pvz.game.app.application import App


@dataclass(frozen=True)
class MenuEntry:
    """A button in the game's menus."""

    id: str  # unique among entries
    label: str  # on the button
    action: Callable[[App], object]  # what pressing it does, such as opening a screen
    menus: tuple[str, ...] = ("title",)  # of "title", "pause", "reward" and "ending"
    order: int = 50  # lower ones come first
    shown: Callable[[App], bool] = lambda app: True  # asked each time that a menu opens


class Mode:
    """A family of levels apart from the adventure. `app.show("levels", mode=ID)` lists them."""

    id: ClassVar[str]  # unique among modes
    name: ClassVar[str]  # the heading of its list
    part: ClassVar[str] = ""  # the levels that turn this part on are its own

    def includes(self, level: Level) -> bool:
        """Whether a level is one of its own."""
        return self.part in level.parts

    def levels(self, content: Catalogue) -> list[Level]:
        """Its levels, in the order in which they were added."""
        return [level for level in content.playable() if self.includes(level)]

    def label(self, content: Catalogue, level: Level) -> str:
        """A word or number that stands for a level in the list."""
        return str(self.levels(content).index(level) + 1)

    def record(self, app: App, level: Level) -> str:
        """The player's best at a level, in a few words for the list."""
        return ""

    def summary(self, app: App, world: World) -> tuple[str, str] | None:
        """A heading and a sentence for the end of a game, in place of the usual ones."""
        return None


def mode_of(content: Catalogue, level: Level) -> Mode | None:
    """The mode that a level belongs to. The adventure's levels have none."""
    modes: list[Mode] = list(content.all("mode").values())
    return next((mode for mode in modes if mode.includes(level)), None)
