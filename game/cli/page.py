"""The game's start in a web page, whose address stands for the command line."""

from collections.abc import Mapping, Sequence

from pvz.core import Platform
from pvz.game.cli import play
from pvz.game.storage.store import data_folder

_FROM_ADDRESS = {"level", "seed", "off", "language"}


def start(platform: Platform, arguments: Sequence[str], query: Mapping[str, str]) -> None:
    names = query.keys() & _FROM_ADDRESS
    asked = [f"--{name}={query[name]}" for name in names]
    storage = platform.open_storage(data_folder(None))
    play.command.main([*arguments, *asked], "pvz", standalone_mode=False, obj=storage)
