"""`pvz sim`: the rules without a window."""

import json
import sys
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from pvz.core.errors import PvzError, warn
from pvz.game.cli.loading import content_options
from pvz.game.cli.outputs import check_place, is_same_file
from pvz.game.cli.stalling import ONE_HOUR, Stalling
from pvz.game.content import Content
from pvz.game.rules.snapshot import state_hash
from pvz.game.rules.world import World
from pvz.game.storage.files import BACKUP, NamedFile
from pvz.game.storage.recording import REPLAY, SAVE, Recording

_FILE: dict[str, Any] = {"type": click.Path(dir_okay=False, path_type=Path), "metavar": "F"}


@click.command()
@click.argument("level")
@click.option("--ticks", type=click.IntRange(min=0), metavar="N", help="Stop at tick N; 100 are a second.")
@click.option("--seed", type=int, help="Seed of the rules' random stream.  [default: 0]")
@click.option("--bot", "with_bot", is_flag=True, help="Let the bot play. Otherwise nobody does.")
@click.option("--record", **_FILE, help="Write a replay, from tick 0, for `pvz replay`.")
@click.option("--save", **_FILE, help="Write the state at the stop.")
@click.option("--resume", **_FILE, help="Go on from a save of LEVEL, with its seed.")
@content_options
def command(
    content: Content,
    level: str,
    ticks: int | None,
    seed: int | None,
    with_bot: bool,
    record: Path | None,
    save: Path | None,
    resume: Path | None,
) -> None:
    """Run LEVEL, an id or a file, without graphics and print its events as JSON lines."""
    _check_outputs(() if content.has_level(level) else (level,), record, save, resume)
    recording = _resume(content, level, seed, resume) if resume else _start(content, level, seed, with_bot)
    world = recording.world
    if ticks is None and not (world.had_zombies or world.has_zombies_to_come()):
        ticks = world.tick + ONE_HOUR
        warn(f"this level has no zombies and never ends; stopping at tick {ticks} (choose with --ticks)")
    print_events(world)
    stalling = Stalling()
    while not world.over and (ticks is None or world.tick < ticks):
        if ticks is None and (reason := stalling.reason(world)):
            warn(f"{reason}; stopping at tick {world.tick} (choose with --ticks)")
            break
        if with_bot:
            content.bot().play(world)
        world.step()
        print_events(world)
    if world.awaiting:
        warn(f"the game cannot be decided without {', '.join(world.awaiting)}; stopping at tick {world.tick}")
    print_end(world)
    if save:
        NamedFile(save, SAVE).write(recording.save(), recording.loads)
    if record:
        NamedFile(record, REPLAY).write(recording.replay())


def _check_outputs(
    inputs: tuple[str, ...], record: Path | None, save: Path | None, resume: Path | None
) -> None:
    if save:
        check_place(save, inputs)
        NamedFile(save, SAVE).check_replaceable()
    if record:
        saves = (f"{path}{suffix}" for path in (save, resume) if path for suffix in ("", BACKUP))
        if any(is_same_file(record, each) for each in saves):
            raise PvzError(f"{record}: a replay and a save cannot share a file; give --record another")
        check_place(record, inputs)
        NamedFile(record, REPLAY).check_replaceable()


def _start(content: Content, name: str, seed: int | None, with_bot: bool) -> Recording:
    level = content.level(name)
    cards = content.bot().choose_cards(content, level) if with_bot else None
    return Recording(World.start(content, level, seed or 0, cards))


def _resume(content: Content, name: str, seed: int | None, path: Path) -> Recording:
    save = NamedFile(path, SAVE).require()
    try:
        recording = Recording.resume(content, save)
    except PvzError as error:
        raise PvzError(f"{path}: {error}") from None
    saved = recording.world.level
    if saved.id == Path(name).stem:
        # The save holds its level, whose file may be gone, or may name the plants of a missing plugin.
        with suppress(PvzError):
            if content.level(name) != saved:
                warn(f"{name} differs from the level in {path}; going on with the saved one")
    elif replace(content.level(name), id=saved.id, name=saved.name) != saved:
        raise PvzError(f"{path}: this is a save of level {saved.id}, not of {name}; name that level")
    if seed not in (None, recording.world.seed):
        warn(f"ignoring --seed {seed}: the save's seed is {recording.world.seed}")
    return recording


def print_events(world: World) -> None:
    for event in world.take_events():
        if not event.is_cue:
            sys.stdout.write(event._to_json() + "\n")


def print_end(world: World) -> None:
    click.echo(json.dumps({"tick": world.tick, "event": "end", "state_hash": state_hash(world)}))
