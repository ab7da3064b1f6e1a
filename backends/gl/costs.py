"""What the work of each kind of driver takes, in nanoseconds. docs/performance.md has the sources."""

from dataclasses import dataclass

from pvz.core import Costs


@dataclass(frozen=True, kw_only=True)
class GLCosts(Costs):
    draw: float = 60_000
    rebind: float = 12_000  # a further draw from the same buffer, with another texture or other state
    sampler: float = 0  # for each pixel, each texture past the first that its shader could read
    tall_pages: bool = False  # that is so dear that a full page of the atlas had better grow


SOFTWARE = GLCosts(pixel=7, copy=3.6, clear=0.3, sprite=1700, sampler=3, tall_pages=True)
SMALL_GPU = GLCosts(pixel=1, copy=0.7, sprite=50, sampler=0.3)
GPU = GLCosts(pixel=0.1, copy=0.1, sprite=2)
NULL = GLCosts(pixel=0, copy=0, sprite=0)
