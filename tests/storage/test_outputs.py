"""No command writes over what it was given, or hides a write that failed."""

import subprocess
from pathlib import Path

import pytest
from PIL import Image

from support.saving import PVZ, pvz


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("l.toml", "notes.bak"):
        Path(name).write_text('stage = "day"\n')
    Path("a.html").write_text("a report")
    Image.new("RGBA", (8, 8), "red").save("art.png")
    pvz("sim", "1-1", "--ticks", 1, "--save", "s.json", "--record", "r.json")
    return lambda: {path: path.read_bytes() for path in tmp_path.iterdir()}


@pytest.mark.parametrize(
    "command",
    [
        "sim l.toml --ticks 1 --save l.toml",
        "sim l.toml --ticks 1 --record ./l.toml",
        "sim 1-1 --ticks 1 --save l.toml",
        "sim 1-1 --ticks 1 --save notes",
        "sim 1-1 --ticks 1 --save new.json --record s.json",
        "sim 1-1 --resume l.toml",
        "replay l.toml --check",
        "replay r.json --frames 1 --screenshot r.json",
        "--level l.toml --frames 1 --screenshot l.toml",
        "render l.toml --out l.toml",
        "capture l.toml --out l.toml",
        "capture 1-1 --compare a.html --out a.html",
        "preview art.png --out art.png",
    ],
)
def test_a_sound_file_is_neither_overwritten_nor_called_damaged(files, command):
    before, result = files(), pvz(*command.split())
    assert (result.exit_code, result.stdout) == (2, "")
    assert "overwrite" in result.stderr or "file; name another" in result.stderr
    assert "damaged" not in result.stderr and files() == before


def test_an_option_that_cannot_be_stored_is_a_failure(tmp_path):
    (tmp_path / "file").touch()
    result = pvz("plugins", "disable", "effects", "--data-dir", tmp_path / "file" / "data")
    assert result.exit_code == 2 and "cannot save" in result.stderr


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="there is no /dev/full")
def test_output_to_a_full_disk_is_a_failure():
    with Path("/dev/full").open("wb") as full:
        done = subprocess.run([*PVZ, "sim", "1-1", "--ticks", "1"], stdout=full, stderr=subprocess.PIPE)
    assert done.returncode == 2
    assert done.stderr.splitlines() == [b"pvz: cannot write the output: No space left on device"]
