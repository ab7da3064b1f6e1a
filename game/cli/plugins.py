"""`pvz plugins`: what is installed, and what failed to load."""

import json
from collections import Counter

import click

from pvz.game.content import Content


@click.group()
def command() -> None:
    """Inspect plugins."""


@command.command("list")
@click.option("--json", "as_json", is_flag=True, help="Print JSON instead of a table.")
def list_plugins(as_json: bool) -> None:
    """Show each plugin with its source, its version and what it added, or why it was left out."""
    plugins = Content().plugins.all
    if as_json:
        entries = [
            {
                "name": plugin.name,
                "loaded": plugin.loaded,
                "error": plugin.error,
                "source": plugin.source,
                "version": plugin.version,
                "added": [{"sort": sort, "id": name} for sort, name in plugin.added],
            }
            for plugin in plugins
        ]
        click.echo(json.dumps(entries))
        return
    names = max((len(plugin.name) for plugin in plugins), default=0)
    origins = [f"{plugin.source} {plugin.version}" for plugin in plugins]
    for plugin, origin in zip(plugins, origins, strict=True):
        counts = Counter(sort for sort, _ in plugin.added)
        added = ", ".join(f"{count} {sort}{'s' * (count > 1)}" for sort, count in counts.items())
        verdict = (added or "adds nothing") if plugin.loaded else f"left out: {plugin.error}"
        click.echo(f"{plugin.name:{names}}  {origin:{max(map(len, origins))}}  {verdict}")
