"""What plugins and mods cost: start-up, a frame and draw calls, each beside the plain game's.

Start-up and frames are in processor time, taken in turns, so other work on the machine counts for little.
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import usage

from pvz.core import RenderQueue, open_renderer
from pvz.game import SCREEN, Content
from pvz.game.authoring.scaffold import TEMPLATES, write_plugin

COUNT = 100
RUNS = 5
FRAMES = 300
EXAMPLES = Path(__file__).parents[1] / "examples"


def install_plugins(site):
    """Each is what `pvz plugins new` writes: a package with a plant, its art and a level."""
    write_plugin(site / "sprout", "plant")
    package = site / "sprout/pvz_sprout"
    for name in (f"sprout{number}" for number in range(COUNT)):
        for file in package.rglob("*.*"):
            copy = site / str(file.relative_to(package.parent)).replace("sprout", name)
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_text(file.read_text().replace("sprout", name))
        record = site / f"pvz_{name}-1.0.dist-info"
        record.mkdir()
        (record / "METADATA").write_text(f"Metadata-Version: 2.1\nName: pvz-{name}\nVersion: 1.0\n")
        (record / "entry_points.txt").write_text(f"[pvz]\n{name} = pvz_{name}\n")


def write_mods(folder, with_art):
    for number in range(COUNT):
        mod = folder / f"mod{number}"
        (mod / "plants").mkdir(parents=True)
        art = 'art = "art/ID.toml"' if with_art else ""
        (mod / f"plants/sprout{number}.toml").write_text(f'like = "peashooter"\ncost = {number}\n{art}')
        if with_art:
            (mod / "art").mkdir()
            for file in (TEMPLATES / "plant/pvz_ID/art").iterdir():
                (mod / "art" / file.name).write_bytes(file.read_bytes())


def pvz(arguments, site=""):
    """The processor seconds that the command took, and what it printed."""
    before = usage.children_seconds()
    command, env = [sys.executable, "-m", "pvz", *map(str, arguments)], os.environ | {"PYTHONPATH": str(site)}
    result = subprocess.run(command, env=env, check=True, capture_output=True, text=True)
    return usage.children_seconds() - before, result.stdout


def start_up(scratch):
    command = ["almanac", "--json"]
    cases = {
        "plain": (command,),
        f"{COUNT} plugins": (command, scratch / "site"),
        f"{COUNT} mods": ([*command, "--mods", scratch / "mods"],),
        f"{COUNT} mods with art": ([*command, "--mods", scratch / "art_mods"],),
    }
    plants = [len(json.loads(pvz(*case)[1])["plants"]) for case in cases.values()]  # also warms the caches
    assert plants[1:] == [plants[0] + COUNT] * 3
    runs = [[pvz(*case)[0] for case in cases.values()] for _ in range(RUNS)]
    times = [statistics.median(column) for column in zip(*runs, strict=True)]
    for name, seconds in zip(cases, times, strict=True):
        print(f"start-up, {name}: {seconds:.2f} s, {seconds / times[0]:.2f}x")
    return times[1] / times[0] <= 1.5


def frames(scratch):
    plain, modded = Content(), Content(mods=[EXAMPLES / "long_summer"])
    sys.path.append(str(scratch / "site"))
    crowded = Content()
    assert len(crowded.plants) == len(plain.plants) + COUNT
    with open_renderer(SCREEN, headless=True) as renderer:
        painters = [content.find("scene", "wave10").start(renderer, content) for content in (plain, crowded)]
        times, queue = ([], []), RenderQueue()
        for frame in range(FRAMES):
            for which in (frame % 2, 1 - frame % 2):
                start = time.process_time()
                queue.clear()
                painters[which](queue, frame / 60)
                times[which].append(time.process_time() - start)
    before, after = (statistics.median(each) * 1000 for each in times)
    print(f"rules and queue of a wave10 frame: {before:.2f} ms, {after:.2f} ms with {COUNT} plugins")
    calls = [most_draw_calls(content) for content in (plain, modded)]
    print(f"draw calls of wave10, at most: {calls[0]}, {calls[1]} with the example mod's art")
    return after / before <= 1.05 and calls[1] <= calls[0]


def most_draw_calls(content):
    with open_renderer(SCREEN, headless=True) as renderer:
        paint, calls = content.find("scene", "wave10").start(renderer, content), []
        for frame in range(20):
            paint(queue := RenderQueue(), frame / 10)
            calls.append(renderer.draw(queue).draw_calls)
    return max(calls)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        os.environ["XDG_DATA_HOME"] = name
        (scratch / "site").mkdir()
        install_plugins(scratch / "site")
        write_mods(scratch / "mods", with_art=False)
        write_mods(scratch / "art_mods", with_art=True)
        sys.exit(not all([start_up(scratch), frames(scratch)]))
