"""Everything that a game can be made of, by sort and id. `game/content.py` fills it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from types import MappingProxyType
from typing import Any, TypeVar

from pvz.core.errors import PvzError, unknown_name, warn
from pvz.core.plugins import Plugins
from pvz.game.rules.armour import Armour
from pvz.game.rules.bot import Bot
from pvz.game.rules.cards import CardType
from pvz.game.rules.entity import Thing
from pvz.game.rules.fusion import Fusion
from pvz.game.rules.level import Level, LevelFile, LevelSeries
from pvz.game.rules.level_file import checked, parse_level, read_level
from pvz.game.rules.mower import MowerKind
from pvz.game.rules.obstacle import ObstacleKind
from pvz.game.rules.part import Part
from pvz.game.rules.pickup import PickupKind
from pvz.game.rules.plant import PlantKind
from pvz.game.rules.projectile import ProjectileKind
from pvz.game.rules.shop import Ware
from pvz.game.rules.stage import Stage
from pvz.game.rules.status import Status
from pvz.game.rules.zombie_kind import ZombieKind

K = TypeVar("K", bound=Thing)
SORTS: tuple[type[Thing], ...] = (
    *(PlantKind, ZombieKind, ProjectileKind, PickupKind, MowerKind, ObstacleKind, Stage, Ware),
    *(Status, Armour, Fusion, CardType),
)

_NOTHING: Mapping[str, Any] = MappingProxyType({})


class Catalogue:
    """What plugins and mods added. `Content()` loads one."""

    def __init__(self, plugins: Plugins) -> None:
        self.plugins = plugins  # `plugins.all` lists every plugin and mod
        self._take_stock()

    def _take_stock(self) -> None:
        self._sorts = {sort: MappingProxyType(things) for sort, things in self.plugins.by_sort().items()}
        self._levels: dict[str, Level] = {}
        self._unplayable: set[str] = set()
        # These are `all` of one sort.
        self.plants: Mapping[str, PlantKind] = self.all("plant")
        self.zombies: Mapping[str, ZombieKind] = self.all("zombie")
        self.stages: Mapping[str, Stage] = self.all("stage")
        self.levels: Mapping[str, LevelFile] = self.all("level")
        self.parts: Mapping[str, type[Part]] = self.all("part")
        self.statuses: Mapping[str, Status] = self.all("status")
        self.fusions: Mapping[str, Fusion] = self.all("fusion")
        self._fused: dict[tuple[PlantKind, PlantKind], PlantKind | None] = {}
        # From the outside in.
        self.armour: Mapping[str, Armour] = dict(
            sorted(self.all("armour").items(), key=lambda each: each[1].order)
        )
        # The class of each sort of thing that mods can write.
        self.sorts: Mapping[str, type[Thing]] = {cls.sort: cls for cls in SORTS} | dict(self.all("sort"))

    def all(self, sort: str) -> Mapping[str, Any]:
        """Every thing of one sort by its id, in the order added."""
        return self._sorts.get(sort, _NOTHING)

    def find(self, sort: str, name: str) -> Any:
        """One thing, or an error that gives the near matches."""
        things = self.all(sort)
        if name not in things:
            raise PvzError(unknown_name(sort, name, things))
        return things[name]

    def kind(self, cls: type[K], name: str) -> K:
        """One thing, by the class of its sort."""
        kind: K = self.find(cls.sort, name)
        return kind

    def part(self, name: str) -> type[Part]:
        """The class of a part."""
        part: type[Part] = self.find("part", name)
        return part

    def fuse(self, sown: PlantKind, present: Sequence[PlantKind]) -> tuple[PlantKind, list[PlantKind]]:
        """What grows when a plant is put among others, and which of those it replaces."""
        results = [self._fusion_of(sown, host) for host in present]
        grown = next(filter(None, results), sown)
        return grown, [host for host, result in zip(present, results, strict=True) if result is grown]

    def _fusion_of(self, sown: PlantKind, host: PlantKind) -> PlantKind | None:
        if (sown, host) not in self._fused:
            names = (fusion.gives(sown, host) for fusion in self.fusions.values())
            self._fused[sown, host] = next(
                filter(None, (self.plants.get(name or "") for name in names)), None
            )
        return self._fused[sown, host]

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
        if isinstance(name, str) and (series := self._series_of(name)):
            if name not in self._levels:
                self._levels[name] = parse_level(series.table(name), self, Path(name))
            return self._levels[name]
        path = Path(name)
        if isinstance(name, str) and name == path.stem and len(name) < 200 and not path.exists():
            raise PvzError(unknown_name("level", name, self.levels) + " (a level file's path works too)")
        level = read_level(path, self)
        # Under the id of a plugin's level, a win would count for that one.
        return replace(level, id=f"{level.id} (file)") if self.has_level(level.id) else level

    def has_level(self, name: str) -> bool:
        """Whether an id is that of a plugin's or a mod's level, or of one in a series."""
        return name in self.levels or self._series_of(name) is not None

    def _series_of(self, name: str) -> LevelSeries | None:
        return next((each for each in self.all("series").values() if re.fullmatch(each.pattern, name)), None)

    def _mode_of(self, level: Level) -> Any:
        """Untyped, since `Mode` belongs to the interface."""
        return next((mode for mode in self.all("mode").values() if mode.includes(level)), None)

    def playable(self) -> Iterator[Level]:
        """Each level in turn, but for those that need a plugin that is off or gone."""
        return filter(None, map(self._if_playable, self.levels))

    def _if_playable(self, name: str) -> Level | None:
        if name in self.levels and name not in self._unplayable:
            try:
                return self.level(name)
            except PvzError as error:
                if not self._unplayable:  # one cause usually takes many levels
                    warn(f"level {name} is left out, with any like it: {str(error).splitlines()[0]}")
                self._unplayable.add(name)
        return None

    def check(self, level: Level) -> None:
        """Raise `PvzError` if a level, such as that of a saved game, names what is not installed."""
        checked(level, self)

    def offered(self, level: Level) -> list[PlantKind]:
        """The plants to choose from: its own list, or else its campaign's first list and the rewards since.

        Where there is no list, all plants are offered.
        """
        # A level in mid-campaign that has a list of its own means exactly that list.
        won = [] if level.plants and level.after else list(level.own_plants)
        seen: set[str] = set()
        if not level.plants:
            while level.after and level.after not in seen and (earlier := self._if_playable(level.after)):
                seen.add(level.after)
                level = earlier
                won[:0] = [level.reward] if level.reward else []
        first = level.plants or [name for name, kind in self.plants.items() if kind.listed]
        return [self.plants[name] for name in dict.fromkeys([*first, *won]) if name in self.plants]

    def coming(self, level: Level) -> list[ZombieKind]:
        """The kinds of zombie that a level names, for a look at them before it starts."""
        names = dict.fromkeys([*level.zombies, *(arrival.kind for arrival in level.zombie)])
        return [self.zombies[name] for name in names if name in self.zombies]
