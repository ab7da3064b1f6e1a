"""The options of every command that loads content or stores."""

import os
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import wraps
from pathlib import Path
from typing import Any

import click

from pvz.core.errors import PvzError, unknown_name, warn
from pvz.core.folder import Folder
from pvz.core.storage import Storage
from pvz.game import blame
from pvz.game.content import Content
from pvz.game.mods.folder import MANIFEST, USER_FOLDER, find_mods, mods_in
from pvz.game.mods.installing import required_by
from pvz.game.storage.settings import Settings
from pvz.game.storage.store import data_folder, peek_at_settings

Command = Callable[..., Any]
SOURCES = "pvz.sources"  # the key under which a command's context has those of its content

data_dir_option = click.option(
    "--data-dir",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Use this folder for settings, profiles, replays, logs and mods, not the user's.",
)
mods_option = click.option(
    "--mods",
    multiple=True,
    type=click.Path(exists=True, path_type=Path),
    metavar="PATH",
    help="Also load this mod's folder or zip, or each mod in this folder. May be repeated.",
)
language_option = click.option(
    "--language",
    metavar="CODE",
    help="Speak en, zh, es, de, ru or a mod's language, whatever the options say.",
)
disable_option = click.option(
    "--disable", multiple=True, metavar="A,B", help="Leave out these plugins or mods."
)


@dataclass(frozen=True)
class Sources:
    mods: tuple[Path, ...]
    disabled: tuple[str, ...]
    folder: Path  # the data folder, with the user's mods and settings

    def with_mods(self, mods: Sequence[Path], enabled: Collection[str] = ()) -> Content:
        """With `mods` in place of the user's own, and those `enabled` whatever the settings say."""
        return Content(mods=[*mods, *self.mods], disabled=self.all_disabled().difference(enabled))

    def mods_under(self, path: Path) -> list[Path]:
        """Those that are named, and of the user's own only those that they or a mod at `path` require."""
        return [*(each.folder for each in required_by(mods_in([*self.mods, path]), self.folder)), *self.mods]

    def all_disabled(self) -> set[str]:
        return {*self.disabled, *self.settings().disabled_plugins}

    def read(self) -> Content:
        """Whatever loads. Failures are left in its plugins."""
        for path in self.mods:
            if not any(find_mods(path)):
                warn(
                    f"there is no mod in {path}: no zip, no {MANIFEST} and no folder such as plants or levels"
                )
        own = self.folder / USER_FOLDER
        content = self.with_mods([own] if os.path.isdir(own) else [])  # noqa: PTH112
        names = [plugin.name for plugin in content.plugins.all]
        for name in self.disabled:
            if name not in names:
                raise PvzError(unknown_name("plugin", name, names))
        return content

    def load(self) -> Content:
        """A mod that was asked for must load. Anything else that fails is left out, with a warning."""
        content = self.read()
        absent = [each for each in content.plugins.all if not each.loaded and each.name not in self.disabled]
        asked = {mod.source for folder in self.mods if absent for mod in find_mods(folder)}
        missed = [each for each in absent if each.source in asked]
        if errors := [str(each.error) for each in missed if each.error]:
            raise PvzError("\n".join(errors))
        for plugin in missed:
            warn(f"{plugin.name} is switched off; to use it: pvz plugins enable {plugin.name}")
        content.plugins.warn_of_failures()
        return content

    def settings(self) -> Settings:
        context = click.get_current_context(silent=True)
        storage = context.find_object(Storage) if context else None  # type: ignore[type-abstract]
        return peek_at_settings(storage or Folder(self.folder))


def plugin_names(lists: Sequence[str]) -> tuple[str, ...]:
    return tuple(name.strip() for each in lists for name in each.split(",") if name.strip())


def source_options(command: Command) -> Command:
    """Give a command the options, gathered into its `sources` argument. Put it above `data_dir_option`."""
    stores = any(option.name == "data_dir" for option in getattr(command, "__click_params__", ()))

    @wraps(command)
    def gathered(*args: Any, mods: tuple[Path, ...], disable: tuple[str, ...], **kwargs: Any) -> Any:
        folder = data_folder(kwargs["data_dir"] if stores else kwargs.pop("data_dir"))
        return command(*args, sources=Sources(mods, plugin_names(disable), folder), **kwargs)

    return mods_option(disable_option(gathered if stores else data_dir_option(gathered)))


def content_options(command: Command) -> Command:
    """The same, for a command that takes the `content`. A plugin that raises in it is named."""

    @wraps(command)
    def loaded(*args: Any, sources: Sources, **kwargs: Any) -> Any:
        content, click.get_current_context().meta[SOURCES] = sources.load(), sources
        try:
            return command(*args, content=content, **kwargs)
        except BaseException as error:
            plugin = blame.culprit(content, error)
            if plugin is None:
                raise
            words = blame.report(content, plugin, error, sources.folder)
            raise PvzError(f"{words}\nTo go on without it, add --disable {plugin.name}") from None

    return source_options(loaded)
