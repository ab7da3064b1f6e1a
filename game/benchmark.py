"""Times whole frames of a scene: its rules and views, the draw, the swap and the wait for the driver."""

import math
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeVar

import numpy as np

from pvz.core import FrameStats, Renderer, RenderQueue
from pvz.core.cells import Array
from pvz.game.rules.catalogue import Catalogue
from pvz.game.scenes import FRAMES_A_SECOND, Painter, Scene

if TYPE_CHECKING:
    from pvz.core.diagnostics.capture import Capture

WARM_UP = 10  # frames, for uploads, shader compilation and caches
TURN_FRAMES = 10  # short turns, so that a noisy spell hits every renderer alike

Name = TypeVar("Name")


@dataclass(frozen=True)
class Timing:
    median_ms: float
    p99_ms: float
    stats: FrameStats  # of the last frame
    parts: dict[str, float]  # on a watched renderer, median ms of "rules", "views" and "drawing"


def frames_of(scene: Scene, renderer: Renderer, content: Catalogue) -> Iterator[tuple[float, FrameStats]]:
    """Draw frame after frame, giving the seconds that each took."""
    paint, queue = _painter(scene, renderer, content), RenderQueue()
    frame = 0
    while True:
        started = time.perf_counter()
        queue.clear()
        paint(queue, frame / FRAMES_A_SECOND)
        stats = renderer.submit(queue)
        renderer.finish()
        yield time.perf_counter() - started, stats
        frame += 1


def capture(scene: Scene, renderer: Renderer, content: Catalogue, frames: int, title: str) -> "Capture":
    """The last of `frames`. Those before it give the times of a frame that is not being recorded."""
    renderer.diagnostics.watch()
    paint, queue = _painter(scene, renderer, content), RenderQueue()
    for frame in range(frames):
        if frame:
            renderer.submit(queue)
        queue.clear()
        paint(queue, frame / FRAMES_A_SECOND)
    captured = renderer.diagnostics.capture(queue, title)
    renderer.present()
    return captured


def compare(
    scene: Scene,
    content: Catalogue,
    openers: Mapping[Name, Callable[[], Renderer]],
    frames: int,
    progress: Callable[[int], object],
) -> dict[Name, Timing]:
    """Time the same frames on several renderers. They take turns, so that a busy moment costs all alike."""
    seconds: dict[Name, list[float]] = {name: [] for name in openers}
    stats: dict[Name, FrameStats] = {}
    spans: dict[Name, list[dict[str, float]]] = {name: [] for name in openers}
    with ExitStack() as stack:
        renderers = {name: stack.enter_context(opener()) for name, opener in openers.items()}
        runs = {name: frames_of(scene, renderer, content) for name, renderer in renderers.items()}
        for turn, share in enumerate(np.array_split(np.arange(frames), math.ceil(frames / TURN_FRAMES))):
            for name, run in runs.items():
                # The first frame of a turn pays for a change of context.
                for _ in range(1 if turn else WARM_UP):
                    next(run)
                for _ in share:
                    took, stats[name] = next(run)
                    seconds[name].append(took)
                    if samples := renderers[name].diagnostics.samples:
                        spans[name].append(samples[-1].ms)
                progress(len(share))
    return {name: _timing(1000 * np.array(seconds[name]), stats[name], spans[name]) for name in openers}


def _timing(ms: Array, stats: FrameStats, spans: list[dict[str, float]]) -> Timing:
    parts = {}
    if spans:
        rules, views = (np.array([own.get(name, 0) for own in spans]) for name in ("rules", "views"))
        each = {"rules": rules, "views": views, "drawing": ms - rules - views}
        parts = {name: float(np.median(times)) for name, times in each.items()}
    return Timing(float(np.median(ms)), float(np.percentile(ms, 99)), stats, parts)


def _painter(scene: Scene, renderer: Renderer, content: Catalogue) -> Painter:
    paint = scene.start(renderer, content)

    def timed(queue: RenderQueue, seconds: float) -> None:
        with renderer.diagnostics.span("views"):
            paint(queue, seconds)

    return timed if renderer.diagnostics.watching else paint
