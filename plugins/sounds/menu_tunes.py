"""Music for the title and for choosing seeds."""

from pvz.game import Section, Track, Tune


def title() -> Tune:
    """A shuffle in G minor that tiptoes, with a sunny bridge."""
    chords = "Gm Gm Cm Gm Eb D7 Gm,Cm D7"
    closing = "Gm Gm Cm Gm Eb D7 Cm,D7 Gm"
    opening = """G4 . Bb4 D5 . C#5 D5 . | G5 - - D5 . Bb4 G4 . | C5 . Eb5 G5 . F#5 G5 . | D5 - - Bb4 - - . . |
        Eb5 . G5 Eb5 Bb4 - G4 . | A4 . C5 D5 F#5 - D5 . |"""
    question = opening + "G5 . D5 Bb4 C5 . Eb5 C5 | A4 - - - . D4 E4 F#4"
    answer = opening + "Eb5 . C5 G4 A4 . F#4 A4 | G4 - - - . . . ."
    bridge = """F5 - - D5 Bb4 - D5 F5 | A5 - - F5 C5 - - . | G5 - - Eb5 Bb4 - Eb5 G5 | F5 - - D5 - - . . |
        Eb5 - G5 - C6 - Bb5 G5 | F5 - D5 - Bb4 - C5 D5 | Eb5 - - C5 A4 - C5 Eb5 | D5 - - - F#5 - A5 ."""
    band = (
        Track("bass", "1 - . . 5 - . . | 1 - . 1 5 - 3 .", 0.8, low="D2"),
        Track("pizzicato", ". . * . . . * .", 0.8, -0.4),
        Track("brush", ". . x . . . x o", 0.4, 0.3),
    )
    full = (*band, Track("kick", "x . . . x . . .", 0.4), Track("shaker", "x . o o x . o o", 0.25, 0.5))
    return Tune(
        id="title",
        bpm=116,
        swing=0.28,
        form=(
            Section(chords, Track("marimba", question, 1, 0.15), *band),
            Section(
                closing, Track("reed", answer, 0.55), Track("marimba", answer, 0.4, 0.3, shift=12), *full
            ),
            Section(
                "Bb F Eb Bb Cm Bb Am7b5 D7",
                Track("flute", bridge, 0.55, 0.1),
                Track("harp", "1 5 8 5 3 5 8 5", 0.35, -0.3, low="E3"),
                *full,
            ),
            Section(
                closing,
                Track("marimba", answer, 1, 0.15),
                Track("ghost", "5 - - - 3 - - -", 0.22, -0.3, low="C5"),
                *full,
            ),
        ),
    )


def choose() -> Tune:
    """Something to think to, in F."""
    chords = "Fmaj7 Dm7 Gm7 C7 Am7 D7 Gm7 C7"
    first = """. . A4 C5 E5 - C5 . | D5 - - A4 - - . . | . . Bb4 D5 F5 - D5 . | E5 - - G4 - - . . |
        . . C5 E5 G5 - E5 C5 | F#5 - - D5 A4 - C5 . | Bb4 - D5 - G4 - A4 Bb4 | C5 - - - . . . ."""
    second = """D5 - F5 A5 - - F5 . | Db5 - F5 G5 - - F5 . | E5 - C5 A4 - - C5 . | D5 - - - F#5 - A5 . |
        Bb5 - A5 G5 D5 - F5 . | E5 - D5 C5 G4 - Bb4 . | A4 - - - - - . . | . . G4 . C5 . E5 ."""
    band = (
        Track("bass", "1 - 3 - 5 - 3 -", 0.65, low="D2"),
        Track("piano", "* - . * . . . .", 0.5, -0.35),
        Track("brush", "o . x o o . x o", 0.3, 0.35),
    )
    return Tune(
        id="choose",
        bpm=104,
        swing=0.3,
        form=(
            Section(chords, Track("vibes", first, 0.8, 0.2), *band),
            Section("Bbmaj7 Bbm6 Am7 D7 Gm7 C7 F6 C7", Track("vibes", second, 0.8, 0.2), *band),
            Section(chords, Track("guitar", first, 1, 0.2), Track("pad", "* - - - - - - -", 0.15), *band),
        ),
    )


TUNES = (title(), choose())
