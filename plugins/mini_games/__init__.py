"""Twenty short games, each with a rule of its own.

Each folder here is one rule, which one or two of `levels/` use. It lists what it adds in `CONTENT` and `UI`,
and may draw a level's picture for the menu in `PICTURES`, by the level's id. A part whose game is not lost at
the house words that in `defeat`.
"""

import importlib
import pkgutil
from pathlib import Path

from pvz.core import Registry, hookimpl
from pvz.game import LevelFile
from pvz.plugins.mini_games.lineup import Lineup
from pvz.plugins.mini_games.mode import MiniGame, MiniGames

GAMES = [
    importlib.import_module(f"{__name__}.{each.name}")
    for each in pkgutil.iter_modules(__path__)
    if each.ispkg
]
LEVELS = sorted(
    Path(__file__).parent.glob("levels/*.toml"), key=lambda path: int(path.stem.partition("-")[2])
)


@hookimpl
def pvz_register_content(registry: Registry) -> None:
    pictures = {level: paint for game in GAMES for level, paint in getattr(game, "PICTURES", {}).items()}
    things = [thing for game in GAMES for thing in game.CONTENT]
    for thing in (MiniGame, Lineup, MiniGames(pictures), *things, *map(LevelFile, LEVELS)):
        registry.add(thing)


@hookimpl
def pvz_register_ui(registry: Registry) -> None:
    for game in GAMES:
        for thing in getattr(game, "UI", ()):
            registry.add(thing)
