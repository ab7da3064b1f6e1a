"""pvz against other Python engines, in windows under Xvfb. Start it with `scripts/peers`."""

import argparse
import json
import os
import subprocess
import sys
from contextlib import ExitStack, contextmanager, suppress
from itertools import product
from pathlib import Path

import numpy as np
from chart import chart
from engines import ENGINES, GL_PEERS, OURS
from PIL import Image
from variations import VARIATIONS

DRIVERS = {"null": {"GALLIUM_NOOP": "true"}, "llvmpipe": {"LIBGL_ALWAYS_SOFTWARE": "1"}}
SCENES = ("fruit", "swarm", "icons", "lawn", "map")
WITHOUT_GL = ("software", "blits")  # no driver concerns them, so they run beside llvmpipe only
# The least ratio to the fastest GL peer, in a scene's worst variation.
TARGETS = {("null", "pvz", scene): ratio for scene, ratio in (("swarm", 8), ("icons", 2), ("lawn", 1.5))}
TARGETS |= {("llvmpipe", "software", scene): 3 for scene in SCENES[1:4]}
TARGETS |= {(driver, ours, "map"): 1 for driver in DRIVERS for ours in OURS}
ROUNDS, TURNS, TURN_SECONDS = 5, 3, 0.06  # short turns, so that a noisy spell hits every engine alike
MAX_DIFFERENCE = 3  # mean, in levels of 255


@contextmanager
def xvfb():
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x1024x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


def measure(driver, scene, variation, engines, options):
    """Each engine's median milliseconds in its best round; None if it crashed. Each has its own display."""
    with ExitStack() as stack:
        workers = {}
        for engine in engines:
            stem = options.out / f"{driver}-{scene}-{variation}-{engine}"
            command = [
                sys.executable,
                Path(__file__).with_name("worker.py"),
                engine,
                scene,
                variation,
                options.clock,
                f"{stem}.png",
            ]
            environment = os.environ | DRIVERS[driver] | {"DISPLAY": stack.enter_context(xvfb())}
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
            log = stack.enter_context(Path(f"{stem}.log").open("w"))
            workers[engine] = stack.enter_context(
                subprocess.Popen(command, env=environment, stderr=log, **pipes)
            )
        seconds = {
            engine: [[] for _ in range(ROUNDS)]
            for engine, worker in workers.items()
            if worker.stdout.readline()
        }
        for turn in range(ROUNDS * TURNS):
            for engine in list(seconds):
                with suppress(BrokenPipeError):
                    workers[engine].stdin.write(f"{TURN_SECONDS}\n".encode())
                if reply := workers[engine].stdout.readline():
                    seconds[engine][turn // TURNS] += json.loads(reply)
                else:
                    del seconds[engine]
    return {
        engine: 1000 * float(min(map(np.median, seconds[engine]))) if engine in seconds else None
        for engine in engines
    }


def difference(out, stem, engine):
    ours, theirs = (np.asarray(Image.open(out / f"{stem}-{name}.png"), float) for name in ("pvz", engine))
    return np.abs(ours - theirs).mean()


def lead(times, ours, rivals):
    """How many times faster `ours` is than the fastest of `rivals`; NaN if none of them ran."""
    best = min(filter(None, map(times.get, rivals)), default=np.nan)
    return best / (times.get(ours) or np.nan)


def row(*cells):
    print(f"| {' | '.join(cells)} |", flush=True)


def report_worst(results):
    print()
    row("Driver", "Scene", "Ours", "Against", "Worst variation", "Ratio", "Target")
    row(*["---"] * 7)
    contests = [("pvz", GL_PEERS), ("software", GL_PEERS), ("software", ["blits"])]
    for (driver, scene), variations in results.items():
        for ours, rivals in contests:
            ratios = {name: lead(times, ours, rivals) for name, times in variations.items()}
            worst = min(ratios, key=ratios.get)
            if np.isnan(ratios[worst]):
                continue
            target = TARGETS.get((driver, ours, scene)) if rivals is GL_PEERS else 1
            verdict = f"{target}x: {'met' if ratios[worst] >= target else 'missed'}" if target else ""
            against = "the fastest GL peer" if rivals is GL_PEERS else "blits"
            row(driver, f"`{scene}`", ours, against, worst, f"{ratios[worst]:.2f}x", verdict)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    choices = {"drivers": DRIVERS, "scenes": SCENES, "variations": VARIATIONS, "peers": list(ENGINES)[1:]}
    for name, known in choices.items():
        parser.add_argument(f"--{name}", nargs="+", choices=known, default=list(known))
    parser.add_argument(
        "--clock", choices=["wall", "processor"], default="wall", help="on a busy machine, use processor time"
    )
    parser.add_argument(
        "--out", type=Path, default=Path("build/peers"), help="for screenshots, logs and the chart"
    )
    options = parser.parse_args()
    options.out.mkdir(parents=True, exist_ok=True)
    everyone, results, gaps = ["pvz", *options.peers], {}, {}
    row("Driver", "Scene", "Variation", *everyone, "pvz against the fastest GL peer")
    row(*["---"] * (len(everyone) + 4))
    for driver, scene, variation in product(options.drivers, options.scenes, options.variations):
        if scene == "map" and variation != "plain":  # a map is written in one way only
            continue
        engines = [each for each in everyone if driver == "llvmpipe" or each not in WITHOUT_GL]
        times = measure(driver, scene, variation, engines, options)
        if not all(times.get(ours, True) for ours in OURS):
            sys.exit(f"pvz failed; see the logs in {options.out}")
        results.setdefault((driver, scene), {})[variation] = times
        cells = (
            f"{times[each]:.2f}" if times.get(each) else "crashed" * (each in times) for each in everyone
        )
        row(driver, f"`{scene}`", variation, *cells, f"{lead(times, 'pvz', GL_PEERS):.2f}x")
        drawn = [engine for engine in engines[1:] if times[engine] and engine != "floor"]
        for engine in drawn if driver == "llvmpipe" else ():
            gap = difference(options.out, f"{driver}-{scene}-{variation}", engine)
            gaps[engine] = max(gap, gaps.get(engine, 0))
    report_worst(results)
    if gaps:
        listed = ", ".join(f"{engine} {gap:.2f}" for engine, gap in gaps.items())
        print(f"\nThe largest mean difference from pvz's picture, in levels of 255: {listed}")
    firsts = {key: next(iter(variations.values())) for key, variations in results.items()}
    (options.out / "peers.svg").write_text(chart(firsts))
    if any(gap > MAX_DIFFERENCE for engine, gap in gaps.items() if engine != "blits"):
        sys.exit(f"an engine drew another picture; see the screenshots in {options.out}")


main()
