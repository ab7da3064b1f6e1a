"""The two ways in which quads lie in a GPU buffer: as four vertices each, or as one instance each.

    vertex      position uv                       | tint effects clip region limits
    instance    corner across down uv_low uv_high | tint effects clip region limits

A record ends where the frame's paint does, so plain sprites take 64 and 40 bytes.
"""

from abc import ABC, abstractmethod
from functools import lru_cache
from operator import ne

import numpy as np

from pvz.backends.gl.device import Attribute, Buffer
from pvz.backends.gl.programs import LOCATIONS, Level
from pvz.backends.gl.state import MAX_QUADS, GLState
from pvz.backends.sprites import compiled
from pvz.backends.sprites.paint import CLIP, EFFECTS, LIMITS, REGION, TINT, UV_HIGH, UV_LOW
from pvz.backends.sprites.quads import Quads
from pvz.core.cells import CELL, FLOAT, POINT, Array

WORTH_SKIPPING = 32 * 1024  # unchanged bytes that cost more to upload than a second call does
MAX_UPLOADS = 8
SAMPLES = 24

# Name, row in the paint, floats.
_STYLE_ATTRIBUTES = (
    ("pvz_tint_in", TINT, 4),
    ("pvz_effects_in", EFFECTS, 2),
    ("pvz_clip", CLIP, 4),
    ("pvz_region_in", REGION, 4),
    ("pvz_limits_in", LIMITS, 4),
)


class Stream(ABC):
    """A buffer that holds the quads last loaded. With `static`, loading uploads only what differs."""

    instanced: bool
    whole_quads: bool  # each record describes one, for the shader to find the corners of

    def __init__(self, state: GLState, static: bool = True) -> None:
        self._state, self._static = state, static
        self.buffer = state.new_buffer()
        self._records: Array = np.empty((0, 0), POINT)
        self._attributes = lru_cache(64)(self._describe)
        self.quads: Quads | None = None

    def load(self, quads: Quads) -> None:
        old, self.quads = self.quads, quads
        shape, paint, count = quads.shape, quads.paint, quads.shape.shape[1]
        if quads is old or not count:
            return
        if self._static and old is not None and shape is old.shape and paint is old.paint:
            return  # only a camera has moved
        if old is None or len(old.paint) != len(paint) or not self._suits(count):
            spare = count // 8 if self._static and len(self._records) else 0
            self._records = np.zeros((count + spare, *self._record_shape(len(paint))), POINT)
            old = None
        repaint = old is None or old.paint is not paint
        patches = self._static and self._state.device.capabilities.partial_uploads
        spans = self._stale_spans(old, quads) if patches and old else None
        if spans is None:
            self._write(self._records[:count], shape, paint, repaint)
            self._state.fill_buffer(self.buffer, self._records)
            return
        for span in spans:
            self._write(self._records[span], shape[:, span], paint[:, span], repaint)
            self._state.patch_buffer(self.buffer, span.start * self._records.strides[0], self._records[span])

    @abstractmethod
    def draw(self, start: int, stop: int, level: Level) -> None: ...

    @abstractmethod
    def _record_shape(self, depth: int) -> tuple[int, ...]: ...

    @abstractmethod
    def _write(self, records: Array, shape: Array, paint: Array, repaint: bool) -> None: ...

    @abstractmethod
    def _describe(self, level: Level, stride: int, first: int) -> tuple[Attribute, ...]: ...

    def _suits(self, count: int) -> bool:
        """A frame's buffer keeps some slack: a driver can recycle storage only while its size holds."""
        slack = count // 3 if self._static else 0
        return count <= len(self._records) <= count + slack

    def _stale_spans(self, old: Quads, quads: Quads) -> list[slice] | None:
        """The ranges to upload; None if that is most of the buffer, which is quicker to replace."""
        # A few quads, spread over the frame, mostly show that comparing them all would be wasted.
        shared = min(len(quads), len(old))
        sample = slice(0, shared, shared // SAMPLES + 1)
        moved = list(map(ne, quads.shape[0, sample].tolist(), old.shape[0, sample].tolist()))
        if sum(moved) > len(moved) * 3 // 4:
            return None
        changed = quads.changed_from(old)
        if np.count_nonzero(changed) > len(quads) * 3 // 4:
            return None
        stale = np.concatenate([changed.nonzero()[0], np.arange(len(old), len(quads))])
        if not len(stale):
            return []
        gaps = stale[1:] - stale[:-1]
        cuts = (gaps > WORTH_SKIPPING // self._records.strides[0]).nonzero()[0]
        if len(cuts) >= MAX_UPLOADS:
            cuts = np.sort(cuts[np.argsort(gaps[cuts])[1 - MAX_UPLOADS :]])
        starts, lasts = [int(stale[0]), *stale[cuts + 1].tolist()], [*stale[cuts].tolist(), int(stale[-1])]
        if sum(lasts) - sum(starts) > len(quads) * 3 // 4:
            return None
        return [slice(start, last + 1) for start, last in zip(starts, lasts, strict=True)]


class VertexStream(Stream):
    instanced = whole_quads = False

    def draw(self, start: int, stop: int, level: Level) -> None:
        """ES 2.0 has no base vertex, so past the reach of the indices the attributes move instead."""
        while start < stop:
            base = 0 if stop <= MAX_QUADS else start
            count = min(stop - start, MAX_QUADS)
            self._state.attributes(self._attributes(level, self._records.strides[1], 4 * base))
            self._state.device.draw(start - base, count)
            start += count

    def records_of(self, quads: Quads) -> Array:
        """For a caller that fills `buffer` itself, and then calls `point_at`."""
        records = np.empty((len(quads), *self._record_shape(len(quads.paint))), POINT)
        self._write(records, quads.shape, quads.paint, repaint=True)
        self._records = records[:0]
        return records

    def point_at(self, level: Level) -> None:
        self._state.attributes(self._attributes(level, self._records.shape[2] * CELL.itemsize, 0))

    def _record_shape(self, depth: int) -> tuple[int, ...]:
        return 4, depth

    def _write(self, records: Array, shape: Array, paint: Array, repaint: bool) -> None:
        paint = paint if repaint else paint[:0]
        if compiled.packing:
            compiled.packing.write_vertices(records.reshape(-1, 4 * records.shape[2]), shape, paint)
            return
        _write_corners(records, shape)
        if repaint:
            _write_vertex_paint(records, paint)

    def _describe(self, level: Level, stride: int, first: int) -> tuple[Attribute, ...]:
        return vertex_attributes(self.buffer, level, stride, first)


class InstanceStream(Stream):
    instanced = whole_quads = True

    def __init__(self, state: GLState, corners: Buffer, static: bool = True) -> None:
        super().__init__(state, static)
        self._corners = corners

    def draw(self, start: int, stop: int, level: Level) -> None:
        self._state.attributes(self._attributes(level, self._records.strides[0], start))
        self._state.device.draw_instances(stop - start)

    def _record_shape(self, depth: int) -> tuple[int, ...]:
        return (depth + 3,)

    def _write(self, records: Array, shape: Array, paint: Array, repaint: bool) -> None:
        paint = paint if repaint else paint[:0]
        if compiled.packing:
            compiled.packing.write_instances(records, shape, paint)
        else:
            _interleave(records, 0, shape)
            _interleave(records, 3, paint)

    def _describe(self, level: Level, stride: int, first: int) -> tuple[Attribute, ...]:
        corner = Attribute(LOCATIONS["pvz_corner"], "pvz_corner", self._corners, 2, 8, 0)
        return corner, *instance_attributes(self.buffer, level, stride, first, divisor=1)


def unit_quad(state: GLState) -> Buffer:
    buffer = state.new_buffer()
    state.fill_buffer(buffer, np.array([0, 0, 1, 0, 0, 1, 1, 1], FLOAT))
    return buffer


def _write_corners(vertices: Array, shape: Array) -> None:
    """Fill in the positions of `(n, 4, cells)` vertices."""
    corner, across, down = shape
    lower = corner + down
    for index, point in enumerate((corner, corner + across, lower, lower + across)):
        vertices[:, index, 0] = point


def _write_vertex_paint(vertices: Array, paint: Array) -> None:
    low, high = paint[UV_LOW], paint[UV_HIGH]
    vertices[:, 0, 1] = vertices[:, 1, 1] = low
    vertices[:, 2, 1] = vertices[:, 3, 1] = high
    vertices[:, 1, 1].real, vertices[:, 2, 1].real = high.real, low.real
    if len(paint) > TINT:
        # Copied as one opaque item a vertex, since numpy loops slowly over a short last axis.
        whole = np.dtype((np.void, CELL.itemsize * (len(paint) - TINT)))
        styles = np.empty((len(low), len(paint) - TINT), POINT)
        _interleave(styles, 0, paint[TINT:])
        vertices[:, :, 2:].view(whole)[..., 0] = styles.view(whole)


def vertex_attributes(buffer: Buffer, level: Level, stride: int, first: int = 0) -> tuple[Attribute, ...]:
    styles = [(name, row, size) for name, row, size in _STYLE_ATTRIBUTES if row < level]
    return _attributes(buffer, [("pvz_position_uv", 0, 4), *styles], stride, first, divisor=0)


def instance_attributes(
    buffer: Buffer, level: Level, stride: int, first: int, divisor: int
) -> tuple[Attribute, ...]:
    fields = [("pvz_origin_across", 0, 4), ("pvz_down", 2, 2)]
    fields += [] if level == Level.MATERIAL else [("pvz_uv_rectangle", 3, 4)]
    fields += [(name, row + 3, size) for name, row, size in _STYLE_ATTRIBUTES if row < level]
    return _attributes(buffer, fields, stride, first, divisor)


def _attributes(
    buffer: Buffer, fields: list[tuple[str, int, int]], stride: int, first: int, divisor: int
) -> tuple[Attribute, ...]:
    return tuple(
        Attribute(LOCATIONS[name], name, buffer, size, stride, first * stride + cell * CELL.itemsize, divisor)
        for name, cell, size in fields
    )


def _interleave(records: Array, first_cell: int, rows: Array) -> None:
    for cell, row in enumerate(rows, first_cell):
        records[:, cell] = row
