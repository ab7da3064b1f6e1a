"""Real processes that are killed, run out of room, or run side by side."""

import itertools
import json
import os
import random
import signal
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest

from pvz.core import PvzError
from pvz.game.storage import Store
from support.games import installed
from support.saving import PVZ, begin, play, pvz

# Saves without a pause, and prints each count once it is on the disk.
SAVER = """
import sys
from pathlib import Path
from pvz.backends.desktop.storage import BackgroundFolder
from pvz.game import Content, World
from pvz.game.storage import Store

with Store(BackgroundFolder(Path(sys.argv[1]))) as store:
    content, profile = Content(), store.profile
    run = profile.start(World.start(content, content.level("1-1")))
    print(flush=True)
    input()
    for count in range(1, int(sys.argv[2]) + 1):
        profile.add("coins", 1)
        profile.win(f"{sys.argv[3]}-{count}")
        run.world.step()
        run.save()
        store.profiles()
        print(count, flush=True)
"""


@pytest.fixture
def folder(tmp_path):
    with Store(tmp_path) as store:
        store.create_profile("Ada")
    return tmp_path


def savers(folder, rounds, names):
    """Processes that all begin at the same moment."""
    commands = ([sys.executable, "-c", SAVER, folder, str(rounds), name] for name in names)
    # Unbuffered, because `communicate` never sees what `readline` has read ahead.
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    started = [subprocess.Popen(each, **pipes) for each in commands]
    for process in started:
        process.stdout.readline()
    for process in started:
        process.stdin.write(b"\n")
        process.stdin.flush()
    return started


def test_copies_side_by_side_lose_none_of_each_others_progress(folder):
    for process in savers(folder, 30, "abc"):
        process.communicate()
        assert process.returncode == 0
    with Store(folder) as store:
        assert store.profile.count("coins") == len(store.profile.won) == 90
        assert [game.tick for game in store.profile.saved_games()] == [30, 30, 30]


def test_kills_at_random_moments_lose_nothing_that_was_saved(folder):
    moments, reported = random.Random(1), {}
    for name, process in zip("abcd", savers(folder, 10**6, "abcd"), strict=True):
        first = process.stdout.readline()
        time.sleep(moments.uniform(0, 0.2))
        process.kill()
        reported[name] = int((first + process.communicate()[0]).split()[-1])
    with Store(folder) as store:
        assert {f"{name}-{count}" for name, count in reported.items()} <= set(store.profile.won)
        games = sorted(store.profile.saved_games(), key=lambda game: game.tick)
        for game, count in zip(games, sorted(reported.values()), strict=True):
            # The dead processes' locks are free, so no game is copied.
            assert store.profile.resume(installed(), game).world.tick in (count, count + 1)
        assert len(store.profile.saved_games()) == 4 and not store.take_notices()


@pytest.mark.skipif(not hasattr(os, "fork"), reason="Windows cannot fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_kill_at_every_line_of_a_save_leaves_the_old_game_or_the_new(tmp_path):
    save = tmp_path / "save"
    pvz("sim", "1-1", "--ticks", 2, "--save", save)
    new = save.read_bytes()
    pvz("sim", "1-1", "--ticks", 1, "--save", save)
    old, outcomes = save.read_bytes(), set()

    def die_at(line):
        lines = itertools.count()

        def trace(frame, event, _):
            if not frame.f_code.co_filename.endswith("core/folder.py"):
                return None
            if event == "line" and next(lines) == line:
                os.kill(os.getpid(), signal.SIGKILL)
            return trace

        try:
            sys.settrace(trace)
            pvz("sim", "1-1", "--ticks", 2, "--save", save)
        finally:
            os._exit(0)

    for line in itertools.count():
        for path in tmp_path.glob(".*.draft"):
            path.unlink()
        save.write_bytes(old)
        _, status = os.waitpid(os.fork() or die_at(line), 0)
        assert save.with_suffix(".bak").read_bytes() in (old, new)
        if status == 0:
            break
        outcomes.add(save.read_bytes())
    assert outcomes == {old, new}


def test_the_drafts_of_killed_processes_are_cleared_in_time(tmp_path):
    stale, fresh = tmp_path / ".save.aa.draft", tmp_path / ".save.bb.draft"
    stale.touch()
    fresh.touch()
    os.utime(stale, (0, 0))
    pvz("sim", "1-1", "--ticks", 1, "--save", tmp_path / "save")
    assert list(tmp_path.glob(".*")) == [fresh]


@contextmanager
def room_for(size):
    """The kernel cuts off each write past this many bytes into a file, in child processes too."""
    resource = pytest.importorskip("resource", reason="Windows has no limit on the size of a file")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def test_a_full_disk_leaves_the_save_and_its_backup(tmp_path):
    save = tmp_path / "save"
    for tick in (1, 2):
        pvz("sim", "1-2", "--ticks", tick, "--save", save)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    # There is room for the new backup, but not for the new save.
    with room_for(len(before[save]) + 10):
        command = [*PVZ, "sim", "1-2", "--bot", "--ticks", "4000", "--save", save]
        done = subprocess.run(command, capture_output=True, env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"})
    assert done.returncode == 2 and b"free space" in done.stderr and b"Traceback" not in done.stderr
    assert before == {path: path.read_bytes() for path in tmp_path.iterdir()}


def test_a_win_on_a_full_disk_keeps_the_save_until_there_is_room(folder, capsys):
    with Store(folder) as store:
        run = play(store.profile.start(begin()), 1010)
        store.profiles()
        with room_for(100):
            store.profile.add("coins", 10)
            play(run)
            assert store.profiles()[0].won == ("1-1",)
            assert "free space" in store.take_notices()[0]
            with Store(folder) as after_a_kill:
                assert [game.tick for game in after_a_kill.profile.saved_games()] == [1000]
    with Store(folder) as store:
        assert (store.profile.won, store.profile.count("coins")) == (("1-1",), 10)
        assert not store.profile.saved_games() and len(list((folder / "replays").iterdir())) == 1
    assert "profile.json" in capsys.readouterr().err


def test_the_game_plays_on_where_nothing_can_be_written(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(PvzError, match="not everything"), Store(tmp_path / "file" / "data") as store:
        play(store.create_profile("Ada").start(begin()))
        assert store.profiles()[0].won == ("1-1",)
        assert "cannot save" in store.take_notices()[0]


def test_files_that_another_program_holds_open_are_still_replaced(tmp_path):
    save = tmp_path / "save"
    pvz("sim", "1-1", "--bot", "--ticks", 900, "--save", save)
    with save.open("rb"):  # which on Windows forbids a rename on to it
        assert pvz("sim", "1-1", "--ticks", 2, "--save", save).exit_code == 0
    result = pvz("sim", "1-1", "--ticks", 0, "--resume", save)
    assert (result.stderr, json.loads(result.stdout)["tick"]) == ("", 2)
