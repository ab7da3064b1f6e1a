"""Cuts a rectangle into pieces whose texels are a pixel wide at its edges, and stretched between them.

The filter's ramp from a clear texel to a white one is then an edge's coverage. Lengths are in pixels.
"""

import math
from typing import NamedTuple

import numpy as np

from pvz.core.cells import Array

THIN = 6  # a side or an outline up to this is one piece, with both its edges


class Profile(NamedTuple):
    """For each texel along one axis, whether it is within the rectangle, and within its hole."""

    outer: tuple[int, ...]
    inner: tuple[int, ...]
    hollow: bool = False  # wholly within the hole


Slice = tuple[float, float, Profile]  # its start from the middle, the length of one texel, and its texels

_SOLID, _HOLLOW = Profile((1,), (0,)), Profile((1,), (1,), True)
_RISE, _OPENING = Profile((0, 1), (0, 0)), Profile((1, 1), (0, 1))


def cut(width: float, height: float, outline: float) -> tuple[list[Slice], list[Slice], float]:
    """The columns, the rows, and the share of opacity that makes up for drawing a hairline a pixel wide."""
    if (
        not outline or min(width, height) - 2 * max(outline, 1) < 2
    ):  # a smaller hole has no room for its edges
        return _filled(max(width, 1)), _filled(max(height, 1)), min(width, 1) * min(height, 1)
    return _outlined(width, max(outline, 1)), _outlined(height, max(outline, 1)), min(outline, 1)


def piece(across: Profile, down: Profile) -> Array:
    return np.outer(down.outer, across.outer) - np.outer(down.inner, across.inner)


def _filled(length: float) -> list[Slice]:
    if length > THIN:
        return _mirrored([(-length / 2 - 1, 1, _RISE)], _SOLID)
    count = round(length)
    texel = length / count
    return [(-length / 2 - texel, texel, Profile((0, *[1] * count, 0), (0,) * (count + 2)))]


def _outlined(length: float, outline: float) -> list[Slice]:
    edge = -length / 2
    if outline > THIN:
        return _mirrored(
            [(edge - 1, 1, _RISE), (edge + 1, outline - 2, _SOLID), (edge + outline - 1, 1, _OPENING)],
            _HOLLOW,
        )
    count = math.ceil(outline - 1e-3)  # no texel is over a pixel wide, so the hole has room for two
    texel = outline / count
    profile = Profile((0, *[1] * count, 1), (0, *[0] * count, 1))
    return _mirrored([(edge - texel, texel, profile)], _HOLLOW)


def _mirrored(side: list[Slice], middle: Profile) -> list[Slice]:
    """One side, what lies between, and the other side."""
    other = [
        (-start - texel * len(outer), texel, Profile(outer[::-1], inner[::-1]))
        for start, texel, (outer, inner, _) in side
    ]
    half = other[-1][0]
    return [*side, (-half, 2 * half, middle), *other]
