"""The real command in a real window, driven by xdotool. The saves tell what happened."""

import os
import subprocess
import sys
import time

import numpy as np
import pytest
from PIL import Image, ImageGrab

from pvz.game.storage import Store

PVZ = [sys.executable, "-m", "pvz"]


class Window:
    def __init__(self, display, folder, *arguments):
        self.display, self.environment = display, os.environ | {"DISPLAY": display}
        command = [*PVZ, "--mute", "--seed", "1", "--data-dir", folder, *arguments]
        self.process = subprocess.Popen(command, env=self.environment)
        self.id = self.xdotool("search", "--sync", "--onlyvisible", "--name", "Peas vs Zzz").split()[0]
        self.xdotool("windowmove", self.id, 0, 0)
        self.left, self.scale = 0, 1

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()

    def xdotool(self, *arguments):
        command = ["xdotool", *map(str, arguments)]
        return subprocess.check_output(command, env=self.environment, text=True, timeout=60)

    def fill_the_screen(self):
        self.xdotool("windowsize", "--sync", self.id, 1920, 1080)
        self.left, self.scale = 240, 1.8

    def click(self, x, y):
        self.xdotool("mousemove", round(self.left + x * self.scale), round(y * self.scale), "click", 1)

    def picture(self):
        """The screen, at a pixel to a unit."""
        box = (self.left, 0, self.left + 800 * self.scale, 600 * self.scale)
        grabbed = ImageGrab.grab(xdisplay=self.display).resize((800, 600), Image.Resampling.NEAREST, box)
        return np.asarray(grabbed).astype(int)

    def until(self, look, seconds=60):
        deadline = time.monotonic() + seconds
        while not (found := look(self.picture())):
            assert time.monotonic() < deadline and self.process.poll() is None
            time.sleep(0.05)
        return found

    def quit(self):
        self.xdotool("key", "ctrl+q")
        assert self.process.wait(30) == 0


def paper_at(x, y):
    return lambda picture: abs(picture[y, x] - (255, 246, 216)).max() < 12


def green_at(x, y):
    return lambda picture: abs(picture[y, x] - (63, 184, 87)).max() < 30


def sun_in(picture):
    """The middle of a yellow disc on the lawn."""
    yellow = (abs(picture[100:520, 60:740] - (255, 212, 94)).max(axis=2) < 25).reshape(42, 10, 68, 10)
    density = yellow.mean(axis=(1, 3))
    row, column = np.unravel_index(density.argmax(), density.shape)
    return (65 + 10 * column, 105 + 10 * row) if density.max() > 0.6 else None


IN_PLAY, CARD_READY, PAUSED = paper_at(22, 66), paper_at(92, 70), paper_at(400, 440)
IN_CUTSCENE = paper_at(740, 60)


def saved_world(content, folder):
    with Store(folder) as store:
        [saved] = store.profile.saved_games()
        run = store.profile.resume(content, saved)
        run.close()
        return run.world


def test_clicks_in_a_wide_window_collect_plant_dig_and_pause(xvfb, content, tmp_path, level_file):
    with Window(xvfb, tmp_path / "data", "--level", level_file("sun = 500")) as window:
        window.fill_the_screen()
        window.until(IN_PLAY)
        side = 133  # the cards and the buttons keep to the edges of the view
        window.click(112 - side, 43)
        window.click(-60, 330)
        window.click(860, 330)
        window.click(122, 182)
        window.click(165 - side, 43)
        window.click(758, 566)
        window.click(449 - side, 36)
        window.click(758, 482)
        window.click(729 + side, 25)
        window.until(sun_in)
        while sun := sun_in(window.picture()):  # on a busy machine it may fall past a click
            window.click(*sun)
            time.sleep(0.2)
        window.click(773 + side, 25)
        window.until(PAUSED)
        window.quit()
    world = saved_world(content, tmp_path / "data")
    assert [(plant.kind.id, plant.row, plant.column) for plant in world.plants] == [("peashooter", 1, 1)]
    assert world.sun == 500 - 100 - 50 + 25  # the sunflower was paid for, and dug up


def test_from_the_title_through_the_first_level_with_a_break(xvfb, content, tmp_path):
    with Window(xvfb, tmp_path) as window:
        window.until(green_at(310, 258))
        window.click(400, 258)
        window.until(IN_CUTSCENE)
        window.click(548, 572)
        window.until(IN_PLAY)
        window.click(112, 43)
        window.click(80, 330)
        window.until(lambda picture: not CARD_READY(picture))
        window.quit()
    assert [plant.column for plant in saved_world(content, tmp_path).plants] == [0]

    with Window(xvfb, tmp_path, "--render-thread") as window:
        window.until(green_at(310, 258))
        window.click(400, 258)
        window.until(PAUSED)
        window.click(288, 206)
        window.click(729, 25)
        column, swept = 1, time.monotonic()

        def play(picture):
            nonlocal column, swept
            if picture[25, 773 - 14, 2] > 130:  # the pause button has gone, leaving the sky
                return True
            if CARD_READY(picture):
                window.click(112, 43)
                window.click(80 + 80 * column, 330)
                window.until(lambda picture: not CARD_READY(picture))
                column += 1
            elif sun := sun_in(picture):
                window.click(*sun)
            # The lesson waits for a sun to be taken, and `sun_in` may miss that or see the yellow arrow.
            if time.monotonic() > swept + 3:
                window.xdotool("key", "c")
                swept = time.monotonic()
            return False

        window.until(play, 180)
        window.until(paper_at(380, 328))
        window.click(400, 300)
        window.until(green_at(440, 550))
        window.quit()
    with Store(tmp_path) as store:
        assert (store.profile.won, store.profile.saved_games()) == (("1-1",), [])


def test_frames_and_screenshot_give_one_picture_on_any_backend(xvfb, tmp_path):
    pictures = []
    for backend in ("naive", "instanced"):
        file = tmp_path / f"{backend}.png"
        command = [*PVZ, "--level", "1-5", "--frames", "20", "--screenshot", file, "--backend", backend]
        subprocess.run(command, env=os.environ | {"DISPLAY": xvfb}, check=True)
        pictures.append(np.asarray(Image.open(file)).astype(int))
    assert pictures[0].shape == (600, 800, 4) and pictures[0].std() > 30
    assert np.mean(abs(pictures[0] - pictures[1]).max(axis=2) > 3) < 0.001


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        ([], 1, "pvz render"),
        (["--level", "1-111"], 2, "'1-1'"),
        (["--screenshot", "nowhere/a.png"], 2, "no folder"),
        (["--seed", "1", "almanac"], 2, "options follow the command"),
    ],
)
def test_what_cannot_be_played_says_why(arguments, status, words):
    result = subprocess.run([*PVZ, *arguments], capture_output=True, text=True)
    assert result.returncode == status and words in result.stderr and "Traceback" not in result.stderr
