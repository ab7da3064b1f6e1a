"""Settings and profiles."""

import json

import pytest

from pvz.core import PvzError
from pvz.game.storage import Settings, Store
from support.games import installed
from support.saving import DAMAGE, begin, make_newer


def names(store):
    return [profile.name for profile in store.profiles()]


def test_looking_writes_nothing(tmp_path):
    with Store(tmp_path / "data") as store:
        assert (store.settings, store.profile, store.profiles()) == (Settings(), None, [])
    assert not list(tmp_path.iterdir())


def test_the_default_folder_is_the_platforms(tmp_path, monkeypatch):
    monkeypatch.setenv("WIN_PD_OVERRIDE_LOCAL_APPDATA", str(tmp_path))
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    with Store() as store:
        store.change_settings(fullscreen=True)
    assert list(tmp_path.glob("**/pvz/settings.json"))


def test_settings_persist_and_may_be_edited(tmp_path):
    with Store(tmp_path) as store:
        for step in range(101):
            store.change_settings(music_volume=step / 100)
            assert store.settings.music_volume == step / 100
        store.change_settings(backend="naive", disabled_plugins=["kitchen"])
    path = tmp_path / "settings.json"
    path.write_bytes(path.read_text().replace("naive", "cached").replace("\n", "\r\n").encode("utf-8-sig"))
    with Store(tmp_path) as store:
        assert store.settings == Settings(music_volume=1, backend="cached", disabled_plugins=("kitchen",))
        assert not store.take_notices()
    path.write_text(path.read_text("utf-8-sig").replace("1.0", "11"))
    with Store(tmp_path) as store:
        assert store.settings.backend == "naive"
        assert "has a mistake (music_volume" in store.take_notices()[0]


def test_progress_persists_for_each_profile(tmp_path):
    with Store(tmp_path) as store:
        ada, bo = store.create_profile("Ada"), store.create_profile("Bo")
        ada.win("1-1")
        ada.win("1-1")
        ada.add("coins", 250)
        assert ada.buy("rake", 200) and not ada.buy("rake", 200) and not bo.buy("rake", 200)
        store.rename_profile(ada, "Zed")
        store.choose_profile(ada)
    with Store(tmp_path) as store:
        bo, zed = store.profiles()
        assert store.profile is zed
        assert (zed.won, zed.count("coins"), zed.owned("rake")) == (("1-1",), 50, 1)
        levels = [installed().level(name) for name in ("1-1", "1-2", "1-3")]
        assert [zed.has_unlocked(level) for level in levels] == [True, True, False]
        assert [bo.has_unlocked(level) for level in levels] == [True, False, False]


def test_any_name_is_only_text(tmp_path):
    typed = ["..", "../../up", "/", "C:\\x", "CON", "a*b?", "{0} %s", '"', "<b>", "植物", "🌻", "x" * 24]
    with Store(tmp_path / "data") as store:
        for name in typed:
            store.create_profile(name)
        assert store.create_profile(" Zoe\u0308\t\0 \ud800B\n").name == "Zoë B"
    with Store(tmp_path / "data") as store:
        assert set(names(store)) == {*typed, "Zoë B"}
    assert [path.name for path in tmp_path.iterdir()] == ["data"]


@pytest.mark.parametrize(("name", "cause"), [(" \0", "Type a name"), ("x" * 25, "24"), (" ADA", "taken")])
def test_a_bad_name_is_refused(tmp_path, name, cause):
    with Store(tmp_path) as store:
        ada, bo = store.create_profile("Ada"), store.create_profile("Bo")
        with pytest.raises(PvzError, match=cause):
            store.create_profile(name)
        with pytest.raises(PvzError, match=cause):
            store.rename_profile(bo, name)
        store.rename_profile(ada, "ada")
        assert names(store) == ["ada", "Bo"]


def test_a_deleted_profile_can_be_moved_back(tmp_path):
    with Store(tmp_path) as store:
        ada, bo = store.create_profile("Ada"), store.create_profile("Bo")
        bo.win("1-1")
        store.delete_profile(bo)
        assert store.profile is ada
        store.delete_profile(ada)
        assert (store.profile, names(store)) == (None, [])
    for folder in (tmp_path / "deleted").iterdir():
        folder.rename(tmp_path / "profiles" / folder.name)
    with Store(tmp_path) as store:
        assert [(each.name, each.won) for each in store.profiles()] == [("Ada", ()), ("Bo", ("1-1",))]


@pytest.fixture
def profile_file(tmp_path):
    with Store(tmp_path) as store:
        store.create_profile("Ada").win("1-1")
    return next(tmp_path.glob("profiles/*/profile.json"))


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_profile_loses_not_even_its_last_change(tmp_path, profile_file, damage):
    bad = DAMAGE[damage](profile_file.read_bytes())
    profile_file.write_bytes(bad)
    with Store(tmp_path) as store:
        assert (store.profile.name, store.profile.won) == ("Ada", ("1-1",))
        assert str(profile_file) in store.take_notices()[0]
        store.profile.win("1-2")
    assert profile_file.with_name("profile.json.damaged-1").read_bytes() == bad
    assert json.loads(profile_file.read_text())["data"]["won"] == ["1-1", "1-2"]


def test_a_profile_damaged_beyond_its_backup_still_opens(tmp_path, profile_file):
    profile_file.write_bytes(b"")
    profile_file.with_name("profile.json.bak").write_bytes(b"")
    with Store(tmp_path) as store:
        assert store.profile.name.startswith("Recovered")
        assert "no sound backup" in store.take_notices()[0]


def test_a_missing_profile_comes_back_from_its_backup(tmp_path, profile_file):
    profile_file.unlink()
    with Store(tmp_path) as store:
        assert (store.profile.name, store.profile.won) == ("Ada", ("1-1",))
        assert store.take_notices() == [f"{profile_file} is missing; loaded profile.json.bak instead"]
        store.profile.start(begin()).close()
    with Store(tmp_path) as store:
        assert (store.profile.won, store.take_notices()) == (("1-1",), [])


def test_games_outlast_a_profile_that_is_lost_with_its_backup(tmp_path, profile_file):
    with Store(tmp_path) as store:
        store.profile.start(begin()).close()
    for path in profile_file.parent.glob("profile.*"):
        path.unlink()
    with Store(tmp_path) as store:
        assert len(store.profile.saved_games()) == 1 and "are lost" in store.take_notices()[0]


def test_a_newer_backup_is_not_replaced_either(tmp_path, profile_file):
    backup = profile_file.with_name("profile.json.bak")
    newer = make_newer(backup)
    with pytest.raises(PvzError), Store(tmp_path) as store:
        store.profile.win("1-2")
    assert backup.read_bytes() == newer


def test_newer_files_are_left_untouched(tmp_path, profile_file):
    newer = {path: make_newer(path) for path in (profile_file, tmp_path / "settings.json")}
    with pytest.raises(PvzError, match="not everything"), Store(tmp_path) as store:
        assert store.profile is None
        assert ["newer pvz" in notice for notice in store.take_notices()] == [True, True]
        store.create_profile("Bo")
        store.change_settings(fullscreen=True)
        assert store.settings.fullscreen
    assert newer == {path: path.read_bytes() for path in newer}
