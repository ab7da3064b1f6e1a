"""The defaults against `--off` with each optimisation's name, on work that suits it and work that does not.

python benchmarks/gains.py                       # llvmpipe, where pixels cost
GALLIUM_NOOP=true python benchmarks/gains.py     # the null driver, where only our own work does
xvfb-run python benchmarks/gains.py --window     # a window loses its pixels at every swap

The exit status is 1 if the defaults are more than 5% slower than any `--off`.
"""

import argparse
import statistics
import time
from contextlib import ExitStack
from functools import cache

import numpy as np

from pvz.core import Layer, RenderQueue, open_renderer
from pvz.game import SCREEN, Content
from pvz.plugins.scenes import discs

SWITCHES = ("layers", "damage", "static", "culling", "opaque", "shaders", "trim", "units", "sharing")
TURN = 3  # frames: short turns, so that a noisy spell hits both sides alike
BLOCKS = 5  # of turns. Within a block times are summed, so that rare searches count.
LEAST_GAIN = 0.95
BACKENDS = ("naive", "cached", "batched", "instanced")
WORKS = {}
DISCS = discs.icons().pictures
installed = cache(Content)


def work(function):
    """`function(images)` adds what it needs, and returns `paint(queue, frame)`."""
    WORKS[function.__name__] = lambda renderer: function(renderer.images)
    return function


def crowd(images, count, margin=0):
    """`place(queue, frame, which)` draws those of so many roaming discs as they are in that frame."""
    random = np.random.default_rng(count)
    pictures = [np.pad(each, ((margin, margin), (margin, margin), (0, 0))) for each in DISCS]
    ids = random.choice([images.add(each) for each in pictures], count)
    starts, speeds = (
        random.random((count, 2), np.float32),
        random.normal(0, 0.002, (count, 2)).astype(np.float32),
    )

    def place(queue, frame, which=slice(None), spread=1, **style):
        laps = starts[which] + speeds[which] * frame
        queue.sprites(ids[which], (laps - np.floor(laps)) * np.multiply(SCREEN, spread), **style)

    return place


def tiles(count=200, side=240, alpha=128):
    return [np.full((side, side, 4), (shade, 90, 90, alpha), np.uint8) for shade in range(count)]


@work
def few(images):
    """20 discs, all moving"""
    return crowd(images, 20)


@work
def quiet(images):
    """3,000 still discs and 3 moving"""
    place = crowd(images, 3000)
    return lambda queue, frame: (place(queue, 0, slice(3, None)), place(queue, frame, slice(3)))


@work
def backdrop(images):
    """2,000 still discs behind 300 moving"""
    place = crowd(images, 2300)
    return lambda queue, frame: (
        place(queue, 0, slice(2000), layer=Layer.BACKGROUND),
        place(queue, frame, slice(2000, None)),
    )


@work
def fitful(images):
    """500 discs that move in every third frame"""
    place = crowd(images, 500)
    return lambda queue, frame: place(queue, frame // 3)


@work
def sparks(images):
    """About 1,000 small discs, whose number and opacity change in every frame"""
    place = crowd(images, 1100)
    return lambda queue, frame: place(
        queue, frame, slice(frame % 7, 1000 + frame % 90), scale=0.25, color=(1, 1, 1, 0.5 + frame % 9 / 20)
    )


@work
def world(images):
    """10,000 moving discs, 15 in 16 of them off screen"""
    place = crowd(images, 10_000)
    return lambda queue, frame: place(queue, frame, spread=4)


@work
def covered(images):
    """1,000 moving discs behind a panel of 700x500"""
    place, panel = crowd(images, 1000), images.add(np.full((500, 700, 4), 255, np.uint8))
    return lambda queue, frame: (place(queue, frame), queue.sprite(panel, (400, 300), layer=Layer.UI))


@work
def scrolling(images):
    """A scrolling map of 520 opaque tiles"""
    places = np.indices((26, 20)).reshape(2, -1).T * 32.0
    ids = np.random.default_rng(0).choice([images.add(tile) for tile in tiles(40, 32, 255)], len(places))
    return lambda queue, frame: queue.sprites(ids, places - frame * 0.7 % 32, anchor=(0, 0))


@work
def bordered(images):
    """500 moving discs with clear borders of 16 px, cut to a rectangle"""
    place = crowd(images, 500, margin=16)
    return lambda queue, frame: place(queue, frame, clip=(50, 50, 750, 550))


@work
def pages(images):
    """1,000 moving sprites of 24 px, from 100 images of 240 px"""
    ids = np.random.default_rng(0).choice([images.add(tile) for tile in tiles(100)], 1000)
    pose = discs.swarm(1000).groups[0].pose
    return lambda queue, frame: queue.sprites(ids, pose(frame / 60)[0], scale=0.1)


@work
def video(images):
    """A new image of 256 px in every frame"""
    noise, shown = np.random.default_rng(0).integers(256, size=(512, 256, 4), dtype=np.uint8), []

    def paint(queue, frame):
        if shown:
            images.remove(shown.pop())
        shown.append(images.add(noise[frame % 256 :][:256]))
        queue.sprite(shown[0], (400, 300))

    return paint


def built_in(name):
    def start(renderer):
        paint = installed().find("scene", name).start(renderer, installed())
        return lambda queue, frame: paint(queue, frame / 60)

    return start


WORKS |= {name: built_in(name) for name in ("fruit", "swarm", "icons", "lawn", "garden")}


class Run:
    def __init__(self, renderer, name):
        start = WORKS.get(name) or built_in(name)
        self.renderer, self.paint, self.queue, self.frame = renderer, start(renderer), RenderQueue(), 0

    def seconds(self, frames):
        """Of processor time, the driver's threads included. A first frame pays for the change of context."""
        for count in (1, frames):
            started = time.process_time()
            for _ in range(count):
                self.queue.clear()
                self.paint(self.queue, self.frame)
                self.renderer.submit(self.queue)
                self.renderer.finish()
                self.frame += 1
        return time.process_time() - started


def gain(name, switch, seconds, order=1, **options):
    """The defaults' milliseconds, and how many times as long the same frames take with `switch` off."""
    with ExitStack() as stack:
        runs = [
            Run(stack.enter_context(open_renderer(SCREEN, off=off, **options)), name)
            for off in ("", switch)[::order]
        ]
        for run in runs:
            run.seconds(2 * TURN)  # to warm up
        blocks = np.zeros((BLOCKS, 3))  # seconds on, seconds off, frames
        for block in blocks:
            while not block[2] or block[:2].sum() < seconds / BLOCKS:
                runs.reverse()
                for run in runs:
                    block[len(run.renderer.off)] += run.seconds(TURN)
                block[2] += TURN
    on, off, frames = blocks.T
    return 1000 * np.median(on / frames), np.median(off / on)


def settled_gain(name, switch, seconds, **options):
    """A loss is measured on four more pairs of renderers, since among so many figures noise makes a few."""
    found = [gain(name, switch, seconds, **options)]
    if found[0][1] < LEAST_GAIN:
        found += [gain(name, switch, seconds, order, **options) for order in (-1, 1, -1, -1)]
    return tuple(map(statistics.median, zip(*found, strict=True)))


def compare_backends(name, **options):
    with ExitStack() as stack:
        renderers = [
            stack.enter_context(open_renderer(SCREEN, **options | {"backend": each})) for each in BACKENDS
        ]
        runs = [Run(renderer, name) for renderer in renderers]
        ms = 1000 / TURN * np.median([[run.seconds(TURN) for run in runs] for _ in range(BLOCKS)], axis=0)
    print(f"| `{name}` |", *(f"{each:.3g} ({ms[0] / each:.1f}x) |" for each in ms), flush=True)


def megabytes(off, pictures, keep_every=1):
    with open_renderer(SCREEN, headless=True, backend="instanced", off=off) as renderer:
        images = [renderer.images.add(picture) for picture in pictures]
        renderer.draw(RenderQueue())
        for image in set(images) - set(images[::keep_every]):
            renderer.images.remove(image)
        renderer.draw(RenderQueue())
        return renderer.texture_use().bytes / 2**20


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("works", nargs="*", help=f"these or any scenes; by default all of {', '.join(WORKS)}")
    parser.add_argument("--switches", default=",".join(SWITCHES))
    parser.add_argument("--backend", default="instanced")
    parser.add_argument("--gl", default="auto")
    parser.add_argument("--backends", action="store_true", help=f"compare {BACKENDS} instead")
    parser.add_argument("--window", action="store_true")
    parser.add_argument("--seconds", type=float, default=0.5, help="to spend on each figure")
    asked = parser.parse_args()
    options = {
        "backend": asked.backend,
        "gl": asked.gl,
        "strict": True,
        "headless": not asked.window,
        "vsync": False,
    }
    if asked.backends:
        for name in asked.works or WORKS:
            compare_backends(name, **options)
        return
    switches, worst = asked.switches.split(","), 1
    print(
        "| Work | ms |", *(f"`{switch}` |" for switch in switches), "\n" + "|---" * (len(switches) + 2) + "|"
    )
    for name in asked.works or WORKS:
        times, gains = zip(
            *(settled_gain(name, each, asked.seconds, **options) for each in switches), strict=True
        )
        print(f"| `{name}` | {min(times):.2f} |", *(f"{each:.2f} |" for each in gains), flush=True)
        worst = min(worst, *gains)
    if not asked.works:
        for switch, pictures, keep_every in (("sharing", tiles(1) * 200, 1), ("compaction", tiles(), 8)):
            on, off = (megabytes(off, pictures, keep_every) for off in ("", switch))
            print(f"`{switch}`: {on:.0f} MiB of textures, and {off:.0f} MiB without")
    print(f"The least gain is {worst:.2f}.")
    raise SystemExit(int(worst < LEAST_GAIN))


if __name__ == "__main__":
    main()
