"""Everything that a game can be made of, by sort and id. `game/content.py` fills it."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from types import MappingProxyType
from typing import Any, TypeVar

from pvz.core.errors import PvzError, unknown_name, warn
from pvz.core.plugins import Plugins
from pvz.game.rules.bot import Bot
from pvz.game.rules.entity import Kind
from pvz.game.rules.level import Level, LevelFile
from pvz.game.rules.level_file import checked, parse_level, read_level
from pvz.game.rules.part import Part
from pvz.game.rules.plant import PlantKind
from pvz.game.rules.stage import Stage
from pvz.game.rules.zombie_kind import ZombieKind

K = TypeVar("K", bound=Kind)


class Catalogue:
    """What plugins and mods added. `Content()` loads one."""

    def __init__(self, plugins: Plugins) -> None:
        self.plugins = plugins
        self._take_stock()

    def _take_stock(self) -> None:
        self._sorts: dict[str, Mapping[str, Any]] = {}
        self._levels: dict[str, Level] = {}
        self._unplayable: set[str] = set()
        self.plants: Mapping[str, PlantKind] = self.all("plant")
        self.zombies: Mapping[str, ZombieKind] = self.all("zombie")
        self.stages: Mapping[str, Stage] = self.all("stage")
        self.levels: Mapping[str, LevelFile] = self.all("level")
        self.parts: Mapping[str, type[Part]] = self.all("part")

    def all(self, sort: str) -> Mapping[str, Any]:
        """Every thing of one sort by its id, in the order added."""
        if sort not in self._sorts:
            self._sorts[sort] = MappingProxyType(self.plugins.added(sort))
        return self._sorts[sort]

    def find(self, sort: str, name: str) -> Any:
        """One thing, or an error that gives the near matches."""
        things = self.all(sort)
        if name not in things:
            raise PvzError(unknown_name(sort, name, things))
        return things[name]

    def kind(self, cls: type[K], name: str) -> K:
        kind: K = self.find(cls.sort, name)
        return kind

    def part(self, name: str) -> type[Part]:
        part: type[Part] = self.find("part", name)
        return part

    def bot(self) -> Bot:
        """The bot that was added last, so that a plugin's takes over from the game's."""
        bots: list[Bot] = list(self.all("bot").values())
        if not bots:
            raise PvzError("there is no bot; enable the plugin 'bot'")
        return bots[-1]

    def level(self, name: str | Path) -> Level:
        """A level by its id, or else from the file of that name."""
        if isinstance(name, str) and name in self.levels:
            if name not in self._levels:
                file = self.levels[name]
                self._levels[name] = parse_level(file._table(), self, file.path)
            return self._levels[name]
        path = Path(name)
        if isinstance(name, str) and name == path.stem and len(name) < 200 and not path.exists():
            raise PvzError(unknown_name("level", name, self.levels) + " (a level file's path works too)")
        level = read_level(path, self)
        # Under the id of a plugin's level, a win would count for that one.
        return replace(level, id=f"{level.id} (file)") if level.id in self.levels else level

    def playable(self) -> Iterator[Level]:
        """Each level in turn, but for those that need a plugin that is off or gone."""
        for name in self.levels:
            if name not in self._unplayable:
                try:
                    yield self.level(name)
                except PvzError as error:
                    if not self._unplayable:  # one cause usually takes many levels
                        warn(f"level {name} is left out, with any like it: {str(error).splitlines()[0]}")
                    self._unplayable.add(name)

    def check(self, level: Level) -> None:
        """Raise `PvzError` if a level, such as that of a saved game, names what is not installed."""
        checked(level, self)

    def offered(self, level: Level) -> list[PlantKind]:
        """The plants to choose from: its own list, or else its campaign's first list and the rewards since.

        Where there is no list, all plants are offered.
        """
        # A level in mid-campaign that has a list of its own means exactly that list.
        won = [] if level.plants and level.after else list(level.own_plants)
        seen: list[str] = []
        if not level.plants:
            while level.after and level.after not in seen:
                seen.append(level.after)
                level = self.level(level.after)
                won[:0] = [level.reward] if level.reward else []
        first = level.plants or [name for name, kind in self.plants.items() if kind.listed]
        return [self.plants[name] for name in dict.fromkeys([*first, *won]) if name in self.plants]

    def coming(self, level: Level) -> list[ZombieKind]:
        """The kinds of zombie that a level names, for a look at them before it starts."""
        names = dict.fromkeys([*level.zombies, *(arrival.kind for arrival in level.zombie)])
        return [self.zombies[name] for name in names if name in self.zombies]
