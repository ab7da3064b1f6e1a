"""`pvz sim --save` and `--resume`."""

import json
import os
import random

import pytest

from pvz.core.storage import MAX_BLOB_BYTES
from support.saving import DAMAGE, make_newer, pvz, with_mod


@pytest.fixture
def save(tmp_path):
    path = tmp_path / "game.json"
    assert pvz("sim", "1-2", "--ticks", 500, "--seed", 7, "--save", path).exit_code == 0
    return path


def resumed_at(save):
    result = pvz("sim", "1-2", "--resume", save, "--ticks", 0)
    assert result.exit_code == 0
    return json.loads(result.stdout)["tick"], result.stderr


@pytest.mark.parametrize("level", ["1-3", "1-5", "2-5"])
def test_saving_at_random_ticks_gives_the_straight_run_and_its_replay(level, tmp_path):
    save, replay = tmp_path / "save", tmp_path / "replay"
    straight = pvz("sim", level, "--bot", "--seed", 5).stdout.splitlines()
    stops = sorted(random.Random(level).sample(range(json.loads(straight[-1])["tick"]), 5))
    lines = pvz("sim", level, "--bot", "--seed", 5, "--ticks", 0, "--save", save).stdout.splitlines()[:-1]
    for tick in stops:
        result = pvz("sim", level, "--bot", "--resume", save, "--ticks", tick, "--save", save)
        *events, end = result.stdout.splitlines()
        assert (json.loads(end)["tick"], result.stderr) == (tick, "")
        lines += events
    lines += pvz("sim", level, "--bot", "--resume", save, "--record", replay).stdout.splitlines()
    assert lines == straight
    checked = pvz("replay", replay, "--check")
    assert (checked.exit_code, checked.stderr, checked.stdout.splitlines()) == (0, "", straight)


def test_a_finished_game_resumes_to_its_end(tmp_path):
    end = pvz("sim", "1-1", "--save", tmp_path / "lost").stdout.splitlines()[-1]
    assert pvz("sim", "1-1", "--resume", tmp_path / "lost").stdout.splitlines() == [end]


def test_the_seed_comes_from_the_save(save):
    result = pvz("sim", "1-2", "--resume", save, "--seed", 8)
    assert result.stdout.splitlines()[-1] == pvz("sim", "1-2", "--seed", 7).stdout.splitlines()[-1]
    assert "seed is 7" in result.stderr


def test_the_save_of_another_level_is_refused(save):
    result = pvz("sim", "1-3", "--resume", save)
    assert (result.exit_code, result.stdout) == (2, "")
    assert "level 1-2" in result.stderr


def test_a_level_file_may_be_renamed_edited_or_gone(tmp_path):
    level, save = tmp_path / "lawn.toml", tmp_path / "save"
    level.write_text('stage = "day"\nwaves = 2\nzombies = ["basic"]\n')
    end = pvz("sim", level).stdout.splitlines()[-1]
    pvz("sim", level, "--ticks", 900, "--save", save)
    renamed = level.rename(tmp_path / "garden.toml")
    for name in (renamed, level):
        assert pvz("sim", name, "--resume", save).stdout.splitlines()[-1] == end
    level.write_text('stage = "night"')
    result = pvz("sim", level, "--resume", save)
    assert result.stdout.splitlines()[-1] == end and "differs" in result.stderr


CHANGED_DIGIT = {"one digit": lambda raw: raw.replace(b'"sun":50', b'"sun":90')}


@pytest.mark.parametrize("damage", [*DAMAGE, *CHANGED_DIGIT])
def test_a_damaged_save_stays_in_place_and_its_backup_loads(save, damage):
    spoil = (DAMAGE | CHANGED_DIGIT)[damage]
    sound = save.read_bytes()
    save.write_bytes(spoil(sound))
    result = pvz("sim", "1-2", "--resume", save)
    assert (result.exit_code, result.stdout) == (2, "")
    # With no backup beside it, nothing shows that these two were ever saves.
    verdict = (
        "this is not a save file" if damage in ("other JSON", "deeply nested") else "the file is damaged"
    )
    assert f"{save}: {verdict}" in result.stderr
    assert list(save.parent.iterdir()) == [save] and save.read_bytes() == spoil(sound)

    save.write_bytes(sound)
    pvz("sim", "1-2", "--resume", save, "--ticks", 600, "--save", save)
    bad = spoil(save.read_bytes())
    save.write_bytes(bad)
    tick, warning = resumed_at(save)
    assert tick == 500 and f"{save} is damaged" in warning and save.read_bytes() == bad

    # Saving over it keeps it, and does not let it become the backup.
    result = pvz("sim", "1-2", "--resume", save, "--ticks", 700, "--save", save)
    assert "game.json.damaged-1" in result.stderr
    assert save.with_name("game.json.damaged-1").read_bytes() == bad
    assert save.with_name("game.json.bak").read_bytes() == sound
    assert resumed_at(save) == (700, "")


def test_a_newer_save_is_neither_read_nor_replaced(save):
    pvz("sim", "1-2", "--ticks", 9, "--save", save)
    newer = make_newer(save)
    for option in ("--resume", "--save"):
        result = pvz("sim", "1-2", "--ticks", 9, option, save)
        assert result.exit_code == 2 and "newer pvz" in result.stderr
    assert save.read_bytes() == newer and len(list(save.parent.iterdir())) == 2


def test_a_save_survives_an_editor(save):
    text = json.dumps(json.loads(save.read_text()), indent=1).replace("\n", "\r\n")
    save.write_bytes(text.encode("utf-8-sig"))
    assert resumed_at(save) == (500, "")


def test_mistaken_paths_are_refused_and_harm_nothing(save, tmp_path):
    sound = save.read_bytes()
    with (tmp_path / "huge").open("wb") as huge:
        huge.truncate(2 * MAX_BLOB_BYTES)
    for options, cause in [
        (["--resume", tmp_path / "absent"], "no such save"),
        (["--resume", tmp_path], "directory"),
        (["--resume", tmp_path / "huge"], "at most"),
        (["--save", tmp_path / "absent" / "save"], "cannot write"),
        (["--resume", os.devnull], "not a file"),
        (["--record", f"{save}.bak", "--save", save], "cannot share"),
        (["--record", save], "not a replay"),
        (["--record", save, "--save", save], "cannot share"),
    ]:
        result = pvz("sim", "1-2", "--ticks", 1, *options)
        assert result.exit_code == 2 and cause in result.stderr
    assert save.read_bytes() == sound


@pytest.mark.skipif(os.name == "nt", reason="a link takes a privilege on Windows")
def test_saving_through_a_link_keeps_the_link(save):
    link = save.with_name("link")
    link.symlink_to(save)
    pvz("sim", "1-2", "--ticks", 42, "--save", link)
    assert link.is_symlink() and resumed_at(save) == (42, "")


MODDED_LEVEL = """
stage = "day"
waves = 3
zombies = ["basic", "chef"]
plants = ["leek", "sunflower"]
plant = [{kind = "leek", row = 2, column = 0}, {kind = "peashooter", row = 2, column = 1}]
zombie = [{kind = "chef", row = 2}, {kind = "basic", row = 2}, {kind = "chef", row = 1, tick = 900}]
"""


def test_a_missing_mod_gives_a_warning_and_loses_nothing(tmp_path, monkeypatch):
    level, save, replay = tmp_path / "level.toml", tmp_path / "save", tmp_path / "replay"
    level.write_text(MODDED_LEVEL)

    def modded(*arguments):
        with monkeypatch.context() as patch:
            patch.setattr("pvz.game.cli.loading.Sources.load", lambda _: with_mod())
            return pvz(*arguments)

    straight = modded("sim", level, "--bot").stdout.splitlines()
    before = modded("sim", level, "--bot", "--ticks", 400, "--save", save).stdout.splitlines()[:-1]
    without = pvz("sim", level, "--resume", save, "--ticks", 400, "--save", save)
    assert without.exit_code == 0 and "chef, leek" in without.stderr
    after = modded("sim", level, "--bot", "--resume", save, "--record", replay)
    assert after.stderr == "" and before + after.stdout.splitlines() == straight
    assert modded("replay", replay, "--check").stderr == ""

    # The game can also be played on without the mod. Its replay then says why it cannot match.
    assert pvz("sim", level, "--bot", "--resume", save).exit_code == 0
    pvz("sim", level, "--resume", save, "--ticks", 600, "--save", save)
    after = modded("sim", level, "--resume", save, "--ticks", 1000, "--record", replay)
    assert '"shot", "id": 1, "kind": "leek"' in after.stdout
    checked = modded("replay", replay, "--check")
    assert checked.exit_code == 1 and "between two sittings" in checked.stderr
