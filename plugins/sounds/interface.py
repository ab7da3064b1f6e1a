"""Menus, cards and tools."""

from pvz.game import Noise, Notes, Sound, Tone, Voice

KNOCK = Noise(2200, 0.015, 0.25)
RUSTLE = Noise((1800, 4200), 0.09, 0.35, attack=0.02, decay=2, crackle=250)

SOUNDS = (
    Sound("click", "click", (Tone((620, 780), 0.07, overtones=(2.7,)), KNOCK), -25, vary=0.4),
    Sound("hover", "hover", (Tone(1050, 0.035, overtones=(2,)),), -38, vary=0.5),
    Sound("back", "back", (Tone((560, 400), 0.09, overtones=(2.7,)), KNOCK), -26, vary=0.4),
    Sound("toggle", "toggle", (KNOCK, Tone(700, 0.03), Tone(1050, 0.05, at=0.045)), -28, vary=0.3),
    Sound("slider", "slider", (Tone(880, 0.05, overtones=(4,)),), -27, vary=0.2, gap=0.08),
    Sound("key", "type", (Noise(2600, 0.03), Tone(420, 0.035)), -32, vary=2, gap=0.02),
    Sound("page", "page", (Noise((1200, 4500, 2500), 0.24, attack=0.07, decay=2, crackle=120),), -30),
    Sound("pause", "pause", (Notes("marimba", "G5 C5"),), -25, vary=0),
    Sound("resume", "resume", (Notes("marimba", "C5 G5"),), -25, vary=0),
    Sound("speed", "speed", (Notes("marimba", "E5 G5 C6", 0.045),), -27, vary=0),
    Sound("hint", "hint", (Notes("vibes", "E5 A5 -", 0.1),), -27, vary=0),
    Sound("card", "card", (RUSTLE, Tone((420, 680), 0.08, at=0.015)), -26),
    Sound("card_back", "card_back", (RUSTLE, Tone((600, 360), 0.08, at=0.015)), -28),
    Sound("card_ready", "card_ready", (Notes("harp", "G5+D6"),), -35, vary=0, gap=0.3),
    Sound("card_arrived", "card_arrived", (RUSTLE, Notes("block", "o x", 0.06, at=0.05)), -31),
    Sound(
        "shovel",
        "shovel",
        (Noise((2500, 6000), 0.12, 0.3, attack=0.04), Tone(1320, 0.3, at=0.04, overtones=(1.52, 2.4, 3.3))),
        -28,
        vary=0.4,
    ),
    Sound(
        "bought",
        "bought",
        (Noise(3000, 0.12, 0.5, crackle=200), Notes("bell", "E6 . C7+G7 - -", 0.07, at=0.05)),
        -20,
        vary=0,
    ),
    *(
        Sound(
            f"keeper_{number}",
            "keeper",
            (Voice(hz, 0.55, attack=0.03, flutter=9, vowels=vowels, rasp=0.1),),
            -29,
            vary=2,
        )
        for number, (hz, vowels) in enumerate(
            (((280, 350, 300, 380), "oeiau"), ((360, 300, 330, 260), "maeom"))
        )
    ),
    Sound("refused", "refused", (Notes("reed", "Eb3 . C3 -", 0.055),), -24, vary=0, gap=0.2),
)
