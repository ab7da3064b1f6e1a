"""Estimates how high the sum of several sounds can get.

Adding up their peaks is safe but far too cautious: peaks rarely meet, and a busy scene would come out much
quieter than a calm one. So only the highest counts in full, and the others add as unrelated sounds do, by
their squares. Those that may be in step count as one: steady tones, and sounds that start together.
"""

import math
from collections.abc import Iterable
from typing import NamedTuple

# A device starts sounds at the edges of its blocks, which are up to this long.
TOGETHER_SECONDS = 0.025
STEADY_DENSITY = 0.55


class Load(NamedTuple):
    started: float
    peak: float
    density: float


def highest_sum(loads: Iterable[Load]) -> float:
    steady, groups, group_started = 0.0, [], -math.inf
    for started, peak, density in sorted(loads):
        if density > STEADY_DENSITY:
            steady += peak
        elif started - group_started > TOGETHER_SECONDS:
            groups.append(peak)
            group_started = started
        else:
            groups[-1] += peak
    highest, *others = sorted([steady, *groups], reverse=True)
    return highest + math.hypot(*others)
