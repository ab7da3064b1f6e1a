"""A platform's surface as the renderer uses it: in units, and with GL only once a backend asks."""

from dataclasses import replace

from pvz.core.cells import Size
from pvz.core.errors import Unsupported, warn
from pvz.core.events import Event, PointerEvent, ResizeEvent
from pvz.core.fit import Placement, place
from pvz.core.platform import Platform
from pvz.core.surface import GL, GL_FLAVOURS, NoGL, Shown, SurfaceOptions


class Display:
    def __init__(
        self, platform: Platform, options: SurfaceOptions, units: Size, fit: str, gl: str, strict: bool
    ) -> None:
        self.surface, self.hidden, self.units = platform.open_surface(options), options.hidden, units
        self.gl: GL | None = None
        self._fit, self._flavour, self._strict, self._advice = fit, gl, strict, platform.gl_advice
        self._no_gl: NoGL | None = None
        self._shown_by: object = None
        self._closed = False
        self.placement = self._place()

    def open_gl(self) -> GL:
        if self._no_gl:
            raise self._no_gl
        if self.gl is None:
            try:
                self.gl = self._first_flavour()
            except NoGL as error:
                self._no_gl = NoGL(f"no usable OpenGL: {error}\n{self._advice()}".strip())
                raise self._no_gl from None
        return self.gl

    def events(self) -> list[Event]:
        events = self.surface.events()
        if self._placed_for != (self.units, self.surface.size, self.surface.insets):
            self.placement = self._place()
            events = [ResizeEvent(self.placement.size), *events]
        return events and [
            replace(event, position=self.placement.in_units(*event.position))
            if isinstance(event, PointerEvent)
            else event
            for event in events
        ]

    def show(self, picture: Shown, source: object) -> None:
        """What has `changed` counts only while one source follows itself at one size."""
        key = source, self.surface.size, picture.pixels.shape
        self.surface.show(picture if key == self._shown_by else picture._replace(changed=None))
        self._shown_by = key

    def close(self) -> None:
        if self._closed:
            return
        self._closed = True
        try:
            if self.gl:
                self.gl.close()
        finally:
            self.surface.close()

    def _place(self) -> Placement:
        self._placed_for = self.units, self.surface.size, self.surface.insets
        placement = place(*self._placed_for, self._fit)
        self.surface.viewport = placement.viewport
        return placement

    def _first_flavour(self) -> GL:
        named, refusals = self._flavour, dict[str, str]()
        for flavour in dict.fromkeys(GL_FLAVOURS if named == "auto" else (named, *GL_FLAVOURS)):
            try:
                gl = self.surface.open_gl(flavour)
            except NoGL:
                raise
            except Unsupported as error:
                if self._strict and flavour == named:
                    title = GL_FLAVOURS[named]
                    raise NoGL(f"gl {named!r} ({title}) cannot run: {error}; try gl 'auto'") from None
                refusals[flavour] = str(error)
                continue
            if named in refusals:
                warn(f"gl {named!r} cannot run ({refusals[named]}); using {flavour!r}")
            return gl
        reasons = [f"{GL_FLAVOURS[flavour]}: {reason}" for flavour, reason in refusals.items()]
        raise NoGL(refusals[flavour] if len(set(refusals.values())) == 1 else "; ".join(reasons))
