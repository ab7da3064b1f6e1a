"""The store on a storage that is not a folder, and that is killed, full or refused at will."""

import itertools
import threading
from contextlib import suppress

import pytest

from pvz.core import PvzError
from pvz.game.storage import Store
from support.games import installed
from support.saving import Blobs, Killed, begin, play


@pytest.fixture
def blobs():
    storage = Blobs()
    with Store(storage) as store:
        store.create_profile("Ada").start(begin()).close()
    return storage


def resume(store):
    return store.profile.resume(installed(), store.profile.saved_games()[0])


def test_play_needs_no_thread_or_file_and_leaves_the_writing_for_later(blobs, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delattr(threading.Thread, "start")
    with Store(blobs) as store:
        run, before = resume(store), dict(blobs.blobs)
        play(run, 1100).close()
        assert blobs.blobs == before
    with Store(blobs) as store:
        assert resume(store).world.tick == 1100
    assert not list(tmp_path.iterdir())


def earn_and_win(store):
    """Ten coins in each of three ticks, from wherever the game stands."""
    run = resume(store)
    while run.world.tick < 3:
        run.world.step()
        run.world.coins += 10
        if run.world.tick == 3:
            run.world.finish("won")
        run.save()
        store.profiles()


def test_a_kill_between_any_two_changes_neither_loses_nor_repeats_a_coin(blobs):
    for changes in itertools.count():
        dying = Blobs(blobs.blobs)
        dying.changes_left = changes
        with suppress(Killed):
            earn_and_win(Store(dying))
        with Store(Blobs(dying.blobs)) as store:
            if store.profile.saved_games():
                earn_and_win(store)
            assert (store.profile.count("coins"), store.profile.won) == (30, ("1-1",))
            assert (store.profile.saved_games(), store.take_notices()) == ([], [])
        if dying.changes_left >= 0:
            break
    assert changes > 15


def test_a_kill_in_a_restart_leaves_the_old_game_or_the_new(blobs):
    seen = set()
    for changes in range(12):
        dying = Blobs(blobs.blobs)
        store = Store(dying)
        run = play(resume(store), 50)
        run.give_way()
        store.profiles()
        dying.changes_left = changes
        with suppress(Killed):
            store.profile.start(begin())
            store.profiles()
        seen.add(tuple(game.tick for game in Store(Blobs(dying.blobs)).profile.saved_games()))
    assert seen == {(50,), (0, 50), (0,)}


def test_a_kill_in_deleting_a_profile_loses_no_file(blobs):
    files = {data for name, data in blobs.blobs.items() if name.startswith("profiles/")}
    for changes in range(10):
        dying = Blobs(blobs.blobs)
        dying.changes_left = changes
        with suppress(Killed):
            store = Store(dying)
            store.delete_profile(store.profile)
        assert files <= set(dying.blobs.values())
    assert Store(Blobs(dying.blobs)).profiles() == []


def test_full_storage_is_reported_and_caught_up_with(blobs):
    store, blobs.full = Store(blobs), True
    store.profile.add("coins", 5)
    play(resume(store), 70).close()
    with pytest.raises(PvzError, match="not everything could be saved"):
        store.close()
    assert "the storage is full" in store.take_notices()[0]
    blobs.full = False
    store.close()
    again = Store(blobs)
    assert (again.profile.count("coins"), resume(again).world.tick) == (5, 70)


@pytest.mark.parametrize("name", ["", "settings.json", "profiles/", "profile.json", "games/", ".json"])
def test_what_cannot_be_read_is_named_and_neither_called_damaged_nor_replaced(blobs, name):
    before, blobs.unreadable = dict(blobs.blobs), (name,)
    with Store(blobs) as store:
        for profile in store.profiles():
            profile.saved_games()
    notices = store.take_notices()
    assert notices and all("Permission denied" in each and "damaged" not in each for each in notices)
    assert blobs.blobs == before
