"""Puzzles that are played as the zombies: nine, and one without end."""

from pathlib import Path

from pvz.core import Registry, hookimpl
from pvz.game import LevelFile
from pvz.plugins.zombie_puzzles.interface import StartingLine, Streak, ZombiePuzzles
from pvz.plugins.zombie_puzzles.props import CARDBOARD, EFFECTS, PIE, SCAMP, SOUNDS
from pvz.plugins.zombie_puzzles.rules import SUMMONS, ZombiePuzzle

LEVELS = sorted(Path(__file__).parent.glob("levels/*.toml"))


@hookimpl
def pvz_register_content(registry: Registry) -> None:
    props = (PIE, CARDBOARD, SCAMP, *EFFECTS, *SOUNDS)
    for thing in (ZombiePuzzle, SUMMONS, *props, ZombiePuzzles(), *map(LevelFile, LEVELS)):
        registry.add(thing)


@hookimpl
def pvz_register_ui(registry: Registry) -> None:
    registry.add(StartingLine)
    registry.add(Streak)
