"""How the engine bears large numbers. Each case runs in a process of its own."""

import os
import subprocess
import sys
from functools import partial

import numpy as np
import usage

from pvz.core import RenderQueue, open_renderer
from pvz.game import SCREEN, Scene
from pvz.game.benchmark import compare
from pvz.plugins.scenes import discs


def tenfold(backend):
    def start(renderer, content):
        return discs.swarm(next(counts)).start(renderer)

    counts, opener = iter((10_000, 100_000)), partial(open_renderer, SCREEN, headless=True, backend=backend)
    few, many = (
        t.median_ms
        for t in compare(Scene("swarm", "", start), None, {0: opener, 1: opener}, 200, int).values()
    )
    return f"100,000 moving sprites against 10,000, on null: {many:.2f} and {few:.2f} ms, {many / few:.1f}x"


def million(backend):
    with open_renderer((1000, 1000), headless=True, backend=backend) as renderer:
        shades = np.random.default_rng(0).integers(256, size=(1000, 1000))
        images = np.array([renderer.images.add(np.uint8([[[shade, 0, 0, 255]]])) for shade in range(256)])
        queue = RenderQueue()
        for shift in range(3):
            queue.clear()
            rows, columns = np.indices((1000, 1000), np.float32).reshape(2, -1)
            queue.sprites(
                images[shades.ravel()], np.column_stack([(columns + shift) % 1000, rows]), anchor=(0, 0)
            )
            renderer.draw(queue)
        right = np.mean(renderer.read_pixels()[..., 0] == np.roll(shades, shift, axis=1))
    return f"1,000,000 moving sprites: {right:.1%} of the pixels right, {usage.peak():.0f} MB at the peak"


def churn(backend):
    random, alive, marks = np.random.default_rng(0), [], []
    with open_renderer(SCREEN, headless=True, backend=backend) as renderer:
        for step in range(1, 10_001):
            alive.append(
                renderer.images.add(
                    random.integers(256, size=(*random.integers(8, 128, 2), 4), dtype=np.uint8)
                )
            )
            if len(alive) > 100:
                renderer.images.remove(alive.pop(random.integers(100)))
            queue = RenderQueue()
            queue.sprites(alive[-3:], random.uniform(0, 600, (len(alive[-3:]), 2)))
            renderer.submit(queue)
            renderer.finish()
            if step in (1000, 10_000):
                marks.append(f"{usage.resident():.0f} MB and {renderer.texture_use().textures} page")
    return f"10,000 images added, 100 alive: {marks[0]} after 1,000; {marks[1]} at the end"


CASES = {"tenfold": (tenfold, {"GALLIUM_NOOP": "true"}), "million": (million, {}), "churn": (churn, {})}

if len(sys.argv) == 3:
    print(f"{sys.argv[2]}: {CASES[sys.argv[1]][0](sys.argv[2])}")
else:
    for name, (_, environment) in CASES.items():
        for backend in ("batched", "instanced"):
            subprocess.run(
                [sys.executable, __file__, name, backend], env=os.environ | environment, check=True
            )
