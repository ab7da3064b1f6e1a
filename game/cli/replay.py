"""`pvz replay`: shows a recording, or checks it without a window."""

from pathlib import Path
from typing import Any

import click

from pvz.core.errors import warn
from pvz.game.app.menus import mode_of
from pvz.game.cli.loading import content_options
from pvz.game.cli.play import open_window, window_options
from pvz.game.cli.sim import print_end, print_events
from pvz.game.content import Content
from pvz.game.storage import Playback
from pvz.game.storage.files import NamedFile
from pvz.game.storage.fingerprint import made_by
from pvz.game.storage.recording import REPLAY


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--check", is_flag=True, help="Run it without graphics and print its events as `sim` does.")
@content_options
@window_options
def command(content: Content, file: Path, check: bool, **window: Any) -> None:
    """Show the replay in FILE. With --check, exit with 1 unless it ends as it did when recorded."""
    replay = NamedFile(file, REPLAY).require()
    playback = Playback(content, replay)
    if check:
        _check(playback, made_by(replay.rules))
    else:
        open_window(content, lambda app: app.show("replay", playback=playback), **window)


def _check(playback: Playback, version: str) -> None:
    mode = mode_of(playback.world.content, playback.world.level)
    if fault := mode and mode.audit(playback.world):
        warn(fault)
        raise click.exceptions.Exit(1)
    while not playback.finished:
        playback.step()
        print_events(playback.world)
    print_end(playback.world)
    if not playback.matches:
        warn(f"the replay did not end as it was recorded; it needs pvz {version} and the same plugins")
        raise click.exceptions.Exit(1)
