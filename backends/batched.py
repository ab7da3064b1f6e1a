"""Images share an atlas and a frame's vertices are computed in bulk, so a frame takes a few draws.

Needs OpenGL ES 2.0 or OpenGL 2.1. A frame is drawn in the cheapest way that is open to it:
not at all, only in its damaged rectangles, over cached layers, or sprite by sprite.
"""

import numpy as np

from pvz.backends.base import GLBackend
from pvz.backends.caches.canvas import Canvas
from pvz.backends.caches.damage import Damage, Patch
from pvz.backends.caches.layers import Layers
from pvz.backends.gl.programs import MAX_PAGES
from pvz.backends.gl.state_cache import StateCache
from pvz.backends.sprites.builder import QuadBuilder
from pvz.backends.sprites.painter import Destination
from pvz.backends.sprites.panel import Panel
from pvz.backends.sprites.quads import Quads
from pvz.backends.sprites.runs import between
from pvz.backends.sprites.streams import Stream, VertexStream
from pvz.backends.textures.atlas import Atlas
from pvz.core import Frame, Target
from pvz.core.cells import Array

WORTH_COMPACTING = 1 / 4  # fewer culled quads than this cost less to upload collapsed than to squeeze out


class Batched(GLBackend):
    name = "batched"
    state_class = StateCache

    def __init__(self, target: Target) -> None:
        super().__init__(target)
        off, found = target.off, self.surface.device.capabilities
        self.textures = Atlas(self.state, off, target.compress)
        units_a_page = 2 if target.compress and found.compression == "ETC1" else 1
        self._builder = QuadBuilder(self.textures, min(MAX_PAGES, found.texture_units // units_a_page), off)
        self._stream = self.new_stream(static="static" not in off)
        self._scratch = self.new_stream(static=False)
        self._damage = None if "damage" in off else Damage()
        self._canvas = Canvas(self.painter, self._new_panel(), self.surface.context.keeps_pixels)
        self._layers = None if "layers" in off else Layers(self.painter, self._scratch, self._new_panel)
        self._drawn: tuple[Frame, Quads, Array] | None = None
        self.patches: list[Patch] | None = None  # all that the last frame drew, unless it drew everything

    def new_stream(self, static: bool) -> Stream:
        return VertexStream(self.state, static)

    def draw_directly(self, frame: Frame, destination: Destination, clear_alpha: float) -> None:
        quads, _ = self._builder.build(frame)
        self._scratch.load(quads)
        self.painter.begin(destination, frame._units)
        self.state.clear(clear_alpha)
        start = 0
        for command in frame._commands:
            self.painter.draw(self._scratch, between(quads.runs, start, command.after), frame._materials)
            self.run_command(command, destination)
            start = command.after
        self.painter.draw(self._scratch, between(quads.runs, start, len(quads)), frame._materials)

    def draw_on_screen(self, frame: Frame, screen: Destination) -> int:
        drawn, self._drawn = self._drawn, None  # so that after an error, nothing is taken as drawn
        self.patches = None
        if frame._commands:
            return super().draw_on_screen(frame, screen)
        if drawn and frame._repeats(drawn[0]) and "static" not in self.target.off:
            _, quads, culled = drawn
        else:
            quads, culled = self._builder.build(frame)
        before = drawn[:2] if drawn and drawn[0]._size == frame._size else None
        if self._layers:
            self._layers.notice(frame, quads, before)

        patches = self._damage.patches(frame, quads, before) if self._damage else None
        kept = self._canvas.keep(screen, frame._size, wanted=self._damage is not None and self._damage.pays)
        if patches is not None and kept:
            self.patches = patches
            self._patch(frame, quads, patches)
        else:
            self._draw_whole(frame, quads, culled)
        self._canvas.show(frame._units, self._has_bars(screen))
        self._drawn = frame, quads, culled
        return len(culled)

    def _patch(self, frame: Frame, quads: Quads, patches: list[Patch]) -> None:
        destination = self._canvas.destination
        if patches:
            self.painter.begin(destination, frame._units)
        for box, touching in patches:
            within = quads.take(touching)
            self.state.scissor(destination.rectangle(*box))
            if not within.covers_screen:
                self.state.clear(1)
            self._scratch.load(within)
            self.painter.draw(self._scratch, within.runs)

    def _draw_whole(self, frame: Frame, quads: Quads, culled: Array) -> None:
        layers = self._layers.ready(frame, quads) if self._layers else []
        edges = [0, *(edge for layer in layers for edge in (layer.start, layer.stop)), len(quads)]
        if len(culled) > WORTH_COMPACTING * len(quads):
            kept = np.delete(np.arange(len(quads)), culled)
            quads, edges = quads.take(kept), kept.searchsorted(edges).tolist()
        if edges[0::2] != edges[1::2]:
            self._stream.load(quads)

        destination = self._canvas.destination
        self.painter.begin(destination, frame._units)
        if self._has_bars(destination) or not (quads.covers_screen or (layers and layers[0].opaque)):
            self.state.clear(1)
        for start, stop, layer in zip(edges[0::2], edges[1::2], [*layers, None], strict=True):
            self.painter.draw(self._stream, between(quads.runs, start, stop), frame._materials)
            if layer:
                layer.draw()

    def _has_bars(self, destination: Destination) -> bool:
        return destination.framebuffer is None and destination.viewport[2:] != self.surface.context.size

    def _new_panel(self) -> Panel:
        return Panel(self.new_stream(static=False))
