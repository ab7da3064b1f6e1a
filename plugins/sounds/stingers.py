"""Short music for the turns of a level."""

from pvz.game import Noise, Notes, Sound, Tone, Voice, phrase

SOUNDS = (
    Sound("ready", "ready", (Notes("marimba", "C4+C5 -"), Notes("tom", "x", gain=0.6)), -19, vary=0),
    Sound("set", "set", (Notes("marimba", "E4+E5 -"), Notes("tom", "x", gain=0.6)), -19, vary=0),
    Sound(
        "go",
        "go",
        (Notes("brass", "G4+C5+E5+G5 - - -", 0.1), Notes("kick", "x"), Notes("cymbal", "o")),
        -17,
        vary=0,
        echo=0.25,
    ),
    Sound("wave", "wave", (Notes("tom", "o . x", 0.09),), -27),
    Sound(
        "first_wave",
        "wave number=1",
        (Notes("reed", "D3 . F3 . G#3 - - - - -", 0.11), Voice((80, 105, 70), 1.4, 0.5, 0.7, vowels="muoa")),
        -20,
        vary=0,
        echo=0.3,
        caption=phrase("The first groans"),
    ),
    Sound(
        "horde",
        "wave flag=True",
        tuple(
            Voice((hz, hz * 1.25, hz * 0.8), 1.8, at=at, attack=0.3, vowels=vowels)
            for hz, at, vowels in ((74, 0, "uoau"), (97, 0.2, "mraa"), (123, 0.45, "oaem"), (86, 0.7, "uro"))
        ),
        -19,
        echo=0.3,
        caption=phrase("An alarm rings"),
    ),
    Sound(
        "huge_wave",
        "huge_wave",
        (
            Notes("brass", "D3+A3 - - . D3+A3 - - . Eb3+Bb3+Eb4 - - - - - - -", 0.14),
            Notes("tom", "x . . o x . . o x o o o o o x", 0.14, 0.7),
        ),
        -16,
        vary=0,
        echo=0.35,
    ),
    Sound(
        "final_wave",
        "final_wave",
        (
            Tone(147, 2.5, 0.6, overtones=(2, 2.4, 3, 4.1, 5.4)),
            Notes("brass", "A3+D4 . A3+D4 A3+D4 C4+F4 - D4+G#4 - - - - -", 0.12),
            Notes("cymbal", "x", at=0.72),
        ),
        -16,
        vary=0,
        echo=0.35,
    ),
    Sound(
        "won",
        "won",
        (
            Notes("brass", "G4 C5 E5 G5 - E5 F5 - A5 G5 - B5 C6 - - - - - - -", 0.13),
            Notes("guitar", ". . . C4+E4+G4 - - C4+F4+A4 - - D4+G4+B4 - - E4+G4+C5 - - - - - - -", 0.13),
            Notes("bass", ". . . C3 - - F2 - - G2 - - C2 - - - - - - -", 0.13),
            Notes("bell", "C6 E6 G6 C7", 0.07, 0.4, at=1.56),
            Notes("cymbal", "o", at=1.56),
        ),
        -16,
        vary=0,
        echo=0.3,
        stops_music=True,
    ),
    Sound(
        "lost",
        "lost",
        (
            Notes("organ", "D4+F4+A4 - C#4+E4+A4 - Bb3+D4+G4 - A3+C#4+E4 - F3+A3+D4 - - - - -", 0.24),
            Notes("bass", "D3 - A2 - G2 - A2 - D2 - - - - -", 0.24),
            Noise((2300, 900), 0.9, 0.4, at=2.7, decay=1, flutter=4.5, crackle=200),
            Voice((100, 125, 80), 0.9, 0.6, at=3.6, vowels="mmaum"),
        ),
        -17,
        vary=0,
        echo=0.35,
        stops_music=True,
    ),
    Sound(
        "round",
        "round",
        (Notes("brass", "G4 . G4 C5 - E5 G5 - - -", 0.1), Notes("snare", "o o o x . . x", 0.1, 0.5)),
        -18,
        vary=0,
        echo=0.3,
    ),
    Sound(
        "thunder",
        "thunder",
        (
            Noise((4500, 900), 0.35, 0.7, octaves=3, crackle=90),
            Noise((700, 260, 300, 120), 3, attack=0.08, decay=3, octaves=2.5, crackle=14),
        ),
        -17,
        vary=3,
        echo=0.4,
    ),
    Sound("rain", "rain", (Noise(4200, 4, attack=1, decay=0, octaves=2.5, crackle=900),), -38, gap=2.9),
    Sound(
        "reward",
        "reward",
        (
            Notes("harp", "F4 A4 C5 E5 G4 B4 D5 G5 C5 E5 G5 C6", 0.065),
            Notes("bell", "E6+G6+C7 - - -", 0.2, at=0.8),
            Notes("pad", "C4+G4+E5 - - -", 0.3, 0.5, at=0.5),
        ),
        -18,
        vary=0,
        echo=0.4,
    ),
)
