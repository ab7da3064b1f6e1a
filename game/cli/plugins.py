"""`pvz plugins`: what is installed, and the tools for writing more."""

import json
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

import click

from pvz.core.errors import PvzError, unknown_name
from pvz.core.plugins import Key, Plugin
from pvz.game.cli.drawing import drawing_options
from pvz.game.cli.loading import Sources, source_options
from pvz.game.drawing import Drawing
from pvz.game.mods import archive, installing
from pvz.game.mods.folder import find_mods
from pvz.game.storage import Store

# Up to this many things of one sort are named, and more are counted.
_NAMED = 4


@click.group()
def command() -> None:
    """List, write, check, pack and install plugins and mods."""


@command.command("list")
@click.option("--json", "as_json", is_flag=True, help="Print JSON instead of a table.")
@source_options
def list_plugins(as_json: bool, sources: Sources) -> None:
    """Show each plugin and mod with its source, its version and what it added, or why it was left out."""
    plugins = sources.read().plugins.all
    if as_json:
        click.echo(json.dumps([_as_data(plugin) for plugin in plugins]))
        return
    names = max((len(plugin.name) for plugin in plugins), default=0)
    for plugin in plugins:
        click.echo(f"{plugin.name:{names}}  {plugin.source} {plugin.version}".rstrip())
        for line in _verdict(plugin).splitlines():
            click.echo(f"{'':{names}}    {line}")
    click.echo(f"\nYour mod folder is {sources.folder / 'mods'}")


def _as_data(plugin: Plugin) -> dict[str, object]:
    return {
        **{key: getattr(plugin, key) for key in ("name", "loaded", "error", "disabled", "source", "version")},
        "about": plugin.about,
        "notes": plugin.notes,
        "added": [{"sort": sort, "id": name} for sort, name in plugin.added],
        "changed": [{"sort": sort, "id": name} for sort, name in plugin.changed],
    }


def _verdict(plugin: Plugin) -> str:
    if not plugin.loaded:
        return "disabled" if plugin.disabled else f"left out: {plugin.error}"
    deeds = {"adds": plugin.added, "changes": plugin.changed}
    lines = [f"{verb} {_summary([*keys])}" for verb, keys in deeds.items() if keys] or ["adds nothing"]
    return "\n".join([*lines, *plugin.notes])


def _summary(keys: list[Key]) -> str:
    sorts = defaultdict(list)
    for sort, name in keys:
        sorts[sort].append(name)
    return "; ".join(
        f"{len(names)} {sort}s"
        if len(names) > _NAMED
        else f"{sort}{'s' * (len(names) > 1)} {', '.join(names)}"
        for sort, names in sorts.items()
    )


@command.command()
@click.argument("name")
@source_options
def disable(name: str, sources: Sources) -> None:
    """Leave a plugin or mod out from now on, as its switch in the options does."""
    replace(sources, disabled=(name,)).read()  # checks the name, without importing the plugin
    with Store(sources.folder) as store:
        names = dict.fromkeys([*store.settings.disabled_plugins, name])
        store.change_settings(disabled_plugins=tuple(names))


@command.command()
@click.argument("name")
@source_options
def enable(name: str, sources: Sources) -> None:
    """Load a disabled plugin or mod again."""
    with Store(sources.folder) as store:
        if name not in store.settings.disabled_plugins:
            raise PvzError(unknown_name("disabled plugin", name, store.settings.disabled_plugins))
        names = [each for each in store.settings.disabled_plugins if each != name]
        store.change_settings(disabled_plugins=tuple(names))


@command.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--out", type=click.Path(dir_okay=False, path_type=Path), help="[default: NAME.zip]")
@source_options
def pack(folder: Path, out: Path | None, sources: Sources) -> None:
    """Make one zip file of the mod in FOLDER, if it loads."""
    mods = list(find_mods(folder))
    if len(mods) != 1:
        raise PvzError(f"{folder} holds {len(mods) or 'no'} mods; name the folder of one")
    mod, out = mods[0], out or Path(f"{mods[0].name}.zip")
    if out.suffix.lower() != ".zip":
        raise PvzError(f"{out}: the name should end in .zip, by which pvz knows a packed mod")
    if out.exists() and [(each.name, each.failure) for each in find_mods(out)] != [(mod.name, None)]:
        raise PvzError(f"{out} exists and is not an earlier {mod.name!r}; choose another with --out")
    installing.require_sound(mods, sources.folder, sources.with_mods)
    files = [file for file in mod.files() if file.suffix.lower() != ".zip"]
    archive.pack(mod.name, mod.folder, files, out)
    click.echo(f"Wrote {out}. To use it: pvz plugins install {out}")


@command.command()
@click.argument("path", type=click.Path(exists=True, path_type=Path))
@source_options
def install(path: Path, sources: Sources) -> None:
    """Copy the mod in a zip file or a folder into your mod folder, if it loads there."""
    click.echo("\n".join(installing.install(path, sources.folder, sources.with_mods)))
    for name in sorted({mod.name for mod in find_mods(path)} & sources.all_disabled()):
        click.echo(f"{name} is switched off; to use it: pvz plugins enable {name}")


@command.command()
@click.argument("name")
@source_options
def remove(name: str, sources: Sources) -> None:
    """Take a mod out of your mod folder. It is moved aside, not deleted."""
    click.echo(f"Removed {name}; it is now {installing.remove(name, sources.folder)}")


@command.command()
@click.argument("name")
@click.option("--zombie", "sort", flag_value="zombie", help="Write a zombie instead.")
@click.option("--backend", "sort", flag_value="backend", help="Write a render backend instead.")
def new(name: str, sort: str | None) -> None:
    """Write an installable package to ./NAME, with a plant, a level, a test and a README."""
    from pvz.game.authoring.scaffold import write_plugin

    click.echo(write_plugin(Path(name), sort or "plant"))


@command.command()
@click.argument("path", type=click.Path(exists=True, path_type=Path))
@source_options
@drawing_options
def check(path: Path, sources: Sources, drawing: Drawing) -> None:
    """Load, play, save and draw the package, Python file or mod at PATH. It need not be installed."""
    from pvz.game.authoring.check import check_plugins

    findings = check_plugins(path, sources.mods_under(path), sources.disabled, drawing, click.echo)
    for finding in findings:
        click.echo(finding)
    count = len(findings)
    click.echo(f"{path}: {count or 'no'} finding{'s' * (count != 1)}")
    if findings:
        raise click.exceptions.Exit(1)
