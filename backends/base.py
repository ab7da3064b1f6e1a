"""What the four backends share: the context, reading back, and drawing off screen."""

from abc import abstractmethod

from pvz.backends.caches.canvas import Canvas
from pvz.backends.caches.store import PixelStore
from pvz.backends.gl.device import BLACK, CLEAR, AllocationError, Color
from pvz.backends.gl.state import GLState
from pvz.backends.gl.surface import GLSurface
from pvz.backends.sprites.painter import Destination, Painter
from pvz.backends.sprites.panel import Panel
from pvz.backends.sprites.streams import VertexStream
from pvz.backends.textures.regions import Regions
from pvz.core import Backend, Feature, Frame, FrameStats, Target, TextureUse, Unsupported
from pvz.core.cells import Pixels, Size
from pvz.core.diagnostics.probe import Probe
from pvz.core.queue import Command


class GLBackend(Backend):
    features = frozenset(Feature)
    draws_with_gl = True
    state_class: type[GLState]
    textures: Regions

    def __init__(self, target: Target) -> None:
        super().__init__(target)
        surface = target.open_gl()
        assert isinstance(surface, GLSurface)
        self.surface = surface
        surface.activate()
        self.check(surface)
        device = surface.device
        if target.overrides:
            from pvz.backends.diagnostics.overrides import overridden

            device = overridden(device, target.overrides)
        self.state = self.state_class(device)
        self.painter = Painter(self.state)
        self._unseen = PixelStore(self.state, "picture")
        self._commanded: Canvas | None = None
        self._last: tuple[Frame, Destination, int] | None = None
        self._saved: Pixels | None = None  # the last frame, if it can no longer be drawn again

    def check(self, surface: GLSurface) -> None:
        """Raise `Unsupported` if the context lacks something, before anything is allocated."""

    @abstractmethod
    def draw_directly(self, frame: Frame, destination: Destination, ground: Color | None) -> None:
        """Draw every sprite of the frame, on `ground` or else on what is there."""

    def draw_on_screen(self, frame: Frame, screen: Destination) -> int:
        """Return how many sprites were culled."""
        self.draw_directly(frame, screen, BLACK)
        return 0

    def draw(self, frame: Frame) -> FrameStats:
        self._last = self._saved = None
        self._prepare()
        self.state.device.take_stats()
        self.textures.sync(self.target.images)
        screen = self._screen()
        if frame.commands and not self.surface.context.keeps_pixels:
            # Drawing it again to read it after the swap would run the commands twice.
            canvas = self._commanded = self._commanded or Canvas(
                self.painter, Panel(VertexStream(self.state)), False
            )
            canvas.choose(screen, frame.size, keep=True)
            screen = canvas.destination
            culled = self.draw_on_screen(frame, screen)
            canvas.show(frame.units, has_bars=True)
        else:
            culled = self.draw_on_screen(frame, screen)
        self._last = frame, screen, self.surface.swaps
        stats = self.state.device.take_stats()
        stats.culled = culled
        return stats

    def read_pixels(self) -> Pixels:
        if self._saved is not None:
            return self._saved.copy()
        assert self._last
        frame, screen, swaps = self._last
        context = self.surface.context
        self._prepare()
        untouched = swaps == self.surface.swaps and screen.viewport == context.viewport
        if context.keeps_pixels or screen.framebuffer or untouched:
            pixels = self._read(screen)
        else:
            pixels = self._draw_to_texture(
                frame, frame.size, BLACK
            )  # a swap leaves the back buffer undefined
        pixels[..., 3] = 255
        return pixels

    def draw_offscreen(self, frame: Frame, size: Size) -> Pixels:
        self._prepare_between_frames()
        return self._draw_to_texture(frame, size, CLEAR)

    def draw_canvas(self, image: int, frame: Frame, ground: Color | None) -> FrameStats:
        self.state.device.take_stats()
        self._prepare_between_frames()
        observer, self.painter.observer = self.painter.observer, None  # the analyser follows the screen
        try:
            self.draw_directly(frame, Destination.whole(self.textures.canvases[image]), ground)
        finally:
            self.painter.observer = observer
        return self.state.device.take_stats()

    def read_canvas(self, image: int) -> Pixels:
        self._prepare_between_frames()
        return self._read(Destination.whole(self.textures.canvases[image]))

    def texture_use(self) -> TextureUse:
        return self.textures.use()

    def close(self) -> None:
        self.surface.activate()
        self.state.close()

    def run_command(self, command: Command, destination: Destination) -> None:
        self.painter.begin(destination, self.painter.units)
        try:
            command.callback()
        finally:
            self.state.restore()
            self.painter.begin(destination, self.painter.units)

    def probe(self) -> Probe:
        from pvz.backends.diagnostics.probe import GLProbe  # it builds on this module

        return GLProbe(self)

    def _screen(self) -> Destination:
        context = self.surface.context
        if not context.hidden:
            return Destination(None, context.viewport)
        if framebuffer := self._unseen.of_size(context.viewport[2:]):
            return Destination.whole(framebuffer)
        raise Unsupported("the driver cannot draw off screen")

    def _prepare_between_frames(self) -> None:
        if self._saved is None and self._last_lost_an_image():
            self._saved = self.read_pixels()  # while its textures are still here
        self._prepare()
        self.textures.sync(self.target.images)

    def _last_lost_an_image(self) -> bool:
        """Whether the last frame would have to be drawn again to be read, and soon cannot be."""
        images = self.target.images
        if not self._last or self._last[1].framebuffer or self._last[0].looks.measures is images.measures:
            return False
        return not all(id in images for id in set(self._last[0].images.tolist()))

    def _prepare(self) -> None:
        self.surface.activate()
        self.state.claim()

    def _draw_to_texture(self, frame: Frame, size: Size, ground: Color) -> Pixels:
        try:
            framebuffer = self.state.new_framebuffer(size)
        except AllocationError as error:
            raise Unsupported(f"cannot draw off screen: {error}") from None
        try:
            self.draw_directly(frame, Destination.whole(framebuffer), ground)
            return self._read(Destination.whole(framebuffer))
        finally:
            self.state.delete(framebuffer)

    def _read(self, source: Destination) -> Pixels:
        self.state.framebuffer(source.framebuffer)
        return self.state.device.read(source.viewport)[::-1].copy()
