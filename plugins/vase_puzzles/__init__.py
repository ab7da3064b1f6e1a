"""Vase puzzles: nine, and one without end."""

from pathlib import Path

from pvz.core import Registry, hookimpl
from pvz.game import LevelFile, Notes, Sound
from pvz.plugins.vase_puzzles.interface import Glimpses, Streak, VasePuzzles
from pvz.plugins.vase_puzzles.rules import VASE, VasePuzzle
from pvz.plugins.vase_puzzles.southpaw import SOUTHPAW

LEVELS = sorted(Path(__file__).parent.glob("levels/*.toml"))
CLEARED = Sound("vases_cleared", "vases_cleared", (Notes("bell", "C5 E5 G5 C6 . E6", 0.09),), -20, vary=0)


@hookimpl
def pvz_register_content(registry: Registry) -> None:
    for thing in (VasePuzzle, VASE, SOUTHPAW, CLEARED, VasePuzzles(), *map(LevelFile, LEVELS)):
        registry.add(thing)


@hookimpl
def pvz_register_ui(registry: Registry) -> None:
    registry.add(Glimpses)
    registry.add(Streak)
