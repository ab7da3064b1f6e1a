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
from pvz.game.storage import Store

# Up to this many things of one sort are named, and more are counted.
_NAMED = 4


@click.group()
def command() -> None:
    """List, write and check plugins and mods."""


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
        "added": [{"sort": sort, "id": name} for sort, name in plugin.added],
        "changed": [{"sort": sort, "id": name} for sort, name in plugin.changed],
    }


def _verdict(plugin: Plugin) -> str:
    if not plugin.loaded:
        return "disabled" if plugin.disabled else f"left out: {plugin.error}"
    deeds = {"adds": plugin.added, "changes": plugin.changed}
    return "\n".join(f"{verb} {_summary([*keys])}" for verb, keys in deeds.items() if keys) or "adds nothing"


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

    findings = check_plugins(path, sources.mods, sources.disabled, drawing, click.echo)
    for finding in findings:
        click.echo(finding)
    count = len(findings)
    click.echo(f"{path}: {count or 'no'} finding{'s' * (count != 1)}")
    if findings:
        raise click.exceptions.Exit(1)
