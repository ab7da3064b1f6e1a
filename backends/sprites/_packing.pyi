from pvz.core.cells import Array

def look_up(table: Array, regions: Array, slots: Array, most: int, /) -> bytes:
    """If at most `most` textures are used, list those, and write coordinates that name them."""

def fold_tints(table: Array, tints: Array, styles: Array | None, /) -> tuple[bool, bool]:
    """Write the paint's rows `TINT` and, with `styles`, `EFFECTS`. Say if any has effects, or multiplies."""

def write_instances(records: Array, shape: Array, paint: Array, /) -> None:
    """Fill a row of `records` for each quad. With no rows of `paint`, only the shape is written."""

def write_vertices(records: Array, shape: Array, paint: Array, /) -> None:
    """Like `write_instances`, where a row is four vertices."""
