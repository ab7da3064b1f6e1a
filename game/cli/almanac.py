"""`pvz almanac`: the plants, zombies, levels and modes that are installed."""

import json
import unicodedata
from collections.abc import Mapping

import click

from pvz.core.platform import choose
from pvz.game.cli.loading import SOURCES, content_options, language_option
from pvz.game.content import Content
from pvz.game.languages.language import Language
from pvz.game.languages.shelf import AUTO, Shelf
from pvz.game.rules.entity import Kind
from pvz.game.words import phrase

# Translators: these head the columns of `pvz almanac`.
_HEADINGS = {
    "plant": phrase("plant"),
    "zombie": phrase("zombie"),
    "name": phrase("name"),
    "cost": phrase("cost"),
    "recharge": phrase("recharge"),
    "health": phrase("health"),
    "body": phrase("body"),
    "armour": phrase("armour"),
}


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print JSON instead of tables.")
@language_option
@content_options
def command(content: Content, as_json: bool, language: str | None) -> None:
    """List the plants, zombies, levels and modes. Recharge is in ticks; 100 are a second."""
    shelf = Shelf(content.plugins.all)
    asked = shelf.require(language) if language else None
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
    asked = asked or shelf.nearest(click.get_current_context().meta[SOURCES].settings().language) or AUTO
    spoken = shelf.choose([asked] if asked != AUTO else choose(content.plugins, headless=True).languages())
    _print_table("plant", plants, content.plants, spoken)
    _print_table("zombie", zombies, content.zombies, spoken)
    click.echo(spoken.say(phrase("levels: {ids}", ids=" ".join(content.levels))))
    for name, own in modes.items():
        click.echo(f"{name}: {' '.join(own)}")


def _print_table(
    sort: str, rows: dict[str, dict[str, int]], kinds: Mapping[str, Kind], language: Language
) -> None:
    columns = [sort, *next(iter(rows.values()), {}), "name"]
    table = [[language.say(_HEADINGS[column]) for column in columns]]
    table += ([id_, *map(str, row.values()), language.say(kinds[id_].name)] for id_, row in rows.items())
    first, *widths, _ = (max(map(_width, column)) for column in zip(*table, strict=True))
    for id_, *numbers, name in table:
        cells = (
            " " * (max(width + 2, 10) - _width(cell)) + cell
            for cell, width in zip(numbers, widths, strict=True)
        )
        click.echo(f"{id_}{' ' * (first - _width(id_))}{''.join(cells)}  {name}")
    click.echo()


def _width(text: str) -> int:
    """In a terminal's cells, of which a Chinese character takes two."""
    return sum(2 if unicodedata.east_asian_width(each) in "WF" else 1 for each in text)
