"""What is heard in the garden."""

from pvz.game import Noise, Notes, Section, Sound, Tone, Track, Tune, Voice


def _sound(deed: str, *layers: Noise | Notes | Tone | Voice) -> Sound:
    return Sound(f"garden_{deed}", f"garden_{deed}", layers, -25)


SOUNDS = (
    _sound("water", Noise(3200, 0.6, 0.5, crackle=70), Tone((500, 1100), 0.08, 0.5, at=0.25)),
    _sound("compost", Noise(700, 0.2, 0.6, crackle=50), Notes("harp", "C5 E5 G5 C6 E6", 0.07, at=0.2)),
    _sound("perfume", Noise(6000, 0.22), Noise(6500, 0.3, at=0.28)),
    _sound("music_box", Notes("bell", "E6 G6 C7 B6 G6 A6 G6", 0.16)),
    _sound("treat", Noise(1500, 0.14, 0.5, crackle=90), Voice((300, 380, 280), 0.3, at=0.1, vowels="oum")),
    _sound("tree_food", Tone((300, 700), 0.1), Voice((110, 90, 120), 0.6, at=0.2, vowels="oum")),
    _sound("snail", Voice((330, 480), 0.25, vowels="ou")),
    _sound("pot", Tone((260, 150), 0.09), Noise(900, 0.06, 0.4)),
    _sound("coin", Notes("bell", "B5 E6", 0.06)),
    _sound("find", Notes("harp", "G4 C5 E5 G5 C6 - G5 C6", 0.07)),
)

_OPENING = "A4 - C5 - F5 - - E5 | D5 - - F5 A4 - - - | Bb4 - D5 - F5 - G5 F5 | E5 - - - C5 - - - |"
_QUESTION = _OPENING + "C5 - E5 - A5 - - G5 | F5 - - E5 D5 - - - | Bb4 - D5 F5 D5 - Bb4 - | G4 - - - - - . ."
_ANSWER = _OPENING + "A5 - F5 - D5 - E5 F5 | G5 - - F5 D5 - Bb4 - | C5 - E5 - G5 - E5 - | F5 - - - - - . ."
_ASKING, _CLOSING = "F Dm7 Bbmaj7 C Am7 Dm7 Gm7 C7", "F Dm7 Bbmaj7 C Dm7 Gm7 C7 F"
_BAND = (
    Track("bass", "1 - - - 5 - - -", 0.6, low="D2"),
    Track("guitar", "1 5 8 5 3 5 8 5", 0.4, -0.3, low="F3"),
    Track("pad", "* - - - - - - -", 0.2, 0.3, low="A3"),
)
TUNE = Tune(
    id="garden",
    bpm=84,
    steps=8,
    form=(
        Section(_ASKING, Track("marimba", _QUESTION, 0.8), *_BAND),
        Section(_CLOSING, Track("marimba", _ANSWER, 0.8), *_BAND),
        Section(_ASKING, Track("flute", _QUESTION, 0.5), *_BAND),
        Section(_CLOSING, Track("harp", _ANSWER, 0.8), *_BAND),
    ),
)
