"""Something for a player to be proud of. Any plugin may add one; the plugin `achievements` awards them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pvz.core import RenderQueue
    from pvz.game.app.application import App
    from pvz.game.rules.events import Event
    from pvz.game.rules.world import World
    from pvz.game.storage.profile import Profile


@dataclass(frozen=True)
class Achievement:
    """Earned once by each player, through `progress` or `feat`. Neither may change anything in the game."""

    id: str  # unique among achievements
    name: str  # for the player
    about: str  # a sentence on how to earn it
    emblem: Callable[[RenderQueue, App], object]  # paints on its medal, within 44 by 44 about the origin
    # How far the player has come, and how far is enough. It is asked in the menus.
    progress: Callable[[App, Profile], tuple[int, int]] | None = None
    # Whether it has just been done. It is asked each frame of a game, with that frame's events and a list of
    # notes to which it may append. The latest 200 notes come back with a saved game.
    feat: Callable[[World, Sequence[Event], list[int]], bool] | None = None
    needs: tuple[str, ...] = ()  # the plugins without which it is neither listed nor earned
    coins: int = 0  # that it pays
    action: Callable[[App], object] | None = None  # what choosing it in the list does
