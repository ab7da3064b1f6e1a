"""`pvz sim`: the rules without a window."""

import json
import sys

import click

from pvz.core.errors import warn
from pvz.game.content import load_content
from pvz.game.rules import bot
from pvz.game.rules.entity import TICKS_PER_SECOND
from pvz.game.rules.snapshot import state_hash
from pvz.game.rules.world import World

ONE_HOUR = 3600 * TICKS_PER_SECOND


@click.command()
@click.argument("level")
@click.option("--ticks", type=click.IntRange(min=0), metavar="N", help="Stop at tick N; 100 are a second.")
@click.option("--seed", type=int, default=0, show_default=True, help="Seed of the rules' random stream.")
@click.option("--bot", "with_bot", is_flag=True, help="Let the bot play. Otherwise nobody does.")
def command(level: str, ticks: int | None, seed: int, with_bot: bool) -> None:
    """Run LEVEL, an id or a file, without graphics and print its events as JSON lines."""
    content = load_content()
    chosen = content.level(level)
    world = World.start(content, chosen, seed, bot.choose_cards(content, chosen) if with_bot else None)
    if ticks is None and not (world.had_zombies or world.has_zombies_to_come()):
        ticks = world.tick + ONE_HOUR
        warn(f"this level has no zombies and never ends; stopping at tick {ticks} (choose with --ticks)")
    print_events(world)
    while not world.outcome and (ticks is None or world.tick < ticks):
        if with_bot:
            bot.play(world)
        world.step()
        print_events(world)
    print_end(world)


def print_events(world: World) -> None:
    for event in world.take_events():
        if not event.is_cue:
            sys.stdout.write(event.to_json() + "\n")


def print_end(world: World) -> None:
    click.echo(json.dumps({"tick": world.tick, "event": "end", "state_hash": state_hash(world)}))
