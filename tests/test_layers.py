"""The import rules in pyproject.toml, and what importing the engine drags in."""

import subprocess
import sys
from pathlib import Path

import pytest

from support.processes import script

ROOT = Path(__file__).parents[1]


@pytest.mark.skipif(not (ROOT / "pvz/core").is_dir(), reason="import-linter needs the links in pvz/")
def test_the_layers_keep_to_their_import_rules():
    command = [Path(sys.executable).with_name("lint-imports"), "--no-cache"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    assert done.returncode == 0 and " 0 broken" in done.stdout, done.stdout


def test_the_engine_and_the_rules_load_no_gl():
    loaded = script("import sys, pvz.game; pvz.game.Content(); print(*sys.modules)").stdout.split()
    assert "pvz.backends" in loaded and not {"OpenGL", "moderngl", "sdl2"} & set(loaded)


def test_a_program_on_the_engine_loads_nothing_of_the_game():
    source = """
        import sys, pvz.core
        print(*sys.modules)
        pvz.core.open_mixer("headless").close()
        with pvz.core.open_renderer((8, 8), headless=True, backend="software"):
            print(*sys.modules)
    """
    imported, opened = (line.split() for line in script(source).stdout.splitlines())
    assert not {"pvz.backends", "pytiled_parser"} & set(imported)
    assert not [name for name in opened if name.startswith(("pvz.game", "pvz.plugins", "pydantic"))]
