"""Written music: tracks of notes, sections of chords, and tunes. The notation is in docs/sound.md."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from pvz.core.errors import PvzError, unknown_name
from pvz.game.audio.instruments import DRUMS, INSTRUMENTS

LONGEST_TUNE_SECONDS = 300
LETTERS = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}
# Semitones above the root of the third, fifth and seventh; a triad has its octave for a seventh.
QUALITIES = {
    "": (4, 7, 12),
    "m": (3, 7, 12),
    "6": (4, 7, 9),
    "m6": (3, 7, 9),
    "7": (4, 7, 10),
    "m7": (3, 7, 10),
    "maj7": (4, 7, 11),
    "m7b5": (3, 6, 10),
    "dim": (3, 6, 9),
    "sus": (5, 7, 12),
}
_NOTE = r"[A-G][#b]?[1-7]"
_PITCHED_STEP = re.compile(rf"[-.*13578]|{_NOTE}(\+{_NOTE})*")
_DRUM_STEP = re.compile(r"[.xo]")
_CHORD = re.compile(rf"([A-G][#b]?)({'|'.join(QUALITIES)})")


class Note(NamedTuple):
    step: int
    steps: int
    pitch: int  # a MIDI number; 0 for a drum
    force: float


def _pitch_class(name: str) -> int:
    return LETTERS[name[0]] + name.count("#") - name.count("b")


def pitch(name: str) -> int:
    """The MIDI number of a note such as `F#4`."""
    return _pitch_class(name) + 12 * (int(name[-1]) + 1)


@cache
def chord_tones(name: str) -> tuple[int, ...]:
    match = _CHORD.fullmatch(name)
    if not match:
        raise PvzError(f"{name!r} is not a chord: write a root such as F#, then one of {' '.join(QUALITIES)}")
    return tuple(_pitch_class(match[1]) + above for above in (0, *QUALITIES[match[2]]))


@dataclass(frozen=True)
class Track:
    """What one instrument plays, a word for each step. It repeats to fill its section."""

    instrument: str  # by name
    notes: str  # a word for each step
    gain: float = 1  # multiplies its loudness
    pan: float = 0  # from -1, left, to 1
    low: str = "G3"  # chords, and the roots of their tones, lie in the octave above this note
    shift: int = 0  # semitones

    def __post_init__(self) -> None:
        if self.instrument not in INSTRUMENTS and self.instrument not in DRUMS:
            raise PvzError(unknown_name("instrument", self.instrument, [*INSTRUMENTS, *DRUMS]))
        is_drum = self.instrument in DRUMS
        for word in dict.fromkeys(self._words or [""]):
            if not (_DRUM_STEP if is_drum else _PITCHED_STEP).fullmatch(word):
                allowed = "x o ." if is_drum else "a note such as F#4, or one of 1 3 5 7 8 * - ."
                raise PvzError(f"the {self.instrument} cannot play {word!r}; write {allowed}")
        if not re.fullmatch(_NOTE, self.low):
            raise PvzError(f"low must be a note such as G3, not {self.low!r}")

    @property
    def _words(self) -> list[str]:
        return self.notes.replace("|", " ").split()

    def _perform(self, chords: Sequence[str]) -> Iterator[Note]:
        """Its notes, given the chord at each step."""
        written = self._words
        words = [written[step % len(written)] for step in range(len(chords))]
        for step, word in enumerate(words):
            if word in "xo":
                yield Note(step, 1, 0, 1 if word == "x" else 0.5)
            elif word not in "-.":
                later = range(step + 1, len(words))
                end = next((each for each in later if words[each] != "-"), len(words))
                pitches = self._pitches(word, chords[step])
                for each in pitches:
                    yield Note(step, end - step, each + self.shift, len(pitches) ** -0.5)

    def _pitches(self, word: str, chord: str) -> list[int]:
        if word[0] in LETTERS:
            return [pitch(name) for name in word.split("+")]
        low, tones = pitch(self.low), chord_tones(chord)
        folded = [low + (tone - low) % 12 for tone in tones]
        if word == "*":
            return sorted(set(folded))
        return [folded[0] + (12 if word == "8" else tones["1357".index(word)] - tones[0])]


class Section:
    """Some bars, a chord for each (`C,G7` shares a bar), and the tracks that play over them."""

    def __init__(self, chords: str, *tracks: Track) -> None:
        self._bars = [bar.split(",") for bar in chords.split()]
        self._tracks = tracks
        for bar in self._bars:
            for chord in bar:
                chord_tones(chord)

    def __repr__(self) -> str:
        return f"Section({self._bars}, {self._tracks})"

    def _chords(self, steps: int) -> list[str]:
        """The chord at each step, with so many steps to a bar."""
        return [bar[step * len(bar) // steps] for bar in self._bars for step in range(steps)]


@dataclass(frozen=True, kw_only=True)
class Tune:
    """Music that loops. A stage plays the tune that has its id."""

    id: str  # a stage's id makes it that stage's music
    bpm: float  # a beat is two steps
    form: tuple[Section, ...]  # its sections, in order
    steps: int = 8  # in a bar
    swing: float = 0  # how much of a step every second one is late
    echo: float = 0.25  # how much of it rings on

    def __post_init__(self) -> None:
        if not (self.bpm > 0 and 0 < self.seconds <= LONGEST_TUNE_SECONDS):
            raise PvzError(
                f"tune {self.id!r} needs a tempo and bars that last up to {LONGEST_TUNE_SECONDS} s"
            )
        for track in dict.fromkeys(track for section in self.form for track in section._tracks):
            for bar in track.notes.split("|"):
                if len(bar.split()) != self.steps:
                    raise PvzError(
                        f"tune {self.id!r}: the {track.instrument}'s bar {bar.strip()!r} "
                        f"has {len(bar.split())} steps, not {self.steps}"
                    )

    @property
    def _step_seconds(self) -> float:
        return 30 / self.bpm

    @property
    def seconds(self) -> float:
        """How long it is."""
        return sum(len(section._bars) for section in self.form) * self.steps * self._step_seconds
