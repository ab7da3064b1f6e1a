"""The plants of the pool, the fog, the roof and the shop, with water, vases and coins."""

from pvz.game import Noise, Notes, Sound, Tone, Voice, phrase
from pvz.plugins.sounds.garden import BANG, POP, SOIL, SQUISH, THUD

PLOP = Tone((300, 900), 0.09, decay=3)
SPRAY = Noise((1200, 3800, 2200), 0.5, attack=0.02, decay=3.5, crackle=260)
WHOOSH = Noise((450, 1700, 800), 0.28, attack=0.08, decay=1.5, octaves=1)
FLAME = Noise((400, 1600, 500), 0.25, attack=0.03, decay=3, octaves=2.5, crackle=120)
CHINA = (1.47, 2.09, 2.56)


def _planted(*kinds: str) -> str:
    return ", ".join(f"planted kind={kind}" for kind in kinds)


PLANTINGS = (
    Sound(
        "floated",
        _planted("lily_pad", "tangle_kelp", "sea_shroom", "cattail"),
        (PLOP, Noise((1500, 3000), 0.22, 0.4, at=0.02, crackle=200)),
        -22,
        vary=2,
    ),
    Sound("potted", _planted("flower_pot"), (THUD, Tone(820, 0.12, 0.6, overtones=CHINA)), -22, vary=1.5),
    Sound("lit", _planted("plantern"), (THUD, Notes("vibes", "C5 G5 E6 - -", 0.09, at=0.05)), -22, vary=0),
    Sound("kindled", _planted("torchwood"), (THUD, SOIL, FLAME), -21),
    Sound(
        "walled", _planted("tall_nut", "pumpkin"), (Tone((150, 70, 55), 0.28), SOIL, Notes("block", "o")), -19
    ),
    Sound(
        "upgraded",
        _planted(
            *("gatling_pea", "twin_sunflower", "gloom_shroom", "winter_melon"),
            *("gold_magnet", "spikerock", "cob_cannon"),
        ),
        (THUD, Notes("brass", "C5 E5 G5+C6 -", 0.07, 0.6, at=0.04)),
        -21,
        vary=0,
    ),
    Sound(
        "curtain",
        _planted("imitater"),
        (THUD, Notes("snare", "o " * 24 + "x", 0.05, 0.4, at=1.9)),
        -23,
        vary=0,
    ),
    Sound(
        "alarm", _planted("coffee_bean"), (Tone(1900, 1.1, decay=1, flutter=22, overtones=(1.6, 2.4)),), -29
    ),
)

SHOTS = (
    Sound(
        "thorn",
        "shot projectile=thorn, shot projectile=high_thorn",
        (Noise((5000, 2500), 0.06), Tone((1300, 700), 0.05, 0.6)),
        -30,
        vary=2,
    ),
    Sound(
        "arrow",
        "shot projectile=homing_thorn",
        (Notes("pizzicato", "G4"), Noise((2000, 4500), 0.1, 0.2)),
        -29,
        vary=2,
    ),
    *(
        Sound(
            f"strum_{number}", "shot projectile=star", (Notes("guitar", chord, 0.15),), -29, vary=0, gap=0.2
        )
        for number, chord in enumerate(("C4+G4+C5", "A3+E4+A4", "G3+D4+G4"))
    ),
    Sound("crank", "shot kind=gatling_pea", (*POP, Noise(3000, 0.02, 0.4)), -28, vary=1),
    Sound(
        "serve", "shot projectile=cabbage", (Tone((520, 380), 0.06, overtones=(1.7,)), WHOOSH), -29, vary=2
    ),
    Sound(
        "flick",
        "shot projectile=kernel, shot projectile=butter",
        (Tone((500, 1100), 0.1, vibrato=2),),
        -30,
        vary=2,
    ),
    Sound(
        "heave",
        "shot projectile=melon, shot projectile=frost_melon",
        (Voice((150, 185), 0.13, 0.7, attack=0.02, vowels="ua"), WHOOSH),
        -28,
        vary=1.5,
    ),
    Sound(
        "pipes",
        "shot kind=gloom_shroom",
        (Notes("reed", "A3+E4+A4 -", 0.1), Noise(900, 0.25, 0.2)),
        -29,
        vary=0,
        gap=0.2,
    ),
    Sound(
        "aimed",
        "aimed",
        (Notes("snare", "o " * 30, 0.06, 0.6), Tone((180, 330), 1.2, 0.2, flutter=14)),
        -26,
        vary=0,
    ),
    Sound("cannon", "shot projectile=cob", (*BANG, Tone((700, 2200), 0.7, 0.12, at=0.1, decay=2)), -18),
    Sound(
        "loaded",
        "armed kind=cob_cannon",
        (THUD, Notes("brass", "G4 C5 -", 0.09, at=0.06)),
        -25,
        vary=0,
        caption=phrase("A cannon is loaded"),
    ),
    Sound("ignite", "ignite", (FLAME,), -32, vary=2, gap=0.12),
)

HITS = (
    Sound("fire_splat", "effect effect=fire_splat", (FLAME, Tone((260, 120), 0.08, 0.7)), -27, vary=2),
    Sound(
        "leaf_splat", "effect effect=leaf_splat", (Noise((2800, 900), 0.16, crackle=320), THUD), -27, vary=2
    ),
    Sound(
        "butter_splat", "effect effect=butter_splat", (SQUISH, Tone((520, 170), 0.2, vibrato=2)), -25, vary=2
    ),
    Sound(
        "melon_splat", "effect effect=melon_splat", (THUD, Noise((1800, 450), 0.3, crackle=160)), -24, vary=2
    ),
    Sound(
        "frost_melon_splat",
        "effect effect=frost_melon_splat",
        (THUD, Noise((4500, 1200), 0.3, 0.8, crackle=160), Tone(2100, 0.25, 0.25, overtones=CHINA)),
        -24,
        vary=2,
    ),
    Sound(
        "stab", "stab", (Noise((3000, 6500), 0.07, attack=0.02), Tone(1500, 0.05, 0.3)), -31, vary=2, gap=0.12
    ),
    Sound(
        "thud",
        "effect effect=thud",
        (Tone((140, 55, 45), 0.45), Noise((900, 220), 0.4, 0.8, octaves=2.5)),
        -17,
    ),
    Sound(
        "row_fire",
        "effect effect=row_fire",
        (
            Noise((300, 1500, 700, 350), 1.3, attack=0.06, decay=2.5, octaves=3),
            Noise(3200, 1.2, 0.3, crackle=50),
        ),
        -16,
        gap=0.3,
    ),
    Sound(
        "destroyed", "destroyed", (Noise((1900, 500), 0.22, crackle=140), Tone((330, 110), 0.16)), -23, vary=2
    ),
    Sound("stolen", "destroyed cause=stolen", (PLOP, Tone((500, 1900), 0.6, 0.6, at=0.08, decay=1.5)), -23),
)

POWERS = (
    Sound(
        "leap",
        "leap",
        (Voice((120, 170), 0.35, vowels="m"), Voice((140, 210), 0.25, at=1, attack=0.02, vowels="oa")),
        -22,
    ),
    Sound(
        "grab",
        "grab",
        (SPRAY, *(Tone((hz, hz * 2), 0.08, 0.8, at=0.9 - hz / 700) for hz in (520, 430, 350, 270, 200))),
        -22,
    ),
    Sound(
        "pulled",
        "pulled",
        (
            Tone((120, 420), 0.5, decay=0.5, flutter=30, overtones=(2, 3)),
            Tone(640, 0.3, at=0.5, overtones=CHINA),
        ),
        -25,
    ),
    Sound(
        "wind",
        "wind",
        (Tone((70, 150, 130), 1.4, attack=0.1, decay=1.5, flutter=28, overtones=(2, 3, 4)),),
        -27,
    ),
    Sound(
        "gust",
        "effect effect=gust",
        (Noise((400, 1500, 1100, 500), 1.6, attack=0.3, decay=2, octaves=1),),
        -22,
    ),
    Sound(
        "blocked",
        "blocked",
        (Noise(900, 0.06), Tone((170, 480, 380), 0.35, vibrato=2.5, overtones=(2,))),
        -22,
    ),
    Sound("woke", "woke", (Notes("flute", "C5 G5 C6 -", 0.07),), -25, vary=0),
    Sound("poof", "effect effect=poof", (Noise((1600, 500), 0.3, attack=0.015, decay=4), PLOP), -26, vary=2),
)

THINGS = (
    Sound("splash", "effect effect=splash", (SPRAY, Tone((220, 520), 0.12, 0.7)), -25, vary=3, gap=0.15),
    Sound(
        "shards",
        "effect effect=shards",
        (
            Noise(4500, 0.35, crackle=130),
            *(Tone(hz, 0.16, 0.7, at, overtones=CHINA) for hz, at in ((1150, 0), (2300, 0.09), (1800, 0.2))),
        ),
        -21,
        vary=2,
    ),
    Sound("coin", "coin", (Tone(2400, 0.2, overtones=CHINA, flutter=18),), -33),
    Sound(
        "pocketed",
        "collected trait=coin",
        (Notes("bell", "B6 E7 -", 0.06), Noise(5000, 0.04, 0.2)),
        -24,
        vary=0,
    ),
    Sound(
        "jewel",
        "collected kind=diamond",
        (Notes("bell", "C6 E6 G6 B6 D7 G7 - -", 0.06),),
        -20,
        vary=0,
        echo=0.4,
    ),
)

SOUNDS = (*PLANTINGS, *SHOTS, *HITS, *POWERS, *THINGS)
