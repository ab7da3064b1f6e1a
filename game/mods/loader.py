"""Loads data mods into the content, each whole or not at all."""

from collections.abc import Collection, Iterable

from pvz.core.errors import PvzError
from pvz.core.plugins import Plugin
from pvz.game.mods.folder import Mod
from pvz.game.mods.manifest import Manifest, check_requirements, load_order, read_manifest
from pvz.game.mods.reader import Changers, Reader
from pvz.game.rules.catalogue import Catalogue


def load_mods(content: Catalogue, given: Iterable[Mod], disabled: Collection[str]) -> None:
    """Each after those that it requires, and otherwise by name, whatever the order `given`."""
    found = {mod.source: mod for mod in given}
    mods = sorted(found.values(), key=lambda mod: (mod.name, mod.source))
    manifests: dict[int, Manifest] = {}
    failures: dict[int, PvzError] = {}
    for place, mod in enumerate(mods):
        try:
            manifests[place] = read_manifest(mod.manifest) if mod.manifest else Manifest()
        except PvzError as error:
            failures[place] = error
    loading = _Loading(content, [mod.name for mod in mods])
    for place in load_order(loading.names, manifests):
        mod, manifest = mods[place], manifests.get(place, Manifest())
        plugin = Plugin(mod.name, mod.source, manifest.version, mod.name in disabled, about=manifest.about)
        plugin.folder = mod.folder
        content.plugins.all.append(plugin)
        if plugin.disabled:
            continue
        try:
            if place in failures:
                raise failures[place]
            loading.load(mod, manifest, plugin)
        except PvzError as error:
            content.plugins.leave_out(plugin, PvzError(mod.retold(str(error))))
            content._take_stock()


class _Loading:
    """What mods need to know of those before them."""

    def __init__(self, content: Catalogue, names: list[str]) -> None:
        self.content, self.names = content, names
        self.changers: Changers = {}
        self.bases: dict[str, set[str]] = {}  # all that each mod requires, directly or not

    def load(self, mod: Mod, manifest: Manifest, plugin: Plugin) -> None:
        earlier = self.content.plugins.all[:-1]
        files = mod.files()
        # Not among the built-ins: a new one must not turn away a mod that had its name first.
        if namesake := next((each for each in earlier if each.name == mod.name and not each.built_in), None):
            raise PvzError(f"{mod.folder}: {namesake.source} is already called {mod.name!r}; rename one")
        required = check_requirements(manifest, earlier, self.names)
        bases = self.bases[mod.name] = set(required).union(*(self.bases.get(name, ()) for name in required))
        self.changers |= Reader(self.content, plugin, mod, files, self.changers, bases).read()
