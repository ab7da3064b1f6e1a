"""The level in play."""

import pytest

from pvz.core import PvzError
from pvz.game import World
from pvz.game.rules.level_file import parse_level
from pvz.game.rules.snapshot import state_hash
from pvz.game.storage import Store
from support.games import installed
from support.saving import begin, make_newer, play, pvz, with_mod


@pytest.fixture
def store(tmp_path):
    with Store(tmp_path) as store:
        store.create_profile("Ada")
        yield store


def ticks(profile):
    return [game.tick for game in profile.saved_games()]


def test_quit_resume_win_and_replay(tmp_path):
    with Store(tmp_path) as store:
        play(store.create_profile("Ada").start(begin()), 2345).close()
    with Store(tmp_path) as store:
        profile = store.profile
        assert profile.saved_game(installed().level("1-2")) is None
        saved = profile.saved_game(installed().level("1-1"))
        assert (saved.tick, saved.wave, profile.won) == (2345, 1, ())
        run = play(profile.resume(installed(), saved))
        run.world._linger()
        run.close()
    with Store(tmp_path) as store:
        assert store.profile.won == ("1-1",)
        assert not list(tmp_path.glob("profiles/*/games/*"))
    (replay,) = (tmp_path / "replays").iterdir()
    checked = pvz("replay", replay, "--check")
    assert checked.exit_code == 0 and checked.stdout == pvz("sim", "1-1", "--bot").stdout


def test_it_saves_at_each_wave_and_every_ten_seconds(store):
    run = store.profile.start(begin())
    assert ticks(store.profile) == [0]
    play(run, 1500)
    assert ticks(store.profile) == [1000]
    for wave in (1, 2):
        while run.world.progress.wave < wave:
            play(run, run.world.tick + 1)
        began = run.world.tick
        play(run, began + 4)  # a step in each frame
        assert ticks(store.profile) == [began]


def test_a_lost_or_abandoned_level_leaves_only_its_replay(store):
    play(store.profile.start(begin()), 700).abandon()
    run = store.profile.start(begin())
    while not run.world.outcome:
        run.world.step()
    run.update()
    assert (store.profile.saved_games(), store.profile.won) == ([], ())
    replays = (store.folder / "replays").iterdir()
    assert [pvz("replay", replay, "--check").exit_code for replay in replays] == [0, 0]


def test_starting_a_level_keeps_the_other_saves(store):
    play(store.profile.start(begin("1-1")), 100).close()
    store.profile.saved_games()
    play(store.profile.start(begin("1-2")), 200).close()
    assert sorted(ticks(store.profile)) == [100, 200]


def test_a_damaged_autosave_falls_back_or_is_set_aside(store):
    run = play(store.profile.start(begin()), 1200)
    (saved,) = store.profile.saved_games()
    run.close()
    assert ticks(store.profile) == [1200]
    saved.path.write_bytes(b"\0")
    assert ticks(store.profile) == [1000]
    saved.path.with_suffix(".json.bak").unlink()
    assert ticks(store.profile) == ticks(store.profile) == []
    assert saved.path.with_suffix(".json.damaged-1").read_bytes() == b"\0"
    assert "damaged-1" in store.take_notices()[-1]


def test_a_newer_save_is_named_and_left(store):
    store.profile.start(begin()).close()
    (saved,) = store.profile.saved_games()
    newer = make_newer(saved.path)
    assert ticks(store.profile) == [] and "newer pvz" in store.take_notices()[0]
    with pytest.raises(PvzError, match="newer pvz"):
        store.profile.resume(installed(), saved)
    assert saved.path.read_bytes() == newer


def test_a_mods_plant_waits_for_the_mod(store):
    profile, modded = store.profile, with_mod()
    level = parse_level({"stage": "day", "plant": [{"kind": "leek", "row": 0, "column": 0}]}, modded)
    first = profile.start(World.start(modded, level))
    first.close()
    without = profile.resume(installed(), profile.saved_game(level))
    assert not without.world.plants and "missing plugin" in store.take_notices()[0]
    without.close()
    assert state_hash(profile.resume(modded, profile.saved_game(level)).world) == state_hash(first.world)


def test_two_copies_that_resume_one_game_each_keep_their_own(store):
    play(store.profile.start(begin()), 100).close()
    (saved,) = store.profile.saved_games()
    with Store(store.folder) as second:
        ours, theirs = store.profile.resume(installed(), saved), second.profile.resume(installed(), saved)
        play(theirs, 300).close()
        play(ours, 200).close()
    assert sorted(ticks(store.profile)) == [200, 300]


def test_a_stale_menu_does_not_undo_the_other_copys_play(store):
    play(store.profile.start(begin()), 100).close()
    (saved,) = store.profile.saved_games()
    with Store(store.folder) as second:
        play(second.profile.resume(installed(), saved), 900).close()
    assert store.profile.resume(installed(), saved).world.tick == 900


def test_a_profile_that_another_copy_deletes_in_play_comes_back(store):
    store.profile.win("1-1")
    run = store.profile.start(begin())
    store.profiles()
    with Store(store.folder) as second:
        second.delete_profile(second.profile)
    play(run, 100).close()
    store.profiles()
    with Store(store.folder) as third:
        assert (third.profile.name, third.profile.won, ticks(third.profile)) == ("Ada", ("1-1",), [100])


@pytest.mark.filterwarnings("ignore:Pydantic serializer")
@pytest.mark.parametrize("value", ["a word", object()], ids=["unloadable", "unwritable"])
def test_a_game_that_would_not_load_replaces_neither_the_save_nor_its_backup(tmp_path, value):
    store = Store(tmp_path)
    run = play(store.create_profile("Ada").start(begin()), 1010)
    before = {path: path.read_bytes() for path in tmp_path.glob("profiles/*/games/*.json*")}
    run.world.mowers[0].memory["odd"] = value
    run.save()
    run.close()
    assert len(before) == 2 and before == {path: path.read_bytes() for path in before}
    assert "not saved" in store.take_notices()[0]
    with pytest.raises(PvzError, match="not everything"):
        store.close()
    assert store.profile.resume(installed(), store.profile.saved_games()[0]).world.tick == 1000
    assert ticks(store.profile) == [1000]


def test_a_save_that_is_missing_comes_back_from_its_backup(store):
    play(store.profile.start(begin()), 1200).close()
    store.profile.saved_games()[0].path.unlink()
    [saved] = store.profile.saved_games()
    assert store.profile.resume(installed(), saved).world.tick == 1000
    assert "is missing" in store.take_notices()[0]


def test_a_game_that_gave_way_stays_until_its_level_starts_again(store):
    play(store.profile.start(begin()), 100).give_way()
    store.profile.start(begin("1-2")).close()
    assert sorted(ticks(store.profile)) == [0, 100]
    store.profile.resume(installed(), store.profile.saved_game(installed().level("1-1"))).give_way()
    store.profile.start(begin())
    assert ticks(store.profile) == [0, 0]
