"""Fills a catalogue from the installed plugins and from mods."""

import re
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path
from typing import Any

from pvz.core.backend import identify_backend
from pvz.core.errors import PvzError
from pvz.core.plugins import Identify, Key, Plugins
from pvz.game.app.achievement import Achievement
from pvz.game.app.actions import Action
from pvz.game.app.menus import Interlude, MenuEntry, Mode, Option
from pvz.game.app.widget import LevelWidget, Overlay, Screen
from pvz.game.audio.score import Tune
from pvz.game.audio.sound import Sound
from pvz.game.mods.folder import Mod, mods_in
from pvz.game.mods.loader import load_mods
from pvz.game.rules.bot import Bot
from pvz.game.rules.catalogue import SORTS, Catalogue
from pvz.game.rules.entity import Thing
from pvz.game.rules.inputs import Input
from pvz.game.rules.level import LevelFile, LevelSeries
from pvz.game.rules.level_file import LEVEL_KEYS
from pvz.game.rules.part import Part
from pvz.game.scenes import Scene
from pvz.game.view.effects import Effect

# What each hook takes, and the sort that `Content.all` files it under. A thing is an instance of its
# type, or for `type[...]` a subclass, and is known by its `id`. Besides these, each `Thing` has its own.
CONTENT_TYPES: dict[Any, str] = {
    LevelFile: "level",
    LevelSeries: "series",
    type[Part]: "part",
    type[Input]: "input",
    Mode: "mode",
    Bot: "bot",
    Scene: "scene",
    Effect: "effect",
    Sound: "sound",
    Tune: "tune",
}
UI_TYPES: dict[Any, str] = {
    type[Screen]: "screen",
    type[Overlay]: "overlay",
    type[LevelWidget]: "widget",
    MenuEntry: "menu_entry",
    Action: "action",
    Option: "option",
    Interlude: "interlude",
    Achievement: "achievement",
}


_RESERVED = ("sort", "mod", "art", "backend", "platform")
_ID = re.compile(r"[a-z0-9]+(_[a-z0-9]+)*")


def _identify_by(types: Mapping[Any, str], *others: str) -> Identify:
    def identify(thing: Any) -> Key:
        for accepted, sort in types.items():
            if isinstance(accepted, type):
                if isinstance(thing, accepted):
                    return _key(sort, thing)
            elif isinstance(thing, type) and issubclass(thing, accepted.__args__):
                return _key(sort, thing)
        raise PvzError(
            f"this hook cannot add {thing!r:.80}; it takes: {', '.join([*others, *types.values()])}"
        )

    return identify


def _identify_content(thing: Any) -> Key:
    if isinstance(thing, Thing):
        return _key(_sort_of(type(thing)), thing)
    if isinstance(thing, type) and issubclass(thing, Thing):
        if _sort_of(thing) in (cls.sort for cls in SORTS):
            raise PvzError(f"this hook cannot add the class {thing.__name__}; add {thing.__name__}(id=...)")
        return "sort", thing.sort
    return _identify_by(CONTENT_TYPES, *(cls.sort for cls in SORTS))(thing)


def _sort_of(cls: type[Thing]) -> str:
    sort = getattr(cls, "sort", "")
    taken = [other.sort for other in SORTS if not issubclass(cls, other)]
    if not _ID.fullmatch(sort) or sort in (*taken, *CONTENT_TYPES.values(), *UI_TYPES.values(), *_RESERVED):
        raise PvzError(f"{cls.__name__} needs a `sort` of its own, in lower snake case, not {sort!r}")
    return sort


def _key(sort: str, thing: Any) -> Key:
    name = getattr(thing, "id", None)
    if not isinstance(name, str) or (sort != "level" and not _ID.fullmatch(name)):
        raise PvzError(f"the id of a {sort} must be in lower snake case, such as 'wall_nut', not {name!r}")
    if sort == "part" and name in LEVEL_KEYS:
        raise PvzError(f"part {name!r} has the name of a key of level files; give it another id")
    return sort, name


class Content(Catalogue):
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
            "pvz_register_content": _identify_content,
            "pvz_register_ui": _identify_by(UI_TYPES),
        }
        super().__init__(Plugins(hooks, extra, disabled))
        self._installed = len(self.plugins.all)
        load_mods(self, mods_in(mods), disabled)

    def _with_mods(self, mods: Iterable[Mod], disabled: Collection[str]) -> Catalogue:
        """The same plugins under other mods."""
        other = Catalogue(self.plugins._first(self._installed))
        load_mods(other, mods, disabled)
        return other
