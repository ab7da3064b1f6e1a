"""Finds plugins and gathers what their hooks add, leaving out any plugin that fails."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from importlib.metadata import EntryPoint, entry_points
from typing import Any

import pluggy

from pvz.core import hookspecs
from pvz.core.errors import PvzError, unknown_name, warn

HOOKS = tuple(name for name in vars(hookspecs) if name.startswith("pvz_"))

# What a thing is and what it is called, such as ("plant", "wall_nut").
Key = tuple[str, str]
# Gives a thing's key, or raises PvzError if the hook does not take such a thing.
Identify = Callable[[Any], Key]


@dataclass
class Plugin:
    name: str
    source: str
    version: str
    error: str | None = None
    added: dict[Key, Any] = field(default_factory=dict)

    @property
    def loaded(self) -> bool:
        return self.error is None


class Plugins:
    """The installed plugins, with the things that they added through the hooks in `identify`.

    `extra` maps names to modules or objects that are loaded after the installed ones.
    """

    def __init__(self, identify: Mapping[str, Identify], extra: Mapping[str, object] | None = None) -> None:
        self.all: list[Plugin] = []
        self._identify = identify
        self._owners: dict[Key, Plugin] = {}
        for entry in sorted(entry_points(group="pvz"), key=_load_order):
            self._load(Plugin(entry.name, entry.value, entry.dist.version if entry.dist else ""), entry)
        for name, module in (extra or {}).items():
            self._load(Plugin(name, "", ""), module)

    def added(self, what: str) -> dict[str, Any]:
        """Every thing of one sort by its name, in the order added."""
        return {key[1]: plugin.added[key] for key, plugin in self._owners.items() if key[0] == what}

    def warn_of_failures(self) -> None:
        for plugin in self.all:
            if not plugin.loaded:
                warn(f"plugin {plugin.name!r} was left out: {plugin.error}")

    def _load(self, plugin: Plugin, source: object) -> None:
        self.all.append(plugin)
        try:
            manager = _manager_of(source.load() if isinstance(source, EntryPoint) else source, plugin.name)
            for hook, identify in self._identify.items():
                self._register(plugin, getattr(manager.hook, hook), identify)
        except (Exception, SystemExit) as error:
            plugin.error = str(error) if isinstance(error, PvzError) else f"{type(error).__name__}: {error}"
            plugin.added.clear()
        self._owners.update(dict.fromkeys(plugin.added, plugin))

    def _register(self, plugin: Plugin, hook: pluggy.HookCaller, identify: Identify) -> None:
        def accept(thing: object) -> None:
            if frozen:
                raise PvzError(f"plugin {plugin.name!r} added {thing!r} after start-up; add it in the hook")
            key = identify(thing)
            owner = plugin if key in plugin.added else self._owners.get(key)
            if owner:
                raise PvzError(f"{key[0]} {key[1]!r} of {plugin.name!r} was already added by {owner.name!r}")
            plugin.added[key] = thing

        frozen = False
        try:
            hook(registry=hookspecs.Registry(accept))
        finally:
            frozen = True


def _load_order(entry: EntryPoint) -> tuple[bool, str, str]:
    # Built-ins go first so that, in a clash of ids, the newcomer is the one left out.
    return not entry.value.startswith("pvz."), entry.name, entry.value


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
    return manager
