"""The kinds of damage, and the stances that keep a zombie out of their reach."""

from dataclasses import dataclass
from typing import Literal

Stance = Literal["ground", "leaping", "flying", "diving", "tunnelling"]
EVERYWHERE: tuple[Stance, ...] = ("ground", "leaping", "flying", "diving", "tunnelling")


@dataclass(frozen=True, kw_only=True)
class Damage:
    """How a hit treats armour, and whom it can reach."""

    # A shield takes the hit first, is passed by, or takes it as well as what is behind.
    shield: Literal["blocks", "skipped", "pierced"] = "blocks"
    reaches: tuple[Stance, ...] = ("ground",)
    spills: bool = True  # what armour cannot absorb carries on
    burns: bool = False  # goes straight to the body, and leaves ash


SHOT = Damage()
FUME = Damage(shield="pierced")
BLAST = Damage(shield="skipped", reaches=EVERYWHERE, burns=True)
