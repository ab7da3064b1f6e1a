"""The processor time of the game's `wave10` frame on Mesa's null driver, against the last release.

python benchmarks/wave10.py

The exit status is 1 if the target is missed.
"""

import os
import statistics
import subprocess
import sys
import time

import release

TARGET = 2
ROUNDS, TURNS, FRAMES = 5, 12, 15


def serve():
    """Draw some frames for each line of input, and print what each cost. This runs on either tree."""
    from pvz.core import Renderer, RenderQueue
    from pvz.game import SCREEN, Content

    content, drawn = Content(), 0
    with Renderer(content.plugins, SCREEN, "instanced", headless=True) as renderer:
        paint, queue = content.find("scene", "wave10").start(renderer, content), RenderQueue()
        for _ in sys.stdin:
            seconds = []
            for drawn in range(drawn + 1, drawn + FRAMES + 1):  # noqa: B020
                began = time.process_time()
                queue.clear()
                paint(queue, drawn / 60)
                renderer.draw(queue)
                renderer.present()
                seconds.append(time.process_time() - began)
            print(*seconds, flush=True)


def turn(worker):
    print(file=worker.stdin, flush=True)
    return [1000 * float(each) for each in worker.stdout.readline().split()]


def compare():
    """The two take short turns, since the machine's speed drifts."""
    command, pipes = (
        [sys.executable, __file__, "serve"],
        {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE},
    )
    null = {"GALLIUM_NOOP": "true"}
    with (
        subprocess.Popen(command, env=release.environment() | null, text=True, **pipes) as old,
        subprocess.Popen(command, env=os.environ | null, text=True, **pipes) as new,
    ):
        medians = {old: [], new: []}
        for _ in range(1 + ROUNDS):
            times = {old: [], new: []}
            for worker in [old, new] * TURNS:
                times[worker] += turn(worker)
            for worker, own in times.items():
                medians[worker].append(statistics.median(own))
    before, now = (min(own[1:]) for own in medians.values())
    print(f"wave10: {now:.2f} ms against the release's {before:.2f}: {before / now:.2f}x (target {TARGET})")
    return before / now >= TARGET


if __name__ == "__main__":
    sys.exit(serve() if sys.argv[1:] else not compare())
