"""The most obvious ways to write a frame, against the last release: best of five, on the null driver."""

import json
import math
import sys
import time

import numpy as np
import release

COUNT, ROUNDS = 5000, 5
TARGETS = {"loop": 5, "one moves": 20, "all move": 5}


def cases(images, queue):
    """By name, a function that fills the queue for the frame of a given number."""
    from pvz.core import Node

    points = np.random.default_rng(0).uniform(0, 600, (COUNT, 2)).tolist()
    sprites = [(images[at % len(images)], x, y) for at, (x, y) in enumerate(points)]

    def loop(frame):
        for image, x, y in sprites:
            queue.sprite(image, (x + frame % 50, y))

    def styled(frame):
        for image, x, y in sprites:
            queue.sprite(image, (x + frame % 50, y), rotation=x, scale=0.5, color=(1, 0.5, 0.5, 1), z=y)

    def graph(fan, moving):
        root = Node()
        nodes = []
        for at, (image, x, y) in enumerate(sprites):
            parent = root if at < fan else nodes[at // fan - 1]
            nodes.append(parent.add(Node((x, y))))
            nodes[-1].paint(type(queue).sprite, image, (0, 0))
        spread = 1 if fan == COUNT else 1 / 6
        movers = [(node, x * spread, y * spread) for node, (_, x, y) in zip(nodes, sprites, strict=True)]
        for node, x, y in movers:
            node.position = x, y
        movers = movers[-moving:]

        def fill(frame):
            for node, x, y in movers:
                node.position = x + frame % 50, y
            root.draw(queue)

        return fill

    return {
        "loop": loop,
        "loop, turned, tinted and with z": styled,
        "one moves": graph(COUNT, 1),
        "all move": graph(COUNT, COUNT),
        "one moves, four to a parent": graph(4, 1),
        "all move, four to a parent": graph(4, COUNT),
    }


def measure(path):
    """Each case's median milliseconds of processor time: to fill the queue, and for the whole frame."""
    if path == "numpy":
        sys.modules["pvz.core._loops"] = None
    from pvz.core import RenderQueue, open_renderer

    results, queue = {}, RenderQueue()
    with open_renderer((800, 600), headless=True) as renderer:
        images = [renderer.images.add(np.full((16, 16, 4), 200 + at, np.uint8)) for at in range(6)]
        for name, fill in cases(images, queue).items():
            times, deadline = [], time.process_time() + 0.2
            while len(times) < 6 or time.process_time() < deadline:
                started = time.process_time()
                queue.clear()
                fill(len(times))
                filled = time.process_time()
                renderer.draw(queue)
                times.append((filled - started, time.process_time() - started))
            results[name] = (1000 * np.median(times[2:], axis=0)).tolist()
    return results


def main():
    best = {}
    for _ in range(ROUNDS):
        for path in ("release", "c", "numpy"):
            printed = release.run(__file__, path, old=path == "release", env={"GALLIUM_NOOP": "true"})
            for name, times in json.loads(printed).items():
                paths = best.setdefault(name, {})
                paths[path] = np.minimum(paths.get(path, math.inf), times)
    print(f"{COUNT:,} sprites. Milliseconds to fill the queue / for the whole frame.")
    print("| Work | Release | Now | Gain | Without C | Gain | Target |\n" + "|---" * 7 + "|")
    for name, paths in best.items():
        old, new, plain = paths.values()
        times = ["{:.2f} / {:.2f}".format(*each) for each in (old, new, plain)]
        gains = ["{:.1f}x / {:.1f}x".format(*old / each) for each in (new, plain)]
        target = TARGETS.get(name)
        verdict = f"{target}x: {'met' if min(old / new) >= target else 'missed'}" if target else ""
        print(f"| {name} | {times[0]} | {times[1]} | {gains[0]} | {times[2]} | {gains[1]} | {verdict} |")


if __name__ == "__main__":
    print(json.dumps(measure(sys.argv[1]))) if sys.argv[1:] else main()
