"""The player's mods: switched, installed and removed from inside the game."""

from collections.abc import Collection, Sequence
from pathlib import Path

from pvz.game.app.application import App
from pvz.game.app.modding import Mods
from pvz.game.content import Content
from pvz.game.mods import installing
from pvz.game.mods.folder import Mod, mods_in
from pvz.game.rules.catalogue import Catalogue


class Library(Mods):
    """The mods in the `data` folder, and those that the command line `named` or `disabled`."""

    def __init__(
        self, app: App, content: Content, data: Path, named: Sequence[Path], disabled: Collection[str]
    ) -> None:
        self.content = self._plugins = content
        self._app, self._data, self._named, self._disabled = app, data, named, disabled

    def refresh(self) -> None:
        self.content = self._load(self._found())

    def is_mod(self, path: Path) -> bool:
        return any(not mod.failure for mod in mods_in([path]))

    def install(self, path: Path) -> list[str]:
        installing.install(path, self._data, lambda own, on: self._load(mods_in([*own, *self._named]), on))
        names = [mod.name for mod in mods_in([path])]
        off = self._app.settings.disabled_plugins
        self._app.change_settings(disabled_plugins=tuple(name for name in off if name not in names))
        self.refresh()
        return names

    def installed(self) -> list[str]:
        return [mod.name for mod in installing.installed(self._data)]

    def remove(self, name: str) -> None:
        installing.remove(name, self._data)
        self.refresh()

    def _found(self) -> list[Mod]:
        return [*installing.installed(self._data), *mods_in(self._named)]

    def _load(self, mods: Sequence[Mod], enabled: Collection[str] = ()) -> Catalogue:
        disabled = {*self._disabled, *self._app.settings.disabled_plugins}.difference(enabled)
        return self._plugins._with_mods(mods, disabled)
