"""What version 0.1.0 stored still opens, and plays as it did there.

That version wrote all of `samples/release-1`, and `expected.json` holds what it printed. Never change them.
"""

import hashlib
import json
import shutil
from pathlib import Path

import pytest

from pvz.game.rules.snapshot import state_hash
from pvz.game.storage import Store
from support.games import installed
from support.saving import pvz

SAMPLES = Path(__file__).parent / "samples" / "release-1"
MOD = SAMPLES.parent / "mod-1"
EXPECTED = json.loads((SAMPLES / "expected.json").read_bytes())


def each(suffix):
    return pytest.mark.parametrize("name", [name for name in EXPECTED if name.endswith(suffix)])


def assert_plays_as_it_did(name, *arguments):
    result = pvz(*arguments)
    assert (result.exit_code, result.stderr) == (0, "")
    lines = result.stdout.splitlines()
    end = json.loads(lines[-1])
    digest = hashlib.sha256("\n".join(lines).encode()).hexdigest()[:16]
    found = {"tick": end["tick"], "state_hash": end["state_hash"], "events": len(lines), "digest": digest}
    assert found == EXPECTED[name]


def resuming(name, file=None):
    level = json.loads((SAMPLES / name).read_bytes())["data"]["world"]["level"]["id"]
    return "sim", level, "--resume", file or SAMPLES / name, "--bot", "--ticks", EXPECTED[name]["tick"]


@each(".save.json")
def test_a_save_goes_on_with_the_same_events_and_hash(name):
    assert_plays_as_it_did(name, *resuming(name))


@each(".replay.json")
def test_a_replay_gives_the_same_events_and_hash_without_a_warning(name):
    assert_plays_as_it_did(name, "replay", SAMPLES / name, "--check")


def test_a_replay_with_a_mod():
    assert_plays_as_it_did("modded.json", "replay", SAMPLES / "modded.json", "--check", "--mods", MOD)


def test_what_was_set_aside_returns_with_its_mod(tmp_path):
    name, again = "set-aside.json", tmp_path / "again.json"
    assert_plays_as_it_did(name, *resuming(name), "--mods", MOD)
    assert pvz("sim", "allotment", "--resume", SAMPLES / name, "--ticks", 0, "--save", again).exit_code == 0
    assert_plays_as_it_did(name, *resuming(name, again), "--mods", MOD)


def test_a_data_folder_opens_whole(tmp_path):
    with Store(shutil.copytree(SAMPLES / "data", tmp_path / "data")) as store:
        settings, zoe = store.settings, store.profile
        assert (settings.music_volume, settings.auto_collect) == (0.25, True)
        assert (settings.backend, settings.disabled_plugins) == ("batched", ("effects",))
        assert [(each.name, each.count("coins")) for each in store.profiles()] == [
            ("Zoë", 1260),
            ("李雷", 40),
        ]
        assert (zoe.won, zoe.purchases) == (tuple(f"1-{n}" for n in range(1, 11)), {"seed_slot_7": 1})
        [saved] = zoe.saved_games()
        run = zoe.resume(installed(), saved)
        assert (run.world.level.slots, state_hash(run.world)) == (7, "1fa01f1a31c729c862e1da08219b1f91")
        run.close()
        assert zoe.count("coins") == 1260
        assert store.take_notices() == []
