import os
import subprocess

import pytest

from pvz.game import Click, Dig, Sow, World
from pvz.game.rules.level_file import parse_level
from pvz.game.rules.snapshot import state_hash
from pvz.game.storage import Playback
from pvz.game.storage.files import NamedFile
from pvz.game.storage.recording import REPLAY, Recording
from support.games import installed
from support.saving import DAMAGE, PVZ, pvz, with_mod


@pytest.fixture
def replay(tmp_path):
    path = tmp_path / "replay.json"
    pvz("sim", "1-2", "--bot", "--ticks", 3000, "--record", path)
    return path


def rewrite(path, **changes):
    path.write_bytes(REPLAY.encode(NamedFile(path, REPLAY).require().model_copy(update=changes)))


def test_any_hash_seed_gives_the_same_events(tmp_path):
    def run(hash_seed, *arguments):
        environment = os.environ | {"PYTHONHASHSEED": hash_seed}
        done = subprocess.run([*PVZ, *arguments], env=environment, cwd=tmp_path, capture_output=True)
        assert (done.returncode, done.stderr) == (0, b"")
        return done.stdout

    played = run("1", "sim", "2-9", "--bot", "--ticks", "12000", "--record", "replay")
    assert run("2", "replay", "replay", "--check") == played
    assert run("3", "replay", "replay", "--check") == played


def test_inputs_of_one_tick_keep_their_order_even_in_the_last():
    level = parse_level({"stage": "day", "sun": 500, "plants": ["sunflower", "peashooter"]}, installed())
    recording = Recording(World.start(installed(), level))
    world = recording.world
    for _ in range(50):
        world.step()
    first, second = world.cards
    for move in (Sow(first.id, 1, 1), Dig(1, 1), Click(5, 5), Sow(second.id, 1, 1)):
        assert world.act(move) is None
    playback = Playback(installed(), REPLAY.decode(REPLAY.encode(recording.replay())))
    for _ in range(2):
        assert (playback.world.tick, playback.finished) == (0, False)
        for _ in range(60):
            playback.step()
        assert playback.matches and state_hash(playback.world) == state_hash(world)
        playback.rewind()


def test_a_replay_that_ends_otherwise_fails_the_check(replay):
    rewrite(replay, seed=1)
    result = pvz("replay", replay, "--check")
    assert result.exit_code == 1 and "did not end as it was recorded" in result.stderr


def test_other_plugins_are_named(replay, tmp_path, monkeypatch):
    level, modded = tmp_path / "level.toml", tmp_path / "modded.json"
    level.write_text('stage = "day"\nplant = [{kind = "leek", row = 0, column = 0}]')
    monkeypatch.setattr("pvz.game.cli.loading.Sources.load", lambda _: with_mod())
    pvz("sim", level, "--ticks", 10, "--record", modded)

    def check(path, content):
        monkeypatch.setattr("pvz.game.cli.loading.Sources.load", lambda _: content)
        result = pvz("replay", path, "--check")
        return result.exit_code, result.stderr

    assert check(modded, with_mod(about="Other words are not other rules.")) == (0, "")
    for path, content, status, cause in [
        (replay, with_mod(), 0, "'kitchen' is new"),
        (modded, with_mod(health=7), 1, "'kitchen' has changed"),
        (modded, installed(), 2, "'kitchen' is missing"),
    ]:
        exit_code, message = check(path, content)
        assert exit_code == status and f"other rules: plugin {cause}" in message


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_replay_is_refused(replay, damage):
    replay.write_bytes(DAMAGE[damage](replay.read_bytes()))
    result = pvz("replay", replay, "--check")
    assert (result.exit_code, result.stdout) == (2, "") and str(replay) in result.stderr


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"ticks": 10**12}, "the limit is"),
        ({"inputs": [(5, "cheat", ())]}, "tick 5"),
        ({"inputs": [(5, "dig", (1,))]}, "tick 5"),
        ({"inputs": [(9, "dig", (1, 1)), (5, "dig", (1, 1))]}, "tick 5"),
    ],
)
def test_an_impossible_replay_is_refused(replay, changes, cause):
    rewrite(replay, **changes)
    result = pvz("replay", replay, "--check")
    assert result.exit_code == 2 and cause in result.stderr and "damaged" not in result.stderr
