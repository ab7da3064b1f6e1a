"""The zombies of the pool, the fog and the roof, and the boss."""

from pvz.game import Noise, Notes, Sound, Tone, Voice, phrase
from pvz.plugins.sounds.arsenal import FLAME, PLOP, WHOOSH
from pvz.plugins.sounds.garden import BANG, DEBRIS, THUD
from pvz.plugins.sounds.zombies import METAL, TAP

BUZZ = (2, 3, 4, 5, 7)
SPRING = Tone((160, 380, 300), 0.4, decay=3, vibrato=3, overtones=(2, 3))
SQUEAK = Tone((1100, 1900, 1400), 0.14, attack=0.02, decay=1, overtones=(2,))


def _signature(kind: str, *layers: Tone | Noise | Voice | Notes, level: float = -24) -> Sound:
    """How a kind announces itself, so that it can be told in fog or in the dark."""
    return Sound(f"{kind}_comes", f"spawned kind={kind}, groan kind={kind}", layers, level, gap=2)


SIGNATURES = (
    _signature("ducky_tube", Voice((330, 270), 0.16, vowels="ea", rasp=0.9), SQUEAK, level=-27),
    _signature("snorkel", *(Tone((hz, hz * 2), 0.08, at=hz / 400 - 0.4) for hz in (180, 230, 270, 330, 380))),
    _signature(
        "zomboni",
        Tone((48, 72, 66), 2, attack=0.3, decay=1, flutter=12, overtones=BUZZ),
        Notes("bell", "E6 C6 D6 G5", 0.2, 0.5, at=0.3),
    ),
    _signature(
        "bobsled",
        Noise((2500, 4500), 1.4, attack=0.3, decay=1),
        Tone(2600, 1, 0.5, flutter=9, overtones=METAL),
    ),
    _signature("dolphin_rider", SQUEAK, Voice((190, 330, 170), 0.6, at=0.2, vowels="iiaa")),
    _signature("jack_in_the_box", Notes("bell", "C6 E6 D6 F6 E6 G6 F#6 . G6 E6 C6", 0.16), level=-26),
    _signature(
        "balloon",
        Noise((800, 2400), 0.7, attack=0.3, decay=0),
        Tone((500, 950), 0.3, 0.5, at=0.65, vibrato=1),
    ),
    _signature("digger", Noise((300, 700, 350), 1.6, attack=0.2, decay=1, flutter=5, crackle=60)),
    _signature("pogo", SPRING, Tone((170, 400, 310), 0.4, at=0.8, decay=3, vibrato=3, overtones=(2, 3))),
    _signature("yeti", Voice((70, 130, 120, 60), 1.6, attack=0.2, vowels="uoaum", rasp=0.9), level=-21),
    _signature("ladder", Notes("block", "x o . x o", 0.09), Voice((100, 120, 85), 0.7, 0.5, vowels="oum")),
    _signature(
        "catapult", Tone(2700, 0.45, decay=0.5, flutter=34), Tone((300, 420), 0.6, 0.4, at=0.5, flutter=16)
    ),
    _signature("imp", Voice((260, 420, 230), 0.7, vowels="uiie", flutter=8)),
    Sound(
        "giant_comes",
        "spawned trait=giant, groan trait=giant",
        (
            Voice((62, 96, 84, 54), 1.5, attack=0.1, vowels="uaaa", rasp=0.8),
            Notes("shaker", "x o x o x", 0.11, 0.4),
        ),
        -20,
        gap=2,
        caption=phrase("Heavy footsteps"),
    ),
    Sound(
        "boss_comes",
        "spawned kind=boss, groan kind=boss",
        (Voice((84, 74, 66, 50), 1.8, attack=0.05, flutter=3.5, vowels="oaoao", rasp=0.7),),
        -18,
        echo=0.5,
        gap=12,
        caption=phrase("A huge yawn"),
    ),
)

DEEDS = (
    Sound("disgust", "disgust", (Voice((190, 210, 110), 0.6, vowels="ieu", rasp=0.8),), -22, vary=2),
    Sound("bump", "bump", (THUD, Voice((170, 95), 0.25, 0.7, at=0.05, vowels="ou")), -22),
    Sound("bounce", "vault kind=pogo", (SPRING,), -24, vary=2),
    Sound("breach", "vault kind=dolphin_rider", (SQUEAK, PLOP, WHOOSH), -22),
    Sound(
        "unbox",
        "unbox",
        (SPRING, Tone(1750, 0.95, 0.5, 0.15, decay=-0.5, flutter=24, overtones=METAL)),
        -20,
        caption=phrase("A spring twangs"),
    ),
    Sound("pop", "effect effect=pop", (Noise(1800, 0.07, octaves=3), Tone((900, 300), 0.04)), -19, vary=2),
    Sound(
        "flee",
        "flee",
        (Voice((140, 300, 260), 0.5, vowels="uie"), Notes("bongo", "x o x o x o", 0.07, at=0.3)),
        -22,
    ),
    Sound(
        "bungee",
        "bungee",
        (Tone((1700, 450), 0.9, 0.5, decay=0.5), Voice((260, 300, 150), 0.8, at=0.1, vowels="uiii")),
        -23,
        vary=2,
        gap=0.3,
        caption=phrase("A yell from above"),
    ),
    Sound(
        "ladder", "ladder", (Notes("block", "x . o o", 0.06), THUD), -23, caption=phrase("A ladder clatters")
    ),
    Sound(
        "lob",
        "lob",
        (Tone((110, 240), 0.25, vibrato=2, overtones=(2, 3)), TAP, WHOOSH),
        -25,
        vary=1.5,
        caption=phrase("A catapult creaks"),
    ),
    Sound(
        "throw",
        "throw",
        (Voice((70, 105), 0.4, vowels="ua", rasp=0.8), WHOOSH),
        -21,
        caption=phrase("A giant heaves"),
    ),
    Sound(
        "spit",
        "spit",
        (Noise((300, 1400, 400), 1.3, attack=0.1, decay=2, octaves=2.5), FLAME, THUD),
        -17,
        echo=0.3,
        caption=phrase("A fireball roars"),
    ),
    Sound(
        "hail",
        "spit flag=ice",
        (Noise((1200, 5500, 2000), 1.3, attack=0.1, decay=2), Notes("bell", "F#6 C6 F#5", 0.1), THUD),
        -18,
        echo=0.3,
        caption=phrase("A ball of ice rumbles"),
    ),
)

ENDS = (
    Sound("hit_vehicle", "hit trait=vehicle", (Tone(240, 0.16, overtones=METAL), TAP), -29, vary=1.5),
    Sound("hit_bath", "hit kind=bobsled flag=armoured", (Tone(390, 0.25, overtones=METAL), TAP), -29),
    Sound("hit_wood", "hit kind=ladder flag=armoured", (Notes("block", "x"), TAP), -29, vary=2),
    Sound("hit_colander", "hit kind=digger flag=armoured", (Tone(880, 0.16, overtones=METAL), TAP), -29),
    Sound(
        "wreck",
        "effect effect=wreck",
        (*BANG, DEBRIS, *(Tone(hz, 0.3, 0.3, at, overtones=METAL) for hz, at in ((310, 0.2), (470, 0.5)))),
        -17,
    ),
    Sound(
        "giant_falls",
        "died trait=giant",
        (Voice((110, 90, 48), 0.9, 0.6, vowels="aaou", rasp=0.7), Tone((120, 50, 42), 0.6, at=0.7), DEBRIS),
        -18,
    ),
    Sound(
        "boss_falls",
        "died kind=boss",
        (
            Voice((70, 120, 100, 40), 3.5, attack=0.3, vowels="oaaaoum"),
            Noise((500, 120), 2, at=2.5, octaves=2.5),
        ),
        -15,
        echo=0.5,
    ),
)

SOUNDS = (*SIGNATURES, *DEEDS, *ENDS)
