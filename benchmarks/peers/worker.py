"""One engine on one scene, in a process of its own. Each line read asks for a turn of that many seconds."""

import gc
import json
import os
import sys
import time

import numpy as np
import scrolling
from engines import ENGINES, OURS
from PIL import Image
from variations import work

name, scene, variation, clock, screenshot = sys.argv[1:]
now = {"wall": time.perf_counter, "processor": time.process_time}[clock]
replies = os.fdopen(os.dup(1), "w", buffering=1)
os.dup2(2, 1)  # some engines greet on standard output
given, engines = (
    (scrolling.work(), scrolling.ENGINES) if scene == "map" else (work(scene, variation), ENGINES)
)
engine = engines[name](given if name in (*OURS, "floor") else given.prepared())
for frame in range(12):
    engine.draw(frame)
    if frame == 11:
        Image.fromarray(np.ascontiguousarray(engine.read()[..., :3])).save(screenshot)
    engine.present()
gc.freeze()
print("[]", file=replies)

for line in sys.stdin:
    seconds, deadline = [], time.perf_counter() + float(line)
    while len(seconds) < 4 or time.perf_counter() < deadline:
        frame += 1
        started = now()
        engine.draw(frame)
        engine.present()
        seconds.append(now() - started)
    print(json.dumps(seconds[1:]), file=replies)
os._exit(0)
