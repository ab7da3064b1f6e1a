"""`pvz almanac`: the plants, zombies, levels and modes that are installed."""

import json

import click

from pvz.game.cli.loading import content_options
from pvz.game.content import Content


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print JSON instead of tables.")
@content_options
def command(content: Content, as_json: bool) -> None:
    """List the plants, zombies, levels and modes. Recharge is in ticks; 100 are a second."""
    plants = {
        kind.id: {"cost": kind.cost, "recharge": kind.recharge, "health": kind.health}
        for kind in content.plants.values()
        if kind.listed
    }
    zombies = {
        kind.id: {"body": kind.body, "armour": sum(kind.full_armour.values())}
        for kind in content.zombies.values()
        if kind.listed
    }
    modes = {name: [level.id for level in mode.levels(content)] for name, mode in content.all("mode").items()}
    if as_json:
        levels = list(dict.fromkeys([*content.levels, *(name for own in modes.values() for name in own)]))
        click.echo(json.dumps({"plants": plants, "zombies": zombies, "levels": levels, "modes": modes}))
        return
    _print_table("plant", plants)
    _print_table("zombie", zombies)
    click.echo(f"levels: {' '.join(content.levels)}")
    for name, own in modes.items():
        click.echo(f"{name}: {' '.join(own)}")


def _print_table(title: str, rows: dict[str, dict[str, int]]) -> None:
    width = max(map(len, [title, *rows]))
    columns = next(iter(rows.values()), {})
    click.echo(f"{title:{width}}" + "".join(f"{column:>10}" for column in columns))
    for name, numbers in rows.items():
        click.echo(f"{name:{width}}" + "".join(f"{number:>10}" for number in numbers.values()))
    click.echo()
