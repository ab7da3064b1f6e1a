"""Each optimisation against `--off` with its name, on the work that it is for.

python benchmarks/gains.py                      # llvmpipe, where pixels cost
GALLIUM_NOOP=true python benchmarks/gains.py    # the null driver, where only our own work does
"""

import sys
from dataclasses import replace
from functools import partial

import numpy as np

from pvz.core import Layer, RenderQueue, open_renderer
from pvz.game import SCREEN, Content, Scene
from pvz.game.benchmark import compare
from pvz.plugins.scenes import discs

# Not `static`: it gains even when everything moves, which would hide what these two cost.
CACHES = "layers,damage"


def held(group, count, layer=Layer.WORLD):
    """The first `count` sprites of a group, standing still."""
    positions = group.pose(0)[0][:count]
    return discs.Group(group.pictures[:count], lambda seconds: (positions, 0), layer)


def moving(group, count):
    return discs.Group(group.pictures[:count], lambda seconds: (group.pose(seconds)[0][:count], 0))


def busy_background():
    icons = discs.icons()
    return replace(
        icons, groups=[held(icons.groups[0], 3000, Layer.BACKGROUND), moving(icons.groups[0], 500)]
    )


def few_moving(count):
    swarm = discs.swarm()
    return replace(swarm, groups=[held(swarm.groups[0], 10_000), moving(swarm.groups[0], count)])


def covered():
    icons = discs.icons()
    panel = discs.Group(np.array([64]), lambda seconds: ([(400, 300)], 0), Layer.UI)
    return discs.Workload([*icons.pictures, np.full((500, 700, 4), 255, np.uint8)], [*icons.groups, panel])


def bordered():
    icons = discs.icons()
    return replace(
        icons, pictures=[np.pad(picture, ((16, 16), (16, 16), (0, 0))) for picture in icons.pictures]
    )


def tiles():
    return [np.full((240, 240, 4), (shade, 90, 90, 128), np.uint8) for shade in range(200)]


def many_pages(renderer, content):
    images = np.random.default_rng(0).choice([renderer.images.add(tile) for tile in tiles()], 2000)
    pose = discs.swarm(2000).groups[0].pose
    return lambda queue, seconds: queue.sprites(images, pose(seconds)[0], scale=0.1)


def scene(make):
    return Scene("workload", "", lambda renderer, content: make().start(renderer))


def timed_cases(content):
    """The switch, the work, its scene, and what is off on both sides."""
    named = content.all("scene")
    return [
        ("layers", "3,000 still discs behind 500 moving", scene(busy_background), ""),
        ("damage", "10,000 still discs and 3 moving", scene(partial(few_moving, 3)), "layers"),
        ("static", "10,000 still discs and 100 moving", scene(partial(few_moving, 100)), "layers,damage"),
        ("culling", "`icons` behind a 700x500 panel", scene(covered), "layers,damage"),
        ("opaque", "`lawn`", named["lawn"], "layers"),
        ("shaders", "`icons`", named["icons"], ""),
        ("trim", "`icons` with clear borders of 16 px", scene(bordered), ""),
        ("units", "2,000 sprites from 200 images of 240 px", Scene("pages", "", many_pages), ""),
        (CACHES, "`swarm`, where everything moves", named["swarm"], ""),
        (CACHES, "`icons`, where everything moves", named["icons"], ""),
    ]


def megabytes(off, pictures, keep_every=1):
    with open_renderer(SCREEN, headless=True, backend="instanced", off=off) as renderer:
        images = [renderer.images.add(picture) for picture in pictures]
        renderer.draw(RenderQueue())
        for image in set(images) - set(images[::keep_every]):
            renderer.images.remove(image)
        renderer.draw(RenderQueue())
        return renderer.texture_use().bytes / 2**20


def main(frames=40):
    content = Content()
    print("| Switch | Work | On | Off | Gain |\n|---|---|---|---|---|")
    for switch, work, workload, base in timed_cases(content):
        offs = {"on": base, "off": f"{base},{switch}"}
        opener = partial(open_renderer, SCREEN, headless=True, backend="instanced")
        timings = compare(
            workload, content, {name: partial(opener, off=off) for name, off in offs.items()}, frames, int
        )
        on, off = (timing.median_ms for timing in timings.values())
        print(f"| `{switch}` | {work} | {on:.2f} ms | {off:.2f} ms | {off / on:.2f}x |", flush=True)
    for switch, work, pictures, keep_every in (
        ("sharing", "200 copies of one image of 240 px", tiles()[:1] * 200, 1),
        ("compaction", "200 such images, all different, then 7 in 8 removed", tiles(), 8),
    ):
        on, off = (megabytes(off, pictures, keep_every) for off in ("", switch))
        print(f"| `{switch}` | {work} | {on:.0f} MiB | {off:.0f} MiB | {off / on:.0f}x |")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
