"""Export and import."""

import io
import shutil
import zipfile
from pathlib import Path

import pytest

from pvz.core import PvzError
from pvz.game.storage import Store
from support.saving import Blobs, pvz

SAMPLE = Path(__file__).parent / "samples" / "release-1" / "data"


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != "lock")
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return packed.getvalue()


@pytest.fixture
def home(tmp_path):
    return shutil.copytree(SAMPLE, tmp_path / "home")


def test_the_commands_carry_every_file(home, tmp_path):
    file, away = tmp_path / "all.zip", tmp_path / "away"
    for _ in range(2):
        assert pvz("data", "export", file, "--data-dir", home).stdout.startswith("Exported Zoë, 李雷")
    assert pvz("data", "import", file, "--data-dir", away).stdout == "Imported Zoë, 李雷\n"
    assert "here already" in pvz("data", "import", file, "--data-dir", away).stdout
    assert contents(away) == contents(SAMPLE)


def test_an_export_replaces_only_an_export_and_never_with_nothing(home, tmp_path):
    photos, file = tmp_path / "photos.zip", tmp_path / "all.zip"
    photos.write_bytes(zipped({"cat.jpg": "cat"}))
    pvz("data", "export", file, "--data-dir", home)
    before = contents(tmp_path)
    for target, folder in [(photos, home), (home / "settings.json", home), (file, tmp_path / "mistyped")]:
        assert pvz("data", "export", target, "--data-dir", folder).exit_code == 2
    assert contents(tmp_path) == before


def test_a_player_who_went_on_in_both_places_is_kept_twice(home):
    here, there = Store(home), Store(Blobs())
    there.take_in(here.export())
    assert (there.profile.name, there.settings.music_volume) == ("Zoë", 0.25)
    there.profile.win("2-1")
    there.change_settings(music_volume=1)
    here.profile.add("coins", 1)
    before, packed = contents(home), there.export()

    [twin] = here.take_in(packed)
    assert (twin.name, twin.won[-1], twin.count("coins")) == ("Zoë 2", "2-1", 1260)
    assert len(twin.saved_games()) == 1 and here.profile.count("coins") == 1261
    assert before.items() <= contents(home).items()

    twin.win("2-2")
    after = contents(home)
    assert here.take_in(packed) == [] and contents(home) == after


def test_a_game_that_is_all_that_differs_joins_its_player(home):
    here = Store(home)
    packed = here.export()
    shutil.rmtree(here.profile.saved_games()[0].path.parent)
    assert here.take_in(packed) == [] and contents(home) == contents(SAMPLE)


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"pvz-export": "2"}, "newer pvz"),
        ({"profiles/../../outside": ""}, "not a name"),
        ({"replays/C:x": ""}, "not a name"),
        ({"replays/huge.json": bytes(32_000_001)}, "limit"),
    ],
    ids=["newer", "outside", "drive", "huge"],
)
def test_a_bad_export_changes_nothing(files, cause):
    storage = Blobs()
    with pytest.raises(PvzError, match=cause):
        Store(storage).take_in(zipped({"pvz-export": "1", "replays/good.json": "{}", **files}))
    assert not storage.blobs


def test_a_spoilt_export_or_a_full_storage_changes_nothing(home):
    packed, storage = Store(home).export(), Blobs()
    middle = len(packed) // 2
    for spoilt in (b"", packed[:middle], packed[:middle] + bytes(200) + packed[middle + 200 :]):
        with pytest.raises(PvzError, match="not a whole export"):
            Store(storage).take_in(spoilt)
    storage.full = True
    with pytest.raises(PvzError, match="full"):
        Store(storage).take_in(packed)
    assert not storage.blobs
