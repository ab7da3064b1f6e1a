"""Images share an atlas and a frame's vertices are computed in bulk, so a frame takes a few draws.

Needs OpenGL ES 2.0 or OpenGL 2.1. The core's planner says how much of each frame to draw.
"""

from functools import partial

from pvz.backends.base import GLBackend
from pvz.backends.caches.canvas import Canvas
from pvz.backends.caches.layers import LayerPicture
from pvz.backends.gl.device import Color, Framebuffer
from pvz.backends.gl.programs import MAX_PAGES
from pvz.backends.gl.state_cache import StateCache
from pvz.backends.sprites.builder import QuadBuilder
from pvz.backends.sprites.painter import Destination
from pvz.backends.sprites.panel import Panel
from pvz.backends.sprites.parts import Parts
from pvz.backends.sprites.quads import Quads
from pvz.backends.sprites.runs import between
from pvz.backends.sprites.streams import Stream
from pvz.backends.sprites.wide import vertex_stream
from pvz.backends.textures.atlas import Atlas
from pvz.core import Frame, Layout, Patch, Plan, Planner, Target
from pvz.core.camera import View

MAX_PATCH_DRAWS = 7  # one more copies the picture to the screen
WORTH_COMPACTING = 1 / 4  # fewer culled quads than this cost less to upload collapsed than to squeeze out


class Batched(GLBackend):
    name = "batched"
    state_class = StateCache

    def __init__(self, target: Target) -> None:
        super().__init__(target)
        off, found = target.off, self.surface.device.capabilities
        self.textures = Atlas(self.state, off, target.compress)
        units_a_page = 2 if target.compress and found.compression == "ETC1" else 1
        pages = min(MAX_PAGES, found.texture_units // units_a_page)
        self._new_builder = partial(QuadBuilder, self.textures, pages, off, found.costs)
        self._builder = self._new_builder()
        self._of_canvases: dict[Framebuffer, tuple[QuadBuilder, Stream]] = {}
        self._views: tuple[View, ...] = ()  # of the last frame
        self._stream = self.new_stream(static="static" not in off)
        self._scratch = self.new_stream(static=False)
        keeps_pixels = self.surface.context.keeps_pixels
        self._planner = Planner(found.costs, off, layers=True, keeps_pixels=keeps_pixels)
        self._parts = Parts(self.painter, self._builder, self._scratch, found.costs, off)
        self._canvas = Canvas(self.painter, self._new_panel(), keeps_pixels)
        self._pictures = {
            opaque: LayerPicture(self.painter, self._scratch, self._new_panel(), name)
            for opaque, name in ((True, "backdrop layer"), (False, "interface layer"))
        }
        self._built: tuple[Layout, Quads] | None = None
        self._shown: tuple[Quads, Quads] | None = None  # all the quads, and those that are not culled
        self.patches: list[Patch] | None = None  # all that the last frame drew, unless it drew everything

    def new_stream(self, static: bool) -> Stream:
        return vertex_stream(self.state, static)

    def draw_directly(self, frame: Frame, destination: Destination, ground: Color | None) -> None:
        builder, stream = self._tools_for(destination.framebuffer)
        quads = builder.build(Layout(frame, "trim" not in self.target.off))
        stream.load(quads)
        self.painter.begin(destination, frame.units)
        if ground:
            self.state.clear(ground)
        start = 0
        for command in frame.commands:
            self.painter.draw(stream, between(quads.runs, start, command.after), frame)
            self.run_command(command, destination)
            start = command.after
        self.painter.draw(stream, between(quads.runs, start, len(quads)), frame)

    def draw_on_screen(self, frame: Frame, screen: Destination) -> int:
        self.patches = None
        if frame.commands:
            return super().draw_on_screen(frame, screen)
        if self._parts.suit(frame):
            return self._parts.draw(frame, screen)
        canvas, runs = self._canvas, len(self._built[1].runs) if self._built else 1
        most = max(1, MAX_PATCH_DRAWS // max(1, runs))
        # After a camera has moved, patches would upload what the buffer already holds.
        kept, self._views = canvas.holds_last_frame(screen) and frame.views == self._views, frame.views
        plan = self._planner.plan(frame, kept=kept, most_patches=most)
        if not self._built or self._built[0] is not plan.layout:
            self._built = plan.layout, self._builder.build(plan.layout, plan.ground)
        canvas.choose(screen, frame.size, plan.keep)
        if plan.partial:
            self.patches = plan.patches
            self._patch(frame, plan, self._built[1])
            culled = len(plan.culled)
        else:
            culled = self._draw_whole(frame, plan, self._built[1])
        if plan.keep:
            canvas.show(frame.units, self._has_bars(screen))
        return culled

    def _tools_for(self, framebuffer: Framebuffer | None) -> tuple[QuadBuilder, Stream]:
        """Each canvas has its own, so that its still sprites too are uploaded once."""
        canvases = self.textures.canvases.values()
        for gone in self._of_canvases.keys() - canvases:
            self.state.delete(self._of_canvases.pop(gone)[1].buffer)
        if framebuffer is None or framebuffer not in canvases:
            return self._builder, self._scratch
        if framebuffer not in self._of_canvases:
            self._of_canvases[framebuffer] = (
                self._new_builder(),
                self.new_stream("static" not in self.target.off),
            )
        return self._of_canvases[framebuffer]

    def _patch(self, frame: Frame, plan: Plan, quads: Quads) -> None:
        destination = self._canvas.destination
        if plan.patches:
            self.painter.begin(destination, frame.units)
        for box, sprites in plan.patches:
            within = quads.take(sprites)
            self.state.scissor(destination.rectangle(*box))
            if not (plan.ground and plan.ground.covers_screen):
                self.state.clear()
            self._scratch.load(within)
            self.painter.draw(self._scratch, within.runs, frame)

    def _draw_whole(self, frame: Frame, plan: Plan, quads: Quads) -> int:
        ground, destination = plan.ground, self._canvas.destination
        layers = plan.layers and [
            layer for layer in plan.layers if self._pictures[layer.opaque].prepare(layer, frame, quads)
        ]
        self.painter.begin(destination, frame.units)
        covered = (ground and ground.covers_screen) or (layers and layers[0].opaque)
        if not covered or self._has_bars(destination):
            self.state.clear()
        start, stop, culled = ground.sprite if ground else 0, len(frame), len(plan.culled)
        if culled and frame.views:  # only those at either end can go without a change to the buffer
            visible = plan.visible
            start, stop = (int(visible[0]), int(visible[-1]) + 1) if len(visible) else (0, 0)
            culled = len(frame) - (stop - start)
        elif culled:
            quads = self._without_culled(plan, quads)
        for layer in layers:
            self._draw_between(frame, quads, start, layer.start)
            self._pictures[layer.opaque].draw(layer)
            start = layer.stop
        self._draw_between(frame, quads, start, stop)
        return culled

    def _draw_between(self, frame: Frame, quads: Quads, start: int, stop: int) -> None:
        """Draw those of a range of the frame's sprites that `quads` has."""
        if quads.kept is not None:
            start, stop = quads.kept.searchsorted([start, stop]).tolist()
        if start < stop:
            self._stream.load(quads)
            self.painter.draw(self._stream, between(quads.runs, start, stop), frame)

    def _without_culled(self, plan: Plan, quads: Quads) -> Quads:
        if not self._shown or self._shown[0] is not quads:
            many = len(plan.culled) > WORTH_COMPACTING * len(quads)
            self._shown = quads, quads.take(plan.visible) if many else quads.without(plan.culled)
        return self._shown[1]

    def _has_bars(self, destination: Destination) -> bool:
        return destination.framebuffer is None and destination.viewport[2:] != self.surface.context.size

    def _new_panel(self) -> Panel:
        return Panel(self.new_stream(static=False))
