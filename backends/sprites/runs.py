"""Runs: the stretches of a frame that one draw can take. The order of sprites is never changed."""

from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from pvz.backends.gl.device import Texture
from pvz.backends.gl.programs import Level
from pvz.backends.sprites.paint import LIMITS, TINT, UV_LOW, Paint
from pvz.core.cells import POINT, Array


class Setup(NamedTuple):
    """The state that a run is drawn with."""

    textures: tuple[Texture, ...]
    material: int = 0  # 1 + its index in the frame's
    blended: bool = True
    nearest: bool = False
    level: Level | None = None  # if less will do than the frame needs
    view: int = 0  # 1 + its index in the frame's
    multiplies: bool = False


class Run(NamedTuple):
    start: int
    stop: int
    setup: Setup


def plan_runs(paint: Paint, textures: dict[int, Texture], pages_a_draw: int, dear: Array | None) -> list[Run]:
    """Split only where it is needed or pays, and write each sprite's page into `paint`.

    `dear` is what each sprite loses by sharing a draw with another texture, in units of a draw's cost.
    """
    count = paint.table.shape[1]
    if not count:
        return []
    if paint.pages:
        return [Run(0, count, Setup(tuple(map(textures.__getitem__, paint.pages))))]
    if len(textures) == 1 and paint.materials is None and paint.modes is None:
        return [Run(0, count, Setup(tuple(textures.values())))]
    present = {index: textures[index] for index in np.bincount(paint.textures).nonzero()[0].tolist()}
    if len({texture.nearest for texture in present.values()}) > 1:
        dear = None  # images of both filters are promised one batch
    starts = {0, count} if dear is None else _apart(paint.textures, dear, pages_a_draw)
    for values in (paint.materials, paint.modes):
        if values is not None:
            starts.update(_changes(values))
    if plain := _uncompressed(present):
        starts.update(_changes(np.isin(paint.textures, plain)))
    runs = []
    for start, stop in pairwise(sorted(starts)):
        material = 0 if paint.materials is None else int(paint.materials[start])
        view, multiplies = (0, 0) if paint.modes is None else divmod(int(paint.modes[start]), 2)
        for first, last, used in _fitting(paint.textures, start, stop, pages_a_draw):
            pages = tuple(textures[index] for index in used)
            runs.append(Run(first, last, Setup(pages, material, view=view, multiplies=multiplies > 0)))
            if len(used) > 1:
                rows = slice(LIMITS, LIMITS + 1) if material else slice(UV_LOW, TINT)
                shifts = _shifts(tuple(used)).take(paint.textures[first:last])
                for row in paint.full_table[rows, first:last]:
                    row += shifts
    return runs


@lru_cache(64)
def _shifts(used: tuple[int, ...]) -> Array:
    """By texture, what is added to a coordinate to name its page; see pvz_strip_page in sprite.vert."""
    return 2 * np.searchsorted(used, np.arange(used[-1] + 1)).astype(POINT)


def between(runs: list[Run], start: int, stop: int) -> list[Run]:
    """The parts of `runs` that lie in a range of sprites."""
    if runs and start <= runs[0].start and runs[-1].stop <= stop:
        return runs
    return [
        Run(max(first, start), min(last, stop), setup)
        for first, last, setup in runs
        if max(first, start) < min(last, stop)
    ]


def among(runs: list[Run], kept: Array) -> list[Run]:
    """`runs` as they are when only the sprites at the sorted indices `kept` remain."""
    stops = kept.searchsorted([run.stop for run in runs]).tolist()
    remaining: list[Run] = []
    for start, stop, run in zip([0, *stops], stops, runs, strict=False):
        if remaining and remaining[-1].setup == run.setup:
            remaining[-1] = remaining[-1]._replace(stop=stop)
        elif start < stop:
            remaining.append(Run(start, stop, run.setup))
    return remaining


def _changes(values: Array) -> list[int]:
    changes: list[int] = ((values[1:] != values[:-1]).nonzero()[0] + 1).tolist()
    return changes


def _uncompressed(textures: dict[int, Texture]) -> list[int]:
    """The canvases among compressed textures, which take another shader."""
    plain = [index for index, texture in textures.items() if texture.format == "RGBA"]
    return plain if len(plain) < len(textures) else []


def _apart(textures: Array, dear: Array, most: int) -> set[int]:
    """The ends of the frame, and of each stretch on one texture that is cheaper in a draw of its own."""
    edges = np.array([0, *_changes(textures), len(textures)])
    others = min(most, int(np.count_nonzero(np.bincount(textures)))) - 1
    alone = np.add.reduceat(dear, edges[:-1]) * others > 1
    return {0, len(textures), *edges[:-1][alone].tolist(), *edges[1:][alone].tolist()}


def _fitting(textures: Array, start: int, stop: int, most: int) -> list[tuple[int, int, list[int]]]:
    """The longest stretches that use at most `most` textures, each with those that it uses."""
    used = np.bincount(textures[start:stop]).nonzero()[0].tolist()
    if len(used) <= most:
        return [(start, stop, used)]
    stretches, current = [], set[int]()
    places = [start, *(start + change for change in _changes(textures[start:stop]))]
    for place, texture in zip(places, textures[places].tolist(), strict=True):
        if texture not in current and len(current) == most:
            stretches.append((start, place, sorted(current)))
            start, current = place, set()
        current.add(texture)
    return [*stretches, (start, stop, sorted(current))]
