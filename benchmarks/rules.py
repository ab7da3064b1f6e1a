"""Measures the rules without graphics. The exit status is 1 if a target is missed.

python benchmarks/rules.py campaign    every level, with the bot and with nobody playing
python benchmarks/rules.py speed       `pvz sim` against real time, and ten times the zombies
"""

import json
import resource
import statistics
import subprocess
import sys
import time

import click

from pvz.game import TICKS_PER_SECOND, Content, World
from pvz.game.rules import bot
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
    level = content.level(name)
    world = World.start(content, level, seed, bot.choose_cards(content, level))
    while not world.outcome and world.tick < GIVE_UP:
        if with_bot:
            bot.play(world)
        world.step()
        world.take_events()
    return world


@main.command()
@click.option("--seeds", default=5, show_default=True)
def campaign(seeds: int) -> None:
    """The bot must win each level on some seed, and doing nothing must lose it on all."""
    content, missed = Content(), []
    click.echo("level  bot wins  mowers used  minutes  idle losses")
    for name in content.levels:
        games = [play(content, name, seed, with_bot=True) for seed in range(seeds)]
        wins = sum(world.outcome == "won" for world in games)
        mowers = statistics.mean(len(world.level.rows) - len(world.mowers) for world in games)
        minutes = statistics.mean(world.tick for world in games) / TICKS_PER_SECOND / 60
        losses = sum(play(content, name, seed, with_bot=False).outcome == "lost" for seed in range(seeds))
        click.echo(f"{name:5}  {wins:6}/{seeds}  {mowers:11.1f}  {minutes:7.1f}  {losses:9}/{seeds}")
        if not wins or losses < seeds:
            missed.append(name)
    if missed:
        raise click.ClickException(f"missed on {', '.join(missed)}")


def times_real_time(*options: str) -> float:
    """Game time over the processor time of the whole command, start-up included."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    output = subprocess.check_output([sys.executable, "-m", "pvz", "sim", "2-9", *options])
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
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
    """2-9 must run at 50 times real time, and 300 zombies cost at most 12 times what 30 do."""
    content = Content()
    idle, played = times_real_time(), times_real_time("--bot")
    runs = [(seconds_a_tick(content, 30), seconds_a_tick(content, 300)) for _ in range(7)]
    few, many = (statistics.median(column) for column in zip(*runs, strict=True))
    click.echo(f"pvz sim 2-9        {idle:5.0f}x real time")
    click.echo(f"pvz sim 2-9 --bot  {played:5.0f}x real time")
    click.echo(f"a tick with 30 zombies {few * 1e3:.2f} ms, with 300 {many * 1e3:.2f} ms: {many / few:.1f}x")
    if min(idle, played) < 50 or many > 12 * few:
        raise click.ClickException("a target was missed")


if __name__ == "__main__":
    main()
