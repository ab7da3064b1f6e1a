"""Draws what has stopped changing once, to a texture: the start of the frame, and of its interface."""

from collections.abc import Callable

import numpy as np

from pvz.backends.caches import costs
from pvz.backends.caches.store import PixelStore
from pvz.backends.gl.device import Framebuffer
from pvz.backends.gl.programs import Level
from pvz.backends.sprites.paint import EFFECTS, TINT
from pvz.backends.sprites.painter import Destination, Painter
from pvz.backends.sprites.panel import Panel
from pvz.backends.sprites.quads import Quads
from pvz.backends.sprites.streams import Stream
from pvz.backends.sprites.visibility import in_pixels
from pvz.backends.textures.regions import OPAQUE, Box
from pvz.core.cells import Array, Size
from pvz.core.frame import Frame

MARGIN = 1.25  # a layer must cost this much more than its composite
LEAST_SHARE = 0.04  # of the frame that it must save, since on a GPU the extra draw is pure cost
SHORTEST_WAIT, LONGEST_WAIT = 2, 64  # frames that sprites must hold still before they are cached
MAX_FAINT_DEPTH = 4  # in 8 bits, deeper stacks of faint sprites round differently on a clear ground
MAX_SOFT_DEPTH = 12  # and so do these of any that is not opaque, since its rim may be faint
TILE = 8


class Layer:
    """The quads from `start` to `stop`, kept as pixels. An `opaque` layer includes the black ground."""

    def __init__(self, painter: Painter, scratch: Stream, panel: Panel, opaque: bool) -> None:
        self._painter, self._scratch, self._panel, self.opaque = painter, scratch, panel, opaque
        self._store = PixelStore(painter.state, "backdrop layer" if opaque else "interface layer")
        self._framebuffer: Framebuffer | None = None
        self._boxes: tuple[Box, ...] | None = None
        self.start = self.count = 0
        self._wait = SHORTEST_WAIT
        self._watched = self._served = 0  # frames
        self._still = self._considered = 0  # quads

    @property
    def stop(self) -> int:
        return self.start + self.count

    def notice(self, start: int, unchanged: int) -> None:
        """Learn that the first `unchanged` quads from `start` are as they were in the last frame."""
        self.start = start
        if unchanged < self.count:
            # A layer that keeps being spoilt soon after it is made is made less and less often.
            self._wait = SHORTEST_WAIT if self._served > LONGEST_WAIT else min(LONGEST_WAIT, 2 * self._wait)
            self.count = self._watched = 0
        if unchanged < self._considered:
            self._considered = 0
        self._still = min(self._still, unchanged) if self._watched else unchanged
        self._watched += 1
        self._served += 1

    def refresh(self, frame: Frame, quads: Quads) -> None:
        """Cache the quads that have held still for long enough, if that pays."""
        if self._watched < self._wait:
            return
        self._watched = 0
        if self._still <= self._considered * 9 // 8:
            return
        self._considered = self._still
        assert quads.bounds is not None
        stop = self.start + self._still
        if self.opaque:
            boxes, composite = None, costs.UNBLENDED * costs.UNFILTERED * frame._size[0] * frame._size[1]
        else:
            stop = _exact_stop(frame, quads, self.start, stop)
            boxes = _bands(in_pixels(quads.bounds[:, self.start : stop], frame))
            composite = costs.UNFILTERED * sum(
                (right - left) * (bottom - top) for left, top, right, bottom in boxes
            )
        saved = costs.of_drawing(frame, quads, self.start, stop) - MARGIN * composite - costs.DRAW
        pays = saved > LEAST_SHARE * costs.of_drawing(frame, quads, 0, len(quads))
        if pays and boxes != () and (framebuffer := self._store.of_size(frame._size)):
            self.count, self._served = stop - self.start, 0
            self._framebuffer, self._boxes = framebuffer, boxes
            own = quads.take(np.arange(self.start, stop))
            self._scratch.load(own)
            self._painter.begin(Destination.whole(framebuffer), frame._units)
            self._painter.state.clear(1 if self.opaque else 0)
            self._painter.draw(self._scratch, own.runs)

    def draw(self) -> None:
        assert self._framebuffer
        self._panel.draw(self._painter, self._framebuffer.texture, self._boxes)


class Layers:
    def __init__(self, painter: Painter, scratch: Stream, new_panel: Callable[[], Panel]) -> None:
        self._backdrop = Layer(painter, scratch, new_panel(), opaque=True)
        self._interface = Layer(painter, scratch, new_panel(), opaque=False)

    def notice(self, frame: Frame, quads: Quads, before: tuple[Frame, Quads] | None) -> None:
        """Compare with the last frame. This must see every frame, however it is then drawn."""
        start = frame._interface_start
        backdrop = interface = 0
        if before:
            old, old_start = before[1], before[0]._interface_start
            count = min(len(quads) - start, len(old) - old_start)
            if quads is old and start == old_start:
                backdrop, interface = start, count
            else:
                changed = quads.changed_from(old)
                backdrop = _leading_false(changed[:start])
                own = changed[start:] if start == old_start else quads.differing(old, start, old_start, count)
                interface = _leading_false(own)
        for run in quads.runs if frame._materials else ():  # their uniforms change unseen
            if run.setup.material:
                backdrop = min(backdrop, run.start)
                interface = min(interface, max(0, run.start - start)) if run.stop > start else interface
        self._backdrop.notice(0, backdrop)
        self._interface.notice(start, interface)

    def ready(self, frame: Frame, quads: Quads) -> list[Layer]:
        """The layers to draw in place of their quads, in order."""
        self._backdrop.refresh(frame, quads)
        self._interface.refresh(frame, quads)
        return [layer for layer in (self._backdrop, self._interface) if layer.count]


def _leading_false(flags: Array) -> int:
    first = flags.tobytes().find(1)
    return len(flags) if first < 0 else first


def _exact_stop(frame: Frame, quads: Quads, start: int, stop: int) -> int:
    """How far these quads can go on a clear ground and still composite to the same picture."""
    assert quads.bounds is not None and quads.source
    if quads.level > Level.PLAIN:
        # Added light clamps at white before a later sprite dims it; on a clear ground it would not.
        red_green, blue_alpha = quads.paint[TINT : TINT + 2, start:stop]
        brightest = np.maximum(np.maximum(red_green.real, red_green.imag), blue_alpha.real)
        if quads.level > Level.TINTED:
            brightest = brightest + quads.paint[EFFECTS, start:stop].imag
        after_light = _leading_false(brightest > blue_alpha.imag + 1e-3) + 1
        stop = min(stop, start + after_light + _leading_false(blue_alpha.imag[after_light:] > 0))
    bounds, strength = quads.bounds[:, start:stop], quads.source.strength[start:stop]
    for counted, deepest in ((strength < 0.9, MAX_FAINT_DEPTH), (strength < OPAQUE, MAX_SOFT_DEPTH)):
        if _depth(in_pixels(bounds.compress(counted, 1), frame), frame._size) > deepest:
            return start
    return stop


def _depth(boxes: Array, size: Size) -> int:
    """The most boxes that touch any one tile."""
    left, top, right, bottom = ((boxes + np.array([0, 0, TILE - 1, TILE - 1])) // TILE).T
    steps = np.zeros((size[1] // TILE + 2, size[0] // TILE + 2), np.intp)
    for rows, columns, sign in ((top, left, 1), (top, right, -1), (bottom, left, -1), (bottom, right, 1)):
        np.add.at(steps, (rows, columns), sign)
    return int(steps.cumsum(0).cumsum(1).max())


def _bands(boxes: Array) -> tuple[Box, ...]:
    """Boxes that cover `boxes` without overlapping: one for each horizontal band that has any."""
    if not len(boxes):
        return ()
    boxes = boxes[boxes[:, 1].argsort()]
    firsts = np.flatnonzero(np.concatenate([[True], boxes[1:, 1] >= np.maximum.accumulate(boxes[:-1, 3])]))
    bands = np.hstack([np.minimum.reduceat(boxes[:, :2], firsts), np.maximum.reduceat(boxes[:, 2:], firsts)])
    return tuple(tuple(band) for band in bands.tolist())
