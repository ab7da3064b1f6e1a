"""Measures what an autosave adds to its frames on a crowded board. The exit status is 1 past one frame."""

import itertools
import statistics
import tempfile
import time
from pathlib import Path

import click

from pvz.backends.desktop.storage import BackgroundFolder
from pvz.core.folder import Folder
from pvz.game import Click, Content, Run, World
from pvz.game.rules.level_file import parse_level
from pvz.game.storage import Store
from pvz.game.storage.run import AUTOSAVE_TICKS

FRAME_MS = 1000 / 60
FRAMES = 5  # to take, encode, decode, restore and write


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


def frames_of_an_autosave(run: Run) -> list[float]:
    """The processor time, in ms, that this thread spends on saving in each frame."""
    run.world.tick += AUTOSAVE_TICKS
    times = []
    for _ in range(FRAMES):
        began = time.thread_time()
        run.update()
        times.append((time.thread_time() - began) * 1e3)
    return times


@click.command(help=__doc__)
@click.option("--saves", default=40, show_default=True)
def main(saves: int) -> None:
    content, worst = Content(), 0.0
    click.echo("zombies  storage           median ms in each frame of an autosave")
    for zombies, storage in itertools.product((30, 300), (BackgroundFolder, Folder)):
        with tempfile.TemporaryDirectory() as folder, Store(storage(Path(folder))) as store:
            run, samples = store.create_profile("Ada").start(crowded(content, zombies)), []
            for _ in range(saves):
                store.profiles()  # waits for the disk
                samples.append(frames_of_an_autosave(run))
            run.close()
        medians = [statistics.median(frame) for frame in zip(*samples, strict=True)]
        click.echo(f"{zombies:7}  {storage.__name__:16}" + "".join(f"{each:6.1f}" for each in medians))
        worst = max(worst, *medians)
    if worst > FRAME_MS:
        raise click.ClickException(f"an autosave took more than a frame of {FRAME_MS:.1f} ms")


if __name__ == "__main__":
    main()
