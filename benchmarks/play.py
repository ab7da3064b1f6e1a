"""The game in a real window: start-up, memory, the render thread, the collector and rest.

xvfb-run -a -s "-screen 0 1280x1024x24" python benchmarks/play.py [startup memory thread collector rest]

OVERRIDES=scissor makes `memory` several times quicker on a software driver, by sparing it the fill.
"""

import gc
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from pvz.core import Renderer, RenderQueue, open_renderer
from pvz.game import SCREEN, Content, World
from pvz.game.app import loop
from pvz.game.app.application import App
from pvz.game.audio.system import Audio
from pvz.game.storage import Store

PVZ = [sys.executable, "-m", "pvz"]
BARE = """
import click, filelock, moderngl, numpy, PIL.Image, platformdirs, pluggy, pydantic, resvg_py, sdl2
sdl2.SDL_Init(sdl2.SDL_INIT_VIDEO)
window = sdl2.SDL_CreateWindow(b"bare", 0, 0, 800, 600, sdl2.SDL_WINDOW_OPENGL)
sdl2.SDL_GL_CreateContext(window)
sdl2.SDL_GL_SwapWindow(window)
"""


def startup():
    commands = {"bare": [sys.executable, "-W", "ignore", "-c", BARE], "title": [*PVZ, "--frames", "1"]}
    commands["level 1-9"] = [*commands["title"], "--level", "1-9"]
    seconds = {name: [] for name in commands}
    for _ in range(8):
        for name, command in commands.items():
            started = time.perf_counter()
            subprocess.run(command, check=True)
            seconds[name].append(time.perf_counter() - started)
    medians = {name: statistics.median(own[1:]) for name, own in seconds.items()}
    return ", ".join(f"{name} {took:.2f} s ({took / medians['bare']:.1f}x)" for name, took in medians.items())


def play(frames, on_frame, off=(), overrides=()):
    """Run the real loop on a crowded level that goes on for good, calling `on_frame` after each frame."""
    content = Content()
    with tempfile.TemporaryDirectory() as folder, Store(Path(folder)) as store:
        level = Path(folder, "siege.toml")
        plants = ["sunflower"] * 2 + ["repeater"] * 5 + ["snow_pea", "wall_nut"]
        entries = [
            f'{{kind="{kind}",row={row},column={at}}}' for row in range(5) for at, kind in enumerate(plants)
        ]
        zombies = [f'{{kind="conehead",row={at % 5},tick={110 * at}}}' for at in range(1000)]
        level.write_text(f'stage = "day"\nplant = [{",".join(entries)}]\nzombie = [{",".join(zombies)}]')
        with Renderer(content.plugins, SCREEN, "instanced", vsync=False, off=off) as renderer:
            app, world = (
                App(renderer, content, Audio(content), store),
                World.start(content, content.level(level), 0),
            )
            renderer.switch(overrides=overrides)
            app.show("play", world=world)
            submit = renderer.submit
            renderer.submit = lambda queue: (submit(queue), on_frame())
            loop.run(app, frames)
        assert not world.outcome, "the level ended early"


def memory():
    def mark():
        marks.append(int(Path("/proc/self/statm").read_text().split()[1]) * resource.getpagesize() / 1e6)

    marks = []
    play(11_000, mark, overrides=os.environ.get("OVERRIDES", ""))
    return f"{max(marks):.0f} MB at the peak; {marks[-1] - marks[999]:+.1f} MB from frame 1,000 to 11,000"


def collector():
    def note(phase, details):
        if frames:
            (starts if phase == "start" else stops).append(time.perf_counter())

    parts = []
    gc.callbacks.append(note)
    for off in ("", "gc"):
        frames, starts, stops = [], [], []
        play(18_000, lambda frames=frames, stops=stops: frames.append(len(stops)), off)
        pauses = 1000 * np.subtract(stops, starts)[: frames[-1]]
        parts.append(
            f"{'off' if off else 'on'}: {len(pauses)} pauses, the longest {max(pauses, default=0):.2f} ms"
        )
    gc.callbacks.remove(note)
    return "; ".join(parts)


def thread():
    content, seconds = Content(), {False: [], True: []}
    for threaded in (False, True) * 3:
        with open_renderer(SCREEN, backend="instanced", vsync=False, threaded=threaded) as renderer:
            paint, queue = content.find("scene", "wave10").start(renderer, content), RenderQueue()
            for frame in range(130):
                started = time.perf_counter()
                renderer.events()
                queue.clear()
                paint(queue, frame / 60)
                renderer.submit(queue)
                seconds[threaded] += [time.perf_counter() - started] if frame >= 30 else []
    alone, threaded = (1000 * statistics.median(own) for own in seconds.values())
    return (
        f"wave10 takes {alone:.2f} ms without the thread and {threaded:.2f} with it ({alone / threaded:.2f}x)"
    )


def rest():
    def cpu_seconds():
        return sum(map(int, Path(f"/proc/{game.pid}/stat").read_text().split()[13:15])) / os.sysconf(
            "SC_CLK_TCK"
        )

    with (
        tempfile.TemporaryDirectory() as folder,
        subprocess.Popen([*PVZ, "--level", "1-9", "--data-dir", folder]) as game,
    ):
        subprocess.run(
            ["xdotool", "search", "--sync", "--onlyvisible", "--name", "Peas", "sleep", "5"], check=True
        )
        subprocess.run(
            ["xdotool", "search", "--name", "Peas", "windowfocus", "key", "Escape", "sleep", "3"], check=True
        )
        before = cpu_seconds()
        time.sleep(10)
        used = cpu_seconds() - before
        game.terminate()
    return f"{used / 10:.1%} of a core while paused"


CASES = {case.__name__: case for case in (startup, memory, thread, collector, rest)}

for name in sys.argv[1:] or CASES:
    print(f"{name}: {CASES[name]()}", flush=True)
