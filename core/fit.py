"""How a picture of some units is fitted to a surface of some pixels."""

from typing import NamedTuple, TypeAlias

from pvz.core.cells import Size

FITS = ("letterbox", "expand", "integer")

Edges: TypeAlias = tuple[float, float, float, float]  # left, top, right and bottom


class Placement(NamedTuple):
    viewport: tuple[int, int, int, int]  # the picture's left, top, width and height in the surface's pixels
    view: Edges  # the same rectangle in units
    safe_area: Edges
    scale: tuple[float, float]  # pixels to a unit; rounding to whole pixels can part the two a little

    @property
    def size(self) -> Size:
        return self.viewport[2:]

    @property
    def units(self) -> tuple[float, float]:
        left, top, right, bottom = self.view
        return right - left, bottom - top

    def in_units(self, x: float, y: float) -> tuple[float, float]:
        """A point of the surface."""
        return (
            self.view[0] + (x - self.viewport[0]) / self.scale[0],
            self.view[1] + (y - self.viewport[1]) / self.scale[1],
        )


def place(units: Size, surface: Size, insets: Edges, fit: str) -> Placement:
    """Put `units` on whole pixels: the largest centred rectangle of its shape.

    "integer" takes the largest with a whole scale, if there is one.
    """
    across, down = max(1, surface[0]), max(1, surface[1])
    scale = min(across / units[0], down / units[1])
    if fit == "integer" and scale > 1:
        scale = int(scale)
    width, height = max(1, round(units[0] * scale)), max(1, round(units[1] * scale))
    left, top, whole = (across - width) // 2, (down - height) // 2, (0, 0, *units)
    placed = Placement((left, top, width, height), whole, whole, (width / units[0], height / units[1]))
    if fit == "expand":
        view = (*placed.in_units(0, 0), *placed.in_units(across, down))
        placed = placed._replace(viewport=(0, 0, across, down), view=view)
    low, high = placed.in_units(*insets[:2]), placed.in_units(across - insets[2], down - insets[3])
    x0, y0, x1, y1 = placed.view
    return placed._replace(safe_area=(max(x0, low[0]), max(y0, low[1]), min(x1, high[0]), min(y1, high[1])))
