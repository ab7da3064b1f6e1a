"""Turns a sprite sheet or a single picture into runs of timed frames, for a character to show."""

import math
import re
from pathlib import Path
from typing import NamedTuple

import numpy as np

from pvz.core import sheets
from pvz.core.cells import Array

FEET = (0.5, 1.0)


class Cel(NamedTuple):
    frame: str | None  # None for a whole picture
    milliseconds: int
    pivot: tuple[float, float]  # the fraction of it that lands on the character's position


def read_flipbooks(path: Path) -> dict[str, tuple[list[Cel], bool]]:
    """Each animation's cels and whether it loops, under a name in lower snake case, as actions have."""
    if path.suffix.lower() not in sheets.SUFFIXES:
        return {"idle": ([Cel(None, 1000, FEET)], True)}
    sheet = sheets.read_sheet(path)
    cels = {name: Cel(name, frame.milliseconds, frame.pivot or FEET) for name, frame in sheet.frames.items()}
    return {
        "_".join(re.findall(r"[^\W_]+", title.lower())) or "idle": ([cels[name] for name in names], loop)
        for title, (names, loop) in sheet.sequences().items()
    }


def timetable(cels: list[Cel], least: int) -> Array:
    """The cel shown in each of `least` or more equal steps, which hit every change of cel exactly."""
    lengths = np.array([cel.milliseconds for cel in cels])
    lengths //= np.gcd.reduce(lengths)
    return np.arange(len(cels)).repeat(lengths * math.ceil(least / lengths.sum()))
