"""Measures the game's loudness, and what sound costs it, on the mix that OpenAL Soft records. It needs Linux.

python benchmarks/sound.py
"""

import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from pvz.core.platform import choose
from pvz.game import Content
from pvz.game.audio.bank import Bank
from pvz.game.audio.system import Audio
from pvz.game.storage import Settings

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from support.games import crowded_lawn
from support.recording import Recording, decibels

SECONDS = 8


def megabytes(field: str) -> float:
    return int(Path("/proc/self/status").read_text().split(f"{field}:")[1].split()[0]) / 1000


def timed(work) -> float:
    """Milliseconds of this thread's CPU."""
    start = time.thread_time()
    work()
    return (time.thread_time() - start) * 1000


def start(content: Content, folder: Path, name: str) -> Audio:
    Path("/proc/self/clear_refs").write_text("5")  # the peak is counted from here
    before, began = megabytes("VmRSS"), time.perf_counter()
    audio = Audio(content, choose(content.plugins).open_sound(), Bank(content.all("sound").values(), folder))
    opening = (time.perf_counter() - began) * 1000
    audio.music("day")
    frames = []
    while audio._bank.busy:
        frames.append(timed(audio.update))
    print(
        f"{name} cache: opens in {opening:.0f} ms, then {sum(frames) / 1000:.2f} s over {len(frames)} frames;"
        f" 99% of them under {np.percentile(frames, 99):.0f} ms, the longest {max(frames):.0f} ms;"
        f" at most {megabytes('VmHWM') - before:.0f} MB"
    )
    return audio


def listen(name: str, mix: Recording, frame) -> None:
    mix.take(1, frame)
    process, thread = time.process_time(), time.thread_time()
    heard = mix.take(SECONDS, frame)
    mixing = time.process_time() - process - (time.thread_time() - thread)
    print(
        f"{name}: {decibels(heard):.1f} dBFS, peak {np.abs(heard).max():.2f};"
        f" the driver takes {mixing / SECONDS:.1%} of a core"
    )


def main() -> None:
    content, mix = Content(), Recording()
    with tempfile.TemporaryDirectory() as folder:
        start(content, Path(folder), "empty").close()
        before = megabytes("VmRSS")
        with start(content, Path(folder), "full") as audio:
            for music, effects in ((Settings().music_volume, Settings().sound_volume), (1, 1)):
                world, costs = crowded_lawn(content), []

                def battle(world=world, costs=costs) -> None:
                    world.step()
                    world.step()
                    costs.append(timed(lambda: (audio.hear(world.take_events(), world), audio.update())))

                audio.set_volumes(music, effects)
                listen(f"volumes {music} and {effects}, music alone", mix, audio.update)
                listen(f"volumes {music} and {effects}, busy lawn", mix, battle)
            print(f"busy lawn: {np.mean(costs):.2f} ms a frame, {megabytes('VmRSS') - before:.0f} MB")


if __name__ == "__main__":
    main()
