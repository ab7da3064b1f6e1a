"""The list of replays, and seeking, exporting and taking over in one."""

from dataclasses import replace

import pytest

from pvz.core import Loading
from pvz.game import Playback, World
from pvz.game.rules.snapshot import state_hash
from pvz.game.storage.files import NamedFile
from pvz.game.storage.recording import REPLAY, Recording
from pvz.plugins.bot import moves as bot
from support.hands import centre, find


@pytest.fixture(scope="module")
def recorded(content):
    """A won game, with its state at every thousandth tick."""
    world = World.start(content, replace(content.level("1-2"), shovel=True), 1)
    recording, states = Recording(world), {}
    while not world.outcome:
        if world.tick % 1000 == 0:
            states[world.tick] = state_hash(world)
        bot.play(world)
        world.step()
    return recording.replay(), states | {world.tick: state_hash(world)}


@pytest.fixture
def watcher(player, recorded):
    """A new player, who has opened that game from the title."""
    player.app.player()
    folder = player.app.store.folder / "replays"
    folder.mkdir(exist_ok=True)
    (folder / "20270331-180500_1-2_abc123.json").write_bytes(REPLAY.encode(recorded[0]))
    player.open("title")
    player.choose("Replays")
    player.wait(1)
    tile = player.screen.focus
    assert tile.label.startswith("1-2") and tile.kept.begun == "2027-03-31 18:05"
    player.click(*centre(tile))
    player.wait(1)
    return player


def test_seeking_in_any_order_gives_the_state_that_was_played(content, recorded):
    replay, states = recorded
    playback = Playback(content, replay)
    for tick in (7000, 1000, replay.ticks, 7000, 6000, 0, 8000, 8000, replay.ticks, replay.ticks):
        Loading(playback.seeking(tick)).finish()
        assert (playback.world.tick, state_hash(playback.world)) == (tick, states[tick])
        assert playback.finished == playback.matches == (tick == replay.ticks)


def test_the_knob_and_the_keys_seek_and_keep_the_pause(watcher, recorded):
    watcher.press("space")
    watcher.click(*centre(find(watcher, id="replay_timeline")))
    watcher.wait(2)
    middle = watcher.world.tick
    assert middle == pytest.approx(recorded[0].ticks / 2, rel=0.02)
    for key, tick in (("q", middle - 1000), ("e", middle)):
        watcher.press(key)
        watcher.wait(2)
        assert watcher.world.tick == tick
    watcher.press("escape")
    watcher.wait(1)
    assert watcher.screen.id == "replays"


@pytest.mark.parametrize(
    "stir", [lambda player: player.tap(400, 300), lambda player: player.pad("up", "down")]
)
def test_the_bar_leaves_the_lawn_clear_until_the_watcher_stirs_or_the_game_ends(watcher, recorded, stir):
    assert watcher.sees("replay_timeline")
    watcher.wait(5)
    assert not watcher.sees("replay_timeline")
    stir(watcher)
    assert watcher.sees("replay_timeline")
    watcher.screen.seek(recorded[0].ticks - 600, paused=False)
    seen = []
    for _ in range(32):
        watcher.wait(0.25)
        seen.append(watcher.sees("replay_timeline"))
    assert not all(seen) and watcher.sees("replay_timeline")


def test_a_game_taken_over_earns_and_stores_nothing_and_can_be_tried_again(watcher, recorded):
    watcher.screen.seek(recorded[0].ticks - 300, paused=True)
    watcher.wait(2)
    state = state_hash(watcher.world)
    watcher.press("a")
    watcher.wait(1)
    assert watcher.match.playable and state_hash(watcher.world) == state
    watcher.world.coins = 500
    watcher.wait(12, frame=0.1)
    assert watcher.world.outcome == "won" and watcher.screen.id == "practised"
    watcher.choose("Try again")
    watcher.wait(1)
    assert state_hash(watcher.world) == state
    watcher.open("title")
    profile = watcher.app.profile
    assert (set(profile.won), profile.count("coins"), profile.saved_games()) == (set(), 0, [])
    assert len(watcher.app.store.replays()) == 1


def test_an_export_is_the_same_replay(watcher, recorded, tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_downloads_path", lambda: tmp_path)
    watcher.press("s")
    assert NamedFile(tmp_path / "20270331-180500_1-2_abc123.json", REPLAY).require() == recorded[0]
    notice = next(each for each in watcher.app._widgets() if getattr(each, "id", "") == "notices")
    assert notice.on_screen()[1] < find(watcher, id="replay_timeline").area_on_screen()[1]


def test_a_damaged_replay_is_named_and_kept(player):
    file = player.app.store.folder / "replays" / "from a friend.json"
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text("{")
    player.open("replays")
    player.screen.focus.activate()
    assert file.name in player.app.notices[-1]
    assert (player.screen.id, file.read_text()) == ("replays", "{")
