"""pvz against other Python engines, in windows under Xvfb. Start it with `scripts/peers`."""

import argparse
import json
import os
import subprocess
import sys
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import numpy as np
from chart import chart
from engines import ENGINES
from PIL import Image

DRIVERS = {"null": {"GALLIUM_NOOP": "true"}, "llvmpipe": {"LIBGL_ALWAYS_SOFTWARE": "1"}}
SCENES = ("fruit", "swarm", "icons", "lawn")
TARGETS = {("null", "swarm"): 4, ("null", "icons"): 2, ("null", "lawn"): 1.25, ("llvmpipe", "fruit"): 10}
TARGETS |= {("llvmpipe", scene): 1 for scene in SCENES[1:]}
TURNS, TURN_SECONDS = 24, 0.1  # short, so that a noisy spell hits every engine alike
MAX_DIFFERENCE = 3  # mean, in levels of 255


@contextmanager
def xvfb():
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x1024x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


def measure(driver, scene, engines, out):
    """Each engine's median milliseconds; None if it crashed. They take turns, each on its own display."""
    with ExitStack() as stack:
        workers = {}
        for engine in engines:
            stem = out / f"{driver}-{scene}-{engine}"
            command = [sys.executable, Path(__file__).with_name("worker.py"), engine, scene, f"{stem}.png"]
            environment = os.environ | DRIVERS[driver] | {"DISPLAY": stack.enter_context(xvfb())}
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
            log = stack.enter_context(Path(f"{stem}.log").open("w"))
            workers[engine] = stack.enter_context(
                subprocess.Popen(command, env=environment, stderr=log, **pipes)
            )
        seconds = {engine: [] for engine, worker in workers.items() if worker.stdout.readline()}
        for _ in range(TURNS):
            for engine in list(seconds):
                with suppress(BrokenPipeError):
                    workers[engine].stdin.write(f"{TURN_SECONDS}\n".encode())
                if reply := workers[engine].stdout.readline():
                    seconds[engine] += json.loads(reply)
                else:
                    del seconds[engine]
    return {
        engine: 1000 * float(np.median(seconds[engine])) if engine in seconds else None for engine in engines
    }


def difference(out, scene, engine):
    ours, theirs = (
        np.asarray(Image.open(out / f"llvmpipe-{scene}-{name}.png"), float) for name in ("pvz", engine)
    )
    return np.abs(ours - theirs).mean()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--drivers", nargs="+", choices=DRIVERS, default=list(DRIVERS))
    parser.add_argument("--scenes", nargs="+", choices=SCENES, default=SCENES)
    parser.add_argument("--peers", nargs="+", choices=list(ENGINES)[1:], default=list(ENGINES)[1:])
    parser.add_argument(
        "--out", type=Path, default=Path("build/peers"), help="for screenshots, logs and the chart"
    )
    options = parser.parse_args()
    options.out.mkdir(parents=True, exist_ok=True)
    engines, results, notes, failed = ["pvz", *options.peers], {}, [], False
    print(f"| Driver | Scene | {' | '.join(engines)} | Against the fastest GL peer | Target |")
    print("|---" * (len(engines) + 4) + "|")
    for driver in options.drivers:
        for scene in options.scenes:
            times = results[driver, scene] = measure(driver, scene, engines, options.out)
            if times["pvz"] is None:
                sys.exit(f"pvz failed; see its log in {options.out}")
            rivals = [took for engine, took in times.items() if took and engine not in ("pvz", "blits")]
            ratio, target = min(rivals, default=np.nan) / times["pvz"], TARGETS.get((driver, scene))
            verdict = "" if target is None else f"{target}x: {'met' if ratio >= target else 'missed'}"
            cells = " | ".join(f"{took:.2f}" if took else "crashed" for took in times.values())
            print(f"| {driver} | `{scene}` | {cells} | {ratio:.2f}x | {verdict} |", flush=True)
            if driver == "llvmpipe":
                gaps = {peer: difference(options.out, scene, peer) for peer in options.peers if times[peer]}
                notes.append(f"{scene}: " + ", ".join(f"{peer} {gap:.2f}" for peer, gap in gaps.items()))
                failed |= any(gap > MAX_DIFFERENCE for peer, gap in gaps.items() if peer != "blits")
    if notes:
        print("\nMean difference from pvz's picture, in levels of 255:", *notes, sep="\n")
    (options.out / "peers.svg").write_text(chart(results))
    if failed:
        sys.exit(f"a GL peer drew another picture; see the screenshots in {options.out}")


main()
