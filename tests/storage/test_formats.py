"""Files of every version go on loading. Never change a sample: add one for each new version."""

import json
import shutil
import tomllib
from dataclasses import asdict
from pathlib import Path

import pytest

from pvz.game import Content, PlayerData, World
from pvz.game.rules.snapshot import restore, snapshot
from pvz.game.storage import Store
from pvz.game.storage.files import NamedFile
from pvz.game.storage.formats import Document, Format
from pvz.game.storage.profile import PROFILE
from pvz.game.storage.recording import REPLAY, SAVE
from pvz.game.storage.settings import SETTINGS
from support.games import installed
from support.saving import pvz

SAMPLES = Path(__file__).parent / "samples"


def each(pattern):
    return pytest.mark.parametrize("sample", sorted(SAMPLES.glob(pattern)), ids=lambda path: path.stem)


def stored(sample):
    return json.loads(sample.read_bytes())["data"]


def assert_kept(old, new, where=""):
    """Every value of the old data is in the new, which may have gained keys."""
    if isinstance(old, dict):
        for key, value in old.items():
            assert_kept(value, new[key], f"{where}.{key}")
    elif isinstance(old, list):
        for index, pair in enumerate(zip(old, new, strict=True)):
            assert_kept(*pair, f"{where}[{index}]")
    else:
        assert new == old, where


@pytest.mark.parametrize("form", [SETTINGS, PROFILE, SAVE, REPLAY], ids=lambda form: form.name)
def test_every_version_has_a_sample(form):
    versions = {json.loads(path.read_bytes())["version"] for path in SAMPLES.glob(f"{form.name}-*.json")}
    assert versions == set(range(1, form.version + 1))


@each("settings-*.json")
def test_settings(sample, tmp_path):
    shutil.copy(sample, tmp_path / "settings.json")
    with Store(tmp_path) as store:
        assert_kept(stored(sample), vars(store.settings))


@each("profile-*.json")
def test_profiles(sample, tmp_path):
    (tmp_path / "profiles" / "one").mkdir(parents=True)
    shutil.copy(sample, tmp_path / "profiles" / "one" / "profile.json")
    with Store(tmp_path) as store:
        profile = store.profile
        assert (profile.name, profile.won) == ("Zoë", ("1-1", "1-2"))
        assert profile.count("coins") == 50
        assert profile.equip(installed(), installed().level("3-1")).own_mowers == ("pool_cleaner",)


def test_a_plugins_data_in_a_profile(tmp_path):
    class Garden(PlayerData):
        id = "garden"
        pots: tuple[str, ...] = ()

    (tmp_path / "profiles" / "one").mkdir(parents=True)
    shutil.copy(SAMPLES / "profile-2.json", tmp_path / "profiles" / "one" / "profile.json")
    assert Store(tmp_path).profile.data(Garden).pots == ("leek",)


@each("save-*.json")
def test_saves_open_whole_and_play_on(sample):
    world = NamedFile(sample, SAVE).require().world
    assert_kept(stored(sample)["world"], snapshot(restore(installed(), world)))
    stop = world["state"]["tick"] + 200
    result = pvz("sim", world["level"]["id"], "--resume", sample, "--ticks", stop)
    assert (result.exit_code, result.stderr) == (0, "")
    assert json.loads(result.stdout.splitlines()[-1])["tick"] == stop


@each("replay-*.json")
def test_replays_end_as_they_were_recorded(sample):
    result = pvz("replay", sample, "--check")
    assert result.exit_code == 0, result.stderr
    assert json.loads(result.stdout.splitlines()[-1])["state_hash"] == stored(sample)["state_hash"]


@each("level-*.toml")
def test_levels_keep_every_key(sample):
    level = installed().level(sample)
    read = asdict(level) | level.parts
    switches = {name: name in level.parts for name in ("sky_sun", "loot")}
    shorthand = {"graves": level.parts["graves"]["count"]}
    assert_kept(tomllib.loads(sample.read_text(encoding="utf-8")), read | switches | shorthand)


@each("mod-*")
def test_mods_add_and_change_all_that_they_did(sample):
    content = Content(mods=[sample])
    quick, jogger = content.plants["quick_pea"], content.zombies["jogger"]
    assert (quick.cost, quick.cycle, content.find("projectile", quick.projectile).damage) == (
        150,
        (70, 75),
        12,
    )
    assert (jogger.body, jogger.speed, content.plants["wall_nut"].cost) == (200, (0.3, 0.35), 25)
    assert content.find("projectile", "pea").art.name == "golden_pea.toml"
    world = World.start(content, content.level("allotment"))
    assert (world.stage.rows, world.plants[0].kind, world.zombies[0].kind) == (6, quick, jogger)


def test_migrations_run_in_order_from_the_files_version(tmp_path):
    class Old(Document):
        dollars: int

    class New(Document):
        cents: int

    steps = (lambda data: {"dimes": data["dollars"] * 10}, lambda data: {"cents": data["dimes"] * 10})
    NamedFile(tmp_path / "purse", Format("purse", Old, "previous")).write(Old(dollars=3))
    old = (tmp_path / "purse").read_bytes()
    file = NamedFile(tmp_path / "purse", Format("purse", New, "previous", steps))
    assert file.read() == New(cents=300)
    file.write(New(cents=301))
    assert file.read() == New(cents=301) and (tmp_path / "purse.bak").read_bytes() == old
