"""Three of a kind in a line, played with plants that are busy fighting."""

from pvz.core import Burst
from pvz.game import PARTICLES, Effect, Noise, Notes, Sound
from pvz.plugins.mini_games.matching.rules import PROMOTION, RESHUFFLE, TOPSOIL, Matching, Swap, Turn
from pvz.plugins.mini_games.matching.view import Moves, Tally, paint_swap, paint_turn

STARS = Burst(
    PARTICLES, "star", 8, (0.35, 0.7), (90, 220), radius=16, gravity=200, drag=3, spin=(-200, 200),
    scale=(0.7, 1.3), color=(1, 0.9, 0.45, 1),
)  # fmt: skip
FLASH = Burst(PARTICLES, "glow", 1, (0.3, 0.3), (0, 0), scale=(2, 2), end_scale=1.8, color=(1, 1, 0.8, 0.9))
# Each line of a cascade rings higher than the last.
CHIMES = ("C5 E5 G5", "D5 F#5 A5", "E5 G#5 B5", "G5 B5 D6", "A5 C#6 E6 A6")

CONTENT = (
    *(Matching, Swap, Turn, PROMOTION, RESHUFFLE, TOPSOIL),
    Effect("matched", bursts=(FLASH, STARS), offset=(0, -35), overhead=True, only_with=(Matching.id,)),
    Sound("plants_move", "plants_moved", (Noise((700, 2400), 0.16, attack=0.06),), -27, vary=2),
    Sound("fresh_bed", "bed_dealt", (Notes("harp", "C4 E4 G4 C5 E5 G5 C6 -", 0.05),), -21, vary=0, echo=0.3),
    *(
        Sound(
            f"line_{chain}",
            f"lined_up chain={chain}" if chain > 1 else "lined_up",
            (Notes("vibes", f"{notes} -", 0.06),),
            -21,
            vary=0,
        )
        for chain, notes in enumerate(CHIMES, 1)
    ),
)
UI = (Moves, Tally)
PICTURES = {"mini-5": paint_swap, "mini-9": paint_turn}
