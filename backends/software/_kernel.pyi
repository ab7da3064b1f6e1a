from collections.abc import Mapping

from pvz.core.cells import Array, Pixels, Size
from pvz.core.images import Box

# Pixels that follow each row of a canvas, and that hold nothing.
SPARE: int

def instruction_sets() -> list[str]:
    """Those that this processor has, the fastest first."""

def texture(pixels: Pixels, size: Size, density: float, bgra: bool, nearest: bool = False, /) -> object:
    """An image with straight alpha, in the form that `draw` samples."""

def canvas_texture(canvas: Pixels, size: Size, density: float, nearest: bool, /) -> object:
    """A copy of what `draw` has drawn, in that form."""

def size_of(texture: object, /) -> int:
    """In bytes."""

def draw(
    canvas: Pixels,
    size: Size,
    bgra: bool,
    patch: Box,
    ground: Pixels | None,
    ground_color: int,
    arrays: tuple[Array | None, ...],
    scale: tuple[float, float],
    sprites: Array,
    textures: Mapping[int, object],
    instruction_set: str,
    threads: int,
    /,
) -> None:
    """Within `patch`, copy the canvas `ground` or else fill with `ground_color`, and draw the sprites.

    `arrays` are a frame's ids, pose, anchors, tints, styles and clips, and `sprites` are int64 indices into
    them. The GIL is released meanwhile.
    """
