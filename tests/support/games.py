"""Small boards for testing the rules."""

import json
from itertools import pairwise

from pvz.game import World
from pvz.game.rules.snapshot import restore, snapshot
from pvz.game.storage import Playback
from pvz.game.storage.recording import REPLAY
from pvz.game.testing import Game
from pvz.game.testing.game import _installed as installed

__all__ = ["Game", "gaps", "installed", "played_back", "speed_of", "through_json"]


def gaps(ticks):
    return [later - earlier for earlier, later in pairwise(ticks)]


def speed_of(game, zombie, ticks=200):
    """Pixels a tick, to the left."""
    before = zombie.position(game.world.stage)[0]
    game.run(ticks)
    return round((before - zombie.position(game.world.stage)[0]) / ticks, 4)


def played_back(recording):
    """The world at the end of a recording's replay, which went through its file format and must match."""
    playback = Playback(installed(), REPLAY.decode(REPLAY.encode(recording.replay())))
    while not playback.finished:
        playback.step()
    assert playback.matches
    return playback.world


def through_json(world):
    return restore(installed(), json.loads(json.dumps(snapshot(world))))


def crowded_lawn(content):
    """25 shooters against 100 zombies."""
    world = World.start(content, content.level("1-9"), 1)
    for row in range(world.stage.rows):
        for column, plant in enumerate(["repeater"] * 4 + ["snow_pea", "wall_nut"]):
            world.plant(plant, row, column)
        for number in range(20):
            kind = ("basic", "conehead", "buckethead", "screen_door")[number % 4]
            world.spawn(kind, row, 480 + 15 * number)
    return world
