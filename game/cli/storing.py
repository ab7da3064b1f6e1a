"""The option that every command that stores takes."""

from pathlib import Path

import click

data_dir_option = click.option(
    "--data-dir",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Keep settings, profiles and replays here, not in the user's data folder.",
)
