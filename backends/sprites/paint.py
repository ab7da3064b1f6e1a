"""Everything about a frame's quads that does not depend on where the sprites are.

It is derived from the frame's `Looks`, and so lasts for as long as sprites only move.
"""

from functools import cached_property

import numpy as np

from pvz.backends.gl.programs import Level
from pvz.backends.textures import regions
from pvz.backends.textures.regions import Regions
from pvz.core import cells
from pvz.core.cells import CELL, FLOAT, POINT, Array
from pvz.core.frame import Frame

# Rows of `Paint.table`. A shader of some `Level` reads the rows before that number.
IMAGE = 0  # the id, which tells a new image from the old one whose place it took
UV_LOW, UV_HIGH = 1, 2
TINT = 3  # two rows: what a texel is multiplied by
EFFECTS = 5  # grey, and flash times opacity
CLIP = 6  # two rows, in units, snapped to pixels
REGION, LIMITS = 8, 10  # two rows each; see sprite.frag

DEFAULTS = np.zeros((Level.MATERIAL, 1), POINT)
DEFAULTS[TINT : TINT + 2] = 1 + 1j


class Paint:
    def __init__(self, frame: Frame, textures: Regions, least: Level = Level.PLAIN) -> None:
        """`least` asks for the rows of that level even if no sprite needs them."""
        self.looks = looks = frame._looks
        self.size = frame._size
        facts = textures.table.take(looks.slots, axis=1)
        self.textures: Array = facts[regions.FACTS].real.astype(np.intp)
        self._solidity: Array = facts[regions.FACTS].imag
        self.materials: Array | None = None  # for each sprite, 1 + its index in the frame's, or 0
        self._opacity: Array | None = None
        self.level = least
        clipped = looks.depth == cells.CLIPPED
        depth = Level.MATERIAL if frame._materials else Level.CLIPPED if clipped else Level.EFFECTS
        table = np.empty((depth, len(frame)), POINT)
        table[IMAGE] = looks.ids.view(POINT)
        table[UV_LOW:TINT] = facts[: regions.CORNER]
        if looks.depth > cells.PLAIN:
            self._tint(table)
        elif least > Level.PLAIN:
            table[TINT:CLIP] = DEFAULTS[TINT:CLIP]
        self.clips: Array | None = None
        if depth >= Level.CLIPPED:
            in_units = (frame.clips / np.array(frame._scale * 2)).astype(FLOAT)
            table[CLIP:REGION] = in_units.view(POINT).T
            self.clips = table[CLIP:REGION]
        if frame._materials:
            self.materials = looks.rows(cells.STYLE)[0].view(POINT).imag.astype(np.intp)
            _untrim(table, facts, self.materials > 0)
        self.full_table = table
        self.table = table if frame._materials else table[: self.level]

        # What the two axes are multiplied by to give the first corner's offset, and the two edges.
        corner = facts[regions.CORNER]
        corner.view(FLOAT)[:] -= looks.rows(cells.ANCHOR)[0].view(FLOAT) * facts[regions.SIZE].view(FLOAT)
        factors = facts[regions.CORNER : regions.SIZE].view(FLOAT).reshape(2, -1, 2).transpose(0, 2, 1)
        doubled = np.multiply(factors, 1 + 1j, dtype=POINT, order="C").view(FLOAT)
        self._corner_factors, self._edge_factors = doubled

    def place(self, pose: Array) -> Array:
        """`(3, n)` complex: each quad's first corner, and its edges across and down."""
        floats = pose.view(FLOAT)
        axes, products = floats[cells.AXIS_X :], np.empty((4, floats.shape[1]), FLOAT)
        # Arrays of one shape take numpy's short path; broadcasting costs more than a second call.
        np.multiply(axes, self._corner_factors, products[:2])
        np.multiply(axes, self._edge_factors, products[2:])
        corner = products[1]
        corner += products[0]
        corner += floats[cells.POSITION]
        shape: Array = products[1:].view(POINT)
        return shape

    @cached_property
    def strength(self) -> Array:
        """The most that each sprite can cover a pixel; `regions.OPAQUE` if it covers all of them."""
        if self._opacity is None:
            return self._solidity
        faded = np.minimum(self._solidity, 1) * self._opacity
        return np.asarray(np.where(self._opacity < 1, faded, self._solidity))

    @cached_property
    def invisible(self) -> Array | None:
        return None if np.count_nonzero(self.strength) == len(self.strength) else self.strength == 0

    @cached_property
    def opaque(self) -> Array:
        """The indices of the sprites that wholly replace what is beneath them."""
        found: Array = (self.strength == regions.OPAQUE).nonzero()[0]
        if self.level > Level.PLAIN and len(found):
            found = found[self.table[TINT + 1, found].imag == 1]
        return found if self.materials is None else found[self.materials[found] == 0]

    @cached_property
    def can_cover(self) -> bool:
        """Whether any opaque sprite has another beneath it."""
        return bool(self.opaque.any())

    def _tint(self, table: Array) -> None:
        """Fold colour, opacity, flash and blending into one multiplier."""
        color = self.looks.rows(cells.RED_GREEN, 2).view(POINT)
        self._opacity = alpha = strength = _unit(color[1].imag)
        self.level = max(self.level, Level.TINTED)
        table[EFFECTS] = 0
        if self.looks.depth > cells.TINTED:
            effects, style = self.looks.rows(cells.EFFECTS, 2).view(POINT)
            alpha = alpha * (1 - style.real)
            if np.count_nonzero(effects.view(CELL)):
                self.level = Level.EFFECTS
                table[EFFECTS] = _unit(effects.view(FLOAT)).view(POINT)
                table[EFFECTS].imag *= strength
                strength = strength - table[EFFECTS].imag
        np.multiply(color, strength, out=table[TINT:EFFECTS])
        table[TINT + 1].imag = alpha


def _unit(values: Array) -> Array:
    clamped: Array = np.minimum(np.maximum(values, 0), 1)
    return clamped


def _untrim(table: Array, facts: Array, chosen: Array) -> None:
    """Give the chosen sprites their whole image as a quad, and the means to sample it."""
    low, high, corner, extent, size, _, texel = facts[:, chosen].copy().view(FLOAT)
    per_unit = (high - low) / extent
    table[REGION:] = 0
    rows = low - corner * per_unit, size * per_unit, low + texel / 2, high - texel / 2
    table[REGION:, chosen] = np.stack(rows).view(POINT)
    table[UV_LOW, chosen], table[UV_HIGH, chosen] = 0, 1 + 1j
    facts[regions.CORNER, chosen], facts[regions.EXTENT, chosen] = 0, size.view(POINT)
