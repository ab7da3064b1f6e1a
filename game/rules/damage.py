"""The kinds of damage, and the stances that keep a zombie out of their reach."""

from dataclasses import dataclass
from typing import Literal

# `raised` is off the ground but in the line of fire. Nothing reaches a zombie that is `away`.
Stance = Literal["ground", "raised", "leaping", "flying", "diving", "tunnelling", "away"]
IN_SIGHT: tuple[Stance, ...] = ("ground", "raised")
EVERYWHERE: tuple[Stance, ...] = (*IN_SIGHT, "leaping", "flying", "diving", "tunnelling")


@dataclass(frozen=True, kw_only=True)
class Damage:
    """How a hit treats armour, and whom it can reach."""

    # A shield takes the hit first, is passed by, or takes it as well as what is behind.
    shield: Literal["blocks", "skipped", "pierced"] = "blocks"
    reaches: tuple[Stance, ...] = IN_SIGHT
    spills: bool = True  # what armour cannot absorb carries on
    burns: bool = False  # goes straight to the body, and leaves ash


SHOT = Damage()
FUME = Damage(shield="pierced")
LOB = Damage(shield="skipped", reaches=(*IN_SIGHT, "diving"))
BLAST = Damage(shield="skipped", reaches=EVERYWHERE, burns=True)
