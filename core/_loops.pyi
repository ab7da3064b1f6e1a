from pvz.core.cells import Array
from pvz.core.placing import Placement

class Filler:
    """The base of `RenderQueue`.

    Its `sprite` and `sprites` hand a call that is unusual or wrong to `_declined_one` and `_declined_many`.
    """

    _count: int
    _depth: int

    def _hold(self, table: Array, /) -> None:
        """Write to this table from now on."""

    def _add_cells(self, table: Array, layer: object, z: object, /) -> bool:
        """`RenderQueue._add_table`. False declines."""

def pose(
    table: Array, clips: Array, parts: Array, poses: Array, actors: Array, boxes: Array | None, /
) -> int:
    """`posing.pose`."""

def drift(table: Array, live: Array, images: Array, now: float, layer: int, /) -> int:
    """`drifting.drift`."""

def place_nodes(table: Array, placements: list[Placement], /) -> None:
    """`placing.place`, but for the clips, which are copied as they are."""

def snapshot(
    table: Array, count: int, depth: int, cuts: list[tuple[int, int]], last_pose: bytes, last_looks: bytes, /
) -> tuple[bytes, bytes, int]:
    """`order.snapshot`."""

def ordered(table: Array, count: int, depth: int, /) -> bytes:
    """`order.ordered`."""

def slots(ids: Array, slot_of: Array, /) -> bytes | None:
    """`Images._slots_of`, or None if an id has no slot."""

def quads(
    pose: Array, anchors: Array, sizes: Array, corners: Array, extents: Array, slots: Array, /
) -> bytes:
    """`Layout.quads`. The sizes, corners and extents are by slot."""

def through(
    out: Array, pose: Array, numbers: Array, views: Array, growth: Array | None, overlap: float, /
) -> None:
    """`viewing.through`. The rows of `views` are their eyes, turns and offsets."""

def bounds(out: Array, quads: Array, scale: tuple[float, float], size: tuple[int, int], /) -> None:
    """`layout.reach`, within the screen."""

def premultiply(out: Array, words: Array, /) -> None:
    """`images.premultiplied`, with a word for each pixel."""
