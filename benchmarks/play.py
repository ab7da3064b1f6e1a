"""The game in a real window: start-up, memory, the render thread, the collector and rest.

xvfb-run -a -s "-screen 0 1280x1024x24" python benchmarks/play.py [CASE...]

The cases are startup, memory, growth, thread, collector and rest.
OVERRIDES=scissor makes `growth` several times quicker on a software driver, by sparing it the fill.
"""

import gc
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import suppress
from pathlib import Path

import numpy as np
import psutil
import release
import usage

from pvz.backends.desktop.storage import BackgroundFolder
from pvz.core import Renderer, RenderQueue, open_renderer
from pvz.game import SCREEN, Content, World
from pvz.game.app import loop
from pvz.game.app.application import App
from pvz.game.audio.system import Audio
from pvz.game.storage import Store

PVZ = [sys.executable, "-m", "pvz"]
ROUNDS = 3
PLANTS = ["sunflower"] * 2 + ["repeater"] * 5 + ["snow_pea", "wall_nut"]


def trees():
    return {"the release": release.environment(), "now": os.environ}


def startup():
    """Processor time to the title's first frame and out: with nothing cached but bytecode, and then again."""
    command, seconds = [*PVZ, "--frames", "1"], defaultdict(list)
    for _ in range(ROUNDS):
        for tree, variables in trees().items():
            with tempfile.TemporaryDirectory() as cache:
                for start in ("cold", "warm"):
                    began = usage.children_seconds()
                    subprocess.run(command, env=variables | {"XDG_CACHE_HOME": cache}, cwd=cache, check=True)
                    seconds[start, tree].append(usage.children_seconds() - began)
    best = {start: [min(seconds[start, tree]) for tree in trees()] for start in ("cold", "warm")}
    return "; ".join(
        f"{start} {new:.2f} s against the release's {old:.2f} ({old / new:.2f}x)"
        for start, (old, new) in best.items()
    )


def siege(folder):
    """A crowded level that goes on for good."""
    cells = [f'{{kind="{kind}",row={row},column={at}}}' for row in range(5) for at, kind in enumerate(PLANTS)]
    zombies = [f'{{kind="conehead",row={at % 5},tick={110 * at}}}' for at in range(1000)]
    level = Path(folder, "siege.toml")
    level.write_text(f'stage = "day"\nplant = [{",".join(cells)}]\nzombie = [{",".join(zombies)}]')
    return level


def memory():
    """The real command, with its sound and an empty cache, until it has used 15 s of the processor."""
    peaks = dict.fromkeys(trees(), 0)
    for tree, variables in trees().items():
        with tempfile.TemporaryDirectory() as folder:
            command = [*PVZ, "--level", siege(folder), "--data-dir", folder]
            variables = variables | {"XDG_CACHE_HOME": folder, "ALSOFT_DRIVERS": "null"}
            with subprocess.Popen(command, env=variables, cwd=folder) as game:
                while game.poll() is None and usage.seconds_of(game.pid) < 15:
                    time.sleep(0.2)
                    with suppress(psutil.NoSuchProcess):  # a child may end as it is read
                        peaks[tree] = max(peaks[tree], usage.resident(game.pid))
                assert game.poll() is None, "the game ended early"
                game.terminate()
    return "{1:.0f} MB at the peak against the release's {0:.0f} (target 350)".format(*peaks.values())


def play(frames, on_frame, off=(), overrides=()):
    """Run the real loop on the siege, calling `on_frame` after each frame."""
    content = Content()
    with tempfile.TemporaryDirectory() as folder, Store(BackgroundFolder(Path(folder))) as store:
        level = siege(folder)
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


def growth():
    marks = []
    play(11_000, lambda: marks.append(usage.resident()), overrides=os.environ.get("OVERRIDES", ""))
    return f"{marks[-1] - marks[999]:+.1f} MB from frame 1,000 to 11,000"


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
        before = usage.seconds_of(game.pid)
        time.sleep(10)
        used = usage.seconds_of(game.pid) - before
        game.terminate()
    return f"{used / 10:.1%} of a core while paused"


CASES = {case.__name__: case for case in (startup, memory, growth, thread, collector, rest)}

for name in sys.argv[1:] or CASES:
    print(f"{name}: {CASES[name]()}", flush=True)
