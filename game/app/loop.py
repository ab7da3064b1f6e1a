"""The main loop: steady frames while there is motion, and sleep while there is none."""

import gc
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from pvz.core import RenderQueue, WindowEvent
from pvz.game.app.application import App
from pvz.game.scenes import FRAMES_A_SECOND

# After a stall the game carries on from where it was, instead of rushing to catch up.
LONGEST_FRAME = 0.1
IDLE_WAIT = 0.25
SOUND_WAIT = 0.01  # while the screen is still, but sound is fading or being made
FRAME_CAP = 60  # without vsync
# The cap starts after so many frames in a row without a wait, and is lifted now and then: while it
# is on, a display that has begun to set the pace would go unnoticed.
CAP_AFTER, CAP_UNTIL = 12, 600
YOUNG_OBJECTS = 1000


class Pacer:
    """Holds frames to a cap, once it has seen that presenting them does not wait for the display."""

    def __init__(
        self,
        clock: Callable[[], float] = time.perf_counter,
        cpu_clock: Callable[[], float] = time.process_time,
        sleep: Callable[[float], None] = time.sleep,
    ) -> None:
        self._clock, self._cpu_clock, self._sleep = clock, cpu_clock, sleep
        self._last, self._last_cpu = clock(), cpu_clock()
        self._busy_frames = 0

    def next_frame(self) -> float:
        """Wait if need be, and give the seconds that the next frame should move on by."""
        took, cpu = self._clock() - self._last, self._cpu_clock()
        # A frame that waited for the display used far less of the processor than of the clock.
        waited = took - (cpu - self._last_cpu) > max(0.002, took / 4)
        self._busy_frames = self._busy_frames // 2 if waited else (self._busy_frames + 1) % CAP_UNTIL
        self._last_cpu = cpu
        if self._busy_frames > CAP_AFTER:
            self._sleep(max(1 / FRAME_CAP - took, 0))
        now = self._clock()
        seconds, self._last = now - self._last, now
        return min(seconds, LONGEST_FRAME)

    def restart(self) -> None:
        self._last = self._clock()


@contextmanager
def _collector_restored() -> Iterator[None]:
    was_on = gc.isenabled()
    try:
        yield
    finally:
        (gc.enable if was_on else gc.disable)()


def run(app: App, frames: int | None = None) -> None:
    """Run until the player quits. `frames` instead runs that many flat out, each a 60th of a second."""
    renderer, queue, pacer = app.renderer, RenderQueue(), Pacer()
    drawn, swept = 0, app.screens[0]
    with _collector_restored():
        while app._running and drawn != frames:
            (gc.enable if "gc" in renderer.off else gc.disable)()  # it can be switched in play
            sleeping = app._idle and not frames
            events = renderer.events(wait=(SOUND_WAIT if app.audio.busy else IDLE_WAIT) if sleeping else 0)
            for event in events:
                if not (frames and isinstance(event, WindowEvent)):
                    app._handle(event)
            app.audio.update()
            if app._idle and not frames:
                pacer.restart()
                continue
            seconds = 1 / FRAMES_A_SECOND if frames else pacer.next_frame()
            with renderer.diagnostics.span("views"):
                app._update(seconds)
                queue.clear()
                app.draw(queue)
            renderer.submit(queue)
            drawn += 1
            # A full collection waits for a moment when nothing moves. A young one takes microseconds.
            if app.screens[0] is not swept or (app._idle and not frames):
                swept = app.screens[0]
                gc.collect()
            elif not gc.isenabled() and gc.get_count()[0] > YOUNG_OBJECTS:
                gc.collect(0)
