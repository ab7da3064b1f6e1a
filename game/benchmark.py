"""Times whole frames of a scene: its rules and views, the draw, the swap and the wait for the driver."""

import math
import time
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeVar

import numpy as np

from pvz.core import FrameStats, PvzError, Renderer, RenderQueue
from pvz.core.cells import Array
from pvz.game.rules.catalogue import Catalogue
from pvz.game.scenes import FRAMES_A_SECOND, Painter, Scene
from pvz.game.scripts import Enough, Script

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


def capture_script(script: Script, opener: Callable[..., Renderer], frames: int, title: str) -> "Capture":
    """The same for a program, which draws for itself."""
    drawn: Counter[Renderer] = Counter()
    captured = []

    def onlooker(renderer: Renderer, queue: RenderQueue, draw: Callable[[], FrameStats]) -> FrameStats:
        drawn[renderer] += 1
        if drawn[renderer] < frames:
            if not renderer.diagnostics.watching:
                renderer.diagnostics.watch()
            return draw()
        captured.append(renderer.diagnostics.capture(queue, title))
        raise Enough

    script.run(opener, onlooker)
    if not captured:
        count = max(drawn.values(), default=0)
        raise PvzError(
            f"{script.path} ended after frame {count}; give --frames {count}" if count else _no_frame(script)
        )
    return captured[0]


def compare(
    scene: Scene | Script,
    content: Catalogue,
    openers: Mapping[Name, Callable[..., Renderer]],
    frames: int,
    progress: Callable[[int], object],
) -> dict[Name, Timing]:
    """Time the same frames on several renderers. They take turns, so that a busy moment costs all alike."""
    if isinstance(scene, Script):  # its loop is its own, so it cannot take turns
        return {name: _time_script(scene, opener, frames, progress) for name, opener in openers.items()}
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


def _time_script(
    script: Script, opener: Callable[..., Renderer], frames: int, progress: Callable[[int], object]
) -> Timing:
    """A frame is all that the program does from the end of one draw to the end of the next, but sleep."""
    timed: list[tuple[float, FrameStats, dict[str, float]]] = []
    ended = None

    def onlooker(renderer: Renderer, queue: RenderQueue, draw: Callable[[], FrameStats]) -> FrameStats:
        nonlocal ended
        started = time.perf_counter() - script.slept
        stats = draw()
        renderer.finish()
        now, last = time.perf_counter() - script.slept, ended or started
        spans = renderer.diagnostics.samples[-1].ms if renderer.diagnostics.samples else {}
        rules = spans.get("rules", 0)
        timed.append((now - last, stats, {"rules": rules, "views": 1000 * (started - last) - rules}))
        progress(len(timed) > WARM_UP)
        if len(timed) == WARM_UP + frames:
            raise Enough
        ended = time.perf_counter() - script.slept
        return stats

    script.run(opener, onlooker)
    if not timed:
        raise PvzError(_no_frame(script))
    seconds, stats, spans = zip(*timed[min(WARM_UP, len(timed) // 2) :][-frames:], strict=True)
    return _timing(1000 * np.array(seconds), stats[-1], list(spans))


def _no_frame(script: Script) -> str:
    return (
        f"{script.path} drew no frame; it must call run, or draw or submit on a renderer from open_renderer"
    )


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
