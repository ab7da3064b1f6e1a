"""Draws one frame while the caller fills the queue with the next.

The two buffers are the caller's queue and the `Frame` frozen from it.
"""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor

from pvz.core.backend import FrameStats
from pvz.core.frame import Frame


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
        self._pending = self._worker.submit(self._run, frame)

    def wait(self) -> FrameStats:
        """The last frame's stats, once it is done. Its error, if any, is raised here, once."""
        pending, self._pending = self._pending, None
        if pending:
            self._stats = pending.result()
        return self._stats

    def close(self) -> None:
        self._worker.shutdown()
        self.wait()

    def _run(self, frame: Frame) -> FrameStats:
        try:
            return self._draw(frame)
        finally:
            self._release_context()
