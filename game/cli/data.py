"""`pvz data`: moves a player's progress between machines."""

from pathlib import Path

import click

from pvz.core import PvzError
from pvz.core.files import read_bytes
from pvz.core.folder import write_file
from pvz.game.cli.loading import data_dir_option
from pvz.game.cli.outputs import check_kind, check_place
from pvz.game.storage import Store
from pvz.game.storage.transfer import MAX_EXPORT_BYTES, unpack

_file_argument = click.argument("file", type=click.Path(dir_okay=False, path_type=Path))


@click.group()
def command() -> None:
    """Export and import settings, players, saved games and replays."""


@command.command()
@_file_argument
@data_dir_option
def export(file: Path, data_dir: Path | None) -> None:
    """Write all of them to FILE, a zip file. Mods are left out."""
    check_place(file)
    check_kind(file, "pvz export", lambda path: unpack(read_bytes(path, MAX_EXPORT_BYTES)), ())
    with Store(data_dir) as store:
        names = [profile.name for profile in store.profiles()]
        if not names:
            raise PvzError(f"{store.folder} has no player to export; name another folder with --data-dir")
        write_file(file, store.export())
    click.echo(f"Exported {', '.join(names)} to {file}")


@command.command("import")
@_file_argument
@data_dir_option
def import_(file: Path, data_dir: Path | None) -> None:
    """Add what FILE holds. Nothing that is here is replaced."""
    with Store(data_dir) as store:
        names = [profile.name for profile in store.import_file(file)]
    click.echo(f"Imported {', '.join(names)}" if names else "Imported; all its players were here already")
