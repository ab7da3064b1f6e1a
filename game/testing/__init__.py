"""Helpers for a plugin's tests: a board to run, a player at the real interface, and stored pictures."""

from pvz.game.testing.game import Game
from pvz.game.testing.pictures import assert_same_picture
from pvz.game.testing.player import Player

__all__ = ["Game", "Player", "assert_same_picture"]
