"""What the game stores: settings, profiles, levels in play and replays."""

from pvz.game.storage.games import SavedGame
from pvz.game.storage.playback import Playback
from pvz.game.storage.player_data import PlayerData
from pvz.game.storage.profile import MAX_NAME, Profile
from pvz.game.storage.replays import KeptReplay
from pvz.game.storage.run import Run
from pvz.game.storage.settings import Settings
from pvz.game.storage.store import Store

__all__ = [
    "MAX_NAME",
    "KeptReplay",
    "Playback",
    "PlayerData",
    "Profile",
    "Run",
    "SavedGame",
    "Settings",
    "Store",
]
