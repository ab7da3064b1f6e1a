"""Plants, what they throw, and the player's work on the lawn."""

from pvz.game import Noise, Notes, Sound, Tone, Voice, phrase

THUD = Tone((190, 85, 70), 0.16)
SOIL = Noise((1400, 500), 0.2, 0.5, octaves=2, crackle=180)
POP = (Tone((260, 620, 380), 0.075, decay=4), Noise(1300, 0.03, 0.25))
SQUISH = Noise((2200, 600), 0.1, crackle=300)
# Most of it lies above 200 Hz, where a laptop's speakers begin.
BANG = (Noise((2500, 800, 400, 200), 1.0, octaves=3, decay=4), Tone((150, 65, 50, 44), 0.7, 0.8))
DEBRIS = Noise((3000, 1200), 0.8, 0.14, at=0.12, attack=0.1, decay=3, crackle=60)

WORK = (
    Sound("planted", "planted", (THUD, SOIL, Tone((380, 700), 0.07, 0.3, at=0.07)), -20, vary=1.5),
    Sound("dug", "dug", (Noise((3800, 1200), 0.16, 0.6, decay=2), Tone((220, 520), 0.08, at=0.13)), -22),
    Sound(
        "dirt", "effect effect=dirt", (Noise((350, 900, 300), 0.5, attack=0.04, decay=3, crackle=70),), -25
    ),
    Sound("sun_made", "sun", (Tone((520, 1040), 0.2, attack=0.04, decay=3, overtones=(2,)),), -33),
    Sound("sun_falls", "sun source=sky", (Notes("bell", "G6 D6", 0.12),), -39, vary=0),
    # These are chords of one scale, so that a run of them makes a tune.
    *(
        Sound(f"collected_{number}", "collected", (Notes("bell", notes, 0.055),), -23, vary=0, gap=0.03)
        for number, notes in enumerate(("G5 C6 E6", "A5 D6 G6", "G5 D6 G6", "A5 C6 E6", "C6 E6 A6"))
    ),
    Sound(
        "mower",
        "mower",
        (
            Noise((700, 2400), 0.18, 0.5, attack=0.06, decay=1, flutter=45),
            Tone((50, 105, 118, 112, 96), 2.3, 1, 0.12, 0.08, 1.5, 26, overtones=(2, 3, 4, 5, 6, 7, 9, 11)),
            Noise((900, 1700, 1100), 2.3, 0.35, 0.12, 0.2, 1.5, 26),
        ),
        -19,
        gap=0.2,
        caption=phrase("A mower starts"),
    ),
    Sound("mown", "mown", (Noise((2600, 700), 0.3, decay=3, flutter=38, crackle=200), THUD), -21, vary=2),
    Sound("swing", "swing", (Noise((500, 2200, 700), 0.16, attack=0.05, decay=1.5, octaves=1),), -27, vary=2),
    Sound(
        "bonk",
        "effect effect=bonk",
        (Tone((520, 330, 310), 0.18, overtones=(2.4, 3.9)), THUD, Noise(1800, 0.025, 0.6)),
        -19,
        vary=2,
    ),
    Sound("ricochet", "ricochet", (Notes("block", ". x o . o", 0.04),), -27, vary=3),
    Sound(
        "roll",
        "planted kind=bowling_nut, planted kind=blast_nut",
        (THUD, Noise((260, 170), 1.2, 0.5, attack=0.08, decay=2, flutter=9)),
        -21,
    ),
)

SHOTS = (
    Sound("shot", "shot", POP, -28, vary=2),
    Sound("frost_shot", "shot projectile=frost_pea", (*POP, Tone((2600, 3300), 0.16, 0.14)), -28, vary=1.5),
    Sound(
        "puff",
        "shot projectile=spore, shot projectile=short_spore",
        (Noise((700, 1600), 0.11, attack=0.012, decay=3), Tone((500, 820), 0.05, 0.6)),
        -30,
        vary=2,
    ),
    Sound(
        "fume",
        "shot projectile=fume",
        (Notes("brass", "G3 -", 0.1), Noise((600, 1500, 900), 0.5, 0.4, attack=0.05, decay=2.5, flutter=19)),
        -28,
        gap=0.15,
    ),
    Sound("splat", "effect effect=splat", (SQUISH, Tone((300, 140), 0.06, 0.8)), -28, vary=2.5),
    Sound(
        "frost_splat",
        "effect effect=frost_splat",
        (SQUISH, Tone(2300, 0.18, 0.3, overtones=(1.41, 2.1)), Noise(6000, 0.12, 0.3, crackle=200)),
        -29,
        vary=2,
    ),
    Sound("spore_splat", "effect effect=spore_splat", (Noise((1300, 600), 0.09, attack=0.006),), -31, vary=2),
)

POWERS = (
    Sound(
        "fuse",
        "planted kind=cherry_bomb, planted kind=doom_shroom, planted kind=ice_shroom, planted kind=jalapeno",
        (THUD, SOIL, Tone((220, 300, 700), 0.9, 0.1, 0.08, 0.2, -0.8, overtones=(2, 3), vibrato=0.5)),
        -21,
        vary=0.5,
    ),
    Sound("blast", "effect effect=blast", (*BANG, DEBRIS), -14, echo=0.2),
    Sound(
        "mine_blast",
        "effect effect=mine_blast",
        (Noise((2000, 600, 260), 0.5, octaves=2.5), Tone((200, 75, 60), 0.35, 0.8), DEBRIS),
        -16,
    ),
    Sound(
        "doom_blast",
        "effect effect=doom_blast",
        (*BANG, Noise((500, 160, 70), 2.4, 0.9, attack=0.12, decay=3.5, octaves=2.5, crackle=25), DEBRIS),
        -13,
        echo=0.35,
    ),
    Sound(
        "frost_wave",
        "effect effect=frost_wave",
        (
            Noise((900, 5000, 3000), 1.1, 0.6, attack=0.05, decay=3),
            Noise(6000, 0.9, 0.25, at=0.15, decay=3, crackle=70),
            Notes("bell", "B6 F#6 D6 B5 F#5", 0.06),
        ),
        -19,
        vary=0,
        echo=0.3,
    ),
    Sound(
        "hypnosis",
        "effect effect=hypnosis",
        tuple(Tone((hz, hz * 2.2, hz * 1.5), 1, attack=0.1, decay=1.5, vibrato=2) for hz in (330, 415)),
        -23,
        echo=0.3,
    ),
    Sound("armed", "armed", (SOIL, Notes("flute", "A5 . E6", 0.06, 0.8, at=0.08)), -26, vary=0),
    Sound("grow", "grow", (Notes("harp", "C4 E4 G4 C5 E5 G5", 0.05),), -26, vary=0),
    Sound(
        "chomp",
        "chomp",
        (
            Noise(2400, 0.04),
            THUD,
            Noise((1600, 700), 0.22, 0.6, at=0.04, crackle=110),
            Voice((170, 120), 0.25, 0.4, at=0.08, attack=0.02, vowels="aom"),
        ),
        -19,
    ),
    Sound(
        "drill",
        "chomp kind=grave_buster",
        (
            Tone((110, 190, 175, 185), 1.2, attack=0.06, decay=0.5, flutter=21, overtones=(2, 3, 5, 7)),
            Noise(1700, 1.2, 0.7, attack=0.1, decay=0.5, flutter=21, crackle=90),
        ),
        -26,
        gap=0.4,
    ),
    Sound(
        "eaten",
        "eaten",
        (Tone((420, 130), 0.13, attack=0.02, decay=1.5, overtones=(2,)), Tone((160, 380), 0.1, at=0.14)),
        -21,
        caption=phrase("A gulp"),
    ),
)

SOUNDS = (*WORK, *SHOTS, *POWERS)
