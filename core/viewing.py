"""From where sprites were queued to where they are drawn: the view's corner, cameras, and pixel art's nudge.

A *view* is a camera at one parallax. Each sprite has the number of its own, from 1, or else 0. While a frame
is sorted, the number rides in the top bits of the image's id, so a frame with no camera pays nothing.
"""

import math
from collections.abc import Sequence

import numpy as np

from pvz.core import cells, compiled
from pvz.core.camera import View, rounded
from pvz.core.cells import CELL, POINT, Array

VIEW_SHIFT = 48
MAX_VIEWS = 2**14

# In pixels. Pixel art often puts the edge of a texel exactly on the centre of a pixel, where each driver
# would choose for itself. So it moves up and left by a little more than drivers round corners by.
NUDGE = 0.003
# Tiles that should meet miss each other by the rounding of their floats, so each grows by more than that.
OVERLAP = 0.0005


def split(tagged: Array) -> tuple[Array, Array]:
    """Ids and the numbers of views. A wrong id, such as -1, comes out as it went in."""
    numbers = (tagged + (1 << VIEW_SHIFT - 1)) >> VIEW_SHIFT
    return tagged - (numbers << VIEW_SHIFT), numbers


def nudge(scale: tuple[float, float]) -> complex:
    return complex(-NUDGE / scale[0], -NUDGE / scale[1])


def framed(view: View, shift: complex, units: tuple[float, float]) -> View:
    """Moved by `shift`, and to the finest grid on which 32-bit floats are exact all over the picture."""
    eye, turn, offset = view
    return View(eye, turn, rounded(offset + shift, 2.0 ** (math.frexp(max(units))[1] - 23)))


def from_corner(
    pose: bytes, looks: bytes, count: int, origin: complex, views: Sequence[View]
) -> tuple[bytes, bytes]:
    """Count every clip, and each position that is under no view, from the picture's top left corner."""
    rows = np.frombuffer(looks, POINT).reshape(-1, count)
    has_clips = len(rows) == cells.CLIPPED - cells.IMAGE
    numbers = split(rows[0].view(np.int64))[1] if views else None
    if origin:
        points = np.frombuffer(pose, POINT).copy()
        points[:count] -= origin if numbers is None else (numbers == 0) * POINT.type(origin)
        pose = points.tobytes()
    if has_clips:
        rows = rows.copy()
        clips = rows[cells.CLIP_LOW - cells.IMAGE :]
        bounded = (clips.view(CELL) != cells.DEFAULTS[cells.CLIP_LOW :]).any(axis=0)
        clips[:, bounded if numbers is None else bounded & (numbers == 0)] -= origin
        if numbers is not None:
            viewed = (bounded & (numbers > 0)).nonzero()[0]
            clips[:, viewed] = _boxes(clips[:, viewed], *_table(views).take(numbers[viewed], 1, mode="clip"))
        looks = rows.tobytes()
    return pose, looks


def through(
    pose: Array, numbers: Array, views: Sequence[View], growth: Array | None = None, scale: float = 1
) -> Array:
    """The pose as it is on the screen. With `growth`, sprites get `OVERLAP` larger about their middles.

    Its two rows are 1 over the image's size, and the anchor's offset from the middle; or zeros.
    """
    placed, overlap = np.empty(pose.shape, POINT), OVERLAP / scale
    if compiled.loops:
        compiled.loops.through(placed, pose, numbers, _table(views), growth, overlap)
        return placed
    eyes, turns, offsets = _table(views).take(numbers, 1, mode="clip")
    placed[:] = pose
    placed[cells.POSITION] -= eyes
    placed *= turns
    placed[cells.POSITION] += offsets
    if growth is not None:
        axes, (shares, levers) = placed[cells.AXIS_X :], (cells.pairs(row).T for row in growth)
        steps = axes * (overlap / np.maximum(np.abs(axes), 1e-15))
        axes += steps * shares
        placed[cells.POSITION] += (steps * levers).sum(axis=0)
    return placed


def _table(views: Sequence[View]) -> Array:
    return np.array([View(0, 1, 0), *views], POINT).T.copy()


def _boxes(clips: Array, eyes: Array, turns: Array, offsets: Array) -> Array:
    """Under a rotation, the box round each clip."""
    low, high = clips.astype(complex)
    corners = np.array([low, high, low.real + 1j * high.imag, high.real + 1j * low.imag])
    corners = (corners - eyes) * turns + offsets
    first = corners.real.min(axis=0) + 1j * corners.imag.min(axis=0)
    last = corners.real.max(axis=0) + 1j * corners.imag.max(axis=0)
    return np.array([first, np.where((low.real < high.real) & (low.imag < high.imag), last, first)])
