"""The platformer, unchanged, in a browser."""

import io
from pathlib import Path

import numpy as np
from click.testing import CliRunner
from PIL import Image
from playwright.sync_api import sync_playwright

from pvz.game.cli import main
from support.browsing import Tab, files_in, launch_chromium, serving
from support.systems import skip_unless_linux

PROGRAM = Path(__file__).parents[2] / "examples/platformer/platformer.py"
FIND_GAME = """
import gc
gc.unfreeze()
game = next(each for each in gc.get_objects() if type(each).__name__ == "Platformer")
"""


def test_the_hero_runs_and_jumps(tmp_path):
    skip_unless_linux("Chromium")
    done = CliRunner().invoke(main, ["web", str(PROGRAM), "--out", str(tmp_path / "site")])
    assert done.exit_code == 0, done.stderr
    with sync_playwright() as playwright, serving(files_in(tmp_path / "site")) as address:
        tab = Tab(launch_chromium(playwright).new_context(viewport={"width": 320, "height": 180}), address)
        tab.start()
        tab.python(FIND_GAME)
        tab.page.keyboard.down("ArrowRight")
        tab.until("game.hero.x > 95")
        tab.page.keyboard.down("Space")
        tab.until("game.hero.y < 160")
        picture = np.asarray(Image.open(io.BytesIO(tab.page.screenshot())).convert("RGB"))
        assert picture[39, 57].min() > 180 > picture[170, 300].max()  # the lit moon, and the dark ground
        assert not tab.errors and not [line for line in tab.said if line.startswith("pvz:")]
