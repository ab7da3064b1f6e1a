"""Draws one frame while the caller fills the queue with the next.

The two buffers are the caller's queue and the `Frame` frozen from it. Only one thread can run Python,
and one that lets go of the interpreter for a single call may wait 5 ms to get it back. So the caller stands
aside until the frame has reached the part that needs no Python, and only that part overlaps with it.
"""

import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor

from pvz.core.backend import FrameStats
from pvz.core.frame import Frame

LONGEST_HEAD_START = 0.005  # seconds


class _Own(threading.local):
    handed_over: threading.Event | None = None  # on a render thread, what its caller waits for


_own = _Own()


def hand_over() -> None:
    """For a backend to call before long work that needs no Python. Off a render thread it does nothing."""
    if _own.handed_over:
        _own.handed_over.set()


class RenderThread:
    def __init__(self, draw: Callable[[Frame], FrameStats], release_context: Callable[[], None]) -> None:
        self._draw, self._release_context = draw, release_context
        self._worker = ThreadPoolExecutor(1, "pvz-render")
        self._pending: Future[FrameStats] | None = None
        self._stats = FrameStats()

    @property
    def busy(self) -> bool:
        return self._pending is not None and not self._pending.done()

    def start(self, frame: Frame) -> None:
        self._release_context()
        handed_over = threading.Event()
        self._pending = self._worker.submit(self._run, frame, handed_over)
        handed_over.wait(LONGEST_HEAD_START)

    def wait(self) -> FrameStats:
        """The last frame's stats, once it is done. Its error, if any, is raised here, once."""
        pending, self._pending = self._pending, None
        if pending:
            self._stats = pending.result()
        return self._stats

    def close(self) -> None:
        self._worker.shutdown()
        self.wait()

    def _run(self, frame: Frame, handed_over: threading.Event) -> FrameStats:
        _own.handed_over = handed_over
        try:
            return self._draw(frame)
        finally:
            self._release_context()
            handed_over.set()
