"""The catalogue of everything that plugins added, frozen once it has loaded."""

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from types import MappingProxyType
from typing import Any, TypeVar

from pvz.core.backend import identify_backend
from pvz.core.errors import PvzError, unknown_name
from pvz.core.plugins import Identify, Key, Plugins
from pvz.game.app.widget import LevelWidget, Overlay, Screen
from pvz.game.audio.score import Tune
from pvz.game.audio.sound import Sound
from pvz.game.mods.loader import ModLevel, load_mods
from pvz.game.rules.entity import Kind
from pvz.game.rules.level import Level, LevelFile
from pvz.game.rules.level_file import LEVEL_KEYS, parse_level, read_level
from pvz.game.rules.mower import MowerKind
from pvz.game.rules.obstacle import ObstacleKind
from pvz.game.rules.part import Part
from pvz.game.rules.pickup import PickupKind
from pvz.game.rules.plant import PlantKind
from pvz.game.rules.projectile import ProjectileKind
from pvz.game.rules.shop import Ware
from pvz.game.rules.stage import Stage
from pvz.game.rules.zombie_kind import ZombieKind
from pvz.game.scenes import Scene
from pvz.game.view.effects import Effect

K = TypeVar("K", bound=Kind)

# What each hook takes, and the sort that `Content.all` files it under. A thing is an instance of its
# type, or for `type[...]` a subclass, and is known by its `id`.
CONTENT_TYPES: dict[Any, str] = {
    PlantKind: "plant",
    ZombieKind: "zombie",
    ProjectileKind: "projectile",
    PickupKind: "pickup",
    MowerKind: "mower",
    ObstacleKind: "obstacle",
    Stage: "stage",
    Ware: "ware",
    LevelFile: "level",
    type[Part]: "part",
    Scene: "scene",
    Effect: "effect",
    Sound: "sound",
    Tune: "tune",
}
UI_TYPES: dict[Any, str] = {type[Screen]: "screen", type[Overlay]: "overlay", type[LevelWidget]: "widget"}


def _identify_by(types: Mapping[Any, str]) -> Identify:
    def identify(thing: Any) -> Key:
        for accepted, sort in types.items():
            if isinstance(accepted, type):
                if isinstance(thing, accepted):
                    return _key(sort, thing)
            elif isinstance(thing, type) and issubclass(thing, accepted.__args__):
                return _key(sort, thing)
        raise PvzError(f"this hook cannot add {thing!r:.80}; it takes: {', '.join(types.values())}")

    return identify


def _key(sort: str, thing: Any) -> Key:
    name = getattr(thing, "id", None)
    if not isinstance(name, str) or (sort != "level" and not re.fullmatch(r"[a-z0-9]+(_[a-z0-9]+)*", name)):
        raise PvzError(f"the id of a {sort} must be in lower snake case, such as 'wall_nut', not {name!r}")
    if sort == "part" and name in LEVEL_KEYS:
        raise PvzError(f"part {name!r} has the name of a key of level files; give it another id")
    return sort, name


class Content:
    """Loads the installed plugins, those in `extra`, which maps names to modules, and then data mods.

    Each of `mods` is a mod's folder or a folder of mods. Plugins and mods named in `disabled` are not read.
    """

    def __init__(
        self,
        extra: Mapping[str, object] | None = None,
        *,
        mods: Iterable[str | Path] = (),
        disabled: Collection[str] = (),
    ) -> None:
        hooks = {
            "pvz_register_backends": identify_backend,
            "pvz_register_content": _identify_by(CONTENT_TYPES),
            "pvz_register_ui": _identify_by(UI_TYPES),
        }
        self.plugins = Plugins(hooks, extra, disabled)
        self._take_stock()
        load_mods(self, map(Path, mods), disabled)

    def _take_stock(self) -> None:
        self._sorts: dict[str, Mapping[str, Any]] = {}
        self._levels: dict[str, Level] = {}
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

    def level(self, name: str | Path) -> Level:
        """A level by its id, or else from the file of that name."""
        if isinstance(name, str) and name in self.levels:
            if name not in self._levels:
                file = self.levels[name]
                self._levels[name] = (
                    parse_level(file.table, self, file.path)
                    if isinstance(file, ModLevel)
                    else read_level(file.path, self)
                )
            return self._levels[name]
        path = Path(name)
        if isinstance(name, str) and name == path.stem and len(name) < 200 and not path.exists():
            raise PvzError(unknown_name("level", name, self.levels) + " (a level file's path works too)")
        level = read_level(path, self)
        # Under the id of a plugin's level, a win would count for that one.
        return replace(level, id=f"{level.id} (file)") if level.id in self.levels else level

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
