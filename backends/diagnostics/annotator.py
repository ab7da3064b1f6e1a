"""Draws over a finished frame, then puts all state back, so that the backend's counts cannot tell."""

from pvz.backends.diagnostics.clocks import clock_for
from pvz.backends.gl.device import Attribute, Device, Rectangle
from pvz.backends.gl.programs import LOCATIONS
from pvz.backends.gl.state import GLState
from pvz.backends.sprites.builder import QuadBuilder
from pvz.backends.sprites.painter import Destination, Painter
from pvz.backends.sprites.quads import Quads
from pvz.backends.sprites.streams import VertexStream
from pvz.backends.textures.atlas import Atlas
from pvz.core import Frame, Layout


class _Guest(GLState):
    """Sets all that it needs for each draw, and never takes the context from its user."""

    def restore(self) -> None:
        pass

    def attributes(self, attributes: tuple[Attribute, ...]) -> None:
        if not self.device.vertex_arrays:
            self._enabled = set(LOCATIONS.values())  # for all that it knows
            if self.device.capabilities.instancing_suffix is not None:
                for attribute in attributes:
                    self.device.set_divisor(attribute.location, 0)
        super().attributes(attributes)

    def leave(self) -> None:
        if not self.device.vertex_arrays:
            self._disable_others(())


class Annotator:
    def __init__(self, device: Device) -> None:
        self._state = state = _Guest(device)
        self._painter, self._stream = Painter(state), VertexStream(state, static=False)
        self._atlas = Atlas(state, frozenset({"sharing", "trim"}), compress=False)
        self._builder = QuadBuilder(self._atlas, 1, frozenset(), device.capabilities.costs)
        self._waits = clock_for(device).blocks_calls
        self._built: tuple[Frame, Quads] | None = None

    def draw(self, frame: Frame, viewport: Rectangle) -> None:
        if not self._built or self._built[0] is not frame:
            self._atlas.sync(frame.image_store)
            self._built = frame, self._builder.build(Layout(frame, trim=False))
            self._stream.load(self._built[1])
        self._painter.begin(Destination(None, viewport), frame.units)
        self._painter.draw(self._stream, self._built[1].runs, frame)
        self._state.leave()
        if self._waits:  # or the time of filling these pixels would be put down to the swap
            self._state.device.read((0, 0, 1, 1))
        user = self._state.device.user
        if isinstance(user, GLState):
            user.replay(user.device)
