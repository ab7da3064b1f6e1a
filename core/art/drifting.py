"""Turns particles into sprites. core/loops/particles.c does the same in C."""

import numpy as np

from pvz.core import cells, compiled
from pvz.core.cells import CELL, FLOAT, POINT, Array

# The columns of a particle. Those before X are drawn at random, and its two angles are in degrees too.
RADIUS_SQUARED, BEARING, SPEED, HEADING, LIFE, SPIN, SCALE, ANGLE = range(8)
X, Y, BORN, Z, PICTURE, GRAVITY, DRAG, GROWTH, BLEND, COLOR = range(8, 18)
COLOR_CHANGE, COLUMNS = COLOR + 4, COLOR + 8


def drift(table: Array, live: Array, images: Array, now: float, layer: int) -> int:
    """Write a sprite from the start of a queue's `table` for each particle that is born, and say how many."""
    if compiled.loops:
        return compiled.loops.drift(table, live, images, now, layer)
    live = live[live[:, BORN] <= now]
    table, own = table[:, : len(live)], live.T
    points, keys, age = table.view(POINT), table[cells.Z :].view(float), now - own[BORN]
    spent = age / own[LIFE]
    bearing, heading, turn = np.exp(
        1j * np.radians([own[BEARING], own[HEADING], own[ANGLE] + own[SPIN] * age])
    )
    start = own[X] + 1j * own[Y] + np.sqrt(own[RADIUS_SQUARED]) * bearing
    coasted = -np.expm1(-own[DRAG] * age) / own[DRAG] * own[SPEED]
    points[cells.POSITION] = start + heading * coasted + 0.5j * own[GRAVITY] * age * age
    points[cells.AXIS_X] = turn * own[SCALE] * (1 + own[GROWTH] * spent)
    points[cells.AXIS_Y] = points[cells.AXIS_X] * 1j
    table[cells.IMAGE], points[cells.ANCHOR] = images.take(own[PICTURE].astype(np.intp)), 0.5 + 0.5j
    colors = live[:, COLOR:COLOR_CHANGE] + live[:, COLOR_CHANGE:] * (spent * spent)[:, None]
    table[cells.RED_GREEN : cells.TINTED] = colors.astype(FLOAT).view(CELL).T
    points[cells.EFFECTS], points[cells.STYLE] = 0, own[BLEND]
    keys[0], keys[1] = own[Z], layer
    return len(live)
