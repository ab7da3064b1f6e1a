"""What a story is written in: cutscenes, their lines, and those who speak them."""

import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

from pvz.game import IdOf, ObstacleId, PlantId, Thing, ZombieId

MAX_LINES, MAX_CHARACTERS, MAX_NOTE_ROWS = 100, 240, 6

Mood = Literal["calm", "happy", "sly", "worried", "shocked", "cross", "sad", "asleep"]
LevelId = Annotated[str, IdOf("level")]


class Speaker(Thing):
    sort = "speaker"
    in_rules = False

    art: Path
    side: Literal["left", "right"] = "right"
    voice: Literal["high", "middle", "low", "silent"] = "middle"


@dataclass(frozen=True, kw_only=True)
class Line:
    """Either a speaker `says` it, or it is a `note` on paper."""

    says: str = ""
    note: str = ""
    speaker: Annotated[str, IdOf("speaker")] = "mrs_loam"
    mood: Mood = "calm"
    # What stands opposite the speaker meanwhile.
    plant: PlantId | None = None
    zombie: ZombieId | None = None
    obstacle: ObstacleId | None = None

    @property
    def exhibits(self) -> dict[str, str]:
        named = {"plant": self.plant, "zombie": self.zombie, "obstacle": self.obstacle}
        return {sort: name for sort, name in named.items() if name}

    def faults(self) -> Iterator[str]:
        key, text = ("note", self.note) if self.note else ("says", self.says)
        if not text.strip():
            yield f"{key}: is required; write what is said, or a note in its place"
        if self.says and self.note:
            yield "note: a line has either says or note; make two lines of it"
        if len(text) > MAX_CHARACTERS:
            yield f"{key}: has {len(text):,} characters; the limit is {MAX_CHARACTERS}, so split the line"
        if len(self.note.strip().splitlines()) > MAX_NOTE_ROWS:
            yield f"note: the paper holds {MAX_NOTE_ROWS} rows; take out some line breaks"
        if len(self.exhibits) > 1:
            yield f"{list(self.exhibits)[-1]}: a line shows one thing, not {' and '.join(self.exhibits)}"


class Cutscene(Thing):
    sort = "cutscene"
    in_rules = False

    lines: tuple[Line, ...]
    before: LevelId | None = None
    after: LevelId | None = None
    stage: Annotated[str, IdOf("stage")] | None = None  # behind it, if not its level's

    @property
    def level(self) -> str | None:
        return self.before or self.after

    def faults(self) -> Iterator[str]:
        if self.before and self.after:
            yield "after: a cutscene comes either before a level or after one; set the other to false"
        if len(self.lines) > MAX_LINES:
            yield f"lines: has {len(self.lines):,} entries; the limit is {MAX_LINES}"
        for place, line in enumerate(self.lines, 1):
            yield from (f"lines[{place}].{fault}" for fault in line.faults())

    def wording(self) -> Iterator[str]:
        yield self.name
        yield from (line.note or line.says for line in self.lines)


def read_cutscene(path: Path) -> Cutscene:
    """One of the game's own. A test gives them a mod's checks, which would slow every start."""
    table = tomllib.loads(path.read_text(encoding="utf-8"))
    lines = tuple(Line(**line) for line in table.pop("lines"))
    return Cutscene(id=path.stem, lines=lines, **table)
