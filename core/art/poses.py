"""Bakes a clip's key frames into a table of poses, so that playing it is a lookup."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from pvz.core.art.rig import Clip, Part
from pvz.core.cells import POINT, Array, mapped

POSES_A_SECOND = 60


def steps_for(clip: Clip) -> int:
    return max(1, round(clip.seconds * POSES_A_SECOND)) if clip.tracks else 1


def bake(clip: Clip, parts: list[Part], origin: complex, scale: float, steps: int) -> Array:
    """`(steps + 1, parts, 4)` complex: each part's pivot, its two axes and its opacity."""
    posed: dict[str, tuple[Any, Any, Any, Any]] = {}

    def pose(part: Part | None) -> tuple[Any, Any, Any, Any]:
        if part is None:
            return np.complex128(0), np.complex128(scale), np.complex128(scale * 1j), 1.0
        if part.name not in posed:
            at, across, down, opacity = pose(part.parent)
            offset, own_across, own_down, own_opacity = _own_motion(clip, part, steps)
            offset += part.pivot - (part.parent.pivot if part.parent else origin)
            posed[part.name] = (
                at + mapped(offset, across, down),
                mapped(own_across, across, down),
                mapped(own_down, across, down),
                opacity * own_opacity,
            )
        return posed[part.name]

    table = np.empty((steps + 1, len(parts), 4), POINT)
    for column, part in enumerate(parts):
        for field, values in enumerate(pose(part)):
            table[:, column, field] = values
    return table


def _own_motion(clip: Clip, part: Part, steps: int) -> tuple[Any, Any, Any, Any]:
    def channel(name: str, rest: float) -> Any:
        keys = clip.tracks.get((part.name, name), rest)
        return _stepped(tuple(keys), steps, clip.loop) if isinstance(keys, list) else keys

    turn = np.exp(1j * np.radians(channel("rotate", 0))) * channel("scale", 1)
    lean = 1j - np.tan(np.radians(channel("skew", 0)))
    return (
        channel("x", 0) + 1j * channel("y", 0),
        turn * channel("scale_x", 1),
        turn * lean * channel("scale_y", 1),
        channel("opacity", part.opacity),
    )


@lru_cache(1024)  # variants of a rig share most of their tracks
def _stepped(keys: tuple[Any, ...], steps: int, loop: bool) -> Any:
    return sample(keys, np.arange(steps + 1) / steps, loop)


def sample(keys: Sequence[Any], times: Array, loop: bool) -> Any:
    """The value of a track at `times`, fractions of its clip, on a monotone cubic through its keys."""
    if isinstance(keys[0], tuple):
        at, values = np.array(sorted(dict(keys).items())).T
    else:
        at, values = np.linspace(0, 1, len(keys), endpoint=not loop), np.array(keys)
    if len(at) == 1:
        return values[0]
    wraps = loop and at[-1] - at[0] < 1
    if wraps:
        at = np.concatenate([at[-2:] - 1, at, at[:2] + 1])
        values = np.concatenate([values[-2:], values, values[:2]])
    spans = at[1:] - at[:-1]
    rises = (values[1:] - values[:-1]) / spans
    before, after = rises[:-1], rises[1:]
    slopes = np.zeros(len(at))
    # The harmonic mean of the neighbouring slopes is what keeps the curve from overshooting.
    np.divide(2 * before * after, before + after, out=slopes[1:-1], where=before * after > 0)
    if at[-1] - at[0] == 1 and (len(at) == 2 or (loop and values[0] != values[-1])):
        slopes[[0, -1]] = rises[[0, -1]]
    key = np.minimum(np.maximum(at.searchsorted(times, "right") - 1, 0), len(spans) - 1)
    t = np.minimum(np.maximum((times - at[key]) / spans[key], 0), 1)
    eased = values[key] + (values[key + 1] - values[key]) * t * t * (3 - 2 * t)
    return eased + spans[key] * t * (1 - t) * (slopes[key] * (1 - t) - slopes[key + 1] * t)
