"""Turns characters into the sprites of their visible parts. core/loops/puppets.c does the same in C."""

import numpy as np

from pvz.core import cells, compiled
from pvz.core.cells import CELL, POINT, Array, mapped

# A clip's poses are `steps + 1` runs of `parts`. A sheet's clip also has a part for each step.
CLIP = np.dtype(
    [
        *((name, "i8") for name in ("first_pose", "steps", "first_part", "parts", "parts_a_step", "loop")),
        ("rate", "f8"),
    ]
)
PART = np.dtype([("image", "i8"), ("anchor", "f4", 2), ("tested", "i8"), ("needed", "i8"), ("add", "i8")])
ACTOR = np.dtype(
    [
        ("seconds", "f8"),
        ("clip", "i8"),
        ("flags", "i8"),
        ("z", "f8"),
        ("position", "c8"),
        ("layer", "f4"),
        ("rotation", "f4"),
        ("scale_x", "f4"),
        ("scale_y", "f4"),
        ("color", "f4", 4),
        ("grey", "f4"),
        ("flash", "f4"),
    ]
)
FAINTEST = 1 / 512


def pose(table: Array, clips: Array, parts: Array, poses: Array, actors: Array, boxes: Array | None) -> int:
    """Write sprites from the start of a queue's `table`, and say how many. `boxes` are two rows of cells."""
    if compiled.loops:
        return compiled.loops.pose(table, clips, parts, poses, actors, boxes)
    owners, shown, posed = _visible(clips.take(actors["clip"]), parts, poses, actors)
    table = table[:, : len(owners)]
    points, keys = table.view(POINT), table[cells.Z :].view(float)
    turn = np.exp(1j * np.radians(actors["rotation"] % 360))
    axes = np.array([turn * actors["scale_x"], turn * 1j * actors["scale_y"]], POINT)
    points[: cells.IMAGE] = mapped(posed[:, :3].T, *axes.take(owners, axis=1))
    own = actors.take(owners)
    points[cells.POSITION] += own["position"]
    table[cells.IMAGE], table[cells.ANCHOR] = shown["image"], shown["anchor"].view(CELL)[:, 0]
    table[cells.RED_GREEN : cells.TINTED] = own["color"].view(CELL).T
    points[cells.BLUE_ALPHA].imag *= posed[:, 3].real
    points[cells.EFFECTS], points[cells.STYLE] = own["grey"] + 1j * own["flash"], shown["add"]
    if boxes is not None:
        table[cells.CLIP_LOW : cells.CLIPPED] = boxes.take(owners, axis=1)
    keys[0], keys[1] = own["z"], own["layer"]
    return len(owners)


def _visible(clips: Array, parts: Array, poses: Array, actors: Array) -> tuple[Array, Array, Array]:
    """For each visible part: the character that it belongs to, its facts and its pose."""
    steps, sizes = clips["steps"], clips["parts"]
    progress = actors["seconds"] * clips["rate"]
    progress = np.where(clips["loop"], progress % steps, np.minimum(np.maximum(progress, 0), steps))
    step = np.minimum(progress.astype(np.intp), steps - 1)
    starts = sizes.cumsum() - sizes
    owners = np.arange(len(clips)).repeat(sizes)
    places = np.arange(len(owners))
    facts = (clips["first_part"] + step * clips["parts_a_step"] - starts).repeat(sizes) + places
    dressed = actors["flags"].repeat(sizes) & parts["tested"].take(facts) == parts["needed"].take(facts)
    owners, places, facts = owners[dressed], places[dressed], facts[dressed]

    rows = (clips["first_pose"] + step * sizes - starts).take(owners) + places
    posed = poses.take(rows, axis=0)
    change = poses.take(rows + sizes.take(owners), axis=0) - posed
    change *= (progress - step).astype(POINT).take(owners)[:, None]
    posed += change
    shown = np.flatnonzero(posed[:, 3].real > FAINTEST)
    return owners.take(shown), parts.take(facts.take(shown)), posed.take(shown, axis=0)
