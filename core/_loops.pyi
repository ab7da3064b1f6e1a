from pvz.core.cells import Array
from pvz.core.placing import Placement

class Filler:
    """The base of `RenderQueue`. Its `sprite` hands a call that is unusual or wrong to `self._declined`."""

    _count: int
    _depth: int

    def _hold(self, table: Array, /) -> None:
        """Write to this table from now on."""

    def _add_many(self, *arguments: object) -> bool:
        """Takes the arguments of `sprites`, the material as a number, then the count. False declines."""

def sort(keys: Array, /) -> bytes | None:
    """`order.arrangement`, as the bytes of the indices."""

def pose(
    table: Array, clips: Array, parts: Array, poses: Array, actors: Array, boxes: Array | None, /
) -> int:
    """`posing.pose`."""

def place_nodes(table: Array, placements: list[Placement], /) -> None:
    """`placing.place`, but for the clips, which are copied as they are."""
