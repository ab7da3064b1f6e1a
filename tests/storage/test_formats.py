"""Files of every version go on loading. Never change a sample: add one for each new version."""

import json
import shutil
from pathlib import Path

import pytest

from pvz.game.storage import Settings, Store
from pvz.game.storage.files import StoredFile
from pvz.game.storage.formats import Document, Format
from pvz.game.storage.profile import PROFILE
from pvz.game.storage.recording import REPLAY, SAVE
from pvz.game.storage.settings import SETTINGS
from support.saving import pvz


def each_version(form):
    paths = [Path(__file__).parent / "samples" / f"{form.name}-{n + 1}.json" for n in range(form.version)]
    return pytest.mark.parametrize("sample", paths, ids=lambda path: path.stem)


@each_version(SETTINGS)
def test_settings(sample, tmp_path):
    shutil.copy(sample, tmp_path / "settings.json")
    with Store(tmp_path) as store:
        assert store.settings == Settings(music_volume=0.25, backend="batched", disabled_plugins=("kitchen",))


@each_version(PROFILE)
def test_profiles(sample, tmp_path):
    (tmp_path / "profiles" / "one").mkdir(parents=True)
    shutil.copy(sample, tmp_path / "profiles" / "one" / "profile.json")
    with Store(tmp_path) as store:
        profile = store.profile
        assert (profile.name, profile.won, profile.seen) == ("Zoë", ("1-1", "1-2"), ("shovel",))
        assert (profile.count("coins"), profile.owned("rake")) == (50, 1)


@each_version(SAVE)
def test_saves(sample):
    # Named as a file that is gone, so that the save's own level is not compared with today's 2-9.
    result = pvz("sim", "gone/2-9.toml", "--resume", sample)
    events = [json.loads(line) for line in result.stdout.splitlines()]
    assert (result.exit_code, result.stderr) == (0, "")
    assert events[0]["tick"] > 9000 and [event["event"] for event in events[-2:]] == ["lost", "end"]


@each_version(REPLAY)
def test_replays(sample):
    """A change of the rules may change its end, but must then be reported as one."""
    result = pvz("replay", sample, "--check")
    assert '"planted"' in result.stdout and '"end"' in result.stdout
    assert result.exit_code == 0 or "other rules" in result.stderr


def test_migrations_run_in_order_from_the_files_version(tmp_path):
    class Old(Document):
        dollars: int

    class New(Document):
        cents: int

    steps = (lambda data: {"dimes": data["dollars"] * 10}, lambda data: {"cents": data["dimes"] * 10})
    StoredFile(tmp_path / "purse", Format("purse", Old), "previous").write(Old(dollars=3))
    old = (tmp_path / "purse").read_bytes()
    file = StoredFile(tmp_path / "purse", Format("purse", New, steps), "previous")
    assert file.read() == New(cents=300)
    file.write(New(cents=301))
    assert file.read() == New(cents=301) and file.backup_path.read_bytes() == old
