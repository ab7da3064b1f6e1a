"""The renderer: takes queues, and hands them to whichever backend runs."""

import time
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from numbers import Integral
from typing import Any, Self

import numpy as np

from pvz.core import arguments, selection
from pvz.core.backend import (
    OPTIMISATIONS,
    OVERRIDES,
    Backend,
    Feature,
    FrameStats,
    Target,
    TextureUse,
    identify_backend,
)
from pvz.core.cells import Pixels, Size
from pvz.core.diagnostics.interface import Diagnostics
from pvz.core.errors import PvzError, Unsupported, unknown_name
from pvz.core.events import Event
from pvz.core.frame import Frame
from pvz.core.images import MAX_SIDE, Images, unpremultiplied
from pvz.core.plugins import Plugins
from pvz.core.queue import RenderQueue
from pvz.core.render_thread import RenderThread
from pvz.core.surface import GL_FLAVOURS, Surface

_POLL_SECONDS = 0.015


def open_renderer(
    size: Sequence[int],
    *,
    backend: str = "auto",
    gl: str = "auto",
    headless: bool = False,
    vsync: bool = True,
    off: Iterable[str] = (),
    strict: bool = False,
    compress: bool = False,
    threaded: bool = False,
) -> "Renderer":
    """Open a window of `size` units, or with `headless` a picture that needs no display.

    With `strict`, a named `backend` or `gl` that cannot run is an error instead of a fallback.
    `compress` allows lossy textures. `threaded` moves the work of `submit` to a render thread.
    """
    plugins = Plugins({"pvz_register_backends": identify_backend})
    plugins.warn_of_failures()
    return Renderer(plugins, size, backend, gl, headless, vsync, off, strict, compress, threaded)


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
    ) -> None:
        self.size = _checked_size(size)
        self.images = Images()
        self.diagnostics = Diagnostics(self)
        self._plugins, self._backends = plugins, plugins.added("backend")
        selection.check_name(backend, self._backends)
        if gl != "auto" and gl not in GL_FLAVOURS:
            raise PvzError(unknown_name("gl", gl, ["auto", *GL_FLAVOURS]))
        self._headless = headless
        self._surface_options: dict[str, Any] = {
            "gl": gl,
            "headless": headless,
            "vsync": vsync,
            "strict": strict,
        }
        self._surface: Surface | None = None
        self._backend: Backend | None = None
        self._thread: RenderThread | None = None
        self._last: Frame | None = None
        self._events: list[Event] = []
        self._target = Target(self.size, self.images, _checked_off(off), compress, self._open_surface)
        try:
            if not headless:
                self._open_surface()
            self._backend = selection.select(backend, self._backends, self._target, strict)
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
        return self._running().name

    @property
    def gl(self) -> str | None:
        """The flavour in use; None for a headless backend that needs no GL."""
        return self._surface.gl if self._surface else None

    @property
    def off(self) -> frozenset[str]:
        return self._target.off

    @property
    def overrides(self) -> frozenset[str]:
        return self._target.overrides

    @property
    def features(self) -> frozenset[Feature]:
        return self._running().features

    @property
    def scale(self) -> float:
        """The framebuffer's pixels to a unit."""
        return self._target.size[0] / self.size[0]

    @property
    def fullscreen(self) -> bool:
        return self._surface is not None and self._surface.fullscreen

    @fullscreen.setter
    def fullscreen(self, fullscreen: bool) -> None:
        self._idle()
        if self._surface:
            self._surface.set_fullscreen(fullscreen)

    def set_title(self, title: str) -> None:
        self._idle()
        if self._surface:
            self._surface.set_title(title)

    def switch(
        self,
        backend: str | None = None,
        *,
        off: Iterable[str] | None = None,
        overrides: Iterable[str] | None = None,
    ) -> None:
        """Change the backend, optimisations or overrides between frames. On an error, nothing changes."""
        old = self._idle()
        target = self._target if off is None else replace(self._target, off=_checked_off(off))
        if overrides is not None:
            target = replace(target, overrides=_checked_names("override", overrides, OVERRIDES))
        new = selection.select(backend or old.name, self._backends, target, strict=True)
        if target.overrides and not new._draws_on_surface:
            new.close()
            raise Unsupported(f"backend {new.name!r} has no override modes; use a built-in one")
        self.diagnostics._release()
        self._backend, self._target, self._last = new, target, None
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
        backend, units = self._idle(), _checked_size(size)
        self._require(Feature.OFFSCREEN)
        arguments.instance("queue", queue, RenderQueue)
        density = arguments.number("density", density)
        self.images._check_density(density)
        pixels = max(1, round(units[0] * density)), max(1, round(units[1] * density))
        self.images._check_size("size", pixels)
        rounded_units = pixels[0] / density, pixels[1] / density
        frame = self._checked(Frame(queue, self.images, rounded_units, pixels, None))
        return self.images.add(unpremultiplied(backend.draw_offscreen(frame, pixels)), density=density)

    def read_pixels(self) -> Pixels:
        """The frame just drawn: `(height, width, 4)`, top row first."""
        backend = self._idle()
        if self._last is None:
            raise PvzError("there is no frame to read; call draw first")
        return backend.read_pixels()

    def texture_use(self) -> TextureUse:
        return self._idle().texture_use()

    def present(self) -> None:
        self._present(self._idle())

    def finish(self) -> None:
        """Wait until the driver has done all that it was asked."""
        self._idle()
        if self._surface:
            self._surface.finish()

    def events(self, wait: float = 0) -> list[Event]:
        """What happened since the last call. If nothing did, sleep up to `wait` seconds for something."""
        self._running()
        deadline = time.monotonic() + wait
        while True:
            if not (self._thread and self._thread.busy):  # the window is not ours while a frame is drawn
                self._poll()
            if self._events or time.monotonic() >= deadline:
                events, self._events = self._events, []
                return events
            time.sleep(max(0, min(_POLL_SECONDS, deadline - time.monotonic())))

    def close(self) -> None:
        thread, self._thread = self._thread, None
        try:
            if thread:
                thread.close()
        finally:
            backend, surface = self._backend, self._surface
            self._backend = self._surface = self._last = None
            try:
                if backend:
                    self.diagnostics._release()
                    backend.close()
            finally:
                if surface:
                    surface.close()

    def _open_surface(self) -> Surface:
        if self._surface is None:
            surfaces = self._plugins.added("surface")
            if not surfaces:
                raise Unsupported("the built-in backends are not installed; reinstall pvz-engine")
            self._surface = surface = next(iter(surfaces.values()))(self.size, **self._surface_options)
            self._target.size, self.images._max_side = surface.size, surface.max_image_side
        return self._surface

    def _examine(self, name: str, test_draw: bool = True) -> tuple[bool, str]:
        """Whether a backend can run here, and why."""
        self._idle()
        self._last = None
        try:
            backend = selection.start(self._backends[name], self._target)
        except Unsupported as error:
            return False, str(error)
        try:
            if test_draw and not selection.passes_test_draw(backend, self._target):
                return True, f"it starts, but {selection.DRAWS_NOTHING}"
            return True, "it starts and draws correctly" if test_draw else "it starts"
        except Exception as error:  # a plugin's backend may fail in any way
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
        if self._surface:
            self._events += self._surface.events()
            self._target.size = self._surface.size

    def _require(self, feature: Feature) -> None:
        if feature not in self.features:
            raise Unsupported(f"backend {self.backend!r} does not support {feature}")

    def _checked(self, frame: Frame) -> Frame:
        if frame.materials:
            self._require(Feature.MATERIALS)
        if frame.commands:
            self._require(Feature.COMMANDS)
        return frame

    def _freeze(self, queue: RenderQueue) -> Frame:
        if not isinstance(queue, RenderQueue):
            raise PvzError(f"queue must be a RenderQueue, not {type(queue).__name__}")
        self._last = self._checked(Frame(queue, self.images, self.size, self._target.size, self._last))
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
        if self._surface:
            if not (backend._draws_on_surface or self._headless) and self._last is not None:
                self._surface.show(backend.read_pixels())
            if self.diagnostics.watching:
                self.diagnostics._present()
            else:
                self._surface.present()

    def _draw_and_present(self, frame: Frame) -> FrameStats:
        stats = self._draw(frame)
        self._present(self._running())
        return stats

    def _release_thread(self) -> None:
        if self._surface:
            self._surface.release_thread()


def _checked_size(size: Any) -> Size:
    sides = tuple(size) if np.iterable(size) else ()
    if len(sides) != 2 or not all(isinstance(side, Integral) and 0 < int(side) <= MAX_SIDE for side in sides):
        raise PvzError(f"size must be a whole width and height from 1 to {MAX_SIDE}, not {size!r}")
    return int(sides[0]), int(sides[1])


def _checked_off(off: Iterable[str]) -> frozenset[str]:
    return _checked_names("optimisation", off, OPTIMISATIONS)


def _checked_names(what: str, given: Iterable[str], known: Collection[str]) -> frozenset[str]:
    if isinstance(given, str):
        given = given.split(",")
    elif not isinstance(given, Iterable):
        given = [given]
    names = frozenset(str(name).strip() for name in given) - {""}
    if unknown := names.difference(known):
        raise PvzError(unknown_name(what, min(unknown), known))
    return names
