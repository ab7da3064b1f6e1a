"""Works out which pixels quads fill, a row at a time, without drawing them."""

from collections.abc import Iterator

import numpy as np

from pvz.core.cells import Array, Pixels
from pvz.core.diagnostics.probe import Trace

ROWS_AT_ONCE = 2**18
# By the times that a pixel is drawn. Lightness rises throughout, so it reads without telling hues apart.
HEAT = {0: "0b0b1a", 1: "27216b", 2: "6a2a91", 3: "b5367f", 5: "ee5f4a", 8: "fca636", 16: "fdfdc0"}


def filled(trace: Trace) -> Array:
    """How many pixels each quad fills."""
    counts = np.zeros(len(trace.draws))
    for quads, _, lefts, rights in _rows(trace, 1):
        counts += np.bincount(quads, rights - lefts, len(counts))
    return counts.astype(np.int64)


def depths(trace: Trace, cell: int = 1) -> Array:
    """How many quads cover the centre of each square of `cell` pixels."""
    width, height = (-(-side // cell) for side in trace.size)
    steps = np.zeros(height * (width + 1), np.int64)
    for _, rows, lefts, rights in _rows(trace, cell):
        steps += np.bincount(rows * (width + 1) + lefts, minlength=len(steps))
        steps -= np.bincount(rows * (width + 1) + rights, minlength=len(steps))
    return steps.reshape(height, -1).cumsum(axis=1)[:, :width]


def heat_map(depths: Array) -> Pixels:
    colours = np.array([list(bytes.fromhex(colour + "ff")) for colour in HEAT.values()])
    ramp = np.stack([np.interp(range(max(HEAT) + 1), list(HEAT), channel) for channel in colours.T], axis=1)
    return ramp.astype(np.uint8).take(depths, axis=0, mode="clip")


def _rows(trace: Trace, cell: int) -> Iterator[tuple[Array, Array, Array, Array]]:
    """For each row of each quad: the quad, the row, its first column, and the column after its last."""
    corner, across, down = trace.quads.astype(complex) / cell
    left, top, right, bottom = np.ceil(trace.clips.T / cell - 0.5)
    area = (across.conj() * down).imag
    low = corner.imag + np.minimum(across.imag, 0) + np.minimum(down.imag, 0)
    high = low + abs(across.imag) + abs(down.imag)
    first, stop = (np.clip(np.ceil(edge - 0.5), top, bottom).astype(np.intp) for edge in (low, high))
    heights = np.where(area != 0, stop - first, 0)
    cuts = heights.cumsum().searchsorted(np.arange(ROWS_AT_ONCE, heights.sum(), ROWS_AT_ONCE))
    for some in np.split(np.arange(len(heights)), cuts):
        counts = heights[some]
        own = some.repeat(counts)
        rows = first[own] + np.arange(len(own)) - (counts.cumsum() - counts).repeat(counts)
        starts, ends = left[own], right[own]
        # A quad is where two strips cross, each between an edge and the one opposite.
        for edge, other in ((across[own], down[own]), (down[own], across[own])):
            slanted = edge.imag != 0
            slope = edge.real / np.where(slanted, edge.imag, 1)
            near = corner.real[own] + (rows + 0.5 - corner.imag[own]) * slope
            sides = np.ceil(np.array([near, near + other.real - other.imag * slope]) - 0.5)
            starts = np.where(slanted, np.clip(sides.min(axis=0), starts, right[own]), starts)
            ends = np.where(slanted, np.minimum(sides.max(axis=0), ends), ends)
        yield own, rows, starts.astype(np.intp), np.maximum(starts, ends).astype(np.intp)
