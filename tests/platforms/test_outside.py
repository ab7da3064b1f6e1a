"""A platform installed from outside, as poor as a browser: it may not block, and lacks native libraries."""

from support.processes import script
from support.systems import needs_kernel

PLATFORM = """
from pathlib import Path
from xml.etree import ElementTree

import numpy as np

from pvz.core import Platform, Rasteriser, Storage, Surface, hookimpl


class Blocks(Rasteriser):
    version = "blocks"
    decode = png = None

    def svg(self, text, lettered):
        root = ElementTree.fromstring(text)
        return np.full((int(root.get("height")), int(root.get("width")), 4), (0, 200, 0, 255), np.uint8)


class Screen(Surface):
    size, waiting, shown = (400, 300), [], []

    def events(self):
        events, Screen.waiting = Screen.waiting, []
        return events

    def show(self, picture):
        self.shown.append(picture.pixels.copy())


class Memory(Storage):
    folder, blobs = Path("pocket"), {}
    read, write = blobs.get, blobs.update

    def list(self, prefix):
        inside = (name.removeprefix(prefix) for name in self.blobs if name.startswith(prefix))
        return {prefix + "".join(name.partition("/")[:2]): 0 for name in inside}

    def delete(self, name):
        self.blobs.pop(name, None)

    def claim(self, name, seconds=0):
        return lambda: None


class Pocket(Platform):
    name, rasteriser = "pocket", Blocks()

    def open_surface(self, options):
        return Screen()

    def open_storage(self, folder):
        return Memory()

    def run(self, loop):
        Pocket.loop = loop


@hookimpl
def pvz_register_backends(registry):
    registry.add(Pocket)
"""

PLAY = """
    import subprocess, sys, threading

    sys.modules |= dict.fromkeys(["PIL", "resvg_py", "sdl2", "filelock", "OpenGL", "moderngl", "soundfile"])
    threading.Thread.start = subprocess.Popen.__init__ = None

    from pocket import Memory, Pocket, Screen
    from pvz.core import CloseEvent, PointerEvent
    from pvz.game.cli import main
    from pvz.game.storage import Store

    main(["--platform", "pocket", "--level", "1-1", "--data-dir", sys.argv[1]], standalone_mode=False)
    loop, app = Pocket.loop, Pocket.loop.program.app
    assert not Screen.shown
    while not (app.screens[-1].id == "play" and app.fade == 0):
        assert loop.frame(0.1) and len(Screen.shown) < 500
    world = app.screens[-1].match.world
    left, top, right, bottom = next(w for w in app.screens[-1].shown() if hasattr(w, "card")).area_on_screen()
    for pixel in ((left + right) / 4, (top + bottom) / 4), (40, 165):
        Screen.waiting = [PointerEvent(act, pixel, "left", 0, 1, "touch") for act in ("press", "release")]
        assert loop.frame(0.1)
    assert [plant.column for plant in world.plants] == [0]
    assert Screen.shown[-1].shape == (300, 400, 4) and Screen.shown[-1][..., 1].mean() > 100
    Screen.waiting = [CloseEvent()]
    assert not loop.frame(0.1)
    with Store(Memory()) as store:
        assert len(store.profile.saved_games()) == 1
"""


@needs_kernel
def test_the_game_plays_and_saves_with_no_thread_process_or_native_library(tmp_path):
    (tmp_path / "pocket.py").write_text(PLATFORM)
    (info := tmp_path / "pocket-1.dist-info").mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: pocket\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[pvz]\npocket = pocket\n")
    done = script(PLAY, tmp_path / "data", PYTHONPATH=str(tmp_path), XDG_CACHE_HOME=str(tmp_path))
    assert done.stderr == "pvz: no usable OpenGL: this platform has none; using 'software'\n"
    assert not (tmp_path / "data").exists()
