"""The option that every command that stores takes."""

from pathlib import Path

import click

data_dir_option = click.option(
    "--data-dir",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Use this folder for settings, profiles, replays, logs and mods, not the user's.",
)
