"""The pie, the cardboard and a quick little zombie, with their effects and sounds."""

from pvz.core import Burst
from pvz.game import PARTICLES, Effect, Noise, Notes, ObstacleKind, Sound, Tone, ZombieKind, art_file

PIE = ObstacleKind(id="pie", name="Pie", art=art_file(__file__, "pie"), listed=False)
CARDBOARD = ObstacleKind(
    id="cardboard",
    name="Cardboard",
    art=art_file(__file__, "cardboard"),
    blocks=False,
    styles=3,
    listed=False,
)
SCAMP = ZombieKind(
    id="scamp",
    name="Scamp",
    art=art_file(__file__, "scamp"),
    about="Three times as quick as the rest, and three peas stop him. Has smelt pie.",
    listed=False,
    body=70,
    speed=(0.42, 0.42),
)


def _bits(group: str, count: int, color: tuple[float, float, float, float]) -> Burst:
    return Burst(
        PARTICLES, group, count, (0.4, 0.8), (90, 220), (215, 325), radius=16, gravity=600, spin=(-360, 360),
        scale=(0.6, 1.2), color=color,
    )  # fmt: skip


EFFECTS = (
    Effect("torn", bursts=(_bits("crumb", 14, (0.85, 0.66, 0.42, 1)),), only_with=(CARDBOARD.id,)),
    Effect(
        "pie_eaten",
        bursts=(_bits("crumb", 12, (0.96, 0.7, 0.3, 1)), _bits("star", 8, (1, 0.85, 0.4, 1))),
        offset=(0, -50),
        only_with=(PIE.id,),
    ),
)
SOUNDS = (
    Sound("torn", "effect effect=torn", (Noise((900, 2600), 0.28, attack=0.04, crackle=220),), -27, vary=2),
    Sound(
        "pie_eaten",
        "pie_eaten",
        (Tone((300, 140, 220), 0.16), Notes("bell", "E5 G5 C6", 0.08, at=0.16)),
        -20,
        vary=0,
    ),
)
