"""Zombies: their voices, their meals and what falls off them."""

from pvz.game import Noise, Notes, Sound, Tone, Voice, phrase

METAL = (1.59, 2.31, 2.92, 4.13, 5.4)
TAP = Noise(2500, 0.02, 0.5)
# Pitch, seconds and vowels: a complaint, a question, a yawn, a mutter and a sigh.
GROANS = (
    ((92, 112, 98, 74), 1.3, "muroo"),
    ((84, 80, 92, 128), 0.9, "urra"),
    ((120, 138, 100, 78), 1.6, "oaaum"),
    ((78, 86, 72, 82, 66), 1.1, "mrurm"),
    ((132, 104, 88), 1.0, "earu"),
)

VOICES = (
    *(
        Sound(
            f"groan_{number}",
            "groan",
            (Voice(hz, seconds, attack=0.15, vowels=vowels), Noise(1100, seconds, 0.06, attack=0.3, decay=1)),
            -25,
            vary=2,
        )
        for number, (hz, seconds, vowels) in enumerate(GROANS)
    ),
    Sound("spawned", "spawned", (Voice((88, 100, 76), 0.6, vowels="mur"),), -30, vary=3, gap=2.5),
    Sound(
        "gasp",
        "gasp",
        (
            Voice((130, 230), 0.3, vowels="ua"),
            Voice((110, 165, 150, 100), 0.7, 1.2, 0.5, vowels="raar", rasp=0.8),
        ),
        -21,
        gap=0.3,
        caption=phrase("An angry gasp"),
    ),
    Sound(
        "vault",
        "vault",
        (
            Voice((150, 190), 0.14, 0.7, attack=0.015, vowels="ua"),
            Tone((170, 420, 520), 0.6, at=0.08, decay=3, overtones=(2, 3), vibrato=1.8),
            Noise((600, 2000, 700), 0.6, 0.25, at=0.15, attack=0.25, decay=1),
        ),
        -22,
    ),
    Sound(
        "summon",
        "summon",
        (
            Notes("brass", "G4+Bb4+D5 . . G4+Bb4+D5 . A4+C5+E5 - -", 0.1),
            Notes("bass", "G2 G3 . G2 F3 C3 - -", 0.1),
            Notes("snare", ". . x . . x", 0.1, 0.5),
        ),
        -21,
        vary=0,
        gap=1,
        caption=phrase("Music calls the dancers"),
    ),
)

BODIES = (
    Sound(
        "biting",
        "biting",
        (Voice((125, 100), 0.2, attack=0.02, vowels="aam"), TAP),
        -27,
        vary=2,
        gap=0.2,
        caption=phrase("Munching"),
    ),
    Sound(
        "chew",
        "chew",
        (
            Noise((2300, 1000), 0.11, decay=3, crackle=260),
            Tone((170, 110), 0.07, 0.7),
            Noise((1500, 700), 0.09, 0.5, at=0.12, decay=3, crackle=200),
        ),
        -27,
        vary=2.5,
        gap=0.16,
    ),
    Sound("hit", "hit", (Tone((170, 105), 0.07),), -33, vary=2),
    Sound(
        "hit_plastic", "hit flag=armoured", (Tone((440, 370), 0.08, overtones=(1.8, 2.9)), TAP), -29, vary=2
    ),
    Sound(
        "hit_metal", "hit flag=armoured trait=metal", (Tone(590, 0.24, overtones=METAL), TAP), -29, vary=1.5
    ),
    Sound(
        "hit_helmet",
        "hit kind=football flag=armoured",
        (Tone((760, 690), 0.07, overtones=(1.5, 2.6)), TAP),
        -29,
        vary=1.5,
    ),
    Sound(
        "hit_mesh",
        "hit kind=screen_door flag=armoured",
        (Tone(330, 0.2, flutter=42, overtones=METAL), Noise(4200, 0.15, 0.5, flutter=42)),
        -30,
    ),
    Sound("hit_paper", "hit kind=newspaper flag=armoured", (Noise(3200, 0.1, crackle=350),), -30, vary=2),
    Sound(
        "armour_lost",
        "armour_lost",
        tuple(
            Tone((400, 340), 0.09, gain, at, overtones=(1.8, 2.9))
            for gain, at in ((1, 0), (0.6, 0.3), (0.3, 0.45))
        ),
        -24,
    ),
    Sound(
        "metal_lost",
        "armour_lost trait=metal",
        tuple(
            Tone(hz, 0.4, 1 - at, at, overtones=METAL)
            for hz, at in ((470, 0), (410, 0.3), (440, 0.47), (430, 0.56))
        ),
        -24,
    ),
    Sound(
        "paper_lost",
        "armour_lost kind=newspaper",
        (Noise((1500, 4500), 0.35, attack=0.03, decay=1, flutter=55, crackle=300),),
        -25,
    ),
    Sound("arm_lost", "arm_lost", (Tone((380, 760), 0.05), Noise(1600, 0.05, 0.5, crackle=300)), -26, vary=2),
    Sound(
        "head_lost",
        "head_lost",
        (Tone((240, 900), 0.08, decay=2.5), Noise(1200, 0.02, 0.5), Tone((160, 90), 0.12, 0.6, at=0.45)),
        -22,
        vary=2,
    ),
    Sound(
        "died",
        "died",
        (
            Voice((105, 62), 0.5, 0.4, attack=0.03, decay=2, vowels="ou"),
            Tone((130, 65, 55), 0.22, at=0.6),
            Noise((600, 200), 0.18, 0.6, at=0.6, octaves=2),
        ),
        -25,
        vary=2,
        gap=0.15,
    ),
    Sound(
        "ash", "effect effect=ash", (Noise((4000, 1500), 1, at=0.4, attack=0.2, decay=2, crackle=90),), -33
    ),
)

SOUNDS = (*VOICES, *BODIES)
