"""Everything about a frame's quads that does not depend on where the sprites are.

It is derived from the frame's `Looks`, and so lasts for as long as sprites only move.
"""

from functools import cached_property

import numpy as np

from pvz.backends.gl.programs import Level
from pvz.backends.sprites import compiled
from pvz.backends.textures import regions
from pvz.backends.textures.regions import Regions
from pvz.core.cells import CELL, FLOAT, POINT, Array
from pvz.core.frame import Frame
from pvz.core.queue import Blend

# Rows of `Paint.table`. A shader of some `Level` reads the rows before that number.
UV_LOW, UV_HIGH = 0, 1
TINT = 2  # two rows: what a texel is multiplied by
EFFECTS = 4  # grey, and flash times opacity
CLIP = 5  # two rows, in units, snapped to pixels
REGION, LIMITS = 7, 9  # two rows each; see sprite.frag

DEFAULTS = np.zeros((Level.MATERIAL, 1), POINT)
DEFAULTS[TINT : TINT + 2] = 1 + 1j


class Paint:
    def __init__(self, frame: Frame, textures: Regions, least: Level = Level.PLAIN, pages: int = 0) -> None:
        """`least` asks for the rows of that level even if no sprite needs them.

        `pages` says that one draw is wanted for the whole frame, and how many textures it can take.
        """
        self.looks = looks = frame.looks
        self.size = frame.size
        self._regions = textures.table
        self.materials: Array | None = None  # for each sprite, 1 + its index in the frame's, or 0
        # For each sprite, twice the number of its view, plus 1 if it multiplies. None if all are 0.
        self.modes: Array | None = None if looks.views is None else 2 * looks.views
        self.level = least
        self.clipped = looks.clips is not None and len(frame.clipped.sprites) > 0
        depth = Level.MATERIAL if frame.materials else Level.CLIPPED if self.clipped else Level.EFFECTS
        table = np.empty((depth, len(looks.slots)), POINT)
        if looks.tints is not None:
            self._tint(table, looks.tints)
        elif least > Level.PLAIN:
            table[TINT:CLIP] = DEFAULTS[TINT:CLIP]
        self.pages = b""  # the textures of that one draw, if the coordinates already name them
        if compiled.packing and pages and not frame.materials and self.modes is None:
            self.pages = compiled.packing.look_up(table, textures.table, looks.slots, pages)
        if not self.pages:
            textures.table[: regions.TEXTURE].take(looks.slots, 1, table[:TINT], "clip")  # unbuffered
        if depth >= Level.CLIPPED:
            sprites, boxes = frame.clipped
            table[CLIP], table[CLIP + 1] = 0, complex(*frame.units)
            table[CLIP:REGION, sprites] = (boxes / np.array(frame.scale * 2)).astype(FLOAT).view(POINT).T
        if frame.materials and looks.styles is not None:
            self.materials = looks.styles[1].imag.astype(np.intp)
            chosen = self.materials > 0
            _untrim(table, textures.table.take(looks.slots[chosen], axis=1), chosen)
        self.full_table = table
        self.table = table if frame.materials else table[: self.level]

    @cached_property
    def textures(self) -> Array:
        """Each sprite's index in `Regions.textures`."""
        indices: Array = self._regions[regions.TEXTURE].real.astype(np.intp).take(self.looks.slots)
        return indices

    def _tint(self, table: Array, color: Array) -> None:
        """Fold colour, opacity, flash and blending into one multiplier."""
        styles = self.looks.styles
        if compiled.packing:
            has_effects, multiplies = compiled.packing.fold_tints(table, color, styles)
        else:
            alpha = strength = _unit(color[1].imag)
            if styles is not None:
                alpha = alpha * (styles[1].real != Blend.ADD.value)
                table[EFFECTS] = _unit(styles[0].view(FLOAT)).view(POINT)
                table[EFFECTS].imag *= strength
                strength = strength - table[EFFECTS].imag
            np.multiply(color, strength, out=table[TINT:EFFECTS])
            table[TINT + 1].imag = alpha
            has_effects = styles is not None and bool(np.count_nonzero(styles[0].view(CELL)))
            multiplies = styles is not None and 1 in (styles[1].real == Blend.MULTIPLY.value).tobytes()
        if multiplies and styles is not None:
            self.modes = (styles[1].real == Blend.MULTIPLY.value) + (0 if self.modes is None else self.modes)
        if styles is None and self.level >= Level.EFFECTS:  # a clip or a material comes with styles
            table[EFFECTS] = 0
        self.level = max(self.level, Level.EFFECTS if has_effects else Level.TINTED)


def _unit(values: Array) -> Array:
    clamped: Array = np.minimum(np.maximum(values, 0), 1)
    return clamped


def _untrim(table: Array, facts: Array, chosen: Array) -> None:
    """The chosen sprites' quads are their whole images; give them the means to sample what is stored."""
    low, high, _, corner, extent, size, texel = facts.view(FLOAT)
    per_unit = (high - low) / extent
    table[REGION:] = 0
    least, most = np.minimum(low, high), np.maximum(low, high)  # a canvas is upside down
    rows = low - corner * per_unit, size * per_unit, least + texel / 2, most - texel / 2
    table[REGION:, chosen] = np.stack(rows).view(POINT)
    table[UV_LOW, chosen], table[UV_HIGH, chosen] = 0, 1 + 1j
