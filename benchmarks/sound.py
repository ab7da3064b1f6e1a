"""Measures what sound costs the game and the speaker process. It needs Linux and a device, or a stand-in:

ALSOFT_DRIVERS=null python benchmarks/sound.py
"""

import os
import statistics
import time
from pathlib import Path

from pvz.game import Content, World
from pvz.game.audio.system import Audio

SECONDS = 5
FRAME = 1 / 50


def crowded_lawn(content: Content) -> World:
    world = World.start(content, content.level("1-9"), 1)
    for row in range(world.stage.rows):
        for column, plant in enumerate(["repeater"] * 4 + ["snow_pea", "wall_nut"]):
            world.plant(plant, row, column)
        for number in range(20):
            world.spawn(
                ("basic", "conehead", "buckethead", "screen_door")[number % 4], row, 480 + 15 * number
            )
    return world


def speaker_use() -> tuple[float, float]:
    """The seconds of CPU and the megabytes that this process's one child has used."""
    child = Path(f"/proc/self/task/{os.getpid()}/children").read_text().strip()
    stat = Path(f"/proc/{child}/stat").read_text().rpartition(")")[2].split()
    seconds = (int(stat[11]) + int(stat[12])) / os.sysconf("SC_CLK_TCK")
    return seconds, int(stat[21]) * os.sysconf("SC_PAGE_SIZE") / 1e6


def report(name: str, since: float) -> float:
    seconds, megabytes = speaker_use()
    print(f"speaker, {name}: {(seconds - since) / SECONDS:.1%} of a core, {megabytes:.0f} MB")
    return seconds


def main() -> None:
    content = Content()
    world = crowded_lawn(content)
    start = time.perf_counter()
    with Audio(content) as audio:
        print(f"opening: {(time.perf_counter() - start) * 1000:.1f} ms")
        audio.music("day")
        used = -1.0
        while speaker_use()[0] - used > 0.1:
            used = speaker_use()[0]
            time.sleep(1)
        print(f"speaker, starting: {used:.1f} s of CPU")

        used = speaker_use()[0]
        time.sleep(SECONDS)
        used = report("music alone", used)

        rules, hearing = [], []
        for _ in range(round(SECONDS / FRAME)):
            start = time.thread_time()
            world.step()
            world.step()
            stepped = time.thread_time()
            audio.hear(world.take_events(), world)
            hearing.append(time.thread_time() - stepped)
            rules.append(stepped - start)
            time.sleep(FRAME - rules[-1])
        report("100 zombies", used)
        mean = statistics.mean(hearing)
        print(f"hear: {mean * 1000:.3f} ms a frame, {mean / statistics.mean(rules):.1%} of the rules' time")

        audio.pause()
        time.sleep(3)
        used = speaker_use()[0]
        time.sleep(SECONDS)
        report("paused", used)


if __name__ == "__main__":
    main()
