"""Times whole frames of a scene: its rules and views, the draw, the swap and the wait for the driver."""

import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from pvz.core import FrameStats, Renderer, RenderQueue
from pvz.game.content import Content
from pvz.game.scenes import FRAMES_A_SECOND, Scene

WARM_UP = 10  # frames, for uploads, shader compilation and caches
TURNS = 4

Name = TypeVar("Name")


@dataclass(frozen=True)
class Timing:
    median_ms: float
    p99_ms: float
    stats: FrameStats  # of the last frame


def frames_of(scene: Scene, renderer: Renderer, content: Content) -> Iterator[tuple[float, FrameStats]]:
    """Draw frame after frame, giving the seconds that each took."""
    paint, queue = scene.start(renderer, content), RenderQueue()
    frame = 0
    while True:
        started = time.perf_counter()
        queue.clear()
        paint(queue, frame / FRAMES_A_SECOND)
        stats = renderer.submit(queue)
        renderer.finish()
        yield time.perf_counter() - started, stats
        frame += 1


def compare(
    scene: Scene,
    content: Content,
    openers: Mapping[Name, Callable[[], Renderer]],
    frames: int,
    progress: Callable[[int], object],
) -> dict[Name, Timing]:
    """Time the same frames on several renderers. They take turns, so that a busy moment costs all alike."""
    seconds: dict[Name, list[float]] = {name: [] for name in openers}
    stats: dict[Name, FrameStats] = {}
    with ExitStack() as stack:
        runs = {
            name: frames_of(scene, stack.enter_context(opener()), content) for name, opener in openers.items()
        }
        for turn, share in enumerate(np.array_split(np.arange(frames), min(frames, TURNS))):
            for name, run in runs.items():
                for _ in range(
                    1 if turn else WARM_UP
                ):  # the first frame of a turn pays for a change of context
                    next(run)
                for _ in share:
                    took, stats[name] = next(run)
                    seconds[name].append(took)
                progress(len(share))
    return {
        name: Timing(1000 * float(np.median(own)), 1000 * float(np.percentile(own, 99)), stats[name])
        for name, own in seconds.items()
    }
