"""A sound effect: what it is made of, and the cues that it answers."""

import re
from dataclasses import dataclass

from pvz.core.errors import PvzError
from pvz.game.audio.layers import LONGEST_SECONDS, Layer
from pvz.game.audio.score import Track

_CUE = re.compile(r"\s*\w+(\s+\w+=\S+)*\s*")


@dataclass(frozen=True)
class Notes:
    """A phrase within a sound, written as a track is. Its chord is C major."""

    instrument: str  # by name
    notes: str  # written like a track's
    step: float = 0.08  # seconds
    gain: float = 1  # multiplies its loudness
    at: float = 0  # seconds into the sound

    def __post_init__(self) -> None:
        if not (self.step > 0 and 0 <= self.at <= LONGEST_SECONDS - len(self._track._words) * self.step):
            raise PvzError(f"{self}: a phrase needs a step above 0, and ends by {LONGEST_SECONDS} seconds")

    @property
    def _track(self) -> Track:
        return Track(self.instrument, self.notes)


@dataclass(frozen=True)
class Sound:
    """`on` is a cue's name and any conditions, such as `shot kind=my_plant`; commas part alternatives."""

    id: str  # unique among sounds
    on: str  # the cue that it answers, with any conditions
    layers: tuple[Layer | Notes, ...]  # that are added together
    level: float = -24  # decibels, over its loudest tenth of a second: a pea is -28, and a blast -14
    vary: float = 1  # semitones by which each playing may be higher or lower
    echo: float = 0  # how much of it rings on
    gap: float = 0.06  # the least time between two playings, in seconds
    stops_music: bool = False  # as a fanfare does
    caption: str = ""  # for one that warns of something: a few words for a player who cannot hear it

    def __post_init__(self) -> None:
        if not all(_CUE.fullmatch(cue) for cue in self.on.split(",")):
            raise PvzError(f"sound {self.id!r}: write its cue like 'shot kind=my_plant', not {self.on!r}")
        layers = self.layers if isinstance(self.layers, tuple) else ()
        if not layers or not all(isinstance(layer, Layer | Notes) for layer in layers):
            raise PvzError(f"sound {self.id!r}: layers must be a tuple of Tone, Noise, Voice or Notes")
        if not 0 <= self.vary <= 12:
            raise PvzError(f"sound {self.id!r}: vary must be from 0 to 12 semitones")
