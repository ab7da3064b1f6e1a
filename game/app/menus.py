"""How a plugin gets into the game's menus: an entry of its own, and a mode that owns some levels."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar, Literal

from pvz.core import RenderQueue
from pvz.core.errors import PvzError, unknown_name
from pvz.game.rules.catalogue import Catalogue
from pvz.game.rules.level import Level
from pvz.game.rules.world import World
from pvz.game.words import joined, phrase, plural

if TYPE_CHECKING:
    from pvz.game.app.application import App
    from pvz.game.app.widget import Widget
    from pvz.game.storage.profile import Profile


@dataclass(frozen=True)
class MenuEntry:
    """A button in the game's menus."""

    id: str  # unique among entries
    label: str  # on the button
    action: Callable[[App], object]  # what pressing it does, such as opening a screen
    menus: tuple[str, ...] = ("title",)  # of "title", "pause", "reward" and "ending"
    order: int = 50  # lower ones come first
    shown: Callable[[App], bool] = lambda app: True  # asked each time that a menu opens


@dataclass(frozen=True)
class Option:
    """A row of the options."""

    id: str  # unique among options
    tab: str  # "general", "play", "comfort", "controls" or "data"
    row: Callable[[App], Widget]  # makes it, up to 430 by 44 about its origin: a `Switch`, say, or a `Button`
    order: int = 50  # lower ones come first

    def __post_init__(self) -> None:
        tabs = ("general", "play", "comfort", "controls", "data")
        if self.tab not in tabs:
            raise PvzError(unknown_name("tab", self.tab, tabs))


@dataclass(frozen=True)
class Interlude:
    """Something to show as a level is begun from the menus, or between a win and its prize."""

    id: str  # unique among interludes
    moment: Literal["before", "after"]  # the level
    # It is given the way onward: it calls that at once, or opens a screen that will.
    show: Callable[[App, Level, Callable[[], object]], object]

    def __post_init__(self) -> None:
        if self.moment not in (moments := ("before", "after")):
            raise PvzError(unknown_name("moment", self.moment, moments))


class Mode:
    """A family of levels apart from the adventure. The title's "More games" leads to each."""

    id: ClassVar[str]  # unique among modes
    name: ClassVar[str]  # the heading of its list
    about: ClassVar[str] = ""  # a sentence on what it is
    order: ClassVar[int] = 50  # lower ones come first
    part: ClassVar[str] = ""  # the levels that turn this part on are its own
    # So many levels are open at first, and one more for each that is won. One with no `after` always is.
    head_start: ClassVar[int | None] = None
    prizes: ClassVar[tuple[int, int]] = (0, 0)  # coins for a level's first win, and for each later one

    def includes(self, level: Level) -> bool:
        """Whether a level is one of its own."""
        return self.part in level.parts

    def levels(self, content: Catalogue) -> list[Level]:
        """Its levels, in the order in which they were added."""
        return [level for level in content.playable() if self.includes(level)]

    def can_be_won(self, level: Level) -> bool:
        """False for an endless level, which has a record but no trophy. By default its id says "endless"."""
        return "endless" not in level.id

    def open(self, app: App) -> None:
        """What choosing it does: by default, it lists its levels."""
        app.show("levels", mode=self.id)

    def lock(self, app: App, level: Level) -> str:
        """A sentence on what the player must do before a level opens, or "" if it is open."""
        if not level.after:
            return ""
        if app.profile and app.profile.has_unlocked(level):
            if short := self._wins_short(app, level):
                return plural("Win {count} more level here", "Win {count} more levels here", short)
            return ""
        before = app.content.level(level.after) if level.after in app.content.levels else None
        if before and mode_of(app.content, before):
            return phrase("Win {level} first", level=before.name or before.id)
        return phrase("Win level {level} first", level=level.after)

    def _wins_short(self, app: App, level: Level) -> int:
        if self.head_start is None or self.is_won(app, level):
            return 0
        levels = self.levels(app.content)
        won = sum(self.is_won(app, each) for each in levels)
        return max([each.id for each in levels].index(level.id) + 1 - self.head_start - won, 0)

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

    def score(self, world: World) -> int:
        """How well a game went, if that can be a record. More is better, and 0 is none."""
        return 0

    def best(self, app: App, level: Level) -> int:
        """The player's highest `score` at a level."""
        return app.profile.count(f"best:{level.id}") if app.profile else 0

    def settle(self, profile: Profile, world: World) -> None:
        """Keep the score and pay the prize. It is called when a game is left, before a win is noted."""
        name = world.level.id
        profile.keep_best(f"best:{name}", self.score(world))
        if world.outcome == "won" and any(self.prizes):
            profile.add("coins", self.prizes[name in profile.won])
            profile.add(f"wins:{name}", 1)

    def audit(self, world: World) -> str:
        """Why a replay, here at tick 0, is not a fair game of its level. `pvz replay --check` then fails."""
        return ""

    def record(self, app: App, level: Level) -> str:
        """The player's best at a level, in a few words for the list."""
        return ""

    def summary(self, app: App, world: World) -> tuple[str, str] | None:
        """A heading and a sentence for the end of a game, in place of the usual ones."""
        if not (world.outcome == "won" and any(self.prizes) and app.profile):
            return None
        again = app.profile.count(f"wins:{world.level.id}") > 1
        prize = plural("You get {count} coin.", "You get {count} coins.", self.prizes[again])
        heading = phrase("Won again!") if again else phrase("A trophy!")
        return heading, joined("\n", (prize, self.record(app, world.level)))


def mode_of(content: Catalogue, level: Level) -> Mode | None:
    """The mode that a level belongs to. The adventure's levels have none."""
    mode: Mode | None = content._mode_of(level)
    return mode
