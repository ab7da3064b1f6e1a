"""The renderer: takes queues, and hands them to whichever backend runs."""

import time
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Self

from pvz.core import arguments, offscreen, selection
from pvz.core.backend import (
    OPTIMISATIONS,
    OVERRIDES,
    Backend,
    Feature,
    FrameStats,
    Target,
    TextureUse,
)
from pvz.core.cells import Pixels
from pvz.core.diagnostics.interface import Diagnostics
from pvz.core.display import Display
from pvz.core.errors import PvzError, Unsupported
from pvz.core.events import Event
from pvz.core.fit import FITS, Edges
from pvz.core.frame import Frame
from pvz.core.held import Held
from pvz.core.images import Images
from pvz.core.offscreen import Canvas
from pvz.core.platform import Platform, choose
from pvz.core.plugins import Plugins
from pvz.core.queue import RenderQueue
from pvz.core.render_thread import RenderThread
from pvz.core.surface import GL, GL_FLAVOURS, SurfaceOptions

_POLL_SECONDS = 0.015


class Renderer:
    """Made by `open_renderer`. Use it as a context manager."""

    def __init__(
        self,
        plugins: Plugins,
        size: Sequence[int],
        backend: str = "auto",
        gl: str = "auto",
        headless: bool = False,
        vsync: bool = True,
        off: Iterable[str] = (),
        strict: bool = False,
        compress: bool = False,
        threaded: bool = False,
        *,
        needs: Iterable[Feature] | None = None,
        fit: str = "letterbox",
        window: Sequence[int] | None = None,
        platform: str | Platform = "auto",
        prefers_gl: bool = False,
    ) -> None:
        self.size = arguments.size("size", size)  # in units
        self.images = Images()  # that sprites can show
        self.held = Held()  # the keys and buttons that are down
        self.diagnostics = Diagnostics(self)  # the analyser's measurements
        self._backends = plugins.added("backend")
        selection.check_name(backend, self._backends)
        arguments.one_of("gl", gl, ["auto", *GL_FLAVOURS])
        arguments.one_of("fit", fit, FITS)
        features = (
            None if needs is None else frozenset(map(Feature, arguments.names("feature", needs, {*Feature})))
        )
        named_gl, switched_off = gl != "auto", arguments.names("optimisation", off, OPTIMISATIONS)
        self._wish = selection.Wish(backend, features, strict, prefers_gl or named_gl, strict and named_gl)
        pixels = self.size if window is None else arguments.size("window", window)
        # That it runs on.
        self.platform = platform if isinstance(platform, Platform) else choose(plugins, platform, headless)
        if threaded and not self.platform.draws_on_threads:
            raise Unsupported("the render thread needs the Linux desktop")
        self._backend: Backend | None = None
        self._thread: RenderThread | None = None
        self._last: Frame | None = None
        self._events: list[Event] = []
        options = SurfaceOptions(pixels, window is not None, headless, vsync)
        self._display = Display(self.platform, options, self.size, fit, gl, strict)
        self._target = Target(
            self._display.placement.size, self.images, switched_off, compress, self._open_gl
        )
        try:
            self._backend = selection.select(self._wish, self._backends, self._target)
            self._display.surface.reveal()
            self._follow_display()
            if threaded:
                self._thread = RenderThread(self._draw_and_present, self._release_thread)
                self.images._before_change = self._thread.wait
        except BaseException:
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def backend(self) -> str:
        """The name of the backend in use."""
        return self._running().name

    @property
    def gl(self) -> str | None:
        """The flavour in use; None with a backend that needs no GL."""
        return self._gl.flavour if self._gl else None

    @property
    def off(self) -> frozenset[str]:
        """The optimisations that are switched off."""
        return self._target.off

    @property
    def overrides(self) -> frozenset[str]:
        """The analyser's override modes that are on."""
        return self._target.overrides

    @property
    def features(self) -> frozenset[Feature]:
        """The optional features that the backend has."""
        return self._running().features

    @property
    def scale(self) -> float:
        """The framebuffer's pixels to a unit."""
        return self._display.placement.scale[0]

    @property
    def pixel_ratio(self) -> float:
        """The framebuffer's pixels to a point, as CSS counts them: 3 on many phones."""
        return self._display.surface.pixel_ratio

    @property
    def view(self) -> Edges:
        """The left, top, right and bottom of what is drawn, in units. `fit="expand"` takes it past `size`."""
        return self._display.placement.view

    @property
    def safe_area(self) -> Edges:
        """The part of `view` that no notch or system bar covers."""
        return self._display.placement.safe_area

    @property
    def frame_rate(self) -> float:
        """The most frames a second that are worth drawing."""
        return self._display.surface.frame_rate

    @property
    def fullscreen(self) -> bool:
        """Whether the window fills the screen. It can be set."""
        return self._display.surface.fullscreen

    @fullscreen.setter
    def fullscreen(self, fullscreen: bool) -> None:
        self._idle()
        self._display.surface.set_fullscreen(bool(fullscreen))

    def set_title(self, title: str) -> None:
        """Name the window."""
        self._idle()
        self._display.surface.set_title(arguments.instance("title", title, str))

    def switch(
        self,
        backend: str | None = None,
        *,
        off: Iterable[str] | None = None,
        overrides: Iterable[str] | None = None,
    ) -> None:
        """Change the backend, optimisations or overrides between frames. On an error, nothing changes."""
        old, target = self._idle(), self._target
        if off is not None:
            target = replace(target, off=arguments.names("optimisation", off, OPTIMISATIONS))
        if overrides is not None:
            target = replace(target, overrides=arguments.names("override", overrides, OVERRIDES))
        wish = replace(self._wish, backend=old.name if backend is None else backend, strict=True)
        new = selection.select(wish, self._backends, target)
        if target.overrides and not new.draws_with_gl:
            new.close()
            raise Unsupported(f"backend {new.name!r} has no override modes; use a built-in GL one")
        try:
            offscreen.carry_over(self.images, old, new)
        except BaseException:
            new.close()
            raise
        self.diagnostics._release()
        self._backend, self._target, self._last = new, target, None
        self._follow_display()
        old.close()

    def draw(self, queue: RenderQueue) -> FrameStats:
        """Draw one whole frame on opaque black."""
        self._idle()
        return self._draw(self._freeze(queue))

    def submit(self, queue: RenderQueue) -> FrameStats:
        """Draw and present. With a render thread this returns at once, with the stats of the frame before."""
        if not self._thread:
            stats = self.draw(queue)
            self.present()
            return stats
        stats = self._thread.wait()
        self._poll()
        self._thread.start(self._freeze(queue))
        return stats

    def render_image(self, queue: RenderQueue, size: Sequence[int], *, density: float = 1) -> int:
        """Draw `queue` on a clear ground of `size` units, and add the result to `images`."""
        return offscreen.render_image(self, queue, size, density)

    def canvas(
        self, size: Sequence[int], *, density: float = 1, filter: str = "linear", name: str = ""
    ) -> Canvas:
        """A clear image of `size` units that can be drawn into in every frame, and keeps what it holds."""
        return offscreen.make_canvas(self, size, density, filter, name)

    def read_pixels(self) -> Pixels:
        """The frame just drawn: `(height, width, 4)`, top row first."""
        backend = self._idle()
        if self._last is None:
            raise PvzError("there is no frame to read; call draw first")
        return backend.read_pixels()

    def texture_use(self) -> TextureUse:
        """The memory that textures take."""
        return self._idle().texture_use()

    def present(self) -> None:
        """Show the frame just drawn."""
        self._present(self._idle())

    def finish(self) -> None:
        """Wait until the driver has done all that it was asked."""
        self._idle()
        if gl := self._gl:
            gl.finish()

    def events(self, wait: float = 0) -> list[Event]:
        """What happened since the last call. If nothing did, sleep up to `wait` seconds for something."""
        self.wait(wait)
        events, self._events = self._events, []
        for event in events:
            self.held._follow(event)
        return events

    def wait(self, seconds: float) -> None:
        """Sleep until there is an event, or for `seconds`. The event stays for `events`."""
        self._running()
        if not (isinstance(seconds, float) and seconds > 0):  # which may be endless
            seconds = arguments.number("wait", seconds)
        deadline = time.monotonic() + seconds
        while True:
            if not (self._thread and self._thread.busy):  # the window is not ours while a frame is drawn
                self._poll()
            if self._events or time.monotonic() >= deadline:
                return
            time.sleep(max(0, min(_POLL_SECONDS, deadline - time.monotonic())))

    def close(self) -> None:
        """Release the backend and close the window."""
        thread, self._thread = self._thread, None
        try:
            if thread:
                thread.close()
        finally:
            backend, self._backend, self._last = self._backend, None, None
            try:
                if backend:
                    self.diagnostics._release()
                    backend.close()
            finally:
                self._display.close()

    @property
    def _gl(self) -> GL | None:
        """The context, if the backend draws with it."""
        return self._display.gl if self._backend and self._backend.draws_with_gl else None

    def _open_gl(self) -> GL:
        gl = self._display.open_gl()
        self.images._max_side = gl.max_image_side
        return gl

    def _examine(self, name: str, test_draw: bool = True) -> tuple[bool, str]:
        """Whether a backend can run here, and why."""
        self._idle()
        self._last = None
        try:
            backend = selection.start(self._backends[name], self._target)
        except Unsupported as error:
            return False, str(error).splitlines()[0]
        try:
            if test_draw and not selection.passes_test_draw(backend, self._target):
                return True, f"it starts, but {selection.DRAWS_NOTHING}"
            return True, "it starts and draws correctly" if test_draw else "it starts"
        except (Exception, SystemExit) as error:  # a plugin's backend may fail in any way
            return False, f"its test draw raised {type(error).__name__}: {error}"
        finally:
            backend.close()

    def _running(self) -> Backend:
        if self._backend is None:
            raise PvzError("the renderer is closed")
        return self._backend

    def _idle(self) -> Backend:
        if self._thread:
            self._thread.wait()
        return self._running()

    def _poll(self) -> None:
        if events := self._display.events():  # a new size is one
            self._events += events
            self._follow_display()

    def _follow_display(self) -> None:
        self._target.size, self._target.bgra = self._display.placement.size, self._display.surface.bgra

    def _frame_of(self, queue: RenderQueue, images: Images, last: Frame | None) -> Frame:
        queue, placement = arguments.instance("queue", queue, RenderQueue), self._display.placement
        return Frame(queue, images, placement.units, placement.size, last, complex(*placement.view[:2]))

    def _freeze(self, queue: RenderQueue) -> Frame:
        self._last = selection.drawable(self._running(), self._frame_of(queue, self.images, self._last))
        return self._last

    def _draw(self, frame: Frame) -> FrameStats:
        backend, diagnostics = self._running(), self.diagnostics
        try:
            stats = diagnostics._draw(backend, frame) if diagnostics.watching else backend.draw(frame)
        except BaseException:
            self._last = None  # half a picture is not a frame to read or to show
            raise
        stats.sprites = len(frame)
        return stats

    def _present(self, backend: Backend) -> None:
        if self.diagnostics.watching:
            self.diagnostics._present(backend)
        elif gl := self._gl:
            gl.present()
        elif self._last is not None and not self._display.hidden:
            self._display.show(backend.shown(), backend)

    def _draw_and_present(self, frame: Frame) -> FrameStats:
        stats = self._draw(frame)
        self._present(self._running())
        return stats

    def _release_thread(self) -> None:
        if self._display.gl:
            self._display.gl.release_thread()
