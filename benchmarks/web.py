"""The site's size, start, frame and memory in Chromium, with CPython's numpy path measured beside it.

python benchmarks/web.py [--levels N]

Times are the processor time of the page's main thread. The exit status is 1 if a target is missed.
"""

import argparse
import gzip
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from support.browsing import FIND_APP, Tab, files_in, launch_chromium, serving

PHONE = {"viewport": {"width": 844, "height": 390}, "has_touch": True, "is_mobile": True}
TRIAL_SECONDS = 10  # to the title, from wheels that were not compiled
LEVELS = ("1-1", "1-10", "2-1", "2-9", "3-1", "3-7", "4-2", "4-9", "5-1", "5-9")
TURNS, FRAMES = 8, 15
SHOWING = "app.screens and app.screens[0].id == '{}' and not app._next and app.fade == 0"
# The driver's own work is left out on both sides: by Mesa's null driver, and here by a canvas of one pixel.
WAVE10 = """
from pvz.core import Renderer, RenderQueue
from pvz.game import SCREEN, Content

content = Content()
renderer = Renderer(content.plugins, SCREEN, "instanced", headless=True)
paint, queue, drawn = content.find("scene", "wave10").start(renderer, content), RenderQueue(), 0

def frames(count):
    global drawn
    for drawn in range(drawn + 1, drawn + count + 1):
        queue.clear()
        paint(queue, drawn / 60)
        renderer.submit(queue)
"""
WITHOUT_C = "import sys; sys.modules['pvz.core._loops'] = sys.modules['pvz.backends.sprites._packing'] = None"
SERVE = f"""
import time
for _ in sys.stdin:
    began = time.process_time()
    frames({FRAMES})
    print(time.process_time() - began, flush=True)
"""


class Watched(Tab):
    def __init__(self, context, address):
        self.asked = []
        context.on("request", lambda request: self.asked.append(request.url.removeprefix(address)))
        super().__init__(context, "about:blank")
        self.devtools = context.new_cdp_session(self.page)
        self.page.goto(address, wait_until="commit")
        self.devtools.send("Performance.enable", {"timeDomain": "threadTicks"})

    def cpu(self):
        metrics = self.devtools.send("Performance.getMetrics")["metrics"]
        return next(each["value"] for each in metrics if each["name"] == "ThreadTime")

    def timed(self, work):
        before = self.cpu()
        work()
        return self.cpu() - before

    def to_title(self):
        """The seconds that it took, without this script's own search for the app."""
        loading = self.timed(self.start)
        self.python(FIND_APP)
        return loading + self.timed(lambda: self.until(SHOWING.format("title")))

    def to_level(self, level):
        self.python(f"""
            from pvz.game import World
            level = app.content.level("{level}")
            world = World.start(app.content, level, 1, app.content.bot().choose_cards(app.content, level))
            app.show("play", world=world)
        """)
        self.until(SHOWING.format("play"))


def megabytes(files, names):
    return sum(min(len(files[name]), len(gzip.compress(files[name], 6))) for name in names) / 1e6


def starts(context, address, files):
    for visit in ("cold", "warm"):
        tab = Watched(context, address)
        yield f"To the title, {visit}", tab.to_title(), "s", TRIAL_SECONDS / 2
        if visit == "cold":
            yield (
                "Compressed, before the title",
                megabytes(files, {"index.html", *tab.asked} & files.keys()),
                "MB",
                15,
            )
            yield "Compressed, in all", megabytes(files, files), "MB", 40
        yield f"Then into 1-1, {visit}", tab.timed(lambda tab=tab: tab.to_level("1-1")), "s", None
        if visit == "cold":
            time.sleep(3)  # for the art to be stored
        else:
            yield from frames(tab)
        tab.page.close()


def frames(tab):
    tab.python(WAVE10 + "renderer._gl.device._gl.viewport = lambda *_: None")  # it stays 1x1
    tab.python("frames(30)")
    command, null = [sys.executable, "-c", WITHOUT_C + WAVE10 + SERVE], os.environ | {"GALLIUM_NOOP": "true"}
    ours, theirs = [], []
    with subprocess.Popen(
        command, env=null, text=True, stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as cpython:
        for turn in range(-2, TURNS):
            print(file=cpython.stdin, flush=True)
            took = float(cpython.stdout.readline())
            if turn >= 0:
                theirs.append(took)
                ours.append(tab.timed(lambda: tab.python(f"frames({FRAMES})")))
    browser, desktop = (1000 * statistics.median(each) / FRAMES for each in (ours, theirs))
    yield "A wave10 frame", browser, "ms", None
    yield "The same on CPython, without C", desktop, "ms", None
    yield "Their ratio", browser / desktop, "x", 2
    tab.devtools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    throttled = min(tab.timed(lambda: tab.python(f"frames({FRAMES})")) for _ in range(3))
    tab.devtools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    yield "The frame under a fourfold throttle", 1000 * throttled / FRAMES, "ms", None


def memory(tab, levels):
    tab.page.keyboard.press("x")  # which lets the sound start
    for level in LEVELS[:levels]:
        tab.to_level(level)
        for _ in range(2):
            tab.python("for _ in range(2500): world.over or (app.content.bot().play(world), world.step())")
            tab.python("world.take_events()")
            tab.frames()
        while tab.value("app.audio.update() or app.audio._bank.busy and app.audio._mixer.audible"):
            pass
    yield (
        f"The heap after {levels} levels",
        tab.page.evaluate("pyodide._module.HEAPU8.length") / 1e6,
        "MB",
        250,
    )


def measure(levels):
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([sys.executable, "-m", "pvz", "web", "--out", folder], check=True, stdout=sys.stderr)
        files = files_in(Path(folder))
    with sync_playwright() as playwright, serving(files) as address:
        browser = launch_chromium(playwright)
        # Without the worker, whose own downloads would pass for the page's.
        yield from starts(browser.new_context(**PHONE, service_workers="block"), address, files)
        tab = Watched(browser.new_context(**PHONE, device_scale_factor=2, service_workers="block"), address)
        tab.to_title()
        yield from memory(tab, levels)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--levels", type=int, default=len(LEVELS), choices=range(1, len(LEVELS) + 1))
    missed = False
    for what, figure, unit, target in measure(parser.parse_args().levels):
        missed |= bool(target and figure > target)
        print(f"{what:<38}{figure:7.2f} {unit:<3}" + (f" (target {target:g})" if target else ""), flush=True)
    sys.exit(missed)
