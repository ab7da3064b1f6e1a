"""Music for the stages. Each states a theme, answers it, leaves it for a bridge, rests and returns."""

from dataclasses import replace

from pvz.game import Section, Track, Tune

HELD = "* - - - - - - -"


def day() -> Tune:
    """A stroll in C."""
    chords, closing = "C Am F G C E7 F,D7 G7", "C Am F G C E7 F,G7 C"
    opening = """E5 . G5 E5 . C5 D5 . | E5 - - C5 A4 - . . | F5 . A5 F5 . C5 D5 E5 | D5 - - B4 G4 - . . |
        E5 . G5 E5 . G5 C6 . | B5 - G#5 E5 - D5 B4 . |"""
    question = opening + "A5 . F5 C5 D5 . F#5 A5 | G5 - - - . F5 E5 D5"
    answer = opening + "A5 . F5 C5 D5 . G4 B4 | C5 - - - . . . ."
    bridge = """A4 - C5 - F5 - - E5 | D5 - - - B4 - G4 - | G4 - B4 - E5 - - D5 | C5 - - - A4 - . . |
        F4 A4 D5 - F5 - E5 D5 | E5 - - C5 G4 - C5 - | D5 - - A4 F#5 - E5 D5 | G5 - - - - - . ."""
    bass = Track("bass", "1 - . 1 5 - . . | 1 - . 1 5 - 3 .", 0.75, low="E2")
    band = (
        bass,
        Track("guitar", ". . * . . * * .", 0.55, -0.4),
        Track("shaker", "x o x o x o x o", 0.25, 0.5),
    )
    full = (*band, Track("kick", "x . . . x . . .", 0.4), Track("brush", ". . x . . . x .", 0.45, 0.2))
    return Tune(
        id="day",
        bpm=112,
        swing=0.18,
        echo=0.2,
        form=(
            Section(chords, Track("marimba", question, 0.9, 0.2), *band),
            Section(closing, Track("marimba", answer, 0.9, 0.2), Track("pad", HELD, 0.16), *full),
            Section(
                "F G Em Am Dm C D7 G7",
                Track("reed", bridge, 0.5, 0.1),
                Track("pizzicato", "1 . 5 8 . 5 3 .", 0.45, 0.5),
                *full,
            ),
            Section(
                "Am F C G Am F Dm G7",
                Track("harp", "1 5 8 5 . 3 5 8 | 8 - 5 3 . 5 3 1", 0.65, 0.2, low="E4"),
                Track("block", ". . x . . o . . | . . x . . . x o", 0.25, -0.5),
                Track("pad", HELD, 0.2),
                bass,
            ),
            Section(
                closing, Track("flute", answer, 0.45), Track("marimba", answer, 0.6, 0.3, shift=-12), *full
            ),
        ),
    )


def night() -> Tune:
    """A graveyard waltz in D minor."""
    chords, closing = "Dm Dm Gm Dm Bb Gm E7 A7", "Dm Dm Gm Dm Bb Gm A7 Dm"
    opening = """A4 - D5 - F5 - | A5 - - G#5 A5 - | Bb5 - G5 - D5 E5 | F5 - - - D5 - | F5 - D5 - Bb4 - |
        G4 - Bb4 D5 G5 - |"""
    question = opening + "G#5 - E5 - B4 D5 | C#5 - - - . ."
    answer = opening + "E5 - C#5 - A4 C#5 | D5 - - - . ."
    bridge = """C5 - - - F5 G5 | E5 - - - C5 - | D5 - - - F5 G5 | A5 - - - - . | Bb5 - - A5 G5 - |
        F5 - - E5 D5 - | E5 - G5 - Bb4 - | A4 - - - . ."""
    bass = Track("bass", "1 - - . . . | 1 - - . 5 .", 0.75, low="D2")
    band = (bass, Track("pizzicato", ". . * . * .", 0.65, -0.4), Track("brush", ". . o . o .", 0.3, 0.4))
    harp = Track("harp", "1 5 8 5 3 5", 0.4, 0.4, low="E3")
    pad = Track("pad", "* - - - - -", 0.2)
    return Tune(
        id="night",
        bpm=108,
        steps=6,
        echo=0.4,
        form=(
            Section(chords, Track("vibes", question, 0.7, 0.2), *band),
            Section(closing, Track("reed", answer, 0.5, shift=-12), Track("bell", answer, 0.3, 0.3), *band),
            Section("F C Bb F Gm Dm Em7b5 A7", Track("ghost", bridge, 0.45), harp, pad, bass),
            Section(
                "Dm Bb Gm A7 Dm Bb Eb A7",
                Track("marimba", "1 . 3 5 8 . | 5 . 3 . 1 .", 0.7, 0.2, low="C4"),
                Track("block", ". . . . x o | . . . . x .", 0.2, -0.5),
                pad,
                bass,
            ),
            Section(chords, Track("ghost", question, 0.42), harp, *band),
            Section(closing, Track("vibes", answer, 0.7, 0.2), pad, *band),
        ),
    )


def pool() -> Tune:
    """A calypso in F."""
    chords, closing = "F Bb C7 F F Bb G7 C7", "F Bb C7 F F Bb C7 F"
    opening = """C5 - . F5 - . A5 . | Bb5 - . F5 - . D5 . | E5 E5 . G5 - E5 C5 . | F5 - . A4 - . . . |
        C5 - . F5 - . A5 C6 | D6 - . Bb5 - . F5 . |"""
    question = opening + "G5 G5 . F5 - D5 B4 . | C5 - - - . . . ."
    answer = opening + "G5 G5 . E5 - C5 E5 . | F5 - - - . . . ."
    bridge = """D5 - - F5 - - A5 - | G5 - - E5 - - C5 - | D5 - - F5 - - Bb5 - | A5 - - - - - . . |
        G5 - - Bb5 - - G5 F5 | F5 - - A5 - - F5 D5 | D5 - - B4 - - D5 F5 | E5 - - - G5 - . ."""
    rhythm = (
        Track("bass", "1 - . 3 - . 5 .", 0.75, low="E2"),
        Track("bongo", ". . x o . . x . | . o x . o . x x", 0.28, -0.5),
        Track("shaker", "x o o x o o x o", 0.28, 0.5),
    )
    band = (*rhythm, Track("guitar", ". * . * . * . *", 0.5, -0.3), Track("kick", "x . . . x . . .", 0.4))
    ripple = Track("marimba", "1 3 5 8 . 5 3 5", 0.4, 0.4, low="C4")
    return Tune(
        id="pool",
        bpm=124,
        form=(
            Section(chords, Track("pan", question, 0.85, 0.15), *band),
            Section(closing, Track("pan", answer, 0.85, 0.15), ripple, *band),
            Section("Dm C Bb F Gm7 Dm G7 C7", Track("flute", bridge, 0.5), ripple, *band),
            Section(
                "Bb F C7 F Bb F Gm C7",
                Track("vibes", "8 - . 5 - . 3 . | 5 - - - . . . .", 0.7, low="E4"),
                *rhythm,
            ),
            Section(
                closing, Track("pan", answer, 0.8, 0.15), Track("brass", answer, 0.3, -0.2, shift=-12), *band
            ),
        ),
    )


def fog() -> Tune:
    """Slow and far off, in E minor."""
    chords, closing = "Em Cmaj7 Am7 Bm7 Em Cmaj7 F#m7b5 B7", "Em Cmaj7 Am7 Bm7 Em Cmaj7 Am6,B7 Em"
    opening = """B4 - - - E5 - F#5 G5 | E5 - - - - - B4 - | C5 - - - E5 - G5 - | F#5 - - - D5 - . . |
        B4 - - - G5 - A5 B5 | G5 - - - E5 - - . |"""
    question = opening + "A5 - - F#5 E5 - C5 - | D#5 - - - - - . ."
    answer = opening + "F#5 - E5 - D#5 - B4 - | E5 - - - - - . ."
    bridge = """. . E5 G5 B5 - - - | . . D5 F#5 A5 - - - | . . B4 D5 G5 - F#5 - | E5 - - - - - . . |
        . . A4 C5 E5 - - - | . . C5 E5 G5 - E5 - | E5 - - - B4 - - - | D#5 - - - F#5 - . ."""
    mist = (Track("pad", HELD, 0.28, -0.2), Track("bass", "1 - - - - . 5 -", 0.6, low="C2"))
    drips = Track("harp", "1 . 5 8 . 5 . 3", 0.42, 0.45, low="E3")
    pulse = (Track("kick", "x . . o . . . .", 0.35), Track("brush", ". . . . x . . .", 0.3, -0.4))
    return Tune(
        id="fog",
        bpm=84,
        echo=0.6,
        form=(
            Section(chords, Track("piano", question, 0.7), drips, *mist),
            Section(closing, Track("ghost", answer, 0.4), drips, *mist, *pulse),
            Section("Cmaj7 D G Em Am7 Cmaj7 Bsus B7", Track("bell", bridge, 0.6, 0.2), *mist, *pulse),
            Section(closing, Track("reed", answer, 0.42, shift=-12), drips, *mist),
        ),
    )


def roof() -> Tune:
    """A quick swing in A minor."""
    chords, closing = "Am6 Am6 Dm6 Dm6 E7 E7 Am6,F7 E7", "Am6 Am6 Dm6 Dm6 E7 E7 F7,E7 Am6"
    opening = """A4 C5 E5 A5 . E5 F#5 . | E5 - . C5 A4 . . . | D5 F5 A5 B5 . A5 F5 . | D5 - . B4 A4 . . . |
        G#4 B4 D5 E5 G#5 - E5 . | D5 E5 D5 B4 G#4 - . B4 |"""
    question = opening + "C5 . E5 . Eb5 . C5 A4 | B4 - - - . E4 F#4 G#4"
    answer = opening + "C5 . A4 . B4 . G#4 . | A4 - - - . . . ."
    bridge = """D5 - - B4 G4 - B4 D5 | F5 - - - D5 - . . | E5 - - C5 G4 - C5 E5 | A5 - - - G5 - . . |
        F#5 - - D#5 B4 - D#5 F#5 | A5 - - - F#5 - . . | G#5 - E5 - D5 - B4 - | E5 . E5 . E4 . . ."""
    rhythm = (
        Track("bass", "1 - 3 - 5 - 3 - | 8 - 5 - 3 - 5 -", 0.7, low="C2"),
        Track("brush", "o . x o o . x o", 0.4, 0.4),
    )
    band = (*rhythm, Track("guitar", "* . * . * . * .", 0.5, -0.4), Track("kick", "x . . . x . . .", 0.35))
    stabs = Track("brass", ". . . . . . . . | . . . . . * . .", 0.4, 0.4, low="C4")
    return Tune(
        id="roof",
        bpm=144,
        swing=0.3,
        echo=0.2,
        form=(
            Section(chords, Track("reed", question, 0.55, 0.1), *band),
            Section(closing, Track("reed", answer, 0.55, 0.1), stabs, *band),
            Section("G7 G7 C6 C6 B7 B7 E7 E7", Track("brass", bridge, 0.55), *band),
            Section(chords, Track("vibes", "1 3 5 7 8 - . 5 | 7 5 . 3 1 - . .", 0.6, 0.2, low="D4"), *rhythm),
            Section(
                closing,
                Track("piano", answer, 0.7, -0.1),
                Track("reed", answer, 0.35, shift=-12),
                stabs,
                *band,
            ),
        ),
    )


def boss() -> Tune:
    """A chase in C minor."""
    chords, closing = "Cm Cm Ab G7 Cm Cm Db G7", "Cm Cm Ab G7 Cm Fm Db,G7 Cm"
    opening = "C5 - - G4 - - C5 D5 | Eb5 - D5 C5 G5 - - . | Ab5 - - Eb5 - - C5 Eb5 | D5 - B4 - G4 - . . |"
    question = (
        opening + "C5 - - G4 - - C5 Eb5 | G5 - F#5 G5 C6 - - . | Ab5 - - F5 - - Db5 F5 | G5 - F5 - D5 - B4 -"
    )
    answer = opening + "C5 - - Eb5 - - G5 - | Ab5 - - F5 - - C6 - | Ab5 - F5 - D5 - B4 - | C5 - - - - - . ."
    bridge = """F5 - - - Ab5 - - - | G5 - - - Eb5 - - - | F5 - - - Bb5 - - Ab5 | G5 - - - - - . . |
        Ab5 - - - C6 - - - | C6 - - - Ab5 - F5 - | F#5 - - - A5 - C6 - | B5 - - - G5 - . ."""
    drive = (Track("bass", "1 1 8 1 1 8 1 5", 0.75, low="C2"), Track("kick", "x . . x x . . .", 0.55))
    toms = Track("tom", "x . . x . . x . | x . . x . o x x", 0.4, -0.3)
    band = (
        *drive,
        Track("snare", ". . x . . . x . | . . x . . . x o", 0.45, 0.15),
        Track("shaker", "x o x o x o x o", 0.3, 0.5),
        Track("organ", "* . . * . . * .", 0.35, -0.4),
    )
    run = Track("marimba", "1 5 8 5 3 5 8 5", 0.45, 0.45, low="G4")
    return Tune(
        id="boss",
        bpm=152,
        echo=0.2,
        form=(
            Section("Cm Cm Db G7", toms, run, *drive),
            Section(chords, Track("brass", question, 0.7, shift=-12), *band),
            Section(closing, Track("brass", answer, 0.65), run, *band),
            Section(
                "Fm Cm Bb7 Eb Ab Fm D7 G7", Track("ghost", bridge, 0.5), Track("pad", HELD, 0.3), toms, *drive
            ),
            Section(chords, Track("organ", question, 0.5), run, *band),
            Section(
                closing, Track("brass", answer, 0.55), Track("brass", answer, 0.45, shift=-12), toms, *band
            ),
        ),
    )


TUNES = (day(), night(), pool(), fog(), roof(), replace(roof(), id="night_roof", bpm=104, echo=0.5), boss())
