"""Why a draw did not join the one before, and what would let it."""

from typing import NamedTuple

from pvz.backends.gl.state import MAX_QUADS
from pvz.backends.sprites.runs import Setup
from pvz.core.diagnostics.probe import Reason

FIRST = Reason("first", "It is the first draw of the frame.", "None needed.", avoidable=False)
UNBATCHED = Reason(
    "unbatched",
    "This backend gives every sprite a draw of its own.",
    "Use the batched or the instanced backend.",
)
COMMAND = Reason(
    "command",
    "A custom command runs between the two draws.",
    "Put commands next to each other, or before or after all sprites, by their layer and z.",
)
TARGET = Reason(
    "target",
    "It draws to another target: a cache is being filled, or the screen is drawn from one.",
    "None needed, unless a layer is filled in many frames: then move what changes out of that layer.",
    avoidable=False,
)
LAYER = Reason(
    "layer",
    "A cached layer is copied from its own texture, in a draw of its own.",
    "None needed: the copy stands in for all the sprites of the layer.",
    avoidable=False,
)
DIRTY = Reason(
    "dirty_rectangle",
    "It redraws another dirty rectangle.",
    "None needed: the pixels outside the rectangles are not drawn at all.",
    avoidable=False,
)
MATERIAL = Reason(
    "material",
    "Its material differs from that of the draw before.",
    "Give sprites that share a material neighbouring z values, and one Material object between them."
    " Tint, grey, flash and additive blending need no material.",
)
BLEND = Reason(
    "blend",
    "One of the two draws multiplies, and the other does not.",
    "Give sprites that multiply neighbouring z values, or gather them on one canvas.",
)
CAMERA = Reason(
    "camera",
    "It is under another camera or parallax than the draw before.",
    "Give the sprites of each camera and parallax neighbouring z values.",
)
BACKDROP = Reason(
    "backdrop",
    "The draw before is a large opaque sprite, drawn apart so that it can go without blending.",
    "None needed: that saves more than a draw costs.",
    avoidable=False,
)
TEXTURES = Reason(
    "textures",
    "Its first sprite is on a texture for which the draw before had no unit left, or none worth its cost.",
    "Use fewer or smaller images, so that they share atlas pages, and leave the optimisation `units` on."
    " A very large image takes a texture of its own.",
)
INDICES = Reason(
    "indices",
    f"The draw before holds {MAX_QUADS:,} sprites, as many as 16-bit indices reach.",
    "Use the instanced backend, which has no such limit.",
)


class Circumstances(NamedTuple):
    """All about a draw that can keep it from another."""

    setup: Setup | None  # None on a backend that does not batch
    target: object
    scissor: object
    copies: bool  # a cached picture
    after_command: bool
    continues_run: bool
    is_backdrop: bool


def reason_between(before: Circumstances | None, draw: Circumstances) -> Reason:
    if before is None:
        return FIRST
    if not (before.setup and draw.setup):
        return UNBATCHED
    causes = (
        (draw.after_command, COMMAND),
        (draw.target is not before.target, TARGET),
        (draw.copies or before.copies, LAYER),
        (draw.scissor != before.scissor, DIRTY),
        (draw.continues_run, INDICES),
        (draw.setup.material != before.setup.material, MATERIAL),
        (draw.setup.multiplies != before.setup.multiplies, BLEND),
        (draw.setup.view != before.setup.view, CAMERA),
        (before.is_backdrop, BACKDROP),
    )
    return next((reason for applies, reason in causes if applies), TEXTURES)
