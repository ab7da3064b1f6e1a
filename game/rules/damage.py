"""The kinds of damage, and the stances that keep a zombie out of their reach."""

from dataclasses import dataclass
from typing import Literal

# `raised` is off the ground but in the line of fire. Nothing reaches a zombie that is `away`.
Stance = Literal["ground", "raised", "leaping", "flying", "diving", "tunnelling", "away"]
IN_SIGHT: tuple[Stance, ...] = ("ground", "raised")
EVERYWHERE: tuple[Stance, ...] = (*IN_SIGHT, "leaping", "flying", "diving", "tunnelling")
# Armour takes a hit first, is passed by, or takes it as well as what is behind.
Meeting = Literal["blocks", "skipped", "pierced"]


@dataclass(frozen=True, kw_only=True)
class Damage:
    """How a hit treats armour, and whom it can reach."""

    shield: Meeting = "blocks"  # how it treats armour that is held out in front
    reaches: tuple[Stance, ...] = IN_SIGHT  # the stances that it can hit
    spills: bool = True  # what armour cannot absorb carries on
    inward: bool = False  # goes past all armour
    burns: bool = False  # goes straight to the body, and leaves ash


SHOT = Damage()  # of a straight shot, which a shield blocks
FUME = Damage(shield="pierced")  # goes through a shield, and hurts it too
# Comes down behind a shield, and reaches divers.
LOB = Damage(shield="skipped", reaches=(*IN_SIGHT, "diving"))
# Reaches everywhere, and goes straight to the body.
BLAST = Damage(shield="skipped", reaches=EVERYWHERE, burns=True)
