"""What drawing costs, in blended and filtered pixels, as measured on llvmpipe.

A software driver is where pixels are dear; on a GPU, a wrong choice here costs next to nothing.
"""

from pvz.backends.sprites.quads import Quads
from pvz.backends.sprites.visibility import areas
from pvz.core.cells import Array
from pvz.core.frame import Frame

SPRITE = 250  # setting up two triangles
DRAW = 8000  # a further draw, with its state, its upload and our own bookkeeping
UNBLENDED = 0.8
UNFILTERED = 0.65


def of_drawing(frame: Frame, quads: Quads, start: int, stop: int) -> float:
    """The cost of a range of quads."""
    assert quads.bounds is not None
    sizes = areas(quads.bounds[:, start:stop])
    if quads.runs and start <= quads.runs[0].start < stop and not quads.runs[0].setup.blended:
        weight = UNBLENDED * (UNFILTERED if quads.runs[0].setup.nearest else 1)
        sizes[quads.runs[0].start - start] *= weight
    return of_filling(frame, sizes)


def of_filling(frame: Frame, sizes: Array) -> float:
    """The cost of quads of these areas, in square units."""
    return float(sizes.sum()) * frame._scale[0] * frame._scale[1] + SPRITE * len(sizes)
