"""Measures what an autosave adds to its frame on a crowded board. The exit status is 1 past one frame."""

import statistics
import tempfile
import time
from pathlib import Path

import click

from pvz.backends.desktop.storage import BackgroundFolder
from pvz.game import Click, Content, World
from pvz.game.rules.level_file import parse_level
from pvz.game.storage import Store

FRAME_MS = 1000 / 60


def crowded(content: Content, zombies: int) -> World:
    """A full lawn with peas in the air, after a long game's worth of inputs."""
    plants = [{"kind": "repeater", "row": row, "column": column} for row in range(5) for column in range(9)]
    crowd = [{"kind": "buckethead", "row": n % 5, "x": 720 + n // 5} for n in range(zombies)]
    world = World.start(content, parse_level({"stage": "day", "plant": plants, "zombie": crowd}, content))
    for _ in range(150):
        world.step()
    for _ in range(500):
        world.act(Click(0, 0))
    return world


def milliseconds(store: Store, world: World, saves: int) -> tuple[list[float], list[float]]:
    """For each save, the time of the call, and the processor time of both threads until it is written.

    The writing thread shares the interpreter, so the second is the most that it can take from frames.
    It is also what a save costs on a platform without threads.
    """
    run = store.create_profile(str(len(world.zombies))).start(world)
    calls, totals = [], []
    store.close()
    for _ in range(saves):
        began, worked = time.perf_counter(), time.process_time()
        run.save()
        calls.append((time.perf_counter() - began) * 1e3)
        store.close()  # waits for the disk
        totals.append((time.process_time() - worked) * 1e3)
    run.close()
    return calls, totals


@click.command(help=__doc__)
@click.option("--saves", default=40, show_default=True)
def main(saves: int) -> None:
    content, worst = Content(), 0.0
    click.echo("zombies  call, median  call, worst  both threads, median (ms)")
    for zombies in (30, 300):
        with tempfile.TemporaryDirectory() as folder, Store(BackgroundFolder(Path(folder))) as store:
            calls, totals = milliseconds(store, crowded(content, zombies), saves)
        call, total = statistics.median(calls), statistics.median(totals)
        click.echo(f"{zombies:7}  {call:12.1f}  {max(calls):11.1f}  {total:20.1f}")
        worst = max(worst, call, total)
    if worst > FRAME_MS:
        raise click.ClickException(f"an autosave took more than a frame of {FRAME_MS:.1f} ms")


if __name__ == "__main__":
    main()
