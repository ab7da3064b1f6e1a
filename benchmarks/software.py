"""The software backend's draw, headless, with each instruction set and with one thread or all."""

import argparse
import time
from itertools import product

import numpy as np

from pvz.backends.software import _kernel, painter
from pvz.core import RenderQueue, open_renderer
from pvz.game import SCREEN
from pvz.game.content import Content

CASES = [(scene, SCREEN) for scene in ("swarm", "icons", "lawn", "wave10")] + [("wave10", (1920, 1080))]
WARM_UP, ROUNDS, FRAMES = 8, 5, 5


def measure(scene, window, settings):
    """For each setting, the median milliseconds of its best round. They take turns on one running scene."""
    with open_renderer(SCREEN, backend="software", headless=True, window=window, fit="expand") as renderer:
        paint, queue, frames = content.all("scene")[scene].start(renderer, content), RenderQueue(), 0

        def draw():
            nonlocal frames
            frames += 1
            queue.clear()
            paint(queue, frames / 60)
            clock = time.thread_time if painter.THREADS == 1 else time.perf_counter
            started = clock()
            renderer.draw(queue)
            return 1000 * (clock() - started)

        for _ in range(WARM_UP):
            draw()
        best = dict.fromkeys(settings, np.inf)
        for _, setting in product(range(ROUNDS), settings):
            painter.INSTRUCTION_SET, painter.THREADS = setting
            best[setting] = min(best[setting], np.median([draw() for _ in range(FRAMES)]))
        return best.values()


argparse.ArgumentParser(description=__doc__).parse_args()
content = Content()
settings = [(name, 1) for name in _kernel.instruction_sets()[::-1]] + [
    (painter.INSTRUCTION_SET, painter.THREADS)
]
print(
    "| Scene | Pixels |", " | ".join(f"{name.upper()}, threads: {threads}" for name, threads in settings), "|"
)
print("|---" * (2 + len(settings)) + "|")
for scene, window in CASES:
    times = " | ".join(f"{each:.1f}" for each in measure(scene, window, settings))
    print(f"| `{scene}` | {window[0]}x{window[1]} | {times} |", flush=True)
