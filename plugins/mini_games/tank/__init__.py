"""A fish tank of pet zombies, who give sun for as long as they are fed."""

from pathlib import Path

from pvz.core import Burst
from pvz.game import PARTICLES, Effect, Noise, Section, Sound, Stage, Tone, Track, Tune, Voice
from pvz.plugins.mini_games.tank.keeping import ADOPTION, CUP, Aquarium, Feed
from pvz.plugins.mini_games.tank.swimmers import BISCUIT, SWIMMER
from pvz.plugins.mini_games.tank.view import BUBBLE, Savings, Water, paint_picture

TANK = Stage(
    id="tank",
    name="Tank",
    art=Path(__file__).parent / "art" / "tank.svg",
    about="The aquarium in the bedroom. Nothing can be planted in it.",
    listed=False,
    terrain=("deep",) * 5,
)
FIZZ = Burst(BUBBLE, "bubble", 7, (0.5, 1.1), (30, 90), radius=12, gravity=-130, drag=2, scale=(0.35, 0.8))
CRUMBS = Burst(PARTICLES, "crumb", 7, (0.5, 1), (30, 80), gravity=50, drag=3, color=(0.9, 0.68, 0.38, 1))


def _tune() -> Tune:
    """A slow waltz in E flat."""
    tune = "G4 - Bb4 - Eb5 - | C5 - - D5 G4 - | Ab4 - C5 - Eb5 G5 | F5 - - - D5 - |"
    question = tune + "Bb4 - D5 - G5 - | Eb5 - - D5 C5 - | Ab4 - C5 Eb5 C5 Ab4 | Bb4 - - - . ."
    answer = tune + "G5 - Eb5 - C5 - | Ab4 - C5 - F5 Eb5 | D5 - Bb4 - F5 - | Eb5 - - - . ."
    band = (
        Track("bass", "1 - - - 5 -", 0.7, low="D2"),
        Track("harp", ". 5 8 3 5 3", 0.4, -0.35, low="G3"),
        Track("pad", "* - - - - -", 0.25, 0.3, low="G3"),
    )
    asking, closing = "Ebmaj7 Cm7 Abmaj7 Bb Gm7 Cm7 Fm7 Bb7", "Ebmaj7 Cm7 Abmaj7 Bb Cm7 Fm7 Bb7 Eb"
    return Tune(
        id=TANK.id,
        bpm=104,
        steps=6,
        form=(
            Section(asking, Track("vibes", question, 0.9), *band),
            Section(closing, Track("vibes", answer, 0.9), *band),
            Section(asking, Track("flute", question, 0.5), *band),
            Section(
                closing,
                Track("pan", answer, 0.7),
                Track("bell", "8 . . . . .", 0.15, low="C5"),
                *band,
            ),
        ),
    )


CONTENT = (
    *(TANK, Aquarium, Feed, SWIMMER, BISCUIT, ADOPTION, CUP, _tune()),
    Effect("plopped", bursts=(FIZZ,), only_with=("deep",)),
    Effect("crumbs", bursts=(CRUMBS,), only_with=("deep",)),
    Sound("plop", "plopped", (Tone((260, 880), 0.11), Tone((500, 1300), 0.07, 0.4, at=0.09)), -23, vary=3),
    Sound(
        "swimmer_gulp",
        "fed",
        (Noise(1500, 0.14, 0.5, crackle=90), Voice((150, 95, 130), 0.3, at=0.1, vowels="oum")),
        -22,
        vary=2,
    ),
)
UI = (Water, Savings)
PICTURES = {"mini-8": paint_picture}
