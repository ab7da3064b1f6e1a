"""Takes the sprites of a scene graph's nodes into their parent's coordinates, many nodes at once."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from pvz.core import arguments, cells, compiled
from pvz.core.cells import FLOAT, POINT, Array

Scale = float | Sequence[float]
# A node's sprites, their first column in the parent's table; its position, rotation, scale, opacity, clip.
Placement = tuple[Array, int, Sequence[float], float, Scale, float, Sequence[float] | None]

WORTH_JOINING = 8  # nodes; fewer are quicker one by one


def place(table: Array, placements: list[Placement]) -> None:
    """Write each node's sprites into its columns of `table`, which is deep enough for all."""
    if compiled.loops:
        compiled.loops.place_nodes(table, placements)
    elif len(placements) < WORTH_JOINING:
        _place_each(table, placements)
    else:
        _place_joined(table, placements)
    if len(table) == cells.CLIPPED:
        for sprites, start, position, rotation, scale, _, clip in placements:
            if clip or len(sprites) == cells.CLIPPED:
                clips = table[cells.CLIP_LOW :, start : start + sprites.shape[1]].view(POINT)
                _place_clips(clips, clip, complex(*position), *_axes(rotation, scale))


def factors(scale: Scale) -> Sequence[float]:
    return (scale, scale) if isinstance(scale, (int, float)) else scale


def _axes(rotation: float, scale: Scale) -> tuple[complex, complex]:
    turn, (scale_x, scale_y) = arguments.direction(rotation), factors(scale)
    return turn * scale_x, turn * 1j * scale_y


def _place_each(table: Array, placements: list[Placement]) -> None:
    for sprites, start, position, rotation, scale, opacity, _ in placements:
        if sprites.size:
            part = table[:, start : start + sprites.shape[1]]
            part[:] = cells.deepened(sprites, len(table))
            axes = None if (rotation, scale) == (0, 1) else _axes(rotation, scale)
            _transform(part, complex(*position), axes, opacity if opacity < 1 else None)


def _place_joined(table: Array, placements: list[Placement]) -> None:
    parts, starts, positions, rotations, scales, opacities, _ = zip(*placements, strict=True)
    widths, depth = np.array([part.shape[1] for part in parts]), max(map(len, parts))
    joined = np.concatenate([cells.deepened(part, depth) for part in parts], axis=1)
    joined = cells.deepened(joined, len(table))
    offsets = np.array([complex(x, y) for x, y in positions], POINT)
    axes = opacity = None
    if any(rotations) or scales.count(1) < len(scales):
        pairs = np.array([complex(*factors(scale)) for scale in scales], POINT)
        across, down = arguments.axes(np.remainder(rotations, 360), cells.pairs(pairs), len(parts))
        axes = across.repeat(widths), down.repeat(widths)
    if len(table) >= cells.TINTED:
        opacity = np.minimum(np.array(opacities, FLOAT), 1).repeat(widths)
    _transform(joined, offsets.repeat(widths), axes, opacity)
    shifts = np.array(starts) - (widths.cumsum() - widths)
    table[:, shifts.repeat(widths) + np.arange(joined.shape[1])] = joined


def _transform(table: Array, offset: Any, axes: tuple[Any, Any] | None, opacity: Any) -> None:
    points = table.view(POINT)
    if axes:
        points[: cells.IMAGE] = cells.mapped(points[: cells.IMAGE], *axes)
    points[cells.POSITION] += offset
    if opacity is not None:
        points[cells.BLUE_ALPHA].imag *= opacity


def _place_clips(
    clips: Array, own: Sequence[float] | None, offset: complex, axis_x: complex, axis_y: complex
) -> None:
    low, high = cells.pairs(clips[0]), cells.pairs(clips[1])
    if own:
        np.maximum(low, own[:2], out=low, casting="unsafe")
        np.minimum(high, own[2:], out=high, casting="unsafe")
    bounded = np.flatnonzero((clips != cells.DEFAULTS[cells.CLIP_LOW :].view(POINT)).any(axis=0))
    first, last = clips[:, bounded].astype(complex)
    corners = np.stack([first, last, first.real + 1j * last.imag, last.real + 1j * first.imag])
    corners = (cells.mapped(corners, axis_x, axis_y) + offset).astype(POINT, order="C").view(FLOAT)
    empty = (first.real >= last.real) | (first.imag >= last.imag)
    clips[0, bounded] = corners.min(axis=0).view(POINT)
    clips[1, bounded] = np.where(empty, clips[0, bounded], corners.max(axis=0).view(POINT))
