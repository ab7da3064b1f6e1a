"""Measures the rules without graphics. The exit status is 1 if a target is missed.

python benchmarks/rules.py campaign    the adventure, with the bot and with nobody playing
python benchmarks/rules.py modes       the same for each level of the other modes that has an end
python benchmarks/rules.py sweep       every plant against every zombie, saved and resumed
python benchmarks/rules.py speed       `pvz sim` against real time, and ten times the zombies
"""

import importlib
import json
import statistics
import subprocess
import sys
import time
from pathlib import Path

import click
import usage

from pvz.game import TICKS_PER_SECOND, Content, World, mode_of
from pvz.game.cli.stalling import Stalling
from pvz.game.rules.level_file import parse_level

GIVE_UP = 3600 * TICKS_PER_SECOND
ROW_OF_PLANTS = (
    ["sunflower"] * 2 + ["repeater"] * 2 + ["peashooter"] * 2 + ["snow_pea", "chomper", "wall_nut"]
)
CROWD = ["basic", "conehead", "buckethead", "pole_vaulter", "screen_door", "football"]


@click.group(help=__doc__)
def main() -> None:
    pass


def play(content: Content, name: str, seed: int, with_bot: bool) -> World:
    level, bot = content.level(name), content.bot()
    world = World.start(content, level, seed, bot.choose_cards(content, level))
    stalling = Stalling()
    while not (world.over or stalling.reason(world)) and world.tick < GIVE_UP:
        if with_bot:
            bot.play(world)
        world.step()
        world.take_events()
    return world


def trials(content: Content, name: str, seeds: int, all_seeds: bool) -> tuple[bool, list[str | None]]:
    """Whether the bot wins a level on some seed, and how it ends with nobody playing on each seed tried."""
    won: list[int] = []
    idle: list[str | None] = []
    while len(idle) < seeds and (all_seeds or not won):
        world = play(content, name, len(idle), with_bot=True)
        won += [world.tick // TICKS_PER_SECOND] * (world.outcome == "won")
        idle.append(play(content, name, len(idle), with_bot=False).outcome)
    took = f"{statistics.median(won):.0f} s" if won else "-"
    click.echo(
        f"{name:22} bot won {len(won)}/{len(idle)} in {took:6}  idle lost {idle.count('lost')}/{len(idle)}"
    )
    return bool(won), idle


SEEDS = click.option("--seeds", default=5, show_default=True)
ALL_SEEDS = click.option("--all", "all_seeds", is_flag=True, help="Play on after a level's first win.")


@main.command()
@SEEDS
@ALL_SEEDS
@click.argument("levels", nargs=-1)
def campaign(seeds: int, all_seeds: bool, levels: tuple[str, ...]) -> None:
    """The bot must win nine levels in ten on some seed, and doing nothing must lose them all."""
    content = Content()
    levels = levels or tuple(level.id for level in content.playable() if not mode_of(content, level))
    results = {name: trials(content, name, seeds, all_seeds) for name in levels}
    unwon = [name for name, (won, _) in results.items() if not won]
    not_lost = [name for name, (_, idle) in results.items() if set(idle) != {"lost"}]
    click.echo(f"the bot won {len(levels) - len(unwon)} of {len(levels)} levels")
    if not_lost or len(unwon) * 10 > len(levels):
        raise click.ClickException(f"the bot never won {unwon}; doing nothing did not lose {not_lost}")


@main.command()
@SEEDS
@ALL_SEEDS
@click.argument("names", nargs=-1)
def modes(seeds: int, all_seeds: bool, names: tuple[str, ...]) -> None:
    """The bot must win every level on some seed, and an hour's waiting none. NAMES are modes or levels."""
    content = Content()
    finite = {
        name: [level.id for level in mode.levels(content) if mode.can_be_won(level)]
        for name, mode in content.all("mode").items()
    }
    levels = [level for name in names or finite for level in finite.get(name, [name])]
    results = {name: trials(content, name, seeds, all_seeds) for name in levels}
    unwon = [name for name, (won, _) in results.items() if not won]
    given = [name for name, (_, idle) in results.items() if "won" in idle]
    click.echo(f"the bot won {len(levels) - len(unwon)} of {len(levels)} levels, and waiting {len(given)}")
    if unwon or given:
        raise click.ClickException(f"the bot never won {unwon}; waiting won {given}")


@main.command()
def sweep() -> None:
    """Every plant against every zombie on each stage that allows both. It takes some minutes."""
    sys.path.append(str(Path(__file__).parents[1] / "tests"))
    duels = importlib.import_module("support.duels")
    faults = 0
    for duel in duels.duels():
        if fault := duels.fight(*duel):
            faults += 1
            click.echo(f"{' '.join(duel)}: {fault}")
    click.echo(f"{len(duels.duels())} duels, {faults} faults")
    sys.exit(bool(faults))


def times_real_time(*options: str) -> float:
    """Game time over the processor time of the whole command, start-up included."""
    before = usage.children_seconds()
    output = subprocess.check_output([sys.executable, "-m", "pvz", "sim", "2-9", *options])
    seconds = usage.children_seconds() - before
    return float(json.loads(output.splitlines()[-1])["tick"] / TICKS_PER_SECOND / seconds)


def seconds_a_tick(content: Content, zombies: int) -> float:
    """On a full lawn, as in the scene `wave10`, over three seconds in which few zombies fall."""
    plants = [
        {"kind": kind, "row": row, "column": column}
        for row in range(5)
        for column, kind in enumerate(ROW_OF_PLANTS)
    ]
    crowd = [
        {"kind": CROWD[n % len(CROWD)], "row": n % 5, "x": 680 + 100 * n // zombies} for n in range(zombies)
    ]
    world = World.start(content, parse_level({"stage": "day", "plant": plants, "zombie": crowd}, content))
    began = time.process_time()
    for _ in range(300):
        world.step()
        world.take_events()
    return (time.process_time() - began) / world.tick


@main.command()
def speed() -> None:
    """2-9 must run at 50 times real time, and 300 zombies cost at most 10 times what 30 do."""
    content = Content()
    idle, played = times_real_time(), times_real_time("--bot")
    runs = [(seconds_a_tick(content, 30), seconds_a_tick(content, 300)) for _ in range(7)]
    few, many = (statistics.median(column) for column in zip(*runs, strict=True))
    click.echo(f"pvz sim 2-9        {idle:5.0f}x real time")
    click.echo(f"pvz sim 2-9 --bot  {played:5.0f}x real time")
    click.echo(f"a tick with 30 zombies {few * 1e3:.2f} ms, with 300 {many * 1e3:.2f} ms: {many / few:.1f}x")
    if min(idle, played) < 50 or many > 10 * few:
        raise click.ClickException("a target was missed")


if __name__ == "__main__":
    main()
