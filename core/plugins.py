"""Finds plugins and gathers what their hooks add, leaving out any plugin that fails."""

import sys
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from copy import copy
from dataclasses import dataclass, field
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path
from types import FunctionType
from typing import Any

import pluggy

from pvz.core import hookspecs
from pvz.core.errors import PvzError, unknown_name, warn

HOOKS = tuple(name for name in vars(hookspecs) if name.startswith("pvz_"))

# What a thing is and what it is called, such as ("plant", "wall_nut").
Key = tuple[str, str]
# Gives a thing's key, or raises PvzError if the hook does not take such a thing.
Identify = Callable[[Any], Key]


@dataclass(eq=False)
class Plugin:
    name: str
    source: str  # a module's name, or a data mod's folder
    version: str = ""
    disabled: bool = False
    failure: BaseException | None = None
    added: dict[Key, Any] = field(default_factory=dict)
    changed: dict[Key, Any] = field(default_factory=dict)  # what a data mod puts in place of others' things
    about: str = ""
    notes: list[str] = field(default_factory=list)  # what its user should know, though it loaded
    folder: Path | None = None  # of its files, if it is a package or a mod

    @property
    def loaded(self) -> bool:
        return not self.disabled and self.failure is None

    @property
    def built_in(self) -> bool:
        return self.source.startswith("pvz.")

    @property
    def error(self) -> str | None:
        return None if self.failure is None else describe_error(self.failure)


class Plugins:
    """The installed plugins, with the things that they added through the hooks in `identify`.

    `extra` maps names to modules or objects that are loaded last, in place of installed ones of those names.
    Plugins named in `disabled` are listed but never imported.
    """

    def __init__(
        self,
        identify: Mapping[str, Identify],
        extra: Mapping[str, object] | None = None,
        disabled: Collection[str] = (),
    ) -> None:
        self.all: list[Plugin] = []
        self._identify = identify
        self._owners: dict[Key, Plugin] = {}
        extra = extra or {}
        for entry in sorted(entry_points(group="pvz"), key=_load_order):
            if entry.name not in extra:
                version = entry.dist.version if entry.dist else ""
                self._load(Plugin(entry.name, entry.value, version, entry.name in disabled), entry)
        for name, module in extra.items():
            source = module.value if isinstance(module, EntryPoint) else getattr(module, "__name__", "")
            self._load(Plugin(name, source), module)

    def added(self, what: str) -> dict[str, Any]:
        """Every thing of one sort by its name, in the order added."""
        return self.by_sort().get(what, {})

    def by_sort(self) -> dict[str, dict[str, Any]]:
        """The same for every sort at once."""
        sorts: dict[str, dict[str, Any]] = defaultdict(dict)
        for plugin in self.all:
            for (sort, name), thing in (*plugin.added.items(), *plugin.changed.items()):
                sorts[sort][name] = thing
        return sorts

    def give(self, plugin: Plugin, key: Key, thing: object) -> None:
        """Add a thing in a plugin's name, unless its key is taken."""
        if owner := self._owners.get(key):
            raise PvzError(
                f"{key[0]} {key[1]!r} of {plugin.name!r} was already added by {owner.name!r}; change its id"
            )
        plugin.added[key], self._owners[key] = thing, plugin

    def leave_out(self, plugin: Plugin, failure: BaseException) -> None:
        """Roll back all that a plugin has done."""
        for key in plugin.added:
            del self._owners[key]
        plugin.failure, plugin.added, plugin.changed, plugin.notes = failure, {}, {}, []

    def _first(self, count: int) -> "Plugins":
        """A copy with only the plugins that loaded first. Their hooks are not run again."""
        fewer = copy(self)
        fewer.all = self.all[:count]
        fewer._owners = {key: plugin for plugin in fewer.all for key in plugin.added}
        return fewer

    def warn_of_failures(self) -> None:
        for plugin in self.all:
            if plugin.error:
                warn(f"plugin {plugin.name!r} was left out: {plugin.error}")

    def _load(self, plugin: Plugin, source: object) -> None:
        self.all.append(plugin)
        if plugin.disabled:
            return
        try:
            module = source.load() if isinstance(source, EntryPoint) else source
            manager, plugin.folder = _manager_of(module, plugin.name), _package_of(module)
            for hook, identify in self._identify.items():
                self._register(plugin, getattr(manager.hook, hook), identify)
        except KeyboardInterrupt:
            raise
        except BaseException as error:  # even sys.exit ends only the plugin
            self.leave_out(plugin, error)

    def _register(self, plugin: Plugin, hook: pluggy.HookCaller, identify: Identify) -> None:
        def accept(thing: object) -> None:
            if frozen:
                raise PvzError(f"plugin {plugin.name!r} added {thing!r} after start-up; add it in the hook")
            self.give(plugin, identify(thing), thing)

        frozen = False
        try:
            hook(registry=hookspecs.Registry(accept))
        finally:
            frozen = True


def describe_error(error: BaseException) -> str:
    return str(error) if isinstance(error, PvzError) else f"{type(error).__name__}: {error}"


def _load_order(entry: EntryPoint) -> tuple[bool, str, str]:
    # Built-ins go first so that, in a clash of ids, the newcomer is the one left out.
    return not entry.value.startswith("pvz."), entry.name, entry.value


def _package_of(module: object) -> Path | None:
    """The folder of the package that it is, or that it is a module of."""
    package = sys.modules.get(getattr(module, "__package__", None) or "")
    return next(map(Path, getattr(package, "__path__", ())), None)


def _manager_of(module: object, name: str) -> pluggy.PluginManager:
    """A manager for one plugin alone, so that its failure cannot touch another's hooks."""
    manager = pluggy.PluginManager("pvz")
    manager.add_hookspecs(hookspecs)
    manager.register(module, name)
    try:
        manager.check_pending()
    except pluggy.PluginValidationError:
        callers: Iterable[pluggy.HookCaller] = manager.get_hookcallers(module) or ()
        misspelt = next(caller.name for caller in callers if caller.name not in HOOKS)
        raise PvzError(unknown_name("hook", misspelt, HOOKS)) from None
    for hook, function in getattr(module, "__dict__", {}).items():
        looks_like_hook = hook.startswith("pvz_reg") and isinstance(function, FunctionType)
        if looks_like_hook and manager.parse_hookimpl_opts(module, hook) is None:
            raise PvzError(f"{hook} is not marked as a hook; put @pvz.core.hookimpl above it")
    return manager
