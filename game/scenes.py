"""Scenes: fixed, repeatable workloads for `pvz render` and `pvz bench`."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

from pvz.core import Renderer, RenderQueue
from pvz.game.rules.catalogue import Catalogue

SCREEN = (800, 600)  # the game's size, in units
FRAMES_A_SECOND = 60

# Fills an empty queue with the scene as it is at a time, in seconds. Times never go back.
Painter: TypeAlias = Callable[[RenderQueue, float], None]


@dataclass(frozen=True)
class Scene:
    """`start` loads the scene's images into a renderer, and gives its painter."""

    id: str  # for `pvz render`
    about: str  # a line for `pvz bench`
    start: Callable[[Renderer, Catalogue], Painter]  # loads it, and gives its painter
    on_request: bool = False  # `pvz bench` leaves it out unless it is named
