"""How a plugin gets into the game's menus: an entry of its own, and a mode that owns some levels."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

from pvz.core import RenderQueue
from pvz.game.rules.catalogue import Catalogue
from pvz.game.rules.level import Level
from pvz.game.rules.world import World
from pvz.game.words import phrase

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
    """A family of levels apart from the adventure. The title's "More games" leads to each."""

    id: ClassVar[str]  # unique among modes
    name: ClassVar[str]  # the heading of its list
    about: ClassVar[str] = ""  # a sentence on what it is
    order: ClassVar[int] = 50  # lower ones come first
    part: ClassVar[str] = ""  # the levels that turn this part on are its own

    def includes(self, level: Level) -> bool:
        """Whether a level is one of its own."""
        return self.part in level.parts

    def levels(self, content: Catalogue) -> list[Level]:
        """Its levels, in the order in which they were added."""
        return [level for level in content.playable() if self.includes(level)]

    def open(self, app: App) -> None:
        """What choosing it does: by default, it lists its levels."""
        app.show("levels", mode=self.id)

    def lock(self, app: App, level: Level) -> str:
        """A sentence on what the player must do before a level opens, or "" if it is open."""
        if app.profile.has_unlocked(level) if app.profile else not level.after:
            return ""
        before = app.content.level(level.after) if level.after in app.content.levels else None
        if before and mode_of(app.content, before):
            return phrase("Win {level} first", level=before.name or before.id)
        return phrase("Win level {level} first", level=level.after)

    def is_won(self, app: App, level: Level) -> bool:
        """Whether a level has its star."""
        return app.profile is not None and level.id in app.profile.won

    def paint(self, queue: RenderQueue, app: App, level: Level) -> None:
        """Draw a level's picture over a postcard of its stage, within 120 by 90 about the origin.

        The first level's stands for the mode. By default it shows the last zombie that the level names.
        """
        for name in level.zombies[-1:]:
            if kind := app.content.zombies.get(name):
                app.kit.figure(queue, kind.art, (0, 42), scale=0.55)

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
