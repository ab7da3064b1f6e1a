"""`renderer.diagnostics`: times, traces and captures of a renderer's frames."""

from collections import deque
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass
from time import perf_counter
from typing import TYPE_CHECKING

from pvz.core import selection
from pvz.core.backend import OPTIMISATIONS, OVERRIDES, Backend, Feature, FrameStats, Target
from pvz.core.diagnostics import coverage
from pvz.core.diagnostics.notes import Notes
from pvz.core.diagnostics.probe import Page, Probe, Trace
from pvz.core.frame import Frame
from pvz.core.images import Images
from pvz.core.queue import RenderQueue
from pvz.core.surface import Shown

if TYPE_CHECKING:
    from pvz.core.cells import Pixels
    from pvz.core.diagnostics.capture import Capture
    from pvz.core.renderer import Renderer

SAMPLES = 600
_UNTIMED = nullcontext()


@dataclass(frozen=True)
class Sample:
    """One watched frame."""

    interval_ms: float  # since the frame before
    ms: dict[str, float]  # "backend", "present", "gpu" if it is known, and each `span`
    stats: FrameStats


class Diagnostics:
    """It does nothing, and costs nothing, until `watch` or `capture` is called."""

    OPTIMISATIONS: Mapping[str, str] = OPTIMISATIONS  # what `off` can name, each with what it does
    OVERRIDES: Mapping[str, str] = OVERRIDES  # the override modes, each with its label
    HEAT: Mapping[int, str] = coverage.HEAT  # the colours of the overdraw view

    def __init__(self, renderer: "Renderer") -> None:
        self.watching = False  # whether frames are being measured
        self.samples: deque[Sample] = deque(maxlen=SAMPLES)  # the latest frames' measurements
        self.trace: Trace | None = None  # of the last frame that was traced
        self.images = Images()  # for `annotate`: apart from the renderer's, so that they weigh on no count
        self.images._before_change = renderer._idle
        self._renderer = renderer
        self._probe: Probe | None = None
        self._tracing = False
        self._spans: dict[str, float] = {}
        self._inner_ms = 0.0
        self._last_draw = 0.0
        self._notes: Frame | None = None
        self._scribe: Backend | None = None  # draws the notes for a backend without GL
        self._drawn_notes: Notes | None = None

    def watch(self, wanted: bool = True, *, trace: bool = False) -> None:
        """Add each frame to `samples`, and with `trace` keep the last one's quads in `self.trace`."""
        self._renderer._idle()
        if wanted and not self.watching:
            self.samples.clear()
            self._spans, self._last_draw = {}, perf_counter()
        self.watching, self._tracing, self.trace = wanted, wanted and trace, None
        self._release()

    def span(self, name: str) -> AbstractContextManager[None]:
        """Put the time of a `with` block, less that of spans within it, in the next frame's sample."""
        return self._timed(name) if self.watching else _UNTIMED

    def annotate(self, queue: RenderQueue) -> None:
        """Show sprites of `self.images` over each watched frame in the window, outside all counts."""
        self._notes = self._renderer._frame_of(queue, self.images, self._notes)

    def pages(self) -> list[Page]:
        """The textures that hold images, largest first."""
        pages = self._probe_of(self._renderer._idle()).pages()
        return sorted(pages, key=lambda page: -page.size[0] * page.size[1])

    def heat_map(self, cell: int = 1) -> "Pixels | None":
        """How many times the traced frame drew each pixel, or each square of `cell`, as colours."""
        return coverage.heat_map(coverage.depths(self.trace, cell)) if self.trace else None

    def capture(self, queue: RenderQueue, title: str = "frame") -> "Capture":
        """Draw a frame as `renderer.draw` does, recording all that it takes."""
        from pvz.core.diagnostics.capture import Capture  # kept out of start-up

        renderer = self._renderer
        probe, frame = self._probe_of(renderer._idle()), renderer._freeze(queue)
        recording = probe.record(frame)
        recording.stats.sprites = len(frame)
        probe.follow(self._tracing)
        return Capture(title, renderer, frame, recording)

    @contextmanager
    def _timed(self, name: str) -> Iterator[None]:
        outer, self._inner_ms, started = self._inner_ms, 0.0, perf_counter()
        try:
            yield
        finally:
            took = 1000 * (perf_counter() - started)
            self._spans[name] = self._spans.get(name, 0) + took - self._inner_ms
            self._inner_ms = outer + took

    def _probe_of(self, backend: Backend) -> Probe:
        if self._probe is None:
            self._probe = backend.probe() or Probe(backend)
            self._probe.follow(self._tracing)
        return self._probe

    def _release(self) -> None:
        probe, scribe, self._probe, self._scribe = self._probe, self._scribe, None, None
        if probe:
            probe.close()
        if scribe:
            scribe.close()

    def _draw(self, backend: Backend, frame: Frame) -> FrameStats:
        probe, now = self._probe_of(backend), perf_counter()
        ms, self._spans = self._spans, {}
        stats, ms["backend"], gpu_ms = probe.draw(frame)
        ms["present"] = 0
        if gpu_ms is not None:
            ms["gpu"] = gpu_ms
        if self._tracing:
            self.trace = probe.trace(frame)
        self.samples.append(Sample(1000 * (now - self._last_draw), ms, stats))
        self._last_draw = now
        return stats

    def _present(self, backend: Backend) -> None:
        renderer, display, notes = self._renderer, self._renderer._display, self._notes
        if display.hidden or not (notes and notes.looks.measures is self.images.measures):
            notes = None
        started = perf_counter()
        if gl := renderer._gl:
            if notes:
                gl.annotate(notes)
                started = perf_counter()
            gl.present()
        elif renderer._last is not None and not display.hidden:
            picture = backend.shown()
            if notes:
                picture, started = self._noted(picture, notes), perf_counter()
            display.show(picture, notes or backend)
        if self.samples:
            self.samples[-1].ms["present"] = 1000 * (perf_counter() - started)

    def _noted(self, picture: Shown, notes: Frame) -> Shown:
        if notes.size[::-1] != picture.pixels.shape[:2]:  # they were made before a resize
            return picture._replace(changed=None)
        if not self._drawn_notes or self._drawn_notes.frame is not notes:
            if not self._scribe:
                target = Target(notes.size, self.images, frozenset(), False, self._renderer._open_gl)
                wish = selection.Wish(selection.SOFTWARE, frozenset({Feature.OFFSCREEN}))
                self._scribe = selection.select(wish, self._renderer._backends, target)
            self._drawn_notes = Notes(self._scribe, notes)
        return self._drawn_notes.over(picture)
